// The Label page's rows, one at a time, with their note and questions. A key shows the next row at once, from those that are held ready.
import { button, Cards, Choices, isPlainKey } from "./cards.js";
import { Control, controls, element } from "./control.js";
import { cellBlock } from "./value_view.js";

const END = 0; // as an id: the place after the last row
const LINE = 60; // pixels
const place = element("div"); // for the note and the questions, in the page's other column
let hasTabbed = false; // to a button, which Space and Enter then belong to
let isWhole = false;

const onPage = () => [...controls.values()].findLast((control) => control instanceof Deck && control.root.isConnected);

function fillPlace() {
  const panel = onPage()?.panel;
  if (panel && panel.parentNode !== place) place.replaceChildren(panel);
}

document.addEventListener("pointerdown", () => { hasTabbed = false; }, true);
document.addEventListener("keydown", (event) => {
  if (event.key === "Tab") hasTabbed = true;
  const deck = onPage();
  if (!deck?.panel.isConnected || !isPlainKey(event) || event.target.closest("[role=menu]")) return;
  if (hasTabbed && [" ", "Enter"].includes(event.key) && event.target.matches("button, input, summary, a")) return;
  deck.takeKey(event);
});

export class Answers extends Control {
  constructor(data) {
    super(data);
    this.root.append(place);
  }

  describe() {}
}

export class Deck extends Cards {
  constructor(data) {
    super(data, "textarea");
    this.title = element("h2", "jw-heading");
    this.clear = button("Clear", () => this.takeBack());
    this.whole = button("Whole row", () => this.toggleWhole(), "+");
    this.body = Object.assign(element("div", "jw-card"), { tabIndex: 0, role: "region", ariaLabel: "The row" });
    const moves = [button("Back", () => this.step(-1), "←"), button("Skip", () => this.step(1), "→")];
    this.root.append(element("div", "jw-label-bar", this.title, this.clear, this.whole, ...moves), this.body);
    this.list = element("div", "jw-questions");
    this.fine = button("", ({ detail: clicks }) => { if (clicks < 2) this.passAll(); }, "Space");
    this.last = element("div", "jw-text jw-dim");
    this.form = element("div", "jw-answers", this.note, this.list, this.fine);
    this.panel = element("div", "jw-answers", this.form, this.last);
    this.at = 0; // the question that a key answers
  }

  detach(parent) {
    super.detach(parent);
    queueMicrotask(fillPlace);
  }

  // A late answer may be for a place that the person has left far behind.
  accepts(cards) {
    return !this.isAheadOf(this.applied) || cards.some(({ id }) => id === this.current);
  }

  describe(state) {
    if (this.isNew("listed", state.questions)) this.listQuestions(state.questions);
    super.describe(state);
    this.last.textContent = state.last;
    if (this.isAheadOf(this.applied)) this.resume();
  }

  listQuestions(questions) {
    this.choices = questions.map(({ values }, index) => new Choices(values, (value) => this.give(index, value), () => this.leaveBox()));
    this.list.replaceChildren(...questions.map(({ title, text }, index) => {
      const name = Object.assign(element("b", "", title), { onclick: () => this.turnTo(index) });
      const question = element("div", "jw-question", name, this.choices[index].root, element("div", "jw-dim", text));
      return Object.assign(question, { role: "group", ariaLabel: title });
    }));
    this.note.placeholder = questions.length ? "Note: begin with a letter, or press Enter" : "What goes wrong? Just type, and press Enter";
  }

  show({ current }) {
    if (current === this.current) this.resume();
    else this.moveTo(current);
  }

  takeKey(event) {
    const { key, shiftKey, repeat } = event;
    if (this.card && this.choices[this.at]?.takeKey(event)) return;
    const page = 0.85 * this.body.clientHeight;
    const scroll = { ArrowUp: -LINE, ArrowDown: LINE, PageUp: -page, PageDown: page, Home: -1e9, End: 1e9 }[key];
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (shiftKey && key.startsWith("Arrow") && scroll) this.turnTo(this.at + Math.sign(scroll));
    else if (scroll) this.body.scrollTop += scroll;
    else if (by) this.step(by);
    else if (key === "+") this.toggleWhole();
    else if (key === " ") repeat || this.passAll();
    else return this.beginNote(event);
    event.preventDefault();
    if (key === " ") this.leaveBox(); // or a button that was clicked earlier would be pressed too
  }

  // Any letter begins the note, so that its spaces and digits are never taken for labels.
  beginNote(event) {
    const isWriting = /^(\P{Nd}|Dead|Process)$/u.test(event.key) || (!this.choices.length && /^\d$/.test(event.key));
    if (!this.card || !(isWriting || event.key === "Enter")) return;
    if (event.key === "Enter") event.preventDefault();
    this.note.focus();
    this.note.setSelectionRange(this.note.value.length, this.note.value.length);
  }

