"""Gives keys to the parts of the drafts, versions and runs of format 1, which knew a part only by its name."""

import contextlib
import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal

import pydantic
from jinja2 import Environment, TemplateError, nodes
from sqlite_utils import Database

from .recipes import digest, put_document, stored_documents, to_json, workspace_of


class _Part(pydantic.BaseModel, strict=True):
    title: str = ""
    description: str = ""


class _Input(_Part):
    required: bool = False


class _Transform(pydantic.BaseModel, strict=True):
    source_field: str
    value_map: dict[str, Any]


class _Field(_Part):
    type: Literal["string", "boolean", "integer", "number"]
    choices: list[str] = []
    transform: _Transform = _Transform(source_field="", value_map={})
    default: Any = None
    minimum: float = 0
    maximum: float = 0


class _Message(pydantic.BaseModel, strict=True):
    role: Literal["system", "user", "assistant", "developer"]
    content: str


class _Spec(pydantic.BaseModel, strict=True):
    """A text that fails this check stays text, and the program reads it when the spec is opened."""

    prompt_template: str | list[_Message]
    output_fields: dict[str, _Field]
    inputs: dict[str, _Input] | None = None
    llm_response_fields: dict[str, _Field] | None = None


def migrate(db: Database) -> None:
    sql = "SELECT id, name, base, unsaved FROM specs JOIN waiting_setups ON spec_id = id"
    for spec_id, name, base, unsaved in db.execute(sql).fetchall():
        if any(document["keys"] for _, document in stored_documents(db, spec_id)):
            continue
        if not unsaved:  # it has no draft, and is its file
            with contextlib.suppress(OSError, ValueError):
                base = (workspace_of(db) / "saved_specs" / f"{name}.json").read_bytes().decode("utf-8-sig")
            if not _parsed(base):
                continue
            db.table("specs").update(spec_id, {"base": base})
        _give_keys(db, spec_id, base, has_draft=unsaved)


def _give_keys(db: Database, spec_id: str, base: str | None, *, has_draft: bool) -> None:
    renamed = db.execute("SELECT names FROM former_choices WHERE spec_id = ?", [spec_id]).fetchall()
    first_names = {name: names[0] for (groups,) in renamed for names in json.loads(groups) for name in names}

    def with_text(document: dict[str, Any], text: str | None) -> dict[str, Any]:
        if spec := _parsed(text):
            return document | {"spec": text, "keys": _keys(spec, first_names), "typed_json": text, "unfinished": False}
        return document | {"typed_json": text or "", "unfinished": True}

    (saved_at, _), (step_at, draft), *_ = stored_documents(db, spec_id)
    if not has_draft:
        draft = with_text(draft, base)
    elif spec := _parsed(draft["spec"]):
        draft["keys"] = _keys(spec, first_names)
    put_document(db, step_at, draft)
    put_document(db, saved_at, with_text(draft, base))
    for version_id, text in db.execute("SELECT id, text FROM versions WHERE spec_id = ?", [spec_id]).fetchall():
        db.table("versions").update(version_id, {"document": to_json(with_text(draft, text))})
    for job_id, text in db.execute("SELECT id, spec FROM jobs WHERE spec_id = ?", [spec_id]).fetchall():
        db.table("jobs").update(
            job_id, {"part_keys": to_json(_keys(spec, first_names) if (spec := _parsed(text)) else {})}
        )


def _parsed(text: str | None) -> _Spec | None:
    with contextlib.suppress(ValueError, RecursionError):
        return _Spec.model_validate(json.loads(text or ""))
    return None


def _keys(spec: _Spec, first_names: Mapping[str, str]) -> dict[str, list[str | int]]:
    """Make each part's key from its name, so that it has the same key in every state. A choice goes by its first."""
    template = spec.prompt_template
    messages = [template] if isinstance(template, str) else [message.content for message in template]
    parts: list[tuple[list[str | int], object]] = [(["prompt_template", at], at) for at in range(len(messages))]
    inputs = [*(name for message in messages for name in _variables(message)), *(spec.inputs or {})]
    parts += [(["inputs", name], name) for name in dict.fromkeys(inputs)]
    for group in ("llm_response_fields", "output_fields"):
        for name, part in (getattr(spec, group) or {}).items():
            parts.append(([group, name], name))
            parts += [([group, name, "choices", at], first_names.get(one, one)) for at, one in enumerate(part.choices)]
    seen, keys = Counter[str](), {}
    for path, name in parts:
        seen[likeness := to_json([path[:-1], name])] += 1
        keys[digest(f"{likeness} {seen[likeness]}", 10)] = path
    return keys


def _variables(template: str) -> list[str]:
    """List the names that a template reads and doesn't set. It is only parsed, since compiling may run its code."""
    try:
        tree = Environment(extensions=["jinja2.ext.loopcontrols"]).parse(template)
    except (TemplateError, RecursionError):
        return re.findall(r"\{\{\s*([^\W\d]\w*)", template)
    names = list(tree.find_all(nodes.Name))
    own = {"loop", *(name.name for name in names if name.ctx != "load")}
    own |= {call.node.name for call in tree.find_all(nodes.Call) if isinstance(call.node, nodes.Name)}
    return [name.name for name in names if name.name not in own]
