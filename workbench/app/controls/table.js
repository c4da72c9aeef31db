// A table with one line chosen. The server sorts it, since a page holds only some of the lines.
import { Control, controls, element } from "./control.js";
import * as outbox from "./outbox.js";

const STEPS = { ArrowUp: -1, ArrowDown: 1 };

// With Alt, the arrows work from anywhere, such as a template.
document.addEventListener("keydown", (event) => {
  if (!event.altKey || !STEPS[event.key] || event.target.matches("select") || document.querySelector("[role=dialog]")) return;
  const table = [...controls.values()].find((control) => control instanceof Table && control.root.isConnected);
  if (table) event.preventDefault();
  table?.step(STEPS[event.key]);
});

export class Table extends Control {
  constructor(data) {
    super(data);
    this.head = element("tr");
    this.body = element("tbody");
    this.frame = Object.assign(element("div", "jw-lines", element("table", "", element("thead", "", this.head), this.body)), { tabIndex: 0 });
    this.frame.firstChild.role = "grid";
    this.root.append(this.frame);
    this.frame.onscroll = () => { this.scrolled = this.frame.scrollTop; };
    this.body.onclick = ({ target }) => this.choose(target.closest("tr"));
    this.frame.onkeydown = (event) => {
      const by = STEPS[event.key];
      if (!by || event.altKey) return;
      event.preventDefault();
      this.step(by);
    };
  }

  attach(parent) {
    const isMoving = this.root.parentNode !== parent;
    super.attach(parent);
    if (isMoving) this.frame.scrollTop = this.scrolled ?? 0;
  }

  get line() {
    return this.body.querySelector("[aria-selected=true]");
  }

  step(by) {
    this.choose(by < 0 ? this.line?.previousSibling : this.line?.nextSibling);
  }

  choose(line) {
    if (!line) return;
    this.post(line.dataset.id);
    this.mark(line.dataset.id);
  }

  describe({ label, columns, lines, sorting, has_header }) {
    if (!this.isNew("drawn", [columns, lines, sorting])) return;
    this.frame.firstChild.ariaLabel = label;
    this.head.hidden = !has_header;
    this.head.replaceChildren(...columns.map((column, index) => heading(column, index, sorting)));
    this.body.replaceChildren(...lines.map(({ id, cells, tone }) => {
      const line = element("tr", tone, ...cells.map((text, index) => Object.assign(element("td", columns[index].kind, text), { title: text })));
      line.dataset.id = id;
      return line;
    }));
    this.mark(this.chosen);
  }

  show({ value }) {
    this.mark(value);
  }

  mark(id) {
    const isNew = id !== this.chosen;
    this.chosen = id;
    for (const line of this.body.children) line.ariaSelected = String(line.dataset.id === id);
    if (!isNew) return;
    this.reveal();
    document.dispatchEvent(new Event("jw-line-chosen"));
  }

  // Within the table alone: the page stays where it is.
  reveal() {
    if (!this.line) return;
    const [line, frame] = [this.line, this.frame].map((one) => one.getBoundingClientRect());
    const top = frame.top + this.head.offsetHeight;
    this.frame.scrollTop += Math.min(0, line.top - top) || Math.max(0, line.bottom - frame.top - this.frame.clientHeight);
  }
}

function heading({ title, kind }, index, sorting) {
  if (!sorting) return element("th", kind, title);
  const isSorted = sorting.column === index;
  const button = element("button", "", title);
  const made = element("th", kind, button);
  if (isSorted) made.ariaSort = sorting.descending ? "descending" : "ascending";
  button.onclick = () => outbox.post({ address: sorting.address, value: String(index) });
  return made;
}
