"""The labels that `evaluate` and `improve` go by, from their flags and the setup."""

from argparse import Namespace

from judge_workbench.jsontext import counted
from judge_workbench.labels.labelling import Labelling
from judge_workbench.labels.saved_labels import SavedLabels
from judge_workbench.spec.vocabulary import NO_LABEL, matching_text
from workbench.cli.inputs import say
from workbench.cli.running import PreparedRun


def labellings_for(prepared: PreparedRun, arguments: Namespace) -> list[Labelling]:
    saved = SavedLabels(
        prepared.workspace,
        prepared.dataset,
        prepared.plan,
        prepared.judge.name,
        prepared.judge.setup,
        dict(arguments.label),
    )
    found = saved.wanted(dict(arguments.expect), dict(arguments.labels))
    for labelling in found:
        vocabulary = labelling.vocabulary
        matching = {
            word: NO_LABEL if vocabulary.is_no_label(word) else value for word, value in labelling.values().items()
        }
        if other := {word: value for word, value in matching.items() if value != vocabulary.named(word)}:
            say(f"{labelling.field}: {matching_text(other)}. --label WORD=VALUE says otherwise.")
        if lost := labelling.without_a_row:
            say(f"{labelling.field}: left out, as no row here has their key: the labels of {counted(lost, 'row')}.")
    return found
