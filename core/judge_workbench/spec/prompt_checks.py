"""Finds problems in the messages and their variables."""

import functools
from collections.abc import Iterator

from ..jsontext import quoted
from ..template.parsed import DOUBLED_JSON, NOT_CLOSED, TAG_START, parse
from ..template.placeholders import Placeholder, as_jinja, in_double_braces, in_single_braces
from ..template.rewrite import single_json_braces, variable_name
from ..template.sandbox import TemplateError
from ..template.tags import PLAIN_VARIABLE, Span, blamed_tag
from . import edits
from .model import CustomJudgeSpec, Message, example_positions, messages_of, variables_of
from .problem import Fix, Problem, nearest
from .renames import merge_variable

_MOST_NAMED = 10  # placeholders in one message


def prompt_problems(spec: CustomJudgeSpec) -> Iterator[Problem]:
    messages = messages_of(spec)
    if not any(message["content"].strip() for message in messages):
        yield Problem("error", ("prompt_template",), "The prompt is empty. Write what the judge should decide.")
        return
    examples = {index + offset for index in example_positions(spec) for offset in (0, 1)}
    foreign = [_foreign_variables(spec, message["content"]) for message in messages]
    for index, message in enumerate(messages):
        source, path = message["content"], edits.content_path(spec, index)
        if foreign[index]:
            yield _foreign_problem(spec, source, path, foreign[index])
        else:
            yield from _message_problems(source, path, index in examples)
    if all(message["role"] != "user" for message in messages):
        last = ("prompt_template", len(messages) - 1, "role")
        fix = Fix("Make the last one user", edits.put(last, "user"))
        yield Problem("warning", ("prompt_template",), "No message is from the user; some providers refuse that.", fix)
    if not any(foreign) and not any(parse(message["content"]).error for message in messages):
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
    found = [] if is_example else list(in_single_braces(source))
    for first in {one.jinja: one for one in found[:_MOST_NAMED]}.values():
        alike = [one for one in found if one.jinja == first.jinja]
        fix = Fix("Double the braces", edits.put(path, as_jinja(source, alike)))
        reason = f"{first.written} is sent as it stands. A variable is written {first.jinja}."
        yield Problem("warning", path, reason, fix, tuple(one.span for one in alike))


def _foreign_variables(spec: CustomJudgeSpec, source: str) -> list[Placeholder]:
    """List the variables that are written as in Mustache. With a declared input before it, a hyphen is a minus."""
    found = in_double_braces(source)
    return [one for one in found if "-" not in one.name or one.name.partition("-")[0] not in (spec.inputs or {})]


def _foreign_problem(spec: CustomJudgeSpec, source: str, path: edits.SpecPath, found: list[Placeholder]) -> Problem:
    declared = [one.name for one in found if one.name in (spec.inputs or {})]
    renames = [edits.rename_key(("inputs", name), variable_name(name)) for name in declared]
    more = f", and likewise the other {len(found) - 1:,}" if len(found) > 1 else ""
    fault = "is not Jinja" if parse(source).error else "is a subtraction"
    reason = f"{found[0].written} {fault}. Write {found[0].jinja}{more}."
    fix = Fix("Rewrite them" if more else "Rewrite it", edits.chain(edits.put(path, as_jinja(source, found)), *renames))
    return Problem("error" if parse(source).error else "warning", path, reason, fix, tuple(one.span for one in found))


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
    if not used and not any(any(in_single_braces(message["content"])) for message in messages):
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
