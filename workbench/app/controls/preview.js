// The rendered prompt. A message that is being typed, or a row that has just been chosen, is filled in here at once,
// until the server's rendering arrives.
import { rectangleAt } from "./caret.js";
import { Control, controls, element } from "./control.js";
import { fill } from "./fill.js";
import { paint } from "./paint.js";
import { mark, reveal } from "./quotations.js";

const MARGIN = 24;

document.addEventListener("jw-editing", ({ detail: box }) => {
  const preview = controls.get("preview");
  preview?.show(preview.state);
  preview?.reveal(box);
});

document.addEventListener("jw-line-chosen", () => {
  const preview = controls.get("preview");
  if (preview?.state) preview.show(preview.state);
});

export class Preview extends Control {
  constructor(data) {
    super(data);
    this.notice = element("div");
    this.messages = Object.assign(element("div", "jw-preview"), { tabIndex: 0, role: "region", ariaLabel: "Preview" });
    this.tokens = element("div", "jw-dim jw-tokens");
    this.blocks = new Map();
    this.root.append(this.notice, this.messages);
  }

  describe({ notice, tone, tokens }) {
    this.notice.className = notice ? `jw-notice jw-${tone}` : "";
    paint(this.notice, [{ text: notice ?? "" }]);
    if (tokens !== null) paint(this.tokens, [{ text: `about ${tokens.toLocaleString("en")} tokens` }]);
  }

  show({ messages, values, row: rendered, job, table, ready, passages }) {
    const list = controls.get(table);
    const isOtherRow = Boolean(list?.isAheadOf(this.applied) && list.chosen !== String(rendered) && ready[list.chosen]);
    const row = isOtherRow ? Number(list.chosen) : rendered;
    const block = (message) => this.block(message, isOtherRow ? ready[row] : values, isOtherRow);
    this.blocks = new Map(messages.map((message) => [message.address, block(message)]));
    const roots = [...this.blocks.values()].map(({ root }) => root);
    const { children } = this.messages;
    if (roots.length !== children.length || roots.some((root, index) => root !== children[index])) {
      this.messages.replaceChildren(...roots);
      roots[0]?.prepend(this.tokens);
    }
    const quoted = passages[row] ?? [];
    if (this.root.isConnected) mark([...this.messages.querySelectorAll("mark")], quoted);
    const hasNewQuotations = (this.isNew("quoted", quoted) || this.hasArrived) && quoted.length > 0;
    if (hasNewQuotations || job !== (this.job ?? null) || row !== (this.row ?? row)) {
      requestAnimationFrame(() => reveal(quoted) || this.revealRow());
    }
    Object.assign(this, { row, job });
  }

  // After another row is chosen, or a job begins, it is the row that the person reads next, and not the instructions.
  revealRow() {
    const first = this.messages.querySelector("mark")?.closest(".jw-block");
    if (first) this.messages.scrollBy(0, first.getBoundingClientRect().top - this.messages.getBoundingClientRect().top);
  }

  block(message, values, isOtherRow) {
    const block = this.blocks.get(message.address) ?? newBlock();
    const box = controls.get(message.address);
    const isAhead = isOtherRow || (box?.isAheadOf(this.applied) ?? false);
    const template = box?.root.isConnected ? box.input.value : this.state.templates[message.address];
    const rendered = JSON.stringify(message.pieces);
    const news = rendered === block.rendered ? null : message.pieces;
    // What can't be rendered yet keeps the last rendering that worked.
    const pieces = (isAhead ? fill(template, values) ?? news : message.pieces) ?? block.pieces;
    paint(block.body, (pieces ?? []).map(([text, isValue]) => ({ text, tag: isValue ? "mark" : undefined })));
    paint(block.added, [{ text: message.added }]);
    paint(block.caption, [{ text: message.role.toUpperCase() + (message.pieces ? "" : " · waits for its error to be fixed") }]);
    block.root.classList.toggle("jw-stale", !message.pieces);
    block.root.dataset.renderedBy = isAhead ? "browser" : "server";
    return Object.assign(block, { pieces, rendered });
  }

  // Scrolls to the place that is being edited, if that is out of view.
  reveal({ address, input }) {
    const body = this.blocks.get(address)?.body;
    if (!body) return;
    const before = fill(input.value.slice(0, input.selectionEnd), this.state.values);
    const share = input.selectionEnd / (input.value.length || 1);
    const length = body.textContent.length;
    const offset = before ? before.reduce((sum, [text]) => sum + text.length, 0) : Math.floor(share * length);
    const place = rectangleAt(body, Math.max(0, offset - 1));
    const view = this.messages.getBoundingClientRect();
    if (place.top < view.top || place.bottom > view.bottom) {
      this.messages.scrollBy(0, place.top - view.top - Math.max(MARGIN, view.height / 2));
    }
  }
}

function newBlock() {
  const [caption, body, added] = [element("div", "jw-caption"), element("span"), element("span", "jw-added")];
  added.title = "Added from the reply's fields";
  return { root: element("div", "jw-block", caption, element("div", "", body, added)), caption, body, added };
}
