// A row of tabs. Streamlit's own can flip back when a click crosses a redraw; here a click is a change like any other.
import { Control, element } from "./control.js";
import { paint } from "./paint.js";

export class Tabs extends Control {
  constructor(data) {
    super(data);
    this.root.role = "tablist";
    this.root.onkeydown = (event) => {
      const tabs = [...this.root.children];
      const at = tabs.indexOf(event.target);
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      tabs.at(to % tabs.length).focus();
      tabs.at(to % tabs.length).click();
    };
  }

  describe({ titles, counts }) {
    if ([...this.root.children].map((tab) => tab.value).join() !== titles.join()) {
      this.root.replaceChildren(...titles.map((title) => this.tab(title)));
    }
    for (const tab of this.root.children) paint(tab, [{ text: `${tab.value} ${counts[tab.value] ?? ""}`.trim() }]);
  }

  tab(title) {
    const tab = Object.assign(element("button"), { role: "tab", value: title });
    tab.onclick = ({ detail: clicks }) => {
      if (clicks) tab.blur(); // after the mouse, the arrow keys are the page's
      if (tab.ariaSelected === "true") return;
      this.show({ value: title });
      this.post(title);
    };
    return tab;
  }

  show({ value }) {
    for (const tab of this.root.children) {
      tab.ariaSelected = String(tab.value === value);
      tab.tabIndex = tab.value === value ? 0 : -1;
    }
  }
}
