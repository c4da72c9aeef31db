"""Prepares a reply's quotations for the page, where `controls/quotations.js` marks them in the row."""

from collections.abc import Iterator, Sequence

from judge_workbench.jsontext import to_json
from judge_workbench.judge.quotations import Quotation
from workbench.app import display

_NOT_FOUND = display.Badge("not found in the row", "warning").html()


def passages_of(quotations: Sequence[Quotation]) -> list[str]:
    return list(dict.fromkeys(passage for quotation in quotations for passage in quotation.passages))


def field_html(name: str, value: object, quotations: Sequence[Quotation]) -> str:
    """Escape a field's text. Each quotation in it leads to its place in the row, or says that it has none."""
    own = [quotation for quotation in quotations if quotation.field == name]
    return "".join(_parts(str(value), own)) if own else display.escaped(value)


def _parts(text: str, quotations: Sequence[Quotation]) -> Iterator[str]:
    copied = 0
    for _, (start, end), passages in quotations:
        yield display.escaped(text[copied:start])
        said, copied = display.escaped(text[start:end]), end
        if passages:
            link = f'role="link" tabindex="0" data-passages="{display.escaped(to_json(passages))}"'
            yield f'<span class="jw-quote" {link}>{said}</span>'
        else:
            yield f'<span class="jw-misquote">{said}</span> {_NOT_FOUND}'
    yield display.escaped(text[copied:])
