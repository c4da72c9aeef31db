// Splits a template, or a spec's JSON, into runs of one colour and one underline.
const MOST_COLOURED = 100_000; // characters; a longer text would slow each key

const TAGS = String.raw`(?<variable>\{\{(?:(?!\{\{)[^\n])*?\}\})|(?<statement>\{%(?:(?!\{%)[^])*?%\})|(?<comment>\{#(?:(?!\{#)[^])*?#\})`;
const TEMPLATE = new RegExp(String.raw`${TAGS}|(?<markup><\/?[A-Za-z_][\w.-]*>)`, "g");
const JSON_TEXT = /(?<key>"(?:[^"\\\n]|\\.)*"(?=\s*:))|(?<string>"(?:[^"\\\n]|\\.)*"?)|(?<constant>\b(?:true|false|null)\b|-?\d[\d.eE+-]*)/g;

function* coloured(text, pattern, offset = 0) {
  for (const match of text.matchAll(pattern)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    const start = offset + match.index;
    if (kind === "string") yield* coloured(match[0], TEMPLATE, start);
    else yield { start, end: start + match[0].length, name: `jw-${kind}` };
  }
}

export function runs(text, language, underlines) {
  const spans = [
    ...(text.length > MOST_COLOURED ? [] : coloured(text, language === "json" ? JSON_TEXT : TEMPLATE)),
    ...underlines.map(({ start, end, severity }) => ({ start, end, name: `jw-underline jw-${severity}` })),
  ].filter(({ start, end }) => start < end);
  const edges = spans.flatMap((span) => [[span.start, span], [span.end, span]]).sort((a, b) => a[0] - b[0]);
  const open = new Set();
  const found = [];
  let position = 0;
  for (const [at, span] of [...edges, [text.length]]) {
    if (at > position) found.push({ text: text.slice(position, at), names: [...open].map(({ name }) => name).join(" ") });
    position = at;
    if (span && !open.delete(span)) open.add(span);
  }
  return found;
}
