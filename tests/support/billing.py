"""Bills prompts by OpenAI's and Anthropic's documented rules for their caches. A token is four characters."""

import json
import threading
import time

from tests.support.provider import Completion
from tests.support.specs import PASS
from tests.support.wire_rules import blocks_of

READ, WRITE = 0.1, 1.25


class Billing:
    """An answer for a `Provider`. `paid` is the input so far, in tokens at the full price."""

    def __init__(self, seconds=0.02):
        self.paid, self.writes = 0, 0
        self._seconds, self._kept, self._lock = seconds, set(), threading.Lock()

    def __call__(self, call):
        text, marks = self._prompt(call)
        with self._lock:
            read = max((len(mark) // 4 for mark in marks if mark in self._kept), default=0)
        written, total = max((len(mark) // 4 for mark in marks), default=0) - read, len(text) // 4
        time.sleep(self._seconds)  # an entry can be read only once its reply has begun
        with self._lock:
            self._kept.update(marks)
            self.paid += total - read - written + READ * read + WRITE * written
            self.writes += bool(written)
        return Completion(json.dumps(PASS), tokens=(total, 20), cached=(read, written))

    @staticmethod
    def _prompt(call):
        """Return the prompt as the model reads it, and each beginning of it that is to be cached."""
        is_openai = call.path.endswith("/chat/completions")
        blocks = [*blocks_of(call.body.get("system", [])), *(b for m in call.messages for b in blocks_of(m["content"]))]
        text, marks = "", []
        for block in blocks:
            text += block["text"]
            if ("prompt_cache_breakpoint" if is_openai else "cache_control") in block:
                marks.append(text)
        if is_openai and call.body.get("prompt_cache_options", {}).get("mode") != "explicit":
            marks.append(text)
        return text, [mark for mark in marks if len(mark) // 4 >= (1_024 if is_openai else 512)]
