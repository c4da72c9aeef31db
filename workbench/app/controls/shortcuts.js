// Keys and clicks that Streamlit has no setting for.
import { isForTyping, sendAllTyping } from "./control.js";
import * as outbox from "./outbox.js";
import { undoLabel } from "./row_card.js";
import { browserCanUndoIn } from "./text_box.js";
import { afterHolding } from "./type_ahead.js";

const isUndo = (event) => (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key?.toLowerCase() === "z";

function commandFor(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  if (key === "s") return "save";
  if (key === "enter") return document.querySelector(".st-key-header") && !document.querySelector("[role=dialog]") && "round";
  // In the box that was typed in last, undo is the browser's own. Outside the forms, a box or grid is not the spec.
  const { target } = event;
  if (isForTyping(target) && (browserCanUndoIn(target) || !target.closest(".st-key-forms"))) return null;
  if (target.closest("[role=dialog], .stDataFrame")) return null;
  if (!document.querySelector(".st-key-header")) return null;
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" && event.ctrlKey ? "redo" : null;
}

document.addEventListener("keydown", (event) => {
  if (isUndo(event) && undoLabel(event.target)) return event.preventDefault();
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  if (command === "round") event.stopPropagation(); // a box would take it for Enter
  if (command === "round" && event.repeat) return;
  afterHolding(() => {
    sendAllTyping();
    outbox.post({ address: command, submit: true });
  });
}, true);

// The browser's history runs on into other boxes, and would take the caret there.
document.addEventListener("beforeinput", (event) => {
  if (event.inputType.startsWith("history") && event.target !== document.activeElement) event.preventDefault();
}, true);

// After these, the next part may be under the pointer, and a double click's second press would act again.
const ONCE = ["fix-", "icon-remove-", "add-"].map((key) => `[class*="st-key-${key}"] button`).join();
let firstPressed; // by its text, since a redraw may replace the element
document.addEventListener("click", (event) => {
  const pressed = event.target.closest("button, .jw-control-table tr");
  if (event.detail === 1) firstPressed = pressed?.textContent;
  if (event.detail < 2 || !pressed) return;
  // The first press may also have moved the page, and put something else under the pointer.
  if (pressed.matches(ONCE) || pressed.textContent !== firstPressed) event.stopPropagation();
}, true);
