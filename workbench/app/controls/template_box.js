// A real text area, with its letters invisible, over a coloured copy of its text. The copy also gives it its height.
import { rectangleAt } from "./caret.js";
import { runs } from "./colours.js";
import { Completion } from "./completion.js";
import { element } from "./control.js";
import { paint } from "./paint.js";
import { difference, TextBox } from "./text_box.js";

export class TemplateBox extends TextBox {
  constructor(data) {
    super(data);
    this.underlines = [];
    this.painted = "";
    this.input.spellcheck = false;
    this.completion = new Completion(this);
    this.input.addEventListener("focus", () => this.announce());
  }

  wrap(input) {
    this.copy = element("div", "jw-copy");
    this.copy.ariaHidden = "true";
    return element("div", "jw-layers", this.copy, input);
  }

  typed(event) {
    super.typed(event);
    const { value } = this.input;
    const { head, tail } = difference(this.painted, value);
    const by = value.length - this.painted.length;
    // Until the server has looked again, an underline moves with its text, or goes if that was touched.
    this.underlines = this.underlines
      .filter(({ start, end }) => end <= head || start >= this.painted.length - tail)
      .map((line) => (line.end <= head ? line : { ...line, start: line.start + by, end: line.end + by }));
    this.paint();
    this.completion.typed(event);
    this.announce();
  }

  pressed(event) {
    if (this.completion.pressed(event)) return;
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || this.state.language !== "json") return super.pressed(event);
    const before = this.input.value.slice(0, this.input.selectionStart);
    event.preventDefault();
    document.execCommand("insertText", false, `\n${/^[ \t]*/.exec(before.slice(before.lastIndexOf("\n") + 1))[0]}`);
  }

  show(state) {
    super.show(state);
    this.underlines = state.underlines;
    this.input.setAttribute("aria-invalid", state.underlines.some(({ severity }) => severity === "error"));
    this.input.setAttribute("aria-description", [...new Set(state.underlines.map(({ reason }) => reason))].join(" "));
    this.paint();
  }

  takeFocus(selection) {
    const hasFocus = super.takeFocus(selection);
    if (!hasFocus || !selection) return hasFocus;
    // The box is as tall as its text, so it is the form around it that has to scroll.
    const mark = element("div", "jw-mark");
    mark.style.top = `${rectangleAt(this.copy, selection[0]).top - this.copy.getBoundingClientRect().top}px`;
    this.copy.append(mark);
    mark.scrollIntoView({ block: "nearest" });
    mark.remove();
    return true;
  }

  paint() {
    this.painted = this.input.value;
    const found = runs(this.painted, this.state.language, this.underlines);
    const parts = found.map(({ text, names }) => ({ text, tag: names ? "span" : undefined, className: names }));
    paint(this.copy, [...parts, { text: "\n" }]); // a last line that is empty still takes room
  }

  announce() {
    document.dispatchEvent(new CustomEvent("jw-editing", { detail: this }));
  }
}
