// Renders a template that has only wording and {{ name }}, as the server would. For anything else it gives null.
const TAG_START = /\{[{%#]/g;
const VARIABLE = /\{\{[ \t\n]*([^\s{}]+)[ \t\n]*\}\}/y;

// The pieces are [text, isValue], and `values` holds each known variable's text.
export function fill(source, values) {
  const pieces = [];
  for (let position = 0; position < source.length; position = VARIABLE.lastIndex) {
    TAG_START.lastIndex = position;
    const start = TAG_START.exec(source)?.index ?? source.length;
    if (start > position) pieces.push([source.slice(position, start), false]);
    if (start === source.length) break;
    VARIABLE.lastIndex = start;
    const name = VARIABLE.exec(source)?.[1];
    if (name === undefined || !Object.hasOwn(values, name)) return null;
    pieces.push([values[name], true]);
  }
  return pieces;
}
