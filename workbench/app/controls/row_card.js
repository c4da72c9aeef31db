// The verdict, reason and label of the line that is chosen in a table.
import { button, Cards, isPlainKey } from "./cards.js";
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
  if (card?.state.can_label && isPlainKey(event)) card.labelKey(event);
});

export class RowCard extends Cards {
  constructor(data) {
    super(data);
    this.verdict = element("div", "jw-verdict");
    this.undo = button("Undo", () => this.act("undo"));
    this.note.onfocus = () => this.table?.choose(this.table.line); // so that the row stays while verdicts arrive
    this.bar.prepend(element("b", "", "Label"));
    this.bar.append(this.undo);
    this.root.append(this.verdict, this.bar);
  }

  get table() {
    return controls.get(this.state.table);
  }

  leaveBox() {
    this.table?.frame.focus({ preventScroll: true });
  }

  describe(state) {
    super.describe(state);
    this.draw();
  }

  give(value) {
    if (value !== this.card?.value) this.lastGiven = this.card;
    super.give(value);
    this.draw();
  }

  draw() {
    if (!this.state) return;
    const card = this.cards.find(({ id }) => String(id) === this.table?.chosen);
    this.showBar(this.state.can_label ? card : undefined);
    this.undo.hidden = !card?.can_undo;
    if (!this.isNew("said", [card?.id, card?.verdict, card?.reason_html, card?.remark])) return;
    const parts = [["b", "", card?.verdict], ["span", "jw-dim", card?.remark]].filter((part) => part[2]);
    const reason = card?.reason_html ? [Object.assign(element("span"), { innerHTML: card.reason_html })] : [];
    this.verdict.replaceChildren(...parts.flatMap((part) => [element(...part), " "]), ...reason);
    this.verdict.scrollTop = 0;
  }
}