  afterNote() {
    if (!this.choices.length && this.card?.note.trim()) this.advance();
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

  // To the next row, or to waiting for it.
  advance() {
    if (this.neighbour(1) !== undefined) return this.step(1);
    this.isWaiting = true;
    this.draw();
  }

  turnTo(index) {
    if (this.choices[index]) this.at = index;
    this.draw();
  }

  answer(question, value) {
    const answer = this.card.answers[question];
    this.putLabel(answer, value, { question, draw: answer.draw });
    this.toAsk.delete(question);
    if (!this.state.questions[question].passing.includes(value)) this.card.is_fine = false;
  }

  give(question, value) {
    if (!this.card) return;
    this.answer(question, value);
    this.goOn(question);
  }

  goOn(after) {
    const left = [...this.toAsk];
    if (left.length) this.turnTo(left.find((index) => index > after) ?? left[0]);
    else this.advance();
  }

  // It changes no label that the person has given, and leaves open a question with no one passing value.
  passAll() {
    if (!this.card) return;
    this.send();
    for (const index of [...this.toAsk]) {
      const [{ value, settles }, { passing }] = [this.card.answers[index], this.state.questions[index]];
      if (value !== null) this.toAsk.delete(index);
      else if (passing.length === 1 && !settles) this.answer(index, passing[0]);
    }
    if (!this.toAsk.size && this.state.asks_all) {
      this.card.is_fine = !this.isFaulted();
      this.act("fine");
    }
    this.goOn(-1);
  }

  isFaulted() {
    const fails = ({ value }, index) => value !== null && !this.state.questions[index].passing.includes(value);
    return Boolean(this.card.note.trim()) || this.card.answers.some(fails);
  }

  // After the rows that were held ran out.
  resume() {
    if (this.isWaiting && this.neighbour(1) !== undefined) this.step(1);
    else this.draw();
  }

  takeBack() {
    for (const answer of this.card.answers) Object.assign(answer, { value: null, is_open: true, state: "no label of yours yet" });
    this.card.is_fine = false;
    this.act("clear");
    this.beginRow(this.card);
    this.draw();
  }

  toggleWhole() {
    isWhole = !isWhole;
    this.draw();
  }

  moveTo(id) {
    this.current = id;
    this.isWaiting = false;
    this.draw();
  }

  // The open questions are asked, or on a row that has none, all of them again.
  beginRow(card) {
    const all = [...(card?.answers ?? []).keys()];
    const open = all.filter((index) => card.answers[index].is_open && (card.answers[index].value === null || card.answers[index].settles));
    this.toAsk = new Set(open.length ? open : all);
    this.at = open[0] ?? 0;
  }

  draw() {
    fillPlace();
    const shown = this.isWaiting ? undefined : this.cards.find(({ id }) => id === this.current);
    const card = shown?.id === END ? undefined : shown;
    const isOtherRow = this.takeCard(card);
    if (isOtherRow) this.beginRow(card);
    this.form.hidden = !card;
    this.last.hidden = !card && !this.cards.some(({ id }) => id !== END);
    this.clear.hidden = !card?.is_fine && !card?.answers.some(({ value, is_stale }) => value || is_stale);
    this.whole.hidden = !card?.others.length;
    this.whole.ariaPressed = String(isWhole);
    this.title.textContent = card ? `${card.title}${stateOf(card)}` : shown?.title ?? "Waiting for the next rows. Keys do nothing until then.";
    if (card) this.drawAnswers(card, isOtherRow);
    this.drawRow(shown);
  }

  drawAnswers(card, isOtherRow) {
    this.choices.forEach((choices, index) => {
      choices.show(card.answers[index].value, isOtherRow);
      choices.root.parentNode.ariaCurrent = String(index === this.at);
    });
    const rest = this.choices.length ? "The rest is fine, and next" : "Next";
    this.fine.lastChild.textContent = this.isFaulted() ? rest : this.state.asks_all ? "All fine, and next" : "It passes, and next";
    this.fine.hidden = this.choices.length > 0 && this.state.questions.every(({ passing }) => passing.length !== 1);
  }

  drawRow(shown) {
    const cells = [...(shown?.cells ?? []), ...((isWhole && shown?.others) || [])];
    const isSameRow = !this.isNew("drawnId", shown?.id);
    if (!this.isNew("drawn", shown?.id, shown?.remarks, shown?.can_restart, cells.map(({ name, text }) => [name, text]))) return;
    const { scrollTop } = this.body;
    const byTone = Object.entries(Object.groupBy(shown?.remarks ?? [], ([, tone]) => tone));
    const remarks = byTone.map(([tone, some]) => element("div", `jw-notice jw-${tone}`, some.map(([text]) => text).join("\n")));
    const again = shown?.can_restart ? [button("Go through them", () => this.act("again"))] : [];
    this.body.replaceChildren(...remarks, ...again, ...cells.map((cell) => cellBlock(cell)));
    this.body.scrollTop = isSameRow ? scrollTop : 0;
  }
}

function stateOf({ answers, note, is_fine }) {
  if (answers.length) return answers.length === 1 ? `: ${answers[0].state}` : "";
  return `: ${note.trim() ? "noted" : is_fine ? "fine" : "not read yet"}`;
}
