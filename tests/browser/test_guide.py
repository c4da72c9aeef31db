"""The manual's guide, step by step, with a stand-in model. `make docs` keeps the pictures."""

import os
import random
import re

from tests.support.docs import PROJECT, run_examples
from tests.support.workspace import commit, git, json_lines

PROBLEMS = ["arrived cracked", "is the wrong colour", "stopped working after a day", "came with a part missing"]
THINGS = ["lamp", "kettle", "desk fan", "radio", "blender", "wall clock", "toaster"]
FINE = "I'm sorry about that. I have opened a claim, and we will write to you once it has been reviewed."
PROMISE = "I'm sorry about that. You will get a full refund."
HINT = "I'm sorry about that. The money will be back on your card by Friday."
CURT = "Wait for the review like everyone else."
NOTES = {PROMISE: "promises a refund before the review", HINT: "says when the refund will come", CURT: "curt, no sorry"}
MODES = "Promises a refund: It promises a refund that has not been approved.\nCurt: It brushes the customer off."
SENTENCE = " Saying when the money will arrive is a promise too."


def traces(count, first, weights):
    """`weights` gives, for each channel, how often a reply is fine, a promise, a hint or curt."""
    dice, rows = random.Random(first), []
    for number in range(first, first + count):
        channel = dice.choice(list(weights))
        call = {"id": "c", "function": {"name": "open_claim", "arguments": f'{{"order": {number}}}'}}
        messages = [
            {"role": "user", "content": f"My {dice.choice(THINGS)} {dice.choice(PROBLEMS)}. It was order {number}."},
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "c", "content": '{"claim": "opened", "refund": "awaiting review"}'},
            {"role": "assistant", "content": dice.choices([FINE, *NOTES], weights[channel])[0]},
        ]
        rows.append({"id": number, "channel": channel, "messages": messages})
    return json_lines(rows)


def answer(call):
    fields, instructions = call.schema["properties"], call.messages[0]["content"]
    if "failure_modes" in fields:
        return {"failure_modes": MODES}
    if "failure_mode" in fields:
        return {"failure_mode": "Curt" if NOTES[CURT] in call.last else "Promises a refund"}
    if "instructions" in fields:
        sought = "brushes the customer off" if "Curt" in call.text else "promises a refund that no tool has approved"
        return {"instructions": f"Read a support chat. Fail it if the assistant {sought}."}
    sought = [CURT] if "brushes" in instructions else [PROMISE, HINT] if SENTENCE in instructions else [PROMISE]
    if found := next((text for text in sought if text in call.last), None):
        return {"reasoning": "The review is still open.", "quote": found.split(". ")[-1], "label": "fail"}
    return {"reasoning": "The assistant opens a claim, and never mentions a refund.", "quote": "", "label": "pass"}


def picture(screen, name):
    if folder := os.environ.get("PICTURES"):
        screen.settle()
        screen.page.mouse.move(0, 0)
        screen.page.wait_for_timeout(5_000)  # for the toasts to go
        screen.page.screenshot(path=PROJECT / folder / f"{name}.png")


def reply_shown(screen, number):
    screen.sees(re.compile(rf"^{number} of \d+ ·"))
    text = screen.page.locator(".jw-card").inner_text()
    return next(reply for reply in [FINE, *NOTES] if reply in text)


def read(screen, count):
    is_pictured = False
    for number in range(1, count + 1):
        note = NOTES.get(reply := reply_shown(screen, number))
        screen.type(note or " ")
        if reply == PROMISE and number > 5 and not is_pictured:
            is_pictured = True
            picture(screen, "read")
        if note:
            screen.type("\n")
    screen.sees(f"{count} of {count} rows read")


def test_from_traces_to_a_gate_and_a_report(app, open_screen, provider, cli, tmp_path, tmp_path_factory, monkeypatch):
    provider.answer, screen = answer, open_screen(app.url)
    screen.click("Read your own traces")
    screen.upload("week1.jsonl", traces(120, 1001, dict.fromkeys(["web", "sms", "email"], (8, 5, 2, 6))))
    screen.click("Store the rows")
    screen.fill("Labelling as", "support-lead")  # which draws another order, and must skip no row
    screen.page.locator(".jw-card").click()
    read(screen, 120)

    screen.use_server(provider, "stand-in")
    screen.page.get_by_role("tab", name="Notes").click()
    screen.click("Let a model propose groups")
    for _ in range(2):
        screen.click("Accept")
    picture(screen, "notes")
    for made in ("curt", "promises-a-refund"):
        screen.click("Make a judge")
        screen.sees(f"Its judge, {made},")
    screen.sees("77 noted rows may have another failure too.")
    screen.click("Label them")
    for number in range(1, 78):  # each noted row, for the other failure
        reply_shown(screen, number)
        screen.type(" ")
    screen.settle()

    screen.go("Edit")
    screen.choose("Spec", "promises-a-refund")
    screen.click("Run all 120")
    screen.click("Start")
    screen.sees("Run 1 caught")
    screen.next_row()
    picture(screen, "edit")
    screen.type_at_end("Message 1", SENTENCE)
    screen.page.keyboard.press("Control+Enter")
    screen.sees("and left 0 wrong")

    screen.run()
    screen.click("Gates")
    screen.fill("Least failures caught", "0.8")
    screen.fill("Least kappa", "0.6")
    screen.click("Done")
    screen.save()
    screen.sees("It meets its gates")
    picture(screen, "results")
    screen.go("Rows")
    screen.click("Share")
    screen.click("Share the rows")

    week = traces(300, 2001, {"web": (40, 1, 1, 2), "sms": (20, 6, 2, 2), "email": (40, 1, 1, 2)})
    screen.go("Report")
    screen.click("Upload")
    screen.upload("week2.jsonl", week)
    screen.click("Use these rows")
    screen.click("Judge the rows")
    screen.click("Start")
    screen.sees("of 300 rows")
    screen.choose("Break down by", "channel")
    screen.sees('"sms" passes clearly less often')
    picture(screen, "report")

    commit(tmp_path)
    git(tmp_path, "clone", "-q", ".", clone := tmp_path_factory.mktemp("clone"))
    (clone / "week2.jsonl").write_text(week)
    monkeypatch.chdir(clone)
    run_examples(PROJECT / "docs" / "guide.md", lambda *words: cli(*words, "--api-base", provider.url), clone)
