"""An LLM judge in one file. It needs only `pip install litellm`.

From Python:  score({"answer": "..."})
From a shell: python THIS_FILE rows.jsonl

Both use MODEL, below. For another, give model="..." or --model.
"""

import argparse
import contextlib
import csv
import json
import logging
import os
import random
import re
import sys
import time
from pathlib import Path
from typing import Any

from ..errors import Failed
from ..jsontext import as_text, whole_characters
from ..judge.reply.answer import find_answer
from ..models.reasoning import reasoning_in_place_of_content
from ..nested import with_gathered
from ..rows.paths import gives_variables, has_sources, value_at
from ..template.environment import PromptEnvironment, row_values

# <judge>
MODEL: str | None = None
OPTIONS: dict[str, Any] = {}
COLUMNS: dict[str, str | None] = {}
MESSAGES: list[dict[str, str]] = []
REPLY_GUIDANCE: dict[str, Any] = {}
INPUTS: dict[str, str] = {}
PATHS: list[str] = []
SCHEMA: dict[str, Any] = {}
DEFAULTS: dict[str, Any] = {}
OUTPUTS: dict[str, dict[str, Any]] = {}
# </judge>

ATTEMPTS = 6
USED_UP = re.compile(r"insufficient_quota|spend_limit|PerDay")
REFUSES_TEMPERATURE: set[tuple[str, str | None]] = set()  # the models and addresses that have shown this
TYPES: dict[str, tuple[type, ...]] = {"string": (str,), "boolean": (bool,), "integer": (int,), "number": (int, float)}
TEMPLATES = PromptEnvironment()


def inputs_in(row: dict[str, Any]) -> dict[str, Any]:
    inputs = {name: cell for name, cell in row.items() if name not in COLUMNS}
    for name, source in COLUMNS.items():
        if (value := source and value_at(row, source)) is not None or source is None or source in row:
            inputs[name] = value
    return inputs


def render(row: dict[str, Any]) -> list[dict[str, str]]:
    row = with_gathered(row, PATHS)
    for name, need in INPUTS.items():
        if (need == "value" and row.get(name) is None) or (need == "column" and name not in row):
            raise ValueError(f"no value for {name!r}")
    values = row_values({name: row[name] for name in INPUTS if row.get(name) is not None})
    messages = [{**m, "content": whole_characters(TEMPLATES.template(m["content"]).render(values))} for m in MESSAGES]
    messages[REPLY_GUIDANCE["message"]]["content"] += REPLY_GUIDANCE["text"]
    return messages


def checked(name: str, value: Any, rules: dict[str, Any]) -> Any:
    if "enum" in rules and value not in rules["enum"]:
        alike = [choice for choice in rules["enum"] if choice.strip().casefold() == as_text(value).strip().casefold()]
        value = alike[0] if len(alike) == 1 else value
    elif rules["type"] != "string" and isinstance(value, str):
        with contextlib.suppress(ValueError):
            value = json.loads(value.strip().lower())
    if rules["type"] == "integer" and isinstance(value, float) and value.is_integer():
        value = int(value)
    fits = type(value) in TYPES[rules["type"]] and value in rules.get("enum", [value])
    if fits and rules["type"] in ("integer", "number"):
        fits = rules.get("minimum", -1e308) <= value <= rules.get("maximum", 1e308)
    if not fits:
        raise ValueError(f"{name}: {value!r} doesn't fit {rules}")
    return value


def outputs_of(reply: str, row: dict[str, Any] | None = None, *, is_reasoning: bool = False) -> dict[str, Any]:
    try:
        given, notes = find_answer(reply, SCHEMA["properties"], row or {}, is_reasoning=is_reasoning)
    except Failed as failed:
        raise ValueError(str(failed)) from None
    for note in notes:
        logging.getLogger(__name__).warning(note)
    fields = {
        name: checked(name, DEFAULTS.get(name) if given.get(name) is None else given[name], rules)
        for name, rules in SCHEMA["properties"].items()
    }
    outputs = {}
    for name, output in OUTPUTS.items():
        value = fields.get(output["source"], output.get("default"))
        if "map" in output:
            key = as_text(int(value) if isinstance(value, float) and value.is_integer() else value)
            if key not in output["map"]:
                raise ValueError(f"{name}: {value!r} has no entry in the map")
            value = output["map"][key]
        outputs[name] = checked(name, value, output["rules"])
    return outputs


