// A row's cells to read (`judge_workbench/rows/view.py`): a conversation as its turns, and other nested values as trees that fold.
// Nothing is cut. What is folded, or lies beyond a long first portion, is drawn when it is asked for.
import { Control, element } from "./control.js";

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

const prose = (text) => inPortions(text, CHARACTERS_AT_ONCE, "character", (part) => [part]);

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

function fold(title, view, unfolded, isOpen) {
  const glimpse = opening(view);
  const summary = element("summary", "", title, element("span", "jw-dim", sizeOf(view)), element("span", "jw-glimpse", glimpse));
  const details = element("details", "jw-fold", summary);
  const fill = () => { if (details.children.length < 2) details.append(element("div", "", ...drawView(view, unfolded))); };
  details.ontoggle = fill;
  details.open = unfolded || (isOpen ?? glimpse.length <= SHORT);
  if (details.open) fill();
  return details;
}

function drawItem([key, view], unfolded) {
  const title = element("span", "jw-key", key);
  if (isLeaf(view)) return element("div", "jw-leaf", title, element("div", "", ...drawView(view)));
  return fold(title, view, unfolded, view.turns ? true : undefined);
}

function drawPart({ kind, name, view }, role, unfolded) {
  if (kind === "text" && role !== "system" && role !== "developer") return element("div", "", ...prose(view));
  const words = { text: "Instructions", thinking: "Thinks", call: "Calls", result: "Result of", error: "Error from", other: "" };
  const named = name || (["call", "result", "error"].includes(kind) ? "a tool" : "");
  const title = element("span", `jw-part-${kind}`, words[kind], " ", ...(named ? [element("b", "", named)] : []));
  if (view.items?.length && !view.turns && !view.is_list && view.items.every(([, item]) => isLeaf(item)) && opening(view).length <= ONE_LINE) {
    return element("div", "jw-brief", title, ...view.items.map((item) => drawItem(item)));
  }
  const isBrief = view.literal || (typeof view === "string" && view.length <= SHORT);
  if (!isBrief) return fold(title, view, unfolded);
  return element("div", "", ...(kind === "text" ? [] : [title, " "]), ...drawView(view));
}

function drawTurn({ role, name, parts, items }, unfolded) {
  const said = parts.map((part) => drawPart(part, role, unfolded));
  const others = items.length ? [fold(element("span", "jw-dim", "More"), { items }, unfolded, false)] : [];
  const turn = element("div", "jw-turn", element("div", "jw-speaker", name ? `${role} (${name})` : role), element("div", "", ...said, ...others));
  turn.dataset.role = role;
  return turn;
}

function drawView(view, unfolded) {
  if (typeof view === "string") return view ? prose(view) : [element("i", "jw-dim", "(empty)")];
  if (view.literal) return [element("span", "jw-constant", view.literal)];
  const size = unfolded ? Infinity : ITEMS_AT_ONCE;
  return [
    ...inPortions(view.turns ?? [], size, "turn", (turns) => turns.map((turn) => drawTurn(turn, unfolded))),
    ...inPortions(view.items, size, "item", (items) => items.map((item) => drawItem(item, unfolded))),
  ];
}

// What the person chose for a cell of that name holds for the next rows too.
const modes = new Map();

export function cellBlock({ name, text, view }) {
  const [caption, body] = [element("div", "jw-caption", element("span", "", name)), element("div")];
  const block = element("div", "jw-block jw-cell", caption, body);
  if (!view) {
    body.append(...prose(text));
    return block;
  }
  const toggle = (mode) => ({ detail: clicks, target }) => {
    modes.set(name, modes.get(name) === mode ? null : mode);
    if (clicks) target.blur();
    draw();
  };
  const [unfold, asText] = [link("", toggle("unfolded")), link("", toggle("text"))];
  const draw = () => {
    const mode = modes.get(name);
    const drawn = mode === "text" ? [] : drawView(view, mode === "unfolded");
    body.replaceChildren(...(drawn.length ? drawn : prose(text)));
    unfold.textContent = mode === "unfolded" ? "Fold" : "Unfold all";
    unfold.hidden = mode !== "unfolded" && !body.querySelector("details:not([open])");
    asText.textContent = mode === "text" ? `As a ${view.turns ? "conversation" : "tree"}` : "As text";
  };
  caption.append(unfold, asText);
  draw();
  return block;
}

export class Cells extends Control {
  describe({ cells }) {
    if (!this.isNew("drawn", cells.map(({ name, text }) => [name, text]))) return; // or a redraw would undo the person's folding
    this.root.replaceChildren(...cells.map(cellBlock));
  }
}
