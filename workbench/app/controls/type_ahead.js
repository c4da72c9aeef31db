// Some clicks are answered by the server with a box to type in. What is typed until it arrives waits here.
const LEADS_TO_A_BOX = '[class*="st-key-add-"] button, [class*="st-key-icon-go-"] button, [class*="st-key-to-box-"] button';
const MENU_ITEMS = /^(Rename|Duplicate)$/;
const PATIENCE_MS = 5000;

let holder = null;
let isCatching = false; // the keys are the awaited box's, wherever the focus is
let timer;
let afterwards = [];

export function hold(near) {
  const { left, bottom } = near.getBoundingClientRect();
  holder ??= Object.assign(document.createElement("textarea"), { className: "jw-type-ahead", ariaLabel: "Typed ahead" });
  Object.assign(holder.style, { left: `${left}px`, top: `${Math.min(bottom, innerHeight - 80)}px` });
  holder.onblur = () => timer ?? takeHeld();
  if (!holder.isConnected) document.body.append(holder);
  if (!near.closest("[role=dialog]")) holder.focus(); // for pasting and input methods; a dialog would take it back
  isCatching = true;
  clearTimeout(timer);
  timer = setTimeout(giveUp, PATIENCE_MS);
}

// Text that no box has come for stays in view until the person leaves it.
function giveUp() {
  timer = null;
  isCatching = false;
  if (!holder.value || document.activeElement !== holder) takeHeld();
}

export const isHolding = (target) => isCatching || target === holder;

export function afterHolding(action) {
  if (isCatching) afterwards.push(action);
  else action();
}

export function takeHeld() {
  const taken = holder;
  clearTimeout(timer);
  holder = null;
  isCatching = false;
  if (taken) taken.onblur = null;
  taken?.remove();
  for (const action of afterwards.splice(0)) queueMicrotask(action); // once the text is in its box
  return taken?.value ?? "";
}

document.addEventListener("click", ({ target, detail: clicks }) => {
  const item = target.closest("[role=menuitem]");
  const cause = item && MENU_ITEMS.test(item.textContent.trim()) ? item : target.closest(LEADS_TO_A_BOX);
  if (cause && clicks < 2) hold(cause);
}, true);
document.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest(LEADS_TO_A_BOX)) isCatching = false;
}, true);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!isCatching || event.ctrlKey || event.metaKey || event.isComposing) return;
  if (key === "Escape") isCatching = false;
  const text = key === "Enter" ? "\n" : key;
  // What follows the box has not been drawn either, so Tab has nowhere to go.
  if (key !== "Tab" && (target === holder || (key !== "Backspace" && [...text].length > 1))) return;
  event.preventDefault();
  event.stopPropagation();
  if (key !== "Tab") holder.value = key === "Backspace" ? [...holder.value].slice(0, -1).join("") : holder.value + text;
}, true);
