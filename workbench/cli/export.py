"""Runs `export`, which prints a judge in another form."""

from argparse import Namespace

from judge_workbench.errors import WorkbenchError
from judge_workbench.formats.exported_judge import ExportedJudge
from judge_workbench.formats.exporting import EXPORT_FORMS
from judge_workbench.formats.finding import find_spec, is_saved_spec, judge_at, read_judges
from judge_workbench.rows.dataset_columns import shared_key_column
from judge_workbench.spec.model import verdict_fields
from judge_workbench.spec.passing import passing_by_output
from judge_workbench.spec.setup import Setup
from workbench.cli.terminal import say


def export(arguments: Namespace) -> int:
    (path, picked), form = find_spec(arguments.spec, arguments.workspace), EXPORT_FORMS[arguments.to]
    spec = read_judges(path, say).choose(picked)
    try:
        saved = judge_at(path, spec, arguments.workspace)
        if form.loads_saved_files and (mismatch := saved.mismatch()):
            raise mismatch
        setup = saved.without_mismatches().setup
    except WorkbenchError as error:
        if form.loads_saved_files:
            raise
        say(f"Passed over: {error}")  # the spec can be exported without it
        setup = Setup()
    if arguments.passing:
        given = passing_by_output(spec, verdict_fields(spec), arguments.passing)
        setup = setup.changed({"outputs": {field: {"pass": passing.stored} for field, passing in given.items()}})
    saved_path = f"saved_specs/{path.name}" if is_saved_spec(path, arguments.workspace) else None
    key = shared_key_column(arguments.workspace, setup.dataset) if arguments.to == "ci" and setup.dataset else None
    judge = ExportedJudge(spec, setup, path.stem, path=saved_path, other_model=arguments.model, key_column=key)
    print(form.write(judge), end="")
    for difference in form.differences(judge):
        say(f"Note: {difference}")
    if form.loads_saved_files and not judge.model.name:
        say(
            f"The setup names no model, so the export has {judge.model_name}. Give the one that you measured (--model)."
        )
    return 0
