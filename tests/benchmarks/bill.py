"""The input bill of `run` and of a bare litellm loop, for 1,000 rows of 500 tokens under a rubric of 3,000."""

import asyncio
import json
import os
import tempfile
from pathlib import Path

from judge_workbench.judge.prompt import Prompt
from tests.benchmarks import rivals
from tests.benchmarks.processes import OFFLINE, measured, run_command
from tests.support.billing import Billing
from tests.support.provider import Provider
from tests.support.specs import chat, spec_of
from tests.support.workspace import json_lines

MODELS = ["openai/gpt-6-luna", "anthropic/claude-haiku-5-5"]
SPEC = spec_of(chat("Be strict, and check each claim.\n" * 364))
ROWS = [{"answer": f"{number:04}" + "word" * 499} for number in range(1_000)]


def ours(model, address):
    with tempfile.TemporaryDirectory() as folder:
        spec, rows = Path(folder, "spec.json"), Path(folder, "rows.jsonl")
        spec.write_text(SPEC.model_dump_json())
        rows.write_text(json_lines(ROWS))
        measured(run_command([spec, rows], folder, model, address))


def bare_loop(model, address):
    import litellm

    async def judge(row):
        messages = Prompt(SPEC).messages(row)
        reply = await litellm.acompletion(model, messages, api_base=address, response_format=rivals.FORMAT)
        return json.loads(reply.choices[0].message.content)["label"] == "pass"

    asyncio.run(rivals.for_all(ROWS, judge))


def paid(client, model):
    with Provider(Billing()) as server:
        client(model, server.url if model.startswith("openai") else server.root)
        return server.answer.paid


os.environ |= OFFLINE | dict.fromkeys(["OPENAI_API_KEY", "ANTHROPIC_API_KEY"], "a-key-for-the-mock")
for name in MODELS:
    mine, theirs = paid(ours, name), paid(bare_loop, name)
    print(f"{name}: run pays for {mine:,.0f} tokens, and a bare litellm loop for {theirs:,.0f}: {mine / theirs:.2f}x")
