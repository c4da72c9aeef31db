"""A gate must not pass on what it didn't measure, and the card applies the same gates."""

import pytest

from judge_workbench.datasets.importing import RowImport, import_rows
from judge_workbench.drafts.draft import Draft
from tests.support.specs import FAIL, LABEL, PASS, chat, number_in, numbered_rows, spec_of
from tests.support.workspace import card_of_run, labels_of, spec_on, split, store_rows, table_of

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
    outcome = evaluate("[gates]\nmin_accuracy = 0.5\n", "--json", "--report", "card.html")
    assert outcome.status == 0
    assert 'No figure or gate here covers "tone".' in outcome.json["gate_warnings"]
    assert "No figure or gate here covers" in (tmp_path / "card.html").read_text()


@pytest.mark.parametrize(("edited", "status"), [(30, 0), (31, 1)])
def test_a_gate_is_missed_when_most_labels_have_gone_stale(evaluate, workspace, edited, status):
    rows = [row | {"answer": f"now {row['answer']}"} if row["id"] > 60 - edited else row for row in ROWS]
    _, changes = import_rows(workspace, RowImport(table_of(rows), "rows"))
    assert 'The changes are in "answer". A label goes stale' in str(changes)
    outcome = evaluate("[gates]\nmin_accuracy = 0.9\n")
    assert (outcome.status, f"leave out {edited} rows whose labels are stale" in outcome.err) == (status, True)


@pytest.mark.parametrize(
    ("gated", "viewed", "words"), [("test", "all", "It misses a gate"), ("development", "test", "It meets its")]
)
def test_the_apps_card_applies_the_gates_to_their_own_rows(evaluate, workspace, gated, viewed, words):
    evaluate(f'[gates]\nmin_accuracy = 0.9\non = "{gated}"\n')
    assert words in card_of_run(workspace, Draft(workspace, "mine"), workspace.jobs.recent_runs()[0], viewed)


@pytest.mark.parametrize(("gold", "warns"), [({"gold": "fail"}, True), ({"gold": "pass"}, False), ({}, False)])
def test_a_corrected_label_column_is_named_until_it_is_taken_again(evaluate, workspace, gold, warns):
    rows = [{"id": row["id"], "answer": row["answer"]} | (gold and {"gold": row["gold"]}) for row in ROWS]
    store_rows(workspace, [rows[0] | gold, *rows[1:]], key="id")
    assert ('The column "gold" has changed in 1 row since' in evaluate("").out) == warns
    if warns:
        labels_of(workspace, "mine").take_column("gold")
        assert "has changed" not in evaluate("").out
