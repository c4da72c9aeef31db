"""The model on offer, with the fixed beginning of `faithfulness` read once and read for each row. It takes 6 GB."""

import asyncio
import json
import resource
import statistics
import time

from judge_workbench.drafts.starters import starter_spec
from judge_workbench.judge.prompt import Prompt
from judge_workbench.models.local import OFFERED_MODELS
from judge_workbench.models.local_backend import LocalBackend
from judge_workbench.models.request import ModelSettings, Request
from judge_workbench.spec.spec_files import STARTER_FOLDER

ROWS = 4
prompt, backend = Prompt(starter_spec("faithfulness")), LocalBackend(ModelSettings(f"local/{min(OFFERED_MODELS)}"))


def timed(row, *, is_read_once, **parameters):
    messages, started = prompt.messages(row), time.perf_counter()
    request = Request(messages, prompt.schema, parameters, prompt.shared(messages) if is_read_once else ())
    reply = asyncio.run(backend.complete(request))
    return time.perf_counter() - started, reply


rows = [json.loads(line) for line in (STARTER_FOLDER / "samples/faithfulness.jsonl").read_text().splitlines()]
timed(rows[-1], is_read_once=True, max_tokens=1)  # loads the model, and reads the beginning
for title, limit in {"until the first token": {"max_tokens": 1}, "the whole reply": {}}.items():
    pairs = [[timed(row, is_read_once=once, **limit) for once in (True, False)] for row in rows[:ROWS]]
    once, each = (statistics.mean(seconds for seconds, _ in side) for side in zip(*pairs, strict=True))
    print(f"{title}: {once:.1f} s a row read once, {each:.1f} s read for each row: {once / each:.2f}x", flush=True)
for row, pair in zip(rows, pairs, strict=False):
    print(row["expected_label"], *(f"{json.loads(r.text)['is_faithful']} ({r.output_tokens} tokens)" for _, r in pair))
print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 10**9:.1f} GB")
