// The Label page's rows, one at a time. A key shows the next row at once, from those that are held ready.
import { button, Cards, isPlainKey } from "./cards.js";
import { controls, element } from "./control.js";
import { cellBlock } from "./value_view.js";

const END = 0; // as an id: the place after the last row

document.addEventListener("keydown", (event) => {
  const deck = [...controls.values()].find((control) => control instanceof Deck && control.root.isConnected);
  if (!deck || !isPlainKey(event) || deck.labelKey(event)) return;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  deck.step(by);
});

export class Deck extends Cards {
  constructor(data) {
    super(data);
    this.title = element("h2", "jw-heading");
    this.clear = button("Clear", () => this.takeBack());
    this.last = element("div", "jw-text jw-dim");
    this.body = element("div", "jw-card");
    const moves = [button("Back", () => this.step(-1), "←"), button("Skip", () => this.step(1), "→")];
    this.root.append(element("div", "jw-label-bar", this.title, this.clear, ...moves), this.bar, this.last, this.body);
  }

  // A late answer may be for a place that the person has left far behind.
  accepts(cards) {
    return !this.isAheadOf(this.applied) || cards.some(({ id }) => id === this.current);
  }

  describe(state) {
    super.describe(state);
    this.last.textContent = state.last;
    if (this.isAheadOf(this.applied)) this.resume();
  }

  show({ current }) {
    if (current === this.current) this.resume();
    else this.moveTo(current);
  }

  // Undefined where the server has not sent that row yet.
  neighbour(by) {
    return this.cards[this.cards.findIndex(({ id }) => id === this.current) + by]?.id;
  }

  step(by) {
    const then = this.neighbour(by);
    if (then === undefined) return;
    this.send();
    this.act("go", { then });
    this.moveTo(then);
  }

  give(value) {
    if (!this.card) return;
    const then = this.neighbour(1);
    super.give(value, { then: then ?? this.current });
    if (then !== undefined) return this.moveTo(then);
    this.isWaiting = true;
    this.draw();
  }

  // After the rows that were held ran out.
  resume() {
    const then = this.isWaiting ? this.neighbour(1) : undefined;
    if (then === undefined) return this.draw();
    this.act("go", { then });
    this.moveTo(then);
  }

  takeBack() {
    Object.assign(this.card, { value: null, state: "no label of yours yet" });
    this.act("clear");
    this.draw();
  }

  moveTo(id) {
    this.current = id;
    this.isWaiting = false;
    this.draw();
  }

  draw() {
    const shown = this.isWaiting ? undefined : this.cards.find(({ id }) => id === this.current);
    const card = shown?.id === END ? undefined : shown;
    this.showBar(card);
    this.last.hidden = !card && !this.cards.some(({ id }) => id !== END);
    this.clear.hidden = !card?.value && !card?.is_stale;
    this.title.textContent = card ? `${card.title}: ${card.state}` : shown?.title ?? "Waiting for the next rows. Keys do nothing until then.";
    const drawn = JSON.stringify([shown?.id, shown?.remarks, shown?.cells?.map(({ name, text }) => [name, text])]);
    if (drawn === this.drawn) return;
    const isSameRow = shown?.id === this.drawnId;
    const { scrollTop } = this.body;
    [this.drawn, this.drawnId] = [drawn, shown?.id];
    const remarks = (shown?.remarks ?? []).map(([text, tone]) => element("div", `jw-notice jw-${tone}`, text));
    const again = shown?.can_restart ? [button("Go through them", () => this.act("again"))] : [];
    this.body.replaceChildren(...remarks, ...again, ...(card?.cells ?? []).map((cell) => cellBlock(cell)));
    this.body.scrollTop = isSameRow ? scrollTop : 0;
  }
}
