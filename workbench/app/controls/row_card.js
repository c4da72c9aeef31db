// The verdict, reason and label of the line that is chosen in a table.
import { button, Cards, Choices, isPlainKey } from "./cards.js";
import { controls, element, isForTyping } from "./control.js";

const onPage = () => [...controls.values()].filter((control) => control instanceof RowCard && control.root.isConnected);

const cardAround = (target) => onPage().find((one) => [one, one.table].some((part) => part?.root.contains(target)));

// Straight after a label, Ctrl+Z means that label, and not the draft. Returns whether it took one back.
export function undoLabel(target) {
  const card = cardAround(target);
  if (!card?.lastGiven || isForTyping(target)) return false;
  const { key, content } = card.lastGiven;
  card.lastGiven = null;
  card.post(JSON.stringify({ key, content, action: "undo" }));
  return true;
}

document.addEventListener("input", ({ target }) => {
  if (target.closest(".st-key-forms")) onPage().forEach((card) => { card.lastGiven = null; });
});
document.addEventListener("jw-line-chosen", () => onPage().forEach((card) => card.draw()));
document.addEventListener("keydown", (event) => {
  // Only from the table or the card, so that a digit meant for a template labels nothing.
  const card = cardAround(event.target);
  if (!card?.state.can_label || !isPlainKey(event) || card.choices.takeKey(event) || event.key !== "n") return;
  event.preventDefault();
  card.note.focus();
});

export class RowCard extends Cards {
  constructor(data) {
    super(data, "input");
    this.verdict = element("div", "jw-verdict");
    this.undo = button("Undo", () => this.act("undo"));
    this.note.onfocus = () => this.table?.choose(this.table.line); // so that the row stays while verdicts arrive
    this.bar = element("div", "jw-label-bar");
    this.root.append(this.verdict, this.bar);
  }

  get table() {
    return controls.get(this.state.table);
  }

  leaveBox() {
    this.table?.frame.focus({ preventScroll: true });
  }

  describe(state) {
    if (this.isNew("listed", state.values)) {
      this.choices = new Choices(state.values, (value) => this.give(value), () => this.leaveBox());
      this.bar.replaceChildren(element("b", "", "Label"), this.choices.root, this.note, this.undo);
    }
    super.describe(state);
    this.draw();
  }

  give(value) {
    if (!this.card) return;
    if (value !== this.card.value) this.lastGiven = this.card;
    this.putLabel(this.card, value);
    this.draw();
  }

  draw() {
    if (!this.state) return;
    const card = this.cards.find(({ id }) => String(id) === this.table?.chosen);
    const isOtherRow = this.takeCard(this.state.can_label ? card : undefined);
    this.choices.show(this.card?.value, isOtherRow);
    this.bar.hidden = !this.card;
    this.note.placeholder = card?.prompt ?? "";
    this.undo.hidden = !card?.can_undo;
    if (!this.isNew("said", [card?.id, card?.verdict, card?.reason_html, card?.remark])) return;
    const parts = [["b", "", card?.verdict], ["span", "jw-dim", card?.remark]].filter((part) => part[2]);
    const reason = card?.reason_html ? [Object.assign(element("span"), { innerHTML: card.reason_html })] : [];
    this.verdict.replaceChildren(...parts.flatMap((part) => [element(...part), " "]), ...reason);
    this.verdict.scrollTop = 0;
  }
}
