// A box whose text belongs to the browser. The server's replaces it only once the server has seen all that was typed.
import { Control, element } from "./control.js";
import { hold, takeHeld } from "./type_ahead.js";

const PAUSE_MS = 100;
const LONGEST_WAIT_MS = 1000; // for someone who never pauses
const MOST_CHARACTERS = 5_000_000;

// The browser has one undo history for the whole page, and it ends when a box is moved or its text is replaced.
let lastEdited = null;
export const browserCanUndoIn = (input) => input === lastEdited;

export const asShown = (text) => text.replace(/\r\n?/g, "\n");

// Where two texts begin to differ, and how many characters they share at the end.
export function difference(before, after) {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && before[head] === after[head]) head += 1;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return { head, tail };
}

export class TextBox extends Control {
  constructor(data) {
    super(data);
    const input = element(data.lines ? "textarea" : "input", "jw-input");
    input.autocomplete = "off";
    if (data.lines) Object.assign(input, { rows: data.lines }).style.setProperty("--lines", data.lines);
    if (data.numeric) input.inputMode = "decimal";
    this.build(input, this.wrap(input));
    input.addEventListener("input", (event) => this.typed(event));
    input.addEventListener("compositionstart", () => { this.isComposing = true; });
    input.addEventListener("compositionend", (event) => {
      this.isComposing = false;
      this.typed(event);
    });
    input.addEventListener("blur", () => this.send());
    input.addEventListener("keydown", (event) => event.isComposing || this.pressed(event));
  }

  wrap(input) {
    return input;
  }

  attach(parent) {
    if (this.root.parentNode !== parent) this.endHistory();
    if (!this.root.isConnected) this.isLeadingOn = false;
    super.attach(parent);
  }

  endHistory() {
    if (lastEdited === this.input) lastEdited = null;
  }

  takeFocus(selection) {
    const hasFocus = super.takeFocus();
    const isBack = this.state.autofocus && this.sent; // its dialog was drawn again, and the caret stays
    if (hasFocus && !isBack) this.input.setSelectionRange(...(selection ?? [0, this.input.value.length]));
    this.takeIn(takeHeld());
    return hasFocus;
  }

  // As if it had been typed here.
  takeIn(held) {
    const [text, ...afterEnter] = this.state.lines ? [held] : held.split("\n");
    const hasFocus = document.activeElement === this.input;
    if (text && hasFocus) document.execCommand("insertText", false, text);
    else if (text) {
      this.input.value = text;
      this.typed({});
    }
    if (afterEnter.length) this.enter();
    else if (!hasFocus) this.send();
  }

  enter() {
    this.send(this.state.submits);
    this.isLettingGo = this.state.lets_go;
    if (this.isLettingGo) this.follow();
    this.isLeadingOn = this.state.leads_to_box;
    if (this.isLeadingOn) hold(this.input);
  }

  typed({ inputType }) {
    if (inputType) lastEdited = this.input;
    if (!this.isTyping) this.typingSince = performance.now();
    this.isTyping = true;
    this.sendSoon();
  }

  sendSoon(pause = performance.now() - this.typingSince > LONGEST_WAIT_MS ? 0 : PAUSE_MS) {
    clearTimeout(this.timer);
    if (!this.state.live || this.isComposing) return;
    this.timer = setTimeout(() => this.send(), pause);
  }

  pressed(event) {
    if (event.key === "Enter" && (!this.state.lines || this.state.clears)) {
      event.preventDefault();
      this.enter();
    } else if (event.key === "Escape" && !this.state.live && (this.state.error || this.isTyping) && !this.state.submits) {
      event.stopPropagation();
      this.input.value = this.state.stored ?? this.state.value;
      this.isTyping = true;
      this.send();
    }
  }

  send(submit = false) {
    clearTimeout(this.timer);
    if (!this.isTyping && !submit) return;
    const { value } = this.input;
    if (value.length > MOST_CHARACTERS) return this.showError("This is too long for a box. Use a file.");
    this.isTyping = false;
    if (!this.state.live) this.endHistory(); // what is undone now is the rename, not its letters
    if (value === this.base && !submit && !this.state.error) return this.follow();
    // With the text that it was typed on, so that the server can tell what was typed from what it has changed itself.
    this.post(value, { submit, ...(this.state.merges && { base: this.base }) });
    this.base = this.state.clears ? (this.input.value = "") : value;
  }

  describe(state) {
    super.describe(state);
    const placeholder = state.placeholder ?? "";
    if (this.input.placeholder !== placeholder) this.input.placeholder = placeholder; // see paint.js
  }

  show({ value, error }) {
    this.base = value;
    if (this.isLettingGo && !error) this.input.blur(); // not after a refusal, or the correction would be shortcuts
    this.isLettingGo = false;
    const [before, after] = [this.input.value, asShown(value)];
    if (this.isLeadingOn) {
      this.isLeadingOn = false; // it is still here, so it was refused
      queueMicrotask(() => this.takeIn(takeHeld()));
    }
    if (before === after) return;
    const { head, tail } = difference(before, after);
    const moved = (at) => (at <= head ? at : Math.max(at + after.length - before.length, after.length - tail));
    const selection = [this.input.selectionStart, this.input.selectionEnd].map(moved);
    this.input.value = after;
    this.endHistory();
    this.input.setSelectionRange(...selection);
  }
}

// A key travels one way. The server only says whether it holds one.
export class KeyBox extends TextBox {
  constructor(data) {
    super(data);
    this.input.type = "password";
  }

  post(value) {
    super.post(value, { secret: true });
  }

  show({ value }) {
    if (value !== "held" && this.input.value.trim()) return this.post(this.input.value); // the app has restarted
    if (value === "held") this.input.placeholder = "kept for this visit";
  }
}
