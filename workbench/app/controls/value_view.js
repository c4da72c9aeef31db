// A row's cells to read (`judge_workbench/rows/view.py`): a conversation as its turns, and other nested values as trees that fold.
// Nothing is cut. What is folded, or lies beyond a long first portion, is drawn when it is asked for.
import { Control, element } from "./control.js";
import { holdsAny, mark, reveal } from "./quotations.js";

const SHORT = 600; // characters, up to which a part starts unfolded
const ONE_LINE = 120;
const CHARACTERS_AT_ONCE = 100_000;
const ITEMS_AT_ONCE = 200;

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function link(text, action) {
  const made = element("button", "jw-link", text);
  made.onclick = action;
  return made;
}

// Of a text's characters, or of a list's items.
export function inPortions(all, size, noun, draw) {
  if (all.length <= size) return draw(all);
  const more = link(`Show the other ${counted(all.length - size, noun)}`, () => more.parentNode.replaceChildren(...draw(all)));
  return [element("div", "", ...draw(all.slice(0, size)), more)];
}

// `isWhole` tells whether a view must be drawn whole: because all is unfolded, or because the judge quotes from it.
const prose = (text, isWhole) => inPortions(text, isWhole(text) ? Infinity : CHARACTERS_AT_ONCE, "character", (part) => [part]);

const isLeaf = (view) => typeof view === "string" || Boolean(view.literal);

function* textsIn(view) {
  if (isLeaf(view)) return yield view.literal ?? view;
  for (const turn of view.turns ?? []) for (const part of turn.parts) yield* textsIn(part.view);
  for (const [key, item] of view.items) {
    if (!view.is_list) yield `${key}:`;
    yield* textsIn(item);
  }
}

// Its beginning, which is all of it unless that is longer than SHORT.
function opening(view) {
  let text = "";
  for (const piece of textsIn(view)) if ((text += `${piece.slice(0, SHORT)} `).length > SHORT) break;
  return text;
}

function sizeOf(view) {
  if (typeof view === "string") return counted(view.length, "character");
  return view.turns ? counted(view.turns.length, "turn") : counted(view.items.length, view.is_list ? "item" : "key");
}

function fold(title, view, isWhole, isOpen) {
  const glimpse = opening(view);
  const summary = element("summary", "", title, element("span", "jw-dim", sizeOf(view)), element("span", "jw-glimpse", glimpse));
  const details = element("details", "jw-fold", summary);
  const fill = () => { if (details.children.length < 2) details.append(element("div", "", ...drawView(view, isWhole))); };
  details.ontoggle = fill;
  details.open = isWhole(view) || (isOpen ?? glimpse.length <= SHORT);
  if (details.open) fill();
  return details;
}

function drawItem([key, view], isWhole) {
  const title = element("span", "jw-key", key);
  if (isLeaf(view)) return element("div", "jw-leaf", title, element("div", "", ...drawView(view, isWhole)));
  return fold(title, view, isWhole, view.turns ? true : undefined);
}

function drawPart({ kind, name, view }, role, isWhole) {
  if (kind === "text" && role !== "system" && role !== "developer") return element("div", "", ...prose(view, isWhole));
  if (kind === "media") return element("div", "jw-dim", `[${name}] ${view}`);
  const words = { text: "Instructions", thinking: "Thinks", call: "Calls", result: "Result of", error: "Error from", other: "" };
  const named = name || (["call", "result", "error"].includes(kind) ? "a tool" : "");
  const title = element("span", `jw-part-${kind}`, words[kind], " ", ...(named ? [element("b", "", named)] : []));
  if (view.items?.length && !view.turns && !view.is_list && view.items.every(([, item]) => isLeaf(item)) && opening(view).length <= ONE_LINE) {
    return element("div", "jw-brief", title, ...view.items.map((item) => drawItem(item, isWhole)));
  }
  const isBrief = view.literal || (typeof view === "string" && view.length <= SHORT);
  if (!isBrief) return fold(title, view, isWhole);
  return element("div", "", ...(kind === "text" ? [] : [title, " "]), ...drawView(view, isWhole));
}

function drawTurn({ role, name, parts, items }, isWhole) {
  const said = parts.map((part) => drawPart(part, role, isWhole));
  const others = items.length ? [fold(element("span", "jw-dim", "More"), { items }, isWhole, false)] : [];
  const turn = element("div", "jw-turn", element("div", "jw-speaker", name ? `${role} (${name})` : role), element("div", "", ...said, ...others));
  turn.dataset.role = role;
  return turn;
}

function drawView(view, isWhole) {
  if (typeof view === "string") return view ? prose(view, isWhole) : [element("i", "jw-dim", "(empty)")];
  if (view.literal) return [element("span", "jw-constant", view.literal)];
  const size = isWhole(view) ? Infinity : ITEMS_AT_ONCE;
  return [
    ...inPortions(view.turns ?? [], size, "turn", (turns) => turns.map((turn) => drawTurn(turn, isWhole))),
    ...inPortions(view.items, size, "item", (items) => items.map((item) => drawItem(item, isWhole))),
  ];
}

// What the person chose for a cell of that name holds for the next rows too.
const modes = new Map();

export function cellBlock({ name, text, view }, passages = []) {
  const isQuoted = (part) => passages.length > 0 && holdsAny([...textsIn(part)].join("\n"), passages);
  const [caption, body] = [element("div", "jw-caption", element("span", "", name)), element("div")];
  const block = element("div", "jw-block jw-cell", caption, body);
  if (!view) {
    body.append(...prose(text, isQuoted));
    return block;
  }
  const toggle = (mode) => ({ detail: clicks, target }) => {
    modes.set(name, modes.get(name) === mode ? null : mode);
    if (clicks) target.blur();
    draw();
    block.dispatchEvent(new Event("jw-redrawn", { bubbles: true }));
  };
  const [unfold, asText] = [link("", toggle("unfolded")), link("", toggle("text"))];
  const draw = () => {
    const mode = modes.get(name);
    const drawn = mode === "text" ? [] : drawView(view, (part) => (mode === "unfolded" && !isLeaf(part)) || isQuoted(part));
    body.replaceChildren(...(drawn.length ? drawn : prose(text, isQuoted)));
    unfold.textContent = mode === "unfolded" ? "Fold" : "Unfold all";
    unfold.hidden = mode !== "unfolded" && !body.querySelector("details:not([open])");
    asText.textContent = mode === "text" ? `As a ${view.turns ? "conversation" : "tree"}` : "As text";
  };
  caption.append(unfold, asText);
  draw();
  return block;
}

export class Cells extends Control {
  constructor(data) {
    super(data);
    this.root.addEventListener("jw-redrawn", () => mark([this.root], this.state.passages));
  }

  describe({ cells, passages }) {
    const isNew = this.isNew("drawn", cells.map(({ name, text }) => [name, text]), passages);
    if (isNew) this.root.replaceChildren(...cells.map((cell) => cellBlock(cell, passages))); // a redraw undoes the person's folding
    mark([this.root], passages);
    if (isNew || this.hasArrived) requestAnimationFrame(() => reveal(passages));
  }
}
