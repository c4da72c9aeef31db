// Scrolls a long preview to about the place that is being edited, if that is out of view.
if (!window.judgeWorkbenchCaret) {
  window.judgeWorkbenchCaret = true;
  const AFTER_REDRAW_MS = 350;
  const MARGIN = 16;
  let timer;

  const follow = (field, index) => {
    const preview = document.querySelector(".jw-preview");
    const block = preview?.children[index]?.getBoundingClientRect();
    if (!block) return;
    const view = preview.parentElement.getBoundingClientRect();
    const caret = block.top + MARGIN + (block.height - 2 * MARGIN) * (field.selectionEnd / (field.value.length || 1));
    if (caret < view.top || caret > view.bottom) preview.parentElement.scrollBy(0, caret - view.top - view.height / 2);
  };

  for (const type of ["input", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      const number = /^Message (\d+)$/.exec(target.getAttribute?.("aria-label"))?.[1];
      clearTimeout(timer);
      if (number) timer = setTimeout(follow, AFTER_REDRAW_MS, target, number - 1);
    }, true);
  }
}
