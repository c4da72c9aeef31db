// Streamlit sends a text area's value only when it loses focus. A pretended loss of focus after a pause
// makes it live, and keeps the native caret and undo. This is undocumented, so a browser test guards it.
if (!window.judgeWorkbenchTyping) {
  window.judgeWorkbenchTyping = true;
  const PAUSE_MS = 100;
  const SETTLE_MS = 300;
  let timer;
  let unsettledUntil = 0;

  const send = (field) => field.dispatchEvent(new FocusEvent("focusout", { bubbles: true }));

  const typed = (event) => {
    unsettledUntil = Infinity;
    clearTimeout(timer);
    if (!event.isComposing && event.target.matches('[class*="st-key-live-"] textarea')) {
      timer = setTimeout(send, PAUSE_MS, event.target);
    }
  };
  document.addEventListener("input", typed, true);
  document.addEventListener("compositionend", typed, true);
  document.addEventListener("focusout", () => {
    if (unsettledUntil === Infinity) unsettledUntil = performance.now() + SETTLE_MS;
  }, true);

  // A change of page drops values that have not arrived yet, so it waits for them.
  document.addEventListener("click", (event) => {
    const link = event.target.closest('[data-testid="stTopNavLink"], [data-testid="stSidebarNavLink"]');
    if (link && event.isTrusted && performance.now() < unsettledUntil) {
      event.preventDefault();
      event.stopPropagation();
      setTimeout(() => link.click(), SETTLE_MS);
    }
  }, true);

  // Ctrl+S saves, and Enter submits a name, each once the text has been sent.
  document.addEventListener("keydown", (event) => {
    const saves = event.key === "s" && (event.ctrlKey || event.metaKey);
    const submits = event.key === "Enter" && !event.isComposing && event.target.matches(".st-key-submit input");
    if (saves || submits) {
      event.preventDefault();
      send(event.target);
      const button = saves ? ".st-key-save button" : ".st-key-submit .stButton button";
      setTimeout(() => document.querySelector(button)?.click(), PAUSE_MS);
    }
  }, true);

  // After these, the next row or message moves under the pointer, and a double click's second press would hit it.
  const ONCE = ['st-key-give-', 'st-key-relabel-', 'st-key-fix-', '-close'].map((key) => `[class*="${key}"] button`);
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest(ONCE.join())) event.stopPropagation();
  }, true);
}
