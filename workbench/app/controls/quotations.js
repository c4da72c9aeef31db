// Marks the passages that the judge quotes (`judge_workbench/judge/quotations.py`), and brings them into view.
// Highlights change no node, so the browser's undo and the person's selection are left alone.
const LETTER = "[\\p{L}\\p{N}]";
const BETWEEN = "(?:\\\\[nrt]|[^\\p{L}\\p{N}])";
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u9fff\uac00-\ud7af]/;
const MOST_PLACES = 20; // of one passage

let marked = new Map(); // each passage's ranges, in the one row that is in view

// A passage is its words, in lower case and between spaces.
function patternOf(passage) {
  const words = passage.split(" ");
  const joint = (index) => `${BETWEEN}${UNSPACED.test(words[index - 1] + words[index]) ? "*" : "+"}?`;
  const middle = words.map((word, index) => (index ? joint(index) : "") + word.replaceAll(".", "\\.")).join("");
  const [before, after] = [words[0], words.at(-1)].map((word) => (UNSPACED.test(word) ? "" : `(?!${UNSPACED.source})${LETTER}`));
  return new RegExp(`${before && `(?:(?<!${before})|(?<=\\\\[nrt]))`}${middle}${after && `(?!${after})`}`, "giu");
}

export const holdsAny = (text, passages) => passages.some((passage) => patternOf(passage).test(text));

function textNodes(root) {
  const isOurs = (node) => node.parentElement.closest("summary, button, .jw-caption");
  const [walker, nodes] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) if (!isOurs(walker.currentNode)) nodes.push(walker.currentNode);
  return nodes;
}

function* rangesIn(root, passage) {
  const nodes = textNodes(root);
  const placeOf = (offset) => {
    for (const node of nodes) {
      if (offset <= node.length) return [node, offset];
      offset -= node.length + 1;
    }
  };
  let count = 0;
  for (const { index, 0: found } of nodes.map((node) => node.data).join("\n").matchAll(patternOf(passage))) {
    const range = new Range();
    range.setStart(...placeOf(index));
    range.setEnd(...placeOf(index + found.length));
    yield range;
    if (++count === MOST_PLACES) return;
  }
}

export function mark(roots, passages) {
  if (!passages.length && !marked.size) return;
  marked = new Map(passages.map((passage) => [passage, roots.flatMap((root) => [...rangesIn(root, passage)])]));
  CSS.highlights?.set("jw-quoted", new Highlight(...[...marked.values()].flat()));
}

// Scrolls the nearest box that can, and never the page. Returns whether any passage is marked.
export function reveal(passages, turn = 0) {
  const ranges = passages.flatMap((passage) => marked.get(passage) ?? []);
  if (!ranges.length) return false;
  const range = ranges[turn % ranges.length];
  let box = range.startContainer.parentElement;
  while (box && !(box.scrollHeight > box.clientHeight && getComputedStyle(box).overflowY === "auto")) box = box.parentElement;
  if (!box || box.matches("[data-testid=stMain]")) return true;
  const [place, { top, bottom: end }] = [range, box].map((one) => one.getBoundingClientRect());
  const bottom = Math.min(end, window.innerHeight);
  if (place.top < top || place.bottom > bottom) box.scrollBy(0, place.top - top - Math.max(0, bottom - top - place.height) / 2);
  return true;
}

// Each further click goes to the next place that the quotation has.
function follow({ target }) {
  const quote = target.closest?.(".jw-quote");
  if (!quote) return;
  quote.turn = (quote.turn ?? -1) + 1;
  reveal(JSON.parse(quote.dataset.passages), quote.turn);
}

document.addEventListener("click", follow);
document.addEventListener("keydown", (event) => { if (event.key === "Enter") follow(event); });
