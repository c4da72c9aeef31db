// A button that adds a box is answered by the server. What is typed until the box arrives waits here, and goes into it.
const KEPT_AFTER_BLUR_MS = 5000;

let holder = null;
let timer;

function drop() {
  clearTimeout(timer);
  const dropped = holder;
  holder = null;
  dropped?.remove();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest('[class*="st-key-add-"] button');
  if (!button) return;
  const { left, bottom } = button.getBoundingClientRect();
  clearTimeout(timer);
  holder ??= Object.assign(document.createElement("textarea"), { className: "jw-type-ahead", ariaLabel: "Adding" });
  Object.assign(holder.style, { left: `${left}px`, top: `${Math.min(bottom, innerHeight - 80)}px` });
  holder.onblur = () => { timer = setTimeout(drop, KEPT_AFTER_BLUR_MS); };
  document.body.append(holder);
  holder.focus();
});

export const isHolding = (target) => target === holder;

export function takeHeld() {
  const text = holder?.value ?? "";
  drop();
  return text;
}
