"""A gate must not pass on what it didn't measure, and the card applies the same gates."""

import pytest

from judge_workbench.drafts.draft import Draft
from tests.support.specs import FAIL, LABEL, PASS, chat, number_in, numbered_rows, spec_of
from tests.support.workspace import card_of_run, labels_of, spec_on, split, store_rows

ROWS = [{"id": n, "gold": ("fail", "pass")[n % 2], **row} for n, row in enumerate(numbered_rows(60), 1)]


@pytest.fixture
def evaluate(cli, workspace, provider):
    """A judge of two outputs, of which `label` has labels. It is wrong on just the 20 test rows."""
    provider.answer = lambda call: (PASS if number_in(call) % 2 == (number_in(call) <= 40) else FAIL) | {"tone": "pass"}
    dataset = split(workspace, store_rows(workspace, ROWS, key="id"), range(41, 61))
    spec_on(workspace, "mine", spec_of(chat("Judge it."), {"label": LABEL, "tone": LABEL}), dataset)
    labels_of(workspace, "mine").take_column("gold")

    def run(setup, *flags):
        (workspace.folder / "saved_specs/mine.toml").write_text(f'dataset = "rows"\n{setup}')
        return cli("evaluate", "mine", "--model", "server/judge", "--api-base", provider.url, *flags)

    return run


def test_a_label_set_that_is_misspelt_does_not_turn_its_gate_off(evaluate, provider):
    outcome = evaluate('[outputs.tone]\nlabels = "tnoe"\n[gates]\nmin_accuracy = 0.5\n')
    assert (outcome.status, provider.calls) == (2, [])
    assert 'mine.toml, line 3: rows has no labels in "tnoe"' in outcome.err


def test_an_output_with_no_labels_is_named_as_ungated(evaluate, tmp_path):
    outcome = evaluate('[gates]\nmin_accuracy = 0.5\non = "development"\n', "--json", "--report", "card.html")
    assert (outcome.status, outcome.json["verdict"]) == (0, 'It meets its gates for "label" on the development rows.')
    assert 'No figure or gate here covers "tone".' in outcome.json["gate_warnings"]
    assert "No figure or gate here covers" in (tmp_path / "card.html").read_text()


def test_an_outputs_own_gate_is_missed_while_it_has_no_labels(evaluate):
    outcome = evaluate('[outputs.tone.gates]\nmin_kappa = 0.5\n[gates]\non = "development"\n', "--json")
    assert (outcome.status, outcome.json["missed_gates"]) == (1, ["tone: No row has a label."])


def test_an_outputs_own_gate_overrides_the_common_one_and_a_flag_overrides_both(evaluate):
    setup = '[outputs.label.gates]\nmin_accuracy = 0.5\n[gates]\nmin_accuracy = 0.9\non = "all"\n'
    assert [evaluate(setup, *flags).status for flags in ((), ("--min-accuracy", "0.9"))] == [0, 1]
    assert 'Did you mean "min_kappa"' in evaluate("[outputs.label.gates]\nmin_kapa = 0.5\n").err


@pytest.mark.parametrize(("most", "status"), [(0.4, 0), (0.3, 1)])
def test_false_alarms_have_a_gate(evaluate, most, status):
    outcome = evaluate('[gates]\non = "all"\n', "--max-false-alarms", most)
    assert (outcome.status, "false alarms is 0.3333, above 0.3" in outcome.err) == (status, bool(status))


@pytest.mark.parametrize(("gated", "words"), [("test", "Not yet"), ("development", "It meets its gates")])
def test_the_apps_card_applies_the_gates_to_their_own_rows(evaluate, workspace, gated, words):
    evaluate(f'[gates]\nmin_accuracy = 0.9\non = "{gated}"\n')
    assert words in card_of_run(workspace, Draft(workspace, "mine"), workspace.jobs.recent_runs()[0])
