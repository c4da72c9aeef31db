// The one Streamlit component. Its data says which part of the page each instance is.
import { followOpened } from "./address_bar.js";
import { Check, Select } from "./choosers.js";
import { Suggestions } from "./completion.js";
import { controls } from "./control.js";
import { Answers, Deck } from "./deck.js";
import * as outbox from "./outbox.js";
import { Preview } from "./preview.js";
import { RowCard } from "./row_card.js";
import "./shortcuts.js";
import { SourceTree } from "./source_tree.js";
import { Table } from "./table.js";
import { Tabs } from "./tabs.js";
import { KeyBox, TextBox } from "./text_box.js";
import { TemplateBox } from "./template_box.js";
import { Cells } from "./value_view.js";

const KINDS = {
  answers: Answers,
  card: RowCard,
  cells: Cells,
  check: Check,
  deck: Deck,
  key: KeyBox,
  preview: Preview,
  select: Select,
  sources: SourceTree,
  suggestions: Suggestions,
  table: Table,
  tabs: Tabs,
  template: TemplateBox,
  text: TextBox,
};

export default function draw({ data, parentElement, setStateValue }) {
  const setState = (state) => setStateValue("state", state);
  if (data.kind === "outbox") return (data.is_in_dialog ? outbox.connectDialog : outbox.connect)(parentElement, setState);
  if (data.kind === "receipt") {
    outbox.acknowledge(data.applied, data.view, data.lasting);
    followOpened(data.opened, outbox.ownPart(data.applied));
    for (const state of data.updates) controls.get(state.address)?.update(state);
    return undefined;
  }
  if (controls.get(data.address)?.kind !== data.kind) controls.set(data.address, new KINDS[data.kind](data));
  const control = controls.get(data.address);
  control.attach(parentElement);
  control.update(data);
  return () => control.detach(parentElement);
}
