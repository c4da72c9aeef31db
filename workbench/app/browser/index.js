// The one Streamlit component. Its data says which part of the page each instance is.
import { followSpec } from "./address_bar.js";
import { Check, Select } from "./choosers.js";
import { setSuggestions } from "./completion.js";
import { controls } from "./control.js";
import * as outbox from "./outbox.js";
import { Preview } from "./preview.js";
import "./shortcuts.js";
import { Tabs } from "./tabs.js";
import { KeyBox, TextBox } from "./text_box.js";
import { TemplateBox } from "./template_box.js";

const KINDS = {
  check: Check,
  key: KeyBox,
  preview: Preview,
  select: Select,
  tabs: Tabs,
  template: TemplateBox,
  text: TextBox,
};

export default function draw({ data, parentElement, setStateValue }) {
  if (data.kind === "outbox") return outbox.connect(parentElement, (state) => setStateValue("state", state));
  if (data.kind === "suggestions") return setSuggestions(data.suggestions);
  if (data.kind === "receipt") {
    outbox.acknowledge(data.applied, data.view);
    followSpec(data.spec, outbox.ownPart(data.applied));
    for (const state of data.updates) controls.get(state.address)?.update(state);
    return undefined;
  }
  if (controls.get(data.address)?.kind !== data.kind) controls.set(data.address, new KINDS[data.kind](data));
  const control = controls.get(data.address);
  control.attach(parentElement);
  control.update(data);
  return () => control.detach(parentElement);
}
