// The list of inputs and columns that opens after {{ in a template box.
import { rectangleAt } from "./caret.js";
import { Control, element, newId } from "./control.js";
import * as outbox from "./outbox.js";

const MOST_SHOWN = 50;
const LOOK_AROUND = 200;
const CHOOSING_MS = 5000;
const BEFORE_CARET = /\{\{-?( *)([\p{L}\p{N}_]*)$/u;
const AFTER_CARET = /^(?:([\p{L}\p{N}_]*)(?=[^{}\n<]*\}\})( *)(\}\})?)?/u;
const LOOP_OR_SET = /\{%[-+]?\s*(?:for\s+([\p{L}\p{N}_, ]+?)\s+in\s+([^%]*)%\}|set\s+([\p{L}\p{N}_]+)|(endfor))/gu;

let suggestions = [];

// The template's own names that are known at the end of this text, the innermost first.
function ownNames(text) {
  const scopes = [[]];
  for (const [, looped, over, set, end] of text.matchAll(LOOP_OR_SET)) {
    if (looped) scopes.unshift(looped.split(",").map((name) => ({ name: name.trim(), sample: `each of ${over.trim()}`, is_own: true })));
    else if (set) scopes[0].push({ name: set, sample: "", is_own: true });
    else if (end && scopes.length > 1) scopes.shift();
  }
  return scopes.flat();
}

// It shows nothing, and only carries the list.
export class Suggestions extends Control {
  describe(state) {
    suggestions = state.suggestions;
  }
}

export class Completion {
  constructor(box) {
    this.box = box;
    this.input = box.input;
    this.shown = [];
    this.list = Object.assign(element("div", "jw-suggestions"), { id: newId(), role: "listbox", popover: "manual" });
    this.list.ariaLabel = "Inputs and columns";
    this.list.onmousedown = (event) => event.preventDefault(); // the focus stays in the text
    this.input.setAttribute("aria-autocomplete", "list");
    this.input.setAttribute("aria-controls", this.list.id);
    for (const type of ["blur", "pointerdown"]) {
      this.input.addEventListener(type, () => {
        this.closedAt = null;
        this.close();
      });
    }
    box.root.append(this.list);
  }

  typed(event) {
    if (event.inputType === "insertText" && !this.isAccepting) this.dropClosingTypedAgain();
    const isByHand = event.inputType === "insertText" || (this.shown.length && event.inputType?.startsWith("delete"));
    if (isByHand && !this.isAccepting) this.open();
    else this.close();
  }

  // A pick closes its tag, and fingers may close it too, out of habit.
  dropClosingTypedAgain() {
    const caret = this.input.selectionEnd;
    const since = this.closedAt && caret > this.closedAt ? this.input.value.slice(this.closedAt, caret) : null;
    if (/^ ?\}?$/.test(since)) return;
    const from = this.closedAt;
    this.closedAt = null;
    if (!/^ ?\}\}$/.test(since)) return;
    this.input.setSelectionRange(from, caret);
    document.execCommand("delete");
  }

  // Whether the key was the list's.
  pressed(event) {
    const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (event.key === " " && event.ctrlKey) this.open();
    else if (!this.shown.length) return false;
    else if (event.key === "Escape") this.close();
    else if (!modified && event.key === "ArrowDown") this.select(this.index + 1);
    else if (!modified && event.key === "ArrowUp") this.select(this.index - 1);
    else if (!modified && ["Enter", "Tab"].includes(event.key)) this.accept(this.shown[this.index]);
    else {
      if (/^(Arrow|Page|Home|End)/.test(event.key)) this.close();
      return false;
    }
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  started() {
    const caret = this.input.selectionEnd;
    return BEFORE_CARET.exec(this.input.value.slice(Math.max(0, caret - LOOK_AROUND), caret));
  }

  open() {
    const word = this.started()?.[2].toLowerCase();
    const place = ({ name }) => (name.toLowerCase() === word ? -1 : Math.sign(name.toLowerCase().indexOf(word)));
    if (word === undefined) return this.close();
    const own = ownNames(this.input.value.slice(0, this.input.selectionEnd));
    const known = [...own, ...suggestions.filter(({ name }) => !own.some((one) => one.name === name))];
    const matching = known.filter(({ name }) => name.toLowerCase().includes(word));
    if (!matching.length) return this.close();
    this.box.sendSoon(CHOOSING_MS); // the server would only say that the tag is not closed
    this.shown = matching.sort((a, b) => place(a) - place(b)).slice(0, MOST_SHOWN);
    this.list.replaceChildren(...this.shown.map((suggestion) => this.option(suggestion)));
    if (!this.list.matches(":popover-open")) this.list.showPopover();
    const at = rectangleAt(this.box.copy, this.input.selectionEnd - word.length - 1);
    const { width, height } = this.list.getBoundingClientRect();
    this.list.style.left = `${Math.max(0, Math.min(at.left, innerWidth - width))}px`;
    this.list.style.top = `${at.bottom + height + 4 > innerHeight ? at.top - height - 4 : at.bottom + 4}px`;
    this.select(0);
  }

  option(suggestion) {
    const { name, sample, is_input, is_own } = suggestion;
    const kind = is_own ? "local" : is_input ? "input" : "column";
    const parts = [element("b", "", name), element("span", "", sample), element("i", "", kind)];
    const option = Object.assign(element("div", "", ...parts), { id: newId(), role: "option" });
    option.onclick = () => this.accept(suggestion);
    return option;
  }

  select(index) {
    this.index = (index + this.shown.length) % this.shown.length;
    for (const [at, option] of [...this.list.children].entries()) option.ariaSelected = String(at === this.index);
    this.list.children[this.index].scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", this.list.children[this.index].id);
  }

  accept({ name, column, column_address }) {
    const started = this.started();
    this.close();
    if (!started) return;
    const caret = this.input.selectionEnd;
    const [rest, restOfName, , closing] = AFTER_CARET.exec(this.input.value.slice(caret, caret + LOOK_AROUND));
    const goesOn = restOfName !== undefined && !closing; // with a filter, say
    const from = caret - started[1].length - started[2].length;
    this.input.setSelectionRange(from, caret + (goesOn ? restOfName : rest).length);
    this.isAccepting = true;
    document.execCommand("insertText", false, goesOn ? ` ${name}` : ` ${name} }}`); // the one way that Ctrl+Z can undo
    this.isAccepting = false;
    this.closedAt = goesOn ? null : this.input.selectionEnd;
    if (column) outbox.post({ address: column_address, value: column });
  }

  close() {
    if (this.shown.length) this.box.sendSoon();
    this.shown = [];
    if (this.list.matches(":popover-open")) this.list.hidePopover();
    this.input.removeAttribute("aria-activedescendant");
  }
}
