"""An LLM judge in one file. It needs only `pip install litellm`.

Call `score({"answer": "..."})`, or run `python THIS_FILE rows.jsonl`. A reply must be one JSON object that fits
`Reply` exactly, or its row fails. The judge_workbench library reads more leniently: it also takes " Pass " or "+3".
"""

import argparse
import csv
import json
import os
import re
import time
from pathlib import Path
from typing import Any, Literal

import pydantic
from jinja2 import ChainableUndefined, Undefined
from jinja2.sandbox import SandboxedEnvironment

# <judge>
MODEL: str | None = None
OPTIONS: dict[str, Any] = {}
MESSAGES: list[dict[str, str]] = []
COLUMNS: dict[str, str] = {}
OPTIONAL: list[str] = []
NESTED: list[str] = []
SCHEMA: dict[str, Any] = {}


class Reply(pydantic.BaseModel):
    label: Literal["pass", "fail"]


def outputs_of(reply: Reply) -> dict[str, Any]:
    return {"label": reply.label}


# </judge>
def as_text(value: Any) -> str:
    if type(value) is Undefined:  # an optional variable that is missing is a ChainableUndefined
        raise ValueError("a template prints a part that the row lacks")
    is_text = value is None or isinstance(value, str | Undefined)
    return str(value or "") if is_text else json.dumps(value, ensure_ascii=False)


# <jinja>
class Text(str):
    def __iter__(self) -> Any:
        raise ValueError("a template loops over text")


class RowEnvironment(SandboxedEnvironment):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.filters["tojson"] = lambda value, indent=None: json.dumps(value, ensure_ascii=False, indent=indent)

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Look a name up as a key first, so that `row.items` is the row's and not Python's."""
        return Text(part) if isinstance(part := self.getitem(obj, attribute), str) else part


# </jinja>
def opened(value: Any) -> Any:
    return json.loads(value) if isinstance(value, str) and value.lstrip().startswith(("[", "{")) else value


def value_at(value: Any, path: str) -> Any:
    """Return the cell of that name, or what a path such as `output.0.text` leads to."""
    if isinstance(value := opened(value), list):
        value = {str(index): value[index] for index in range(-len(value), len(value))}
    cells = value if isinstance(value, dict) else {}
    step = next((key for key in cells if path.startswith(f"{key}.")), None)
    return cells.get(path) if path in cells or step is None else value_at(cells[step], path[len(step) + 1 :])


def render(row: dict[str, Any]) -> list[dict[str, str]]:
    """Render the messages for a row that has the COLUMNS, or that has nothing but the variables."""
    moved = [source for name, source in COLUMNS.items() if source != name]
    has_columns = any(s in row or isinstance(opened(row.get(s.partition(".")[0])), dict | list) for s in moved)
    is_by_name = row.keys() <= COLUMNS.keys() and not has_columns
    row = {name: row[key] for key in row for name in OPTIONAL if re.sub("[ -]", "_", key).lower() == name.lower()} | row
    inputs = {name: value_at(row, name if is_by_name else source) for name, source in COLUMNS.items()}
    given = {name: opened(value) if name in NESTED else value for name, value in inputs.items() if value is not None}
    inputs = {name: ChainableUndefined() for name in OPTIONAL} | given
    if missing := [name for name in COLUMNS if name not in inputs]:
        raise ValueError(f"no value for {missing[0]!r}, which is read from {COLUMNS[missing[0]]!r}")
    jinja = RowEnvironment(keep_trailing_newline=True, finalize=as_text)
    return [{**message, "content": jinja.from_string(message["content"]).render(inputs)} for message in MESSAGES]


def complete(request: dict[str, Any], attempt: int = 1) -> str:
    """Make up to 6 attempts at a call, and go without a temperature that the model refuses."""
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")  # or litellm obeys any .env that it finds above itself
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    import litellm

    litellm.suppress_debug_info = True
    try:
        return litellm.completion(**request, max_retries=0).choices[0].message.content or ""
    except Exception as error:
        status, told = getattr(error, "status_code", 0), f"{error} {getattr(error, 'body', '')}"
        if status == 400 and "temperature" in told and request.pop("temperature", None) is not None:
            return complete(request, attempt)
        if attempt == 6 or "insufficient_quota" in told or not (status in (408, 429) or status >= 500):
            raise
        wait = (getattr(error, "litellm_response_headers", None) or {}).get("retry-after", "")
    time.sleep(min(int(wait), 300) if wait.isdecimal() else 0.25 * 2**attempt)
    return complete(request, attempt + 1)


def score(row: dict[str, Any], model: str | None = None, **options: Any) -> dict[str, Any]:
    """Return the outputs for one row, or raise if it fails. Options such as `api_base` go to litellm."""
    if not (model := model or MODEL) or (model.startswith("server/") and not options.get("api_base")):
        raise ValueError("give a model, and for a server/ model its api_base")
    schema = {"type": "json_schema", "json_schema": {"name": "judgement", "strict": True, "schema": SCHEMA}}
    request = {"model": model, "messages": render(row), "response_format": schema, "timeout": 120}
    request |= (OPTIONS if model == MODEL else {"temperature": 0.0}) | options
    if model.startswith("server/"):  # any OpenAI-compatible server, which must not get OpenAI's key
        request["model"] = model.replace("server/", "hosted_vllm/", 1)
        request.setdefault("api_key", os.environ.get("JUDGE_SERVER_API_KEY") or "none")
    if model.startswith("ollama"):  # or Ollama silently cuts a long prompt short
        context = max(8_192, 1 << (len(as_text(request["messages"]).encode()) // 2 + 2_048).bit_length())
        request = {"num_ctx": context, "extra_body": {"truncate": False, "shift": False}} | request
    return read(complete({name: value for name, value in request.items() if value is not None}))


def read(text: str) -> dict[str, Any]:
    reply = Reply.model_validate_json(text)
    if len(json.loads(text, object_pairs_hook=list)) > len(json.loads(text)):
        raise ValueError("the reply gives a field twice")
    return outputs_of(reply)


def main() -> int:
    parser = argparse.ArgumentParser(description="Scores a JSON Lines or CSV file, and prints JSON Lines.")
    parser.add_argument("rows", type=Path)
    parser.add_argument("--model", required=MODEL is None)
    parser.add_argument("--api-base")
    arguments, status = parser.parse_args(), 0
    with arguments.rows.open(encoding="utf-8-sig", newline="") as file:
        if arguments.rows.suffix.lower() == ".csv":
            csv.field_size_limit(20_000_000)
            header, *lines = filter(None, csv.reader(file))
            rows = [{n: cell if cell.strip() else None for n, cell in zip(header, line, strict=True)} for line in lines]
        else:
            rows = [json.loads(line) for line in file if line.strip()]
    for number, row in enumerate(rows, 1):
        try:
            outputs = score(row, arguments.model, api_base=arguments.api_base)
            record = {"status": "ok", "outputs": outputs, "error": None}
        except Exception as error:
            message, status = str(error), 1
            for key in (value for name, value in os.environ.items() if name.endswith("_KEY") and len(value) >= 8):
                message = message.replace(key, "[key]")
            record = {"status": "failed", "outputs": {}, "error": {"kind": type(error).__name__, "message": message}}
        print(json.dumps({"row": number, **record}), flush=True)
    return status


if __name__ == "__main__":
    raise SystemExit(main())
