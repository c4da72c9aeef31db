// The rendered prompt. A message that is being typed is filled in here at once, until the server's rendering arrives.
import { rectangleAt } from "./caret.js";
import { Control, controls, element } from "./control.js";
import { fill } from "./fill.js";
import { paint } from "./paint.js";

const MARGIN = 24;

document.addEventListener("jw-editing", ({ detail: box }) => {
  const preview = controls.get("preview");
  preview?.show(preview.state);
  preview?.reveal(box);
});

export class Preview extends Control {
  constructor(data) {
    super(data);
    this.notice = element("div");
    this.messages = Object.assign(element("div", "jw-preview"), { tabIndex: 0, role: "region", ariaLabel: "Preview" });
    this.tokens = element("div", "jw-dim jw-tokens");
    this.blocks = new Map();
    this.root.append(this.tokens, this.notice, this.messages);
  }

  describe({ notice, tone, tokens }) {
    this.notice.className = notice ? `jw-notice jw-${tone}` : "";
    paint(this.notice, [{ text: notice ?? "" }]);
    if (tokens !== null) paint(this.tokens, [{ text: `about ${tokens.toLocaleString("en")} tokens` }]);
  }

  show({ messages, values }) {
    this.blocks = new Map(messages.map((message) => [message.address, this.block(message, values)]));
    const roots = [...this.blocks.values()].map(({ root }) => root);
    const { children } = this.messages;
    if (roots.length !== children.length || roots.some((root, index) => root !== children[index])) {
      this.messages.replaceChildren(...roots);
    }
  }

  block(message, values) {
    const block = this.blocks.get(message.address) ?? newBlock();
    const box = controls.get(message.address);
    const isAhead = box?.isAheadOf(this.applied) ?? false;
    const rendered = JSON.stringify(message.pieces);
    const news = rendered === block.rendered ? null : message.pieces;
    // What can't be rendered yet keeps the last rendering that worked.
    const pieces = (isAhead ? fill(box.input.value, values) ?? news : message.pieces) ?? block.pieces;
    paint(block.body, (pieces ?? []).map(([text, isValue]) => ({ text, tag: isValue ? "mark" : undefined })));
    paint(block.added, [{ text: message.added }]);
    paint(block.caption, [{ text: message.role.toUpperCase() + (message.pieces ? "" : " · waits for its error to be mended") }]);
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
