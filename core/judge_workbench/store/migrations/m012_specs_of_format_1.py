"""Gives each spec of format 1 a draft whose parts have keys, and a setup from what its preferences held."""

import contextlib
import json
import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any, Literal

import pydantic
from jinja2 import Environment, TemplateError, nodes
from sqlite_utils import Database

from .recipes import digest, printable, to_json, word_of, workspace_of

_NO_SPEC = '{"prompt_template": [], "output_fields": {}}'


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
    if not db.table("old_runs").exists():
        return
    chosen: dict[str, dict[str, Any]] = defaultdict(dict)  # each spec's preferences, and the workspace's under ""
    for name, key, value in db.execute("SELECT spec_name, key, value FROM old_preferences"):
        chosen[name][key] = json.loads(value)
    own = chosen.pop("", {})
    db.table("machine").insert({"last_spec": printable(own.get("spec") or "") or None, "is_set_up": "set_up" in own})
    for role, choice in _under(own, "model").items():
        choice["concurrency"] = None if choice.get("concurrency") == 8 else choice.get("concurrency")  # the default
        db.table("models").insert({"role": role, "choice": to_json(choice)})
    named = " UNION ".join(f"SELECT spec_name FROM old_{table}" for table in ("drafts", "runs", "versions"))
    for name in sorted({*chosen, *(name for (name,) in db.execute(named))} - {""}):
        _add_spec(db, name, chosen[name])


def _under(preferences: Mapping[str, Any], kind: str) -> dict[str, Any]:
    return {key.partition(":")[2]: value for key, value in preferences.items() if key.startswith(f"{kind}:")}


def _add_spec(db: Database, name: str, chosen: Mapping[str, Any]) -> None:
    draft = db.execute("SELECT spec, unfinished, base FROM old_drafts WHERE spec_name = ?", [name]).fetchone()
    base = draft[2] if draft else None
    with contextlib.suppress(OSError, ValueError):
        base = base if draft else (workspace_of(db) / "saved_specs" / f"{name}.json").read_bytes().decode("utf-8-sig")
    text, unfinished = draft[:2] if draft else (base, None)
    history = _History(db, name, chosen, _parsed(text))
    current = history.document(text) | (
        {"typed_json": unfinished, "unfinished": True} if unfinished is not None else {}
    )
    spec_id, saved = secrets.token_hex(8), history.document(base)
    db.table("specs").insert(
        {
            "id": spec_id,
            "name": name,
            "base": base if draft or _parsed(base) else None,
            "base_setup": "",
            "saved": to_json(saved),
            "unsaved": bool(draft),
        }
    )
    db.table("steps").insert({"spec_id": spec_id, "number": 0, "document": to_json(current)})
    for version in list(db.table("old_versions").rows_where("spec_name = ?", [name], select="id, text, note, created")):
        document = to_json(history.document(version["text"])) if _parsed(version["text"]) else None
        db.table("versions").insert(version | {"spec_id": spec_id, "document": document})
    for job_id, spec in db.execute("SELECT id, spec FROM jobs WHERE spec_name = ?", [name]).fetchall():
        db.table("jobs").update(job_id, {"spec_id": spec_id, "part_keys": to_json(history.document(spec)["keys"])})


class _History:
    """A history turns each text that a spec has had into a document. A part has the same key in all of them."""

    def __init__(self, db: Database, name: str, chosen: Mapping[str, Any], newest: _Spec | None) -> None:
        self._prefix, self._sets = chosen.get("label_owner", name), _under(chosen, "labels")
        self._dataset_id = db.execute("SELECT max(id) FROM datasets WHERE id = ?", [chosen.get("dataset")]).fetchone()[
            0
        ]
        self._columns, self._said = _under(chosen, "columns"), _under(chosen, "translations")
        # By output, the newest name of each choice that has had another. A name that is in use stands for itself.
        self._newest_names = {
            output: {
                former: choice
                for names in chosen.get(f"renamed:{self._label_set(output)}", [])
                for choice in reversed([one for one in names if one in part.choices])
                for former in names
                if former not in part.choices
            }
            for output, part in (newest.output_fields if newest else {}).items()
        }

    def _label_set(self, output: str) -> str:
        return str(self._sets.get(output, f"{self._prefix}/{output}"))

    def document(self, text: str | None) -> dict[str, Any]:
        spec = _parsed(text)
        outputs: dict[str, dict[str, Any]] = {output: {"labels": name} for output, name in self._sets.items()}
        for output, part in (spec.output_fields if spec else {}).items():
            outputs.setdefault(output, {})["words"] = self._words(output, part.choices)
        datasets = {
            at: {"columns": {name: one or "" for name, one in found.items()}} for at, found in self._columns.items()
        }
        setup = {"common": {"outputs": outputs}, "datasets": datasets}
        return {
            "spec": text if spec else _NO_SPEC,
            "keys": _keys(spec, self._newest_names) if spec else {},
            "setup": setup | {"dataset_id": self._dataset_id, "label_prefix": self._prefix},
            "typed_json": text or "",
            "unfinished": not spec,
            "old_words": [],
            "departed": {},
        }

    def _words(self, output: str, choices: list[str]) -> dict[str, Any]:
        """Return what the person said that words mean, and which choice each of a choice's other names means."""
        newest = self._newest_names.get(output, {})
        here = {newest.get(choice, choice): choice for choice in choices}
        words = {
            name: here[now]
            for name in (*newest, *newest.values())
            if name not in choices and (now := newest.get(name, name)) in here
        }
        in_set = (key for key in self._said if key.partition(":")[2] == self._label_set(output))
        for key in sorted(in_set, key=lambda key: key.startswith(f"{self._dataset_id}:")):
            words |= {
                word_of(word): words.get(value, value) for word, value in self._said[key].items() if value is not None
            }
        return words


def _parsed(text: str | None) -> _Spec | None:
    with contextlib.suppress(ValueError, RecursionError):
        return _Spec.model_validate(json.loads(text or ""))
    return None


def _keys(spec: _Spec, newest_names: Mapping[str, Mapping[str, str]]) -> dict[str, list[str | int]]:
    """Make each part's key from its name. A choice that has been renamed goes by its newest."""
    template = spec.prompt_template
    messages = [template] if isinstance(template, str) else [message.content for message in template]
    parts: list[tuple[list[str | int], object]] = [(["prompt_template", at], at) for at in range(len(messages))]
    inputs = [*(name for message in messages for name in _variables(message)), *(spec.inputs or {})]
    parts += [(["inputs", name], name) for name in dict.fromkeys(inputs)]
    for group in ("llm_response_fields", "output_fields"):
        for name, part in (getattr(spec, group) or {}).items():
            parts.append(([group, name], name))
            newest = newest_names.get(name, {}) if group == "output_fields" else {}
            parts += [([group, name, "choices", at], newest.get(one, one)) for at, one in enumerate(part.choices)]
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
