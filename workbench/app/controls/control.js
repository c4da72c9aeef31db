// What all controls share: a label, an error, and the rule for whose value is shown, the person's or the server's.
import * as outbox from "./outbox.js";
import { paint } from "./paint.js";
import { isHolding } from "./type_ahead.js";

const FORGET_AFTER_MS = 5000;

export const controls = new Map(); // by address
const sessions = []; // as first heard of; a restart begins a new one
let focused = null;
let lastId = 0;

export const newId = () => `jw-${++lastId}`;

export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export const isForTyping = (target) => target?.matches?.("input:not([type=checkbox]), textarea") ?? false;

const isNowhere = (target) => target === document.body || target.role === "dialog";

const isOlder = (one, other) => (sessions.indexOf(one.session) - sessions.indexOf(other.session) || one.turn - other.turn) < 0;

export function sendAllTyping() {
  for (const control of controls.values()) control.send();
}

document.addEventListener("focusin", ({ target }) => { if (!isNowhere(target)) focused = target; });
document.addEventListener("pointerdown", ({ target }) => { if (target !== focused) focused = null; }, true);
window.addEventListener("pagehide", sendAllTyping);

export class Control {
  constructor({ kind, address }) {
    Object.assign(this, { kind, address, parents: new Set(), sent: 0, applied: 0, isTyping: false, base: null });
    this.root = element("div", `jw-control jw-control-${kind}`);
  }

  // Lays out the label, the input or what wraps it, and the error.
  build(input, wrapper = input) {
    this.input = input;
    this.label = element("label");
    this.error = element("div", "jw-control-error");
    this.label.htmlFor = input.id = newId();
    this.error.id = newId();
    this.error.role = "alert";
    this.root.append(this.label, wrapper, this.error);
  }

  // Streamlit makes a new parent whenever the layout shifts. The control moves into it, with its text and focus.
  attach(parent) {
    this.parents.add(parent);
    if (this.root.parentNode === parent) return;
    this.hasArrived = !this.root.isConnected;
    parent.append(this.root);
    if (this.root.contains(focused) && isNowhere(document.activeElement)) focused.focus({ preventScroll: true });
  }

  detach(parent) {
    this.parents.delete(parent);
    if (this.parents.size) return this.attach([...this.parents].at(-1));
    this.send();
    setTimeout(() => {
      if (!this.parents.size && controls.get(this.address) === this) controls.delete(this.address);
    }, FORGET_AFTER_MS);
  }

  post(value, more = {}) {
    this.sent = outbox.post({ address: this.address, value, ...more });
  }

  // Whether the person has done something here that a server's state, with this much applied, knows nothing of.
  isAheadOf(applied) {
    return this.isTyping || this.sent > applied;
  }

  update(state) {
    // While Streamlit redraws, it may show an element of the page before once more, after the new one.
    if (!sessions.includes(state.session)) sessions.push(state.session);
    if (this.state && isOlder(state, this.state)) return;
    const isFocusNew = (state.takes_focus && state.turn !== this.state?.turn) || (state.autofocus && this.hasArrived);
    this.applied = outbox.ownPart(state.applied);
    this.state = { ...this.state, ...state };
    this.describe(this.state);
    this.follow();
    this.hasArrived = false;
    if (isFocusNew) this.takeFocus(state.takes_focus ? state.selection : null);
  }

  // Never out of a box that the person has begun to type in meanwhile. Returns whether it did.
  takeFocus() {
    if (isForTyping(document.activeElement) && !isHolding(document.activeElement)) return false;
    this.input.focus();
    return true;
  }

  follow() {
    if (this.isAheadOf(this.applied)) return;
    this.show(this.state);
    this.showError(this.state.error);
  }

  showError(message) {
    if (!this.error || this.error.textContent === (message ?? "")) return;
    this.error.textContent = message ?? "";
    this.input.setAttribute("aria-invalid", Boolean(message));
    this.input.setAttribute("aria-errormessage", this.error.id);
  }

  describe({ label, label_hidden, help }) {
    paint(this.label, [{ text: label }]);
    this.label.className = label_hidden ? "jw-unseen" : help ? "jw-has-help" : "";
    this.label.title = help ?? "";
    if (help) this.input.setAttribute("aria-description", help);
  }

  // Whether these differ from what was last drawn under that name.
  isNew(name, ...parts) {
    return this[name] !== (this[name] = JSON.stringify(parts));
  }

  show() {}

  send() {}
}
