// A list and a tick box: the browser's own, with their changes sent through the outbox.
import { Control, element } from "./control.js";
import { takeHeld } from "./type_ahead.js";

export class Select extends Control {
  constructor(data) {
    super(data);
    this.other = element("input", "jw-input");
    this.other.hidden = true;
    this.build(element("select", "jw-input"));
    this.input.after(this.other);
    this.input.onchange = () => (this.input.selectedOptions[0] === this.otherOption ? this.askForOther() : this.choose());
    this.other.oninput = () => { this.isTyping = true; };
    this.other.onblur = () => this.send();
    this.other.onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      if (event.key === "Escape") this.other.value = "";
      event.stopPropagation();
      this.input.focus();
    };
  }

  takeFocus() {
    const hasFocus = super.takeFocus();
    takeHeld(); // letters would pick an option unseen
    return hasFocus;
  }

  choose() {
    this.post(this.input.value);
    if (this.state.lets_go) this.input.blur();
  }

  askForOther() {
    this.isTyping = true;
    this.other.hidden = false;
    this.other.focus();
  }

  send() {
    if (this.other.hidden) return;
    const text = this.other.value.trim();
    this.isTyping = false;
    this.other.hidden = true;
    this.other.value = "";
    if (text) this.post(text);
    else this.follow();
  }

  describe(state) {
    super.describe(state);
    if (!this.isNew("listed", [state.options, state.other, state.placeholder])) return;
    const chosen = this.input.value;
    this.nothing = Object.assign(new Option(state.placeholder ?? "", "(nothing)"), { disabled: true, hidden: true });
    this.otherOption = state.other && new Option(`${state.other}…`, "(other)");
    const options = state.options.map(([value, title]) => new Option(title, value));
    this.input.replaceChildren(this.nothing, ...options, ...(this.otherOption ? [this.otherOption] : []));
    this.input.value = chosen;
    this.other.ariaLabel = this.other.placeholder = state.other ?? "";
  }

  show({ value }) {
    if (this.input.value !== value) this.input.value = value;
    if (this.input.selectedIndex < 0) this.nothing.selected = true;
  }
}

export class Check extends Control {
  constructor(data) {
    super(data);
    this.build(Object.assign(element("input"), { type: "checkbox" }));
    this.root.prepend(this.input);
    this.input.onchange = () => this.post(String(this.input.checked));
  }

  show({ value }) {
    this.input.checked = value === "true";
  }
}
