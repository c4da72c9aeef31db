// Rows that the browser holds ready, with the buttons and the note that label the one in view.
// Each label is sent with its row's key, so it lands on the row that was shown, however far behind the server is.
import { Control, element, isForTyping } from "./control.js";

export function button(text, action, key = "") {
  const made = element("button", "jw-button", ...(key ? [element("kbd", "", key)] : []), element("span", "", text));
  made.onclick = action;
  return made;
}

export const isPlainKey = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) &&
  !isForTyping(event.target) && !event.target.matches("select") && !document.querySelector("[role=dialog]");

export class Cards extends Control {
  constructor(data) {
    super(data);
    this.cards = [];
    this.touched = new Map(); // by id: the cards that have been changed here, until the server has caught up
    this.choices = element("div", "jw-choices");
    this.note = Object.assign(element("input", "jw-input"), { ariaLabel: "Note", autocomplete: "off" });
    this.note.oninput = () => { this.isTyping = true; };
    this.note.onblur = () => this.send();
    this.note.onkeydown = (event) => {
      if (!event.isComposing && ["Enter", "Escape"].includes(event.key)) this.leaveBox();
    };
    this.number = Object.assign(element("input", "jw-input"), { ariaLabel: "Label", autocomplete: "off" });
    this.number.onkeydown = (event) => {
      if (event.key !== "Enter" || !this.number.value.trim()) return;
      this.give(this.number.value.trim());
      this.number.value = "";
      this.leaveBox();
    };
    this.bar = element("div", "jw-label-bar", this.choices, this.note);
  }

  leaveBox() {
    document.activeElement.blur();
  }

  describe({ values, cards }) {
    if (JSON.stringify(values) !== this.listed) {
      this.listed = JSON.stringify(values);
      // A double click's second press would meet the next row.
      const press = (value) => ({ detail: clicks }) => { if (clicks < 2) this.give(value); };
      const buttons = values.map(({ key, value }) => Object.assign(button(value, press(value), key), { value }));
      this.choices.replaceChildren(...(values.length ? buttons : [this.number]));
    }
    if (!this.isAheadOf(this.applied)) this.touched.clear();
    if (this.accepts(cards)) this.cards = cards.map((card) => this.touched.get(card.id) ?? card);
  }

  accepts() {
    return true;
  }

  showBar(card) {
    if (card?.id !== this.card?.id) {
      this.send();
      this.number.value = "";
      this.justNoted = null;
    }
    this.card = card;
    this.bar.hidden = !card;
    for (const choice of this.choices.children) choice.ariaPressed = String(choice.value === card?.value);
    this.number.placeholder = card?.value ?? "A number, then Enter";
    this.note.placeholder = card?.prompt ?? "";
    if (!this.isTyping) this.note.value = card?.note ?? "";
  }

  act(action, more = {}) {
    const { id, key, content, draw } = this.card ?? {};
    if (this.card) this.touched.set(id, this.card);
    this.post(JSON.stringify({ key, content, draw, action, ...more }));
  }

  give(value, more = {}) {
    if (!this.card) return;
    this.send();
    Object.assign(this.card, { value, state: `you labelled it ${value}` });
    this.act(this.card.settles ? "settle" : "give", { value, ...more });
    // Settling drops a note that argued for another value, but one that was just typed is for this one.
    if (this.card.settles && this.justNoted === this.card.id) this.act("note", { value: this.card.note });
  }

  send() {
    if (!this.isTyping || !this.card) return;
    this.isTyping = false;
    this.card.note = this.note.value;
    this.justNoted = this.card.id;
    this.act("note", { value: this.note.value });
  }

  // Returns whether the key was one of these.
  labelKey(event) {
    if (!this.state.values.length && /^[\d.-]$/.test(event.key)) this.number.focus(); // and the key goes into it
    const choice = this.state.values.find(({ key }) => key === event.key);
    if (!choice && event.key !== "n") return false;
    event.preventDefault();
    if (!choice) this.note.focus();
    else if (!event.repeat) this.give(choice.value);
    return true;
  }
}
