"""Runs `improve`, which searches for better instructions."""

from argparse import Namespace
from dataclasses import replace

from judge_workbench.errors import WorkbenchError
from judge_workbench.evaluation import comparison_sentences
from judge_workbench.evaluation.chosen_labels import chosen_labellings
from judge_workbench.files.plain_files import replacing
from judge_workbench.flag_names import naming
from judge_workbench.formats.diff import changes_as_text, spec_changes
from judge_workbench.improve import suggestion
from judge_workbench.improve.search import (
    about_unread,
    create_improve_job,
    labelled_cases,
    outlook,
    require_budget,
    search,
)
from judge_workbench.jobs.preparing import access_to
from judge_workbench.jobs.progress import summary
from judge_workbench.models.addresses import variable_names
from judge_workbench.models.caller import require_usable
from judge_workbench.models.env_file import load_keys
from judge_workbench.models.request import ModelSettings
from judge_workbench.spec.json_spec import spec_to_json
from workbench.cli.flags import options_of
from workbench.cli.following import run_job
from workbench.cli.running import prepare_rows, require_writable
from workbench.cli.terminal import plain, print_json, say


def _rewriter_settings(judge: ModelSettings, arguments: Namespace) -> ModelSettings:
    """Return the rewriter's settings. It gets the judge's address and key only if it is on the same route."""
    model = arguments.rewriter or judge.model
    if model.partition("/")[0] != judge.model.partition("/")[0] or arguments.rewriter_api_base:
        return ModelSettings(model, arguments.rewriter_api_base, temperature=None)
    return replace(judge, model=model, temperature=None, max_tokens=None)


def improve(arguments: Namespace) -> int:
    if arguments.out:
        require_writable(arguments.out, arguments)
    (prepared,) = prepare_rows(arguments, arguments.rows)
    spec, settings = prepared.plan.spec, prepared.plan.settings
    with prepared.workspace as workspace:
        labelling, *others = chosen_labellings(prepared, options_of(arguments), say)
        if others:
            raise WorkbenchError("improve works on one output at a time. Give --expect or --labels once.")
        load_keys(workspace.folder, variable_names(arguments.rewriter_api_base or ""))
        rewriter = _rewriter_settings(settings, arguments)
        price = arguments.rewriter_price or (arguments.price if rewriter.model == settings.model else None)
        try:
            writer = access_to(workspace, rewriter, prepared.access.limits, price, say)
            if not arguments.dry_run:
                require_usable(writer)
        except WorkbenchError as error:
            raise WorkbenchError(naming(str(error), {"--price": "--rewriter-price"})) from None
        development, test = labelled_cases(workspace, prepared.dataset.id, prepared.plan, labelling)
        require_budget(development, test, arguments.budget)
        counts = f"{len(development):,} development rows, {len(test):,} test rows, at most {arguments.budget:,} calls."
        say(counts + about_unread(len(development), len(test), arguments.budget))
        say(outlook(workspace, prepared.dataset.id, spec.output_fields[labelling.field], development, test))
        if arguments.dry_run:
            return 0
        job = create_improve_job(
            workspace, prepared.judge, prepared.dataset, prepared.plan, labelling, rewriter, arguments.budget
        )
        job = run_job(workspace, job, prepared.access, search, writer)
        say(summary(job))
        if not (found := suggestion.suggestion_of(workspace, job)):
            return 1
        looks = suggestion.look_at(workspace, job, labelling, found)
    if arguments.json:
        print_json(found.to_data() | {"test_looks": looks.times}, 2)
    else:
        print(plain(found.sentence))
        if found.spec and found.difference:
            print(f"{comparison_sentences.figures(found.difference)} {looks.sentence}\n")
            print(plain(changes_as_text(spec_changes(spec, found.spec))))
    if arguments.out and found.spec and found.better:
        with replacing(arguments.out) as file:
            file.write(spec_to_json(found.spec).encode())
    elif arguments.out:
        say(f"Nothing was written to {arguments.out}.")
    return 0
