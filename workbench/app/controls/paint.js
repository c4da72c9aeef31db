// Changes text in place. Chromium ends an undo step whenever any node leaves the page, so if each key replaced some,
// Ctrl+Z would take back one letter at a time.

// A run with no tag is plain text.
export function paint(container, runs) {
  const nodes = [...container.childNodes];
  for (const [index, { text, tag, className = "" }] of runs.entries()) {
    let node = nodes[index];
    if (node?.localName !== tag || !node) {
      const made = tag ? document.createElement(tag) : new Text();
      if (tag) made.append(new Text());
      if (node) node.replaceWith(made);
      else container.append(made);
      node = made;
    }
    const holder = tag ? node.firstChild : node;
    if (holder.data !== text) holder.data = text;
    if (tag && node.className !== className) node.className = className;
  }
  for (const node of nodes.slice(runs.length)) node.remove();
}
