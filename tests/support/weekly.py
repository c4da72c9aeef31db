"""Three judges, the rows that two of them are aligned on, and a week of traces, all with known verdicts."""

import datetime
import random

from judge_workbench.drafts.draft import Draft
from tests.support.specs import FAIL, PASS, chat, spec_of
from tests.support.workspace import labels_of, spec_on, split, store_rows

JUDGES = ["handoff", "facts", "tone"]
CHANNELS = ["sms", "web", "email"]


def answer(call):
    """A judge fails a row that names it, and can't be read where the row is garbled."""
    name = call.messages[0]["content"].split()[1]
    return "no verdict" if f"garbles-{name}" in call.last else FAIL if f"breaks-{name}" in call.last else PASS


def week(count=300, first=1, start=datetime.date(2026, 3, 2), days=7):
    """`handoff` fails far more often by sms."""
    dice, rows = random.Random(first), []
    for number in range(first, first + count):
        channel = dice.choice(CHANNELS)
        rates = {"handoff": 0.5 if channel == "sms" else 0.1, "facts": 0.2, "tone": 0.05}
        broken = [f"breaks-{name}" for name, rate in rates.items() if dice.random() < rate]
        sent = f"{start + datetime.timedelta(number % days)}T{number % 24:02}:00:00Z"
        rows.append(
            {"id": number, "sent": sent, "channel": channel, "answer": " ".join(["Reply", *broken, str(number)])}
        )
    return rows


def aligned_rows():
    """`handoff` catches 32 of 40 failures with 6 false alarms in 60, and `facts` catches 20 of 40 with none."""
    rows = []
    for number in range(1, 101):
        flags = {"handoff": number <= 32 or number > 94, "facts": number <= 20}
        text = " ".join(["Old reply", *(f"breaks-{name}" for name in flags if flags[name]), str(number)])
        rows.append({"id": number, "channel": "web", "answer": text, "gold": "fail" if number <= 40 else "pass"})
    return rows


def set_up_judges(workspace, held_out=()):
    """`handoff` meets its gate, `facts` misses it, and `tone` has no labels."""
    dataset = split(workspace, store_rows(workspace, aligned_rows(), "aligned", key="id"), held_out)
    for name in JUDGES:
        spec_on(workspace, name, spec_of(chat(f"Judge {name} only.")), dataset)
        if name != "tone":
            labels_of(workspace, name).take_column("gold")
        gates = {} if name == "tone" else {"min_caught": 0.6}
        change_setup(workspace, name, {"model": {"name": f"server/{name}-model"}, "gates": gates})
    return dataset


def change_setup(workspace, name, changes):
    (draft := Draft(workspace, name)).change(lambda now: now.with_setup(changes))
    draft.save()


def passing(rows, *names):
    return [row for row in rows if not any(f"-{name}" in row["answer"] for name in names)]
