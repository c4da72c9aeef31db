"""`check`, `render` and `export`: the commands that call no model and open no database."""

import itertools
from argparse import Namespace

from core.errors import Failed, WorkbenchError
from core.formats.exporting import EXPORT_FORMS
from core.jsontext import to_json
from core.prompt import Prompt
from core.rows.source import Source
from core.spec.check import find_problems
from core.spec.prompt_checks import portability_notes
from workbench.cli.inputs import find_spec, load_mapping, load_spec, load_table, plain, read_judges, say


def check(arguments: Namespace) -> int:
    """One unreadable file doesn't keep the others from being checked."""
    status = 0
    for argument in arguments.spec:
        try:
            status = max(status, _check_one(argument, arguments))
        except WorkbenchError as error:
            say(f"judge-workbench: {error}")
            status = 2
    return status


def _check_one(argument: str, arguments: Namespace) -> int:
    path, picked = find_spec(argument, arguments.workspace)
    imported = read_judges(path)
    names = [picked] if picked else [*imported.judges, *imported.refused]
    failing = ("error", "warning") if arguments.strict else ("error",)
    status = 0
    for name in names:
        title = f"{argument}:{name}" if len(names) > 1 else argument
        spec = imported.choose(name)
        problems = [*find_problems(spec), *portability_notes(spec)]
        print(plain("\n".join(f"{title}: {problem.severity}: {problem}" for problem in problems) or f"{title}: ok"))
        status |= any(problem.severity in failing for problem in problems)
    return status


def render(arguments: Namespace) -> int:
    _, spec = load_spec(arguments)
    table = load_table(Source.from_path(arguments.rows, arguments.sheet))
    mapping, prompt = load_mapping(arguments, spec, table), Prompt(spec)
    status = 0
    for number, row in enumerate(itertools.islice(table, arguments.limit), 1):
        try:
            print(to_json({"row": number, "messages": prompt.messages(mapping.inputs(row))}))
        except Failed as failed:
            if failed.failure.kind == "template_limit":  # every further row might take seconds to refuse
                raise WorkbenchError(f"Row {number}: {failed}") from None
            print(to_json({"row": number, "messages": None, "error": vars(failed.failure)}))
            say(f"Row {number}: {failed}")
            status = 1
    return status


def export(arguments: Namespace) -> int:
    _, spec = load_spec(arguments, runnable=False)
    print(EXPORT_FORMS[arguments.to].write(spec), end="")
    return 0
