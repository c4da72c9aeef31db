// A sample row as a tree, in which a click chooses what a variable reads.
import { Control, element } from "./control.js";
import { inPortions } from "./value_view.js";

const NODES_AT_ONCE = 100;

const isExtract = (node) => Boolean(node.title) && node.step.startsWith("@");

// A list's last item comes once more, ahead of the first, since its place differs from row to row.
function childrenOf({ children, is_list }) {
  const items = children.filter((child) => !isExtract(child));
  const last = is_list && items.length ? [{ ...items.at(-1), step: "-1", title: "last item" }] : [];
  return [...children.filter(isExtract), ...last, ...items];
}

const isConversation = (node) => node.children?.some(isExtract);
const leadsToConversation = (node) => isConversation(node) || (!node.is_list && node.children?.some(leadsToConversation));

export class SourceTree extends Control {
  constructor(data) {
    super(data);
    Object.assign(this.root, { role: "group", ariaLabel: "Sample row" });
    this.folds = new Map(); // by path: those that the person has opened or closed
  }

  describe({ nodes, value, variable }) {
    if (!this.isNew("drawn", [nodes, variable])) return;
    if (!this.isAheadOf(this.applied)) this.chosen = value;
    this.root.replaceChildren(...this.lines(nodes, null, false));
  }

  lines(nodes, parent, isInConversation) {
    return inPortions(nodes, NODES_AT_ONCE, "item", (some) => some.map((node) => this.line(node, parent, isInConversation)));
  }

  line(node, parent, isInConversation) {
    const path = parent === null ? node.step : `${parent}.${node.step}`;
    const glimpse = node.glimpse ? element("span", "", node.glimpse) : element("i", "", "(empty)");
    const choice = element("button", "jw-source", element("b", isExtract(node) ? "jw-extract" : "jw-key", node.title ?? node.step), glimpse);
    Object.assign(choice, { value: path, title: path, ariaLabel: path, ariaPressed: String(path === this.chosen) });
    choice.onclick = () => {
      this.show({ value: path });
      this.post(path);
    };
    const arrow = element(node.children?.length ? "button" : "span", "jw-arrow");
    const line = element("div", "", element("div", "jw-source-line", arrow, choice));
    if (!node.children?.length) return line;
    const inside = element("div", "jw-inside");
    const open = (isOpen) => {
      Object.assign(arrow, { ariaExpanded: String(isOpen), ariaLabel: `Inside ${path}` });
      inside.replaceChildren(...(isOpen ? this.lines(childrenOf(node), path, isInConversation || isConversation(node)) : []));
    };
    arrow.onclick = () => {
      this.folds.set(path, arrow.ariaExpanded !== "true");
      open(this.folds.get(path));
    };
    const isOnTheWay = this.chosen.startsWith(`${path}.`) || (parent === null && !node.is_list) || (!isInConversation && leadsToConversation(node));
    open(this.folds.get(path) ?? Boolean(isOnTheWay));
    line.append(inside);
    return line;
  }

  show({ value }) {
    this.chosen = value;
    for (const choice of this.root.querySelectorAll(".jw-source")) choice.ariaPressed = String(choice.value === value);
  }
}
