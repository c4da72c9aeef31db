// Keys and clicks that Streamlit has no setting for.
if (!window.judgeWorkbenchShortcuts) {
  window.judgeWorkbenchShortcuts = true;
  const SEND_MS = 100;

  // Ctrl+S saves, and Enter submits a name, each once the text has been sent.
  document.addEventListener("keydown", (event) => {
    const saves = event.key === "s" && (event.ctrlKey || event.metaKey);
    const submits = event.key === "Enter" && !event.isComposing && event.target.matches(".st-key-submit input");
    if (saves || submits) {
      event.preventDefault();
      event.target.dispatchEvent(new FocusEvent("focusout", { bubbles: true }));
      const button = saves ? ".st-key-save button" : ".st-key-submit .stButton button";
      setTimeout(() => document.querySelector(button)?.click(), SEND_MS);
    }
  }, true);

  // After these, the next row or message moves under the pointer, and a double click's second press would hit it.
  const ONCE = ["st-key-give-", "st-key-relabel-", "st-key-fix-", "-close"].map((key) => `[class*="${key}"] button`);
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest(ONCE.join())) event.stopPropagation();
  }, true);
}
