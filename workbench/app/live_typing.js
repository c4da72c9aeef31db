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
}
