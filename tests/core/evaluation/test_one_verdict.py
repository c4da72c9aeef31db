"""On any workspace, the page's report, the card, the command and Python give one verdict."""

import html
import random
import re

import pytest

import judge_workbench
from judge_workbench.evaluation.report import evaluate_run
from tests.support.specs import LABEL, RATING, chat, number_in, spec_of
from tests.support.workspace import card_of_run, edit_spec, labels_of, queue_of, rows_of, spec_on, store_rows

OUTPUTS = {"label": LABEL, "tone": LABEL, "score": RATING}
LIMITS = {"min_caught": 0.7, "max_false_alarms": 0.2, "min_accuracy": 0.7, "min_kappa": 0.4}


def truth(field, number):
    return number % 5 + 1 if field == "score" else ("fail", "pass", "pass")[(number + len(field)) % 3]


def build(workspace, provider, cli, dice, model):
    """Returns the draft of a judge of some quality, whose rows and labels have had some history."""
    fields = ["label", *dice.sample(["tone", "score"], dice.choice([0, 0, 1, 2]))]
    rows = [
        {"id": n, "answer": f"row {n}"} | {field: truth(field, n) for field in fields}
        for n in range(dice.choice([8, 90, 150]))
    ]
    wrong = set(dice.sample(range(len(rows)), int(len(rows) * dice.choice([0, 0, 0.04, 0.4]))))
    errors = {3} if dice.random() < 0.1 else set()

    def answer(call):
        number = number_in(call)
        return "prose" if number in errors else {field: truth(field, number + (number in wrong)) for field in fields}

    provider.answer, outputs = answer, {field: OUTPUTS[field] for field in fields}
    draft = spec_on(workspace, "mine", spec_of(chat("Judge it."), outputs), store_rows(workspace, rows, key="id"))
    cli("run", "mine", *model)
    for field in fields[: dice.randint(1, len(fields))]:
        give_labels(labels_of(workspace, "mine", field), dice)
    if dice.random() < 0.4:
        changed = dice.choice([2, 30])
        edited = [row | {"answer": f"edited {row['answer']}"} for row in rows[1:changed] if dice.random() < 0.5]
        store_rows(workspace, [rows[0], *edited, *rows[changed:]])
    if dice.random() < 0.25:
        edit_spec(draft, lambda _: spec_of(chat("Judge it with care."), outputs))
    gates = [dict(dice.sample(sorted(LIMITS.items()), dice.choice(counts))) for counts in ([0, 1, 2, 2], [0, 0, 0, 1])]
    setup = {"gates": gates[0], "outputs": {dice.choice(fields): {"gates": gates[1]}}}
    draft.change(lambda now: now.with_setup(setup).with_setup({"outputs": {"score": {"pass": 3}}}))
    draft.save()
    return draft


def give_labels(labels, dice):
    if (way := dice.choice(["column", "column", "random", "unlabelled"])) == "column":
        labels.take_column(labels.field)
        return
    row_ids, draws = queue_of(labels, way, "tester", with_test_rows=dice.random() < 0.7)
    with labels.workspace.transaction():
        for row in map(labels.workspace.rows.get, row_ids[: dice.choice([5, 70, 120])]):
            labels.give(row, "tester", row.data[labels.field], draws.get(row.id))
        for row in rows_of(labels)[: dice.choice([0, 0, 20])]:
            labels.give(row, "reviewer", truth(labels.field, row.data["id"] + 1))


@pytest.mark.parametrize("seed", range(30))
def test_every_way_of_asking_gives_the_same_verdict(workspace, provider, cli, tmp_path, seed):
    model = ["--model", "server/judge", "--api-base", provider.url]
    draft = build(workspace, provider, cli, random.Random(seed), model)
    printed = cli("evaluate", "mine", *model, "--report", "card.html")
    in_python = judge_workbench.evaluate("mine", workspace=tmp_path, model="server/judge", api_base=provider.url)
    on_page = evaluate_run(workspace, draft.judge, run := workspace.jobs.recent_runs()[0])
    cards = [(tmp_path / "card.html").read_text(), card_of_run(workspace, draft, run)]
    on_cards = [html.unescape(re.search("<h2>(.*?)</h2>", card)[1]) for card in cards]
    opening = printed.out.splitlines()[0]
    assert {in_python.verdict, *on_cards} == {on_page.verdict}
    assert (opening, len(opening.split()) < 40) == (str(on_page.conclusion), True)
    assert (printed.status, in_python.passed) == (int(not on_page.passed), on_page.passed)
    if draft.judge.setup.has_gates:
        assert on_page.passed == (on_page.conclusion.standing == "good")
    advised = re.search(r"Label (?:about|the) (\d+)", opening)
    assert not advised or int(advised[1]) <= on_page.outputs[on_page.conclusion.field].leading.unlabelled
