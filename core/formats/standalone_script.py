"""An LLM judge in one file. It needs only `pip install litellm`.

From Python:  score({"answer": "..."}, model="openai/gpt-4o")
From a shell: python THIS_FILE rows.jsonl --model openai/gpt-4o
"""

import argparse
import csv
import json
import os
import sys
from pathlib import Path
from typing import Any

from jinja2 import ChainableUndefined, Undefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

# <judge>
MESSAGES: list[dict[str, str]] = []
REPLY_GUIDANCE: dict[str, Any] = {}
INPUTS: dict[str, str] = {}
SCHEMA: dict[str, Any] = {}
DEFAULTS: dict[str, Any] = {}
OUTPUTS: dict[str, dict[str, Any]] = {}
# </judge>

TYPES: dict[str, tuple[type, ...]] = {"string": (str,), "boolean": (bool,), "integer": (int,), "number": (int, float)}


def as_text(value: Any) -> str:
    if value is None or isinstance(value, Undefined):
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class Templates(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        is_key = isinstance(obj, dict) and attribute in obj
        return obj[attribute] if is_key else super().getattr(obj, attribute)


TEMPLATES = Templates(keep_trailing_newline=True, undefined=ChainableUndefined, finalize=as_text)
TEMPLATES.filters["tojson"] = lambda value, indent=None: json.dumps(value, ensure_ascii=False, indent=indent)


def render(row: dict[str, Any]) -> list[dict[str, str]]:
    for name, need in INPUTS.items():
        if (need == "value" and row.get(name) is None) or (need == "column" and name not in row):
            raise ValueError(f"no value for {name!r}")
    values = {name: row[name] for name in INPUTS if row.get(name) is not None}
    messages = [{**m, "content": TEMPLATES.from_string(m["content"]).render(values)} for m in MESSAGES]
    messages[REPLY_GUIDANCE["message"]]["content"] += REPLY_GUIDANCE["text"]
    return messages


def checked(name: str, value: Any, rules: dict[str, Any]) -> Any:
    if rules["type"] == "integer" and isinstance(value, float) and value.is_integer():
        value = int(value)
    fits = type(value) in TYPES[rules["type"]] and value in rules.get("enum", [value])
    if fits and rules["type"] in ("integer", "number"):
        fits = rules.get("minimum", -1e308) <= value <= rules.get("maximum", 1e308)
    if not fits:
        raise ValueError(f"{name}: {value!r} doesn't fit {rules}")
    return value


def outputs_of(reply: str) -> dict[str, Any]:
    given = json.loads(reply)
    if given and not given.keys() & SCHEMA["properties"].keys():
        raise ValueError("the reply has none of the fields")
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


def score(row: dict[str, Any], model: str, **options: Any) -> dict[str, Any]:
    """The outputs for one row. Options such as `api_base` go to litellm. Raises if the row fails."""
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    import litellm

    litellm.suppress_debug_info = True
    if model.startswith("ollama"):  # or Ollama silently cuts a long prompt short
        options.setdefault("extra_body", {"truncate": False, "shift": False})
    schema = {"name": "judgement", "strict": True, "schema": SCHEMA}
    response: Any = litellm.completion(
        model=model,
        messages=render(row),
        response_format={"type": "json_schema", "json_schema": schema},
        **{"temperature": 0.0, **options},
    )
    if response.choices[0].finish_reason == "length":
        raise ValueError("the reply was cut off at the token limit")
    return outputs_of(response.choices[0].message.content)


def read_rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        if path.suffix.lower() != ".csv":
            return [json.loads(line) for line in file if line.strip()]
        csv.field_size_limit(2_000_000)
        header, *lines = filter(None, csv.reader(file))
    return [{name: cell if cell.strip() else None for name, cell in zip(header, line, strict=True)} for line in lines]


def main() -> int:
    parser = argparse.ArgumentParser(description="Scores a JSON Lines or CSV file, and prints JSON Lines.")
    parser.add_argument("rows", type=Path)
    parser.add_argument("--model", required=True)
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
