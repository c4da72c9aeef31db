"""Runs `export`, which prints a judge in another form."""

from argparse import Namespace

from judge_workbench.errors import WorkbenchError
from judge_workbench.formats.exported_judge import ExportedJudge
from judge_workbench.formats.exporting import EXPORT_FORMS
from judge_workbench.rows.dataset_columns import shared_key_column
from judge_workbench.spec.setup import SetupFile
from workbench.cli.inputs import find_spec, is_saved_spec, load_spec, say, setup_of


def export(arguments: Namespace) -> int:
    spec, form = load_spec(arguments), EXPORT_FORMS[arguments.to]
    path = find_spec(arguments.spec, arguments.workspace).path
    try:
        setup = setup_of(path, arguments.workspace) or SetupFile()
        if form.loads_saved_files and (mismatch := setup.mismatch(spec)):
            raise mismatch
    except WorkbenchError as error:
        if form.loads_saved_files:
            raise
        say(f"Passed over: {error}")  # the spec can be exported without it
        setup = SetupFile()
    is_saved = is_saved_spec(path, arguments.workspace)
    saved_path = f"saved_specs/{path.name}" if is_saved else None
    key = shared_key_column(arguments.workspace, setup.dataset) if arguments.to == "ci" and setup.dataset else None
    judge = ExportedJudge(spec, setup.without_mismatches(spec), saved_path, arguments.model, key_column=key)
    print(form.write(judge), end="")
    if form.loads_saved_files and not judge.model.name:
        say(
            f"The setup names no model, so the export has {judge.model_name}. Give the one that you measured (--model)."
        )
    return 0