def route(model: str, messages: list[dict[str, str]], options: dict[str, Any]) -> dict[str, Any]:
    """Return litellm's arguments for a call to the named model."""
    options = {name: value for name, value in options.items() if value is not None}
    if model.startswith("server/"):  # any OpenAI-compatible server, which must not get OpenAI's key
        if "api_base" not in options:
            raise ValueError("a server/ model needs its address: api_base, or --api-base")
        options = {"api_key": os.environ.get("JUDGE_SERVER_API_KEY") or "none", **options}
        options["api_base"] = options["api_base"].rstrip("/").removesuffix("/chat/completions")
        model = "hosted_vllm/" + model.removeprefix("server/")
        messages = [{**m, "role": "system"} if m["role"] == "developer" else m for m in messages]
    if model.startswith("ollama"):  # or Ollama silently cuts a long prompt short
        tokens = sum(len(message["content"].encode()) for message in messages) // 2 + 2_048
        context = max(8_192, 1 << tokens.bit_length())
        options = {"num_ctx": context, "extra_body": {"truncate": False, "shift": False}, **options}
    return {"model": model, "messages": messages, "timeout": 120, "max_retries": 0, **options}


def pause_after(error: Exception, attempt: int) -> float | None:
    """Return the seconds to wait before another attempt, or None if that can't help."""
    told = f"{error} {getattr(error.__context__, 'body', '')} {getattr(error, 'body', '')}"
    status = getattr(error, "status_code", 0)
    if attempt >= ATTEMPTS or USED_UP.search(told) or not (status in (408, 409, 429) or status >= 500):
        return None
    headers = getattr(error, "litellm_response_headers", None) or {}
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with contextlib.suppress(KeyError, ValueError):
            return min(max(0.0, float(headers[name]) * unit), 300)
    return random.uniform(0, 0.25 * 2**attempt)


def complete(arguments: dict[str, Any]) -> Any:
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")  # or it obeys any .env file that it finds in a folder above it
    import litellm

    litellm.suppress_debug_info = True
    model, attempt = (arguments["model"], arguments.get("api_base")), 0
    asks_temperature = "temperature" in arguments
    if model in REFUSES_TEMPERATURE:
        arguments.pop("temperature", None)
    while True:
        try:
            response = litellm.completion(**arguments | {"messages": [dict(m) for m in arguments["messages"]]})
        except Exception as error:
            if "temperature" in arguments and getattr(error, "status_code", 0) == 400 and "temperature" in str(error):
                del arguments["temperature"]
            elif (seconds := pause_after(error, attempt := attempt + 1)) is None:
                raise
            else:
                time.sleep(seconds)
        else:
            if asks_temperature and "temperature" not in arguments:
                REFUSES_TEMPERATURE.add(model)
            return response


def score(row: dict[str, Any], model: str | None = None, **options: Any) -> dict[str, Any]:
    """Return the outputs for one row, or raise if it fails. Options such as `api_base` go to litellm."""
    if model is None:
        is_by_name = gives_variables(row, INPUTS, COLUMNS.values())
    else:  # such a call may be older than COLUMNS, so they apply only to a row that plainly has them
        is_by_name = not any(COLUMNS.values()) or not has_sources(row, COLUMNS.values())
    row = row if is_by_name else inputs_in(row)
    if not (model := model or MODEL):
        raise ValueError("give a model")
    schema = {"name": "judgement", "strict": True, "schema": SCHEMA}
    usual = {
        **(OPTIONS if model == MODEL else {"temperature": 0.0}),
        "response_format": {"type": "json_schema", "json_schema": schema},
    }
    body: Any = None

    def keep_body(call: dict[str, Any]) -> None:
        nonlocal body
        with contextlib.suppress(KeyError, TypeError, ValueError):
            came = call["original_response"]
            body = came if isinstance(came, dict) else json.loads(came)

    response = complete(route(model, render(row), usual | {"logger_fn": keep_body} | options))
    if response.choices[0].finish_reason == "length":
        raise ValueError("the reply was cut off at the token limit")
    reasoning = reasoning_in_place_of_content(body)
    return outputs_of(reasoning or response.choices[0].message.content or "", row, is_reasoning=bool(reasoning))


def read_rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        if path.suffix.lower() != ".csv":
            return [json.loads(line) for line in file if line.strip()]
        csv.field_size_limit(20_000_000)
        header, *lines = filter(None, csv.reader(file))
    return [{name: cell if cell.strip() else None for name, cell in zip(header, line, strict=True)} for line in lines]


def main() -> int:
    parser = argparse.ArgumentParser(description="Scores a JSON Lines or CSV file, and prints JSON Lines.")
    parser.add_argument("rows", type=Path)
    parser.add_argument("--model", required=MODEL is None)
    parser.add_argument("--api-base")
    arguments = parser.parse_args()
    failed = False
    for number, row in enumerate(read_rows(arguments.rows), 1):
        try:
            record = {
                "status": "ok",
                "outputs": score(row, arguments.model, api_base=arguments.api_base),
                "error": None,
            }
        except Exception as error:
            message = str(error)
            for name, secret in os.environ.items():
                if name.endswith("_KEY") and len(secret) >= 8:
                    message = message.replace(secret, "[key]")
            record = {"status": "failed", "outputs": {}, "error": {"kind": type(error).__name__, "message": message}}
            failed = True
        print(json.dumps({"row": number, **record}), flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
