"""Finds problems in the messages and their variables."""

import functools
import re
from collections.abc import Iterator

from ..jsontext import quoted
from ..template.parsed import DOUBLED_JSON, NOT_CLOSED, TAG_START, parse
from ..template.rewrite import replace_spans, single_json_braces
from ..template.sandbox import TemplateError
from ..template.tags import PLAIN_VARIABLE, Span, blamed_tag, find_in_wording
from . import edits
from .model import CustomJudgeSpec, Message, example_positions, messages_of, variables_of
from .problem import Fix, Problem, nearest
from .renames import merge_variable

_SINGLE_BRACES = re.compile(r"(?<![{\\\w])\$?\{ ?([^\W\d]\w*) ?\}(?!\})")


def prompt_problems(spec: CustomJudgeSpec) -> Iterator[Problem]:
    messages = messages_of(spec)
    if not any(message["content"].strip() for message in messages):
        yield Problem("error", ("prompt_template",), "The prompt is empty. Write what the judge should decide.")
        return
    examples = {index + offset for index in example_positions(spec) for offset in (0, 1)}
    for index, message in enumerate(messages):
        yield from _message_problems(message["content"], edits.content_path(spec, index), index in examples)
    if all(message["role"] != "user" for message in messages):
        last = ("prompt_template", len(messages) - 1, "role")
        fix = Fix("Make the last one user", edits.put(last, "user"))
        yield Problem("warning", ("prompt_template",), "No message is from the user; some providers refuse that.", fix)
    if not any(parse(message["content"]).error for message in messages):
        yield from _variable_problems(spec, messages)


def portability_notes(spec: CustomJudgeSpec) -> list[Problem]:
    """Return a note for each message that works here and may not on Fiddler's server."""
    reason = "This uses Jinja beyond {{ name }}. It works here, but Fiddler documents only {{ name }}."
    return [
        Problem("note", edits.content_path(spec, index), reason)
        for index, message in enumerate(messages_of(spec))
        if not parse(message["content"]).error and TAG_START.search(PLAIN_VARIABLE.sub("", message["content"]))
    ]


def _message_problems(source: str, path: edits.SpecPath, is_example: bool) -> Iterator[Problem]:
    if error := parse(source).error or _over_limit(source):
        yield Problem("error", path, str(error)) if error.over_limit else _syntax_problem(source, path, error)
        return
    if not source.strip():
        fix = Fix("Remove it", edits.put(path[:2], None))
        yield Problem("warning", path, "This message is empty; some providers refuse that.", fix)
    found = [] if is_example else list(find_in_wording(_SINGLE_BRACES, source))
    for name in dict.fromkeys(match[1] for match in found[:10]):
        doubled, spans = f"{{{{ {name} }}}}", tuple(Span(*match.span()) for match in found if match[1] == name)
        fix = Fix("Double the braces", edits.put(path, replace_spans(source, [(span, doubled) for span in spans])))
        yield Problem("warning", path, f"{{{name}}} is sent as it stands. A variable is written {doubled}.", fix, spans)


@functools.lru_cache(256)
def _over_limit(source: str) -> TemplateError | None:
    """Render the template with no row, and return only a limit's error. Others may be down to the missing values."""
    try:
        parse(source).render({})
    except TemplateError as error:
        return error if error.over_limit else None
    return None


def _syntax_problem(source: str, path: edits.SpecPath, error: TemplateError) -> Problem:
    tag, fixed = blamed_tag(source, error.line), single_json_braces(source)
    if tag and not tag.closed and tag.text.startswith("{{") and not DOUBLED_JSON.match(source, tag.start):
        # Jinja reads on, and complains of whatever it meets further down.
        error = TemplateError(NOT_CLOSED, source.count("\n", 0, tag.start) + 1)
    fix = None if fixed == source else Fix("Use single braces", edits.put(path, fixed))
    return Problem("error", path, str(error), fix, (Span(tag.start, tag.end),) if tag else ())


def _variable_problems(spec: CustomJudgeSpec, messages: list[Message]) -> Iterator[Problem]:
    used, declared = variables_of(spec), spec.inputs or {}
    unused = [name for name in declared if name not in used]
    if not used and not any(_SINGLE_BRACES.search(message["content"]) for message in messages):
        reason = "The prompt has no variable, so every row gets the same one. Add one, such as {{ answer }}."
        yield Problem("warning", ("prompt_template",), reason)
    for name in used if declared else []:
        if name in declared:
            continue
        if meant := nearest(name, unused):
            unused.remove(meant)
            fix = Fix(f"Change to {meant}", merge_variable(name, meant))
            reason = f"{{{{ {name} }}}} is not an input. Did you mean {quoted(meant)}?"
            yield Problem("warning", ("inputs", name), reason, fix if meant.isidentifier() else None)
        else:
            reason = f"{{{{ {name} }}}} is used but not declared, so a row with no value for it is still judged."
            yield Problem("warning", ("inputs", name), reason, Fix("Declare it", edits.declare_input(name)))
    for name in unused:
        fix = Fix("Remove it", edits.put(("inputs", name), None))
        yield Problem("warning", ("inputs", name), f"No message uses {quoted(name)}, so the model never sees it.", fix)
