// Where on the screen the character at an offset into an element's text is.
export function rectangleAt(container, offset) {
  const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let left = offset; walker.nextNode(); left -= walker.currentNode.length) {
    if (left >= walker.currentNode.length) continue;
    range.setStart(walker.currentNode, left);
    range.setEnd(walker.currentNode, left + 1);
    return range.getClientRects()[0] ?? container.getBoundingClientRect();
  }
  const { left, bottom } = container.getBoundingClientRect();
  return new DOMRect(left, bottom - 1, 0, 1);
}
