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

// One question's buttons, or a box where its label is a number of several digits.
export class Choices {
  constructor(values, give, leaveBox) {
    Object.assign(this, { values, give });
    this.number = Object.assign(element("input", "jw-input"), { ariaLabel: "Label", autocomplete: "off" });
    this.number.onkeydown = (event) => {
      const typed = this.number.value.trim();
      if (event.key !== "Enter" || !typed) return;
      this.number.value = "";
      leaveBox();
      give(typed);
    };
    // A double click's second press would meet the next row.
    const press = (value) => ({ detail: clicks }) => { if (clicks < 2) give(value); };
    const buttons = values.map(({ key, value }) => Object.assign(button(value, press(value), key), { value }));
    this.root = element("div", "jw-choices", ...(values.length ? buttons : [this.number]));
  }

  show(value, isOtherRow) {
    if (isOtherRow) this.number.value = "";
    for (const choice of this.root.children) choice.ariaPressed = String(choice.value === value);
    this.number.placeholder = value ?? "A number, then Enter";
  }

  // Returns whether the key was one of these.
  takeKey(event) {
    if (!this.values.length && /^[\d.-]$/.test(event.key)) {
      this.number.focus(); // and the key goes into it
      return true;
    }
    const choice = this.values.find(({ key }) => key === event.key);
    if (!choice) return false;
    event.preventDefault();
    if (!event.repeat) this.give(choice.value);
    return true;
  }
}

export class Cards extends Control {
  constructor(data, noteTag) {
    super(data);
    this.cards = [];
    this.touched = new Map(); // by id: the cards that have been changed here, until the server has caught up
    this.note = Object.assign(element(noteTag, "jw-input"), { ariaLabel: "Note", autocomplete: "off" });
    this.note.oninput = () => { this.isTyping = true; };
    this.note.onblur = () => this.send();
    this.note.onkeydown = (event) => {
      if (event.isComposing || event.shiftKey || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      this.leaveBox();
      if (event.key === "Enter") this.afterNote();
    };
  }

  leaveBox() {
    document.activeElement.blur();
  }

  afterNote() {}

  describe({ cards }) {
    if (!this.isAheadOf(this.applied)) this.touched.clear();
    if (this.accepts(cards)) this.cards = cards.map((card) => this.touched.get(card.id) ?? card);
  }

  accepts() {
    return true;
  }

  // Returns whether it is another row's than before.
  takeCard(card) {
    const isOtherRow = card?.id !== this.card?.id;
    if (isOtherRow) {
      this.send();
      this.justNoted = null;
    }
    this.card = card;
    if (!this.isTyping) this.note.value = card?.note ?? "";
    return isOtherRow;
  }

  act(action, more = {}) {
    const { id, key, content } = this.card ?? {};
    if (this.card) this.touched.set(id, this.card);
    this.post(JSON.stringify({ key, content, action, ...more }));
  }

  // `label` is the card, or one of its answers.
  putLabel(label, value, more = {}) {
    this.send();
    Object.assign(label, { value, state: `you labelled it ${value}` });
    this.act(label.settles ? "settle" : "give", { value, ...more });
    // Settling drops a note that argued for another value, but one that was just typed is for this one.
    if (label.settles && this.justNoted === this.card.id) this.act("note", { value: this.card.note });
  }

  send() {
    if (!this.isTyping || !this.card) return;
    this.isTyping = false;
    this.card.note = this.note.value;
    this.justNoted = this.card.id;
    this.act("note", { value: this.note.value });
  }
}
