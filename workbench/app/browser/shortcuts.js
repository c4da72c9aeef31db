// Keys and clicks that Streamlit has no setting for.
import { isForTyping, sendAllTyping } from "./control.js";
import * as outbox from "./outbox.js";

function commandFor(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  if (key === "s") return "save";
  // In a box, undo is the browser's own. In a grid or a dialog, it is not the spec that one would mean.
  if (isForTyping(event.target) || event.target.closest("[role=dialog], .stDataFrame")) return null;
  if (!document.querySelector(".st-key-header")) return null;
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" && event.ctrlKey ? "redo" : null;
}

document.addEventListener("keydown", (event) => {
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  sendAllTyping();
  outbox.post({ address: command, submit: true });
}, true);

// After these, the next row or message moves under the pointer, and a double click's second press would hit it.
const ONCE = ["give-", "relabel-", "fix-", "icon-remove-"].map((key) => `[class*="st-key-${key}"] button`).join();
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest(ONCE)) event.stopPropagation();
}, true);
