"""Writes code that puts a saved judge to work: in Python, in pytest and in CI."""

import shlex
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import listed, printable
from ..models.keys import KEY_VARIABLES
from ..models.providers import PROVIDERS
from ..spec.model import inputs_of, paths_used
from ..spec.passing import Passing, passing_values
from .exported_judge import ADDRESS_VARIABLE, ExportedJudge
from .python_source import CallCode, Code, assignment, literal


def python_snippet(judge: ExportedJudge) -> str:
    return f"""{_imports(judge)}
{_loading(judge)}

{assignment("row", example_row(judge))}
for score in judge.score(row):
    print(f"{{score.name}}:", score.error_message or score.label or score.value)
"""


def pytest_snippet(judge: ExportedJudge) -> str:
    if not _passing(judge):
        raise WorkbenchError("A test takes an output with choices, a boolean or a number, and the spec has none.")
    if not any(_passing(judge).values()):
        raise WorkbenchError(f"Say which value of {listed(_passing(judge))} passes (--pass), or the test can't fail.")
    checks = ["    assert [score.error_message for score in scores.values() if score.error_message] == []"]
    for name, passing in _passing(judge).items():
        score = f"scores[{literal(name)}]"
        if passing:
            checks.append(f"    assert {_passes(score, passing)}, {score}.reasoning")
        else:
            checks.append(f"    # No value of {literal(name)} is set as passing, so say here what you expect of it.")
    body = "\n".join(checks)
    return f"""{_imports(judge, "pytest")}
{_loading(judge, cache=".judge-cache")}

# Put your app's outputs here.
{assignment("ROWS", [example_row(judge)])}


@pytest.mark.parametrize("row", ROWS)
def test_the_judge_passes(row: dict[str, object]) -> None:
    scores = {{score.name: score for score in judge.score(row)}}
{body}
"""


def ci_script(judge: ExportedJudge) -> str:
    path, flags, needs = _shell_word(_require_path(judge)), [], ["Judge Workbench installed"]
    if judge.must_name_model:
        flags.append(f"--model={_shell_word(judge.model_name)}")
    if judge.needs_address:
        flags.append(f'--api-base "${ADDRESS_VARIABLE}"')
        needs.append(f"the server's address in {ADDRESS_VARIABLE}")
    if (route := judge.model_name.partition("/")[0]) == "azure" or (route in PROVIDERS and not judge.needs_address):
        needs.append(f"the key in {KEY_VARIABLES[route]}")
    field, gate, about_gates = next(iter(_passing(judge)), "FIELD"), [], "a gate in its setup"
    if not judge.setup.has_gates:
        gate, about_gates = _first_gates(judge), "a gate below"
    key = _shell_word(judge.key_column or "id")
    return f"""#!/bin/sh
# Run this in the workspace's folder, with {" and ".join(needs)}.
# The model is {literal(judge.model_name)}.
set -e

# For the card to have probes, take the # off this line. They make up to 13 calls a row.
# judge-workbench probe {_in_a_comment(" ".join([path, "--field", _shell_word(field), "--limit 40", *flags]))}

# This fails when the judge misses {about_gates}.
{" ".join(["judge-workbench evaluate", path, *flags, *gate, "--report judge-card.html"])}

# Given two files of your app's outputs, whose rows match by the column {_in_a_comment(key)},
# this also fails when the second is clearly worse.
if [ $# -eq 2 ]; then
  {" ".join(["judge-workbench compare", path, '"$1" "$2"', f"--key={key}", *flags])}
fi
"""


def _first_gates(judge: ExportedJudge) -> list[str]:
    """Suggest gates. The share caught is not enough, as failing most rows catches most. A free number has no kappa."""
    gates = ["--min-caught 0.8"] if all(_passing(judge).values()) else []
    if all(judge.spec.output_fields[name]["type"] != "number" for name in _passing(judge)):
        gates.append("--min-kappa 0.4")
    return gates or ["--min-accuracy 0.8"]


def example_row(judge: ExportedJudge) -> dict[str, Any]:
    """Make a placeholder row under the variables' own names, nested where a template reaches into one."""
    row: dict[str, Any] = {name: "..." for name in inputs_of(judge.spec) if judge.setup.columns.get(name, name)}
    for path in paths_used(judge.spec):
        *steps, last = path.split(".")
        holder = row
        for step in steps:
            if not isinstance(holder.get(step), dict):
                holder[step] = {}
            holder = holder[step]
        holder.setdefault(last, "...")
    return row


def column_comments(judge: ExportedJudge) -> list[str]:
    columns = judge.setup.columns.items()
    return [
        f"# {name} was read from {literal(source)}." if source else f"# {name} was left empty."
        for name, source in columns
        if name.isidentifier()
    ]


def _require_path(judge: ExportedJudge) -> str:
    if judge.path is None:
        raise WorkbenchError("This export loads the spec from its JSON file in saved_specs. Save it in the app first.")
    return judge.path


def _imports(judge: ExportedJudge, *others: str) -> str:
    standard = "import os\n\n" if judge.needs_address else ""
    return standard + "".join(f"import {name}\n" for name in ("judge_workbench", *others))


def _loading(judge: ExportedJudge, **arguments: Any) -> str:
    if judge.must_name_model:
        arguments["model"] = judge.model_name
    if judge.needs_address:
        arguments["api_base"] = Code(f'os.environ["{ADDRESS_VARIABLE}"]')
    comments = [] if judge.must_name_model else [f"# Its setup gives the model, {literal(judge.model_name)}."]
    if judge.needs_address:
        comments.append(f"# Set {ADDRESS_VARIABLE} to the address of that model's server.")
    if any(judge.setup.columns.values()):
        comments.append("# A row can have the dataset's columns, or the variables' own names.")
    call = CallCode("judge_workbench.load", arguments, [_require_path(judge)])
    return "\n".join([*comments, assignment("judge", call)])


def _passing(judge: ExportedJudge) -> dict[str, Passing | None]:
    return passing_values(judge.spec, judge.setup.passing)


def _passes(score: str, passing: Passing) -> str:
    if isinstance(passing.value, str):
        return f"{score}.label == {literal(passing.value)}"
    if isinstance(passing.value, bool):
        return f"{score}.value == {int(passing.value)}"
    sign = "<=" if passing.is_upper_bound else ">="
    return f"(value := {score}.value) is not None and value {sign} {passing.value!r}"


def _in_a_comment(text: str) -> str:
    return " ".join(text.splitlines())


def _shell_word(text: str) -> str:
    return shlex.quote(printable(text))
