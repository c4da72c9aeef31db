"""Reads a message's content as parts: text, thinking, a tool's call or result, a picture, or an unknown block.

OpenAI, Anthropic, LangChain and OpenTelemetry give each block a `type`. Gemini and Bedrock name it by its key.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from ..jsontext import as_text
from ..nested import gathered
from .media import is_base64, media_type, with_media_named, without_bytes

_TEXTS = {"text", "input_text", "output_text", "summary_text", "reasoning_text", "refusal"}
_TEXT_KEYS = ("text", "value", "content", "refusal")
_THINKING = {"thinking", "reasoning", "reasoning_content", "redacted_thinking"}
_CALL = re.compile(r"(\w+_)?tool_use|\w+_call|executable_code")
_RESULT = re.compile(r"(\w+_)?tool_(result|response|return)|\w+_call_(output|response)|function_response")
_RESULTS = {"code_execution_result", "mcp_list_tools", "tool_search_output"}
_MEDIA = re.compile(r"(\w+_)?(image|audio|video|file|document|screenshot|blob|uri)(_url|_data|_file)?|inline_data")
_ARGUMENT_KEYS = ("arguments", "input", "args", "action", "queries", "code", "server_tool_call")
_OUTPUT_KEYS = ("output", "outputs", "results", "result")
_ID_KEYS = ("tool_use_id", "toolUseId", "call_id", "tool_call_id", "toolCallId", "id")
_NAME_KEYS = ("name", "toolName", "tool_name", "toolType")
_BOOKKEEPING = {"type", "cache_control", "thoughtSignature", "thought_signature", "videoMetadata", "mediaResolution"}


class Part(NamedTuple):
    kind: Literal["text", "thinking", "call", "result", "error", "media", "other"]
    value: Any
    name: str = ""  # the tool's, or the type of a block that is no text
    call_id: str = ""

    @property
    def is_from_tool(self) -> bool:
        return self.kind in ("result", "error")


def word_in(holder: Mapping[str, Any], *keys: str) -> str:
    return next((word for key in keys if isinstance(word := holder.get(key), str) and word), "")


def _first(holder: Mapping[str, Any], *keys: str) -> Any:
    return next((holder[key] for key in keys if holder.get(key) is not None), None)


def says(value: Any) -> bool:
    return value not in (None, "", [], {})


def unwrapped(holder: dict[str, Any], name: str) -> dict[str, Any]:
    """Unwrap what OpenInference writes as `{"message": {"role": …}}` or `{"message.role": …}`."""
    if not all(str(key).partition(".")[0] == name for key in holder):
        return holder
    return inside if isinstance(inside := holder.get(name) or gathered(holder, name), dict) else holder


def parts_of(content: Any) -> Iterator[Part]:
    for block in filter(says, content if isinstance(content, list) else [content]):
        if isinstance(block, dict):
            yield from _parts_of_block(unwrapped(block, "message_content"))
        else:
            yield _said(as_text(block))


def _said(text: str) -> Part:
    return Part("media", "", kind) if (kind := media_type(text)) else Part("text", with_media_named(text))


def _kind_and_body(block: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Return a block's kind in snake case, and what it holds. A table gives each block the others' keys, as nulls."""
    body = {key: item for key, item in block.items() if item is not None and key not in _BOOKKEEPING}
    if not (kind := word_in(block, "type").strip()):
        if isinstance(body.get("text"), str) and body.keys() <= {"text", "thought", "signature"}:
            return "thinking" if body.get("thought") else "text", body
        if len(body) == 1 and isinstance(inside := next(iter(body.values())), dict):
            kind, body = str(next(iter(body))), inside
    return re.sub(r"(?<=[a-z])(?=[A-Z])|-", "_", kind).lower(), body


def _parts_of_block(block: dict[str, Any]) -> Iterator[Part]:
    kind, body = _kind_and_body(block)
    if kind in _TEXTS and (text := _text_in(body)) is not None:
        yield _said(text)
    elif kind in _THINKING:
        yield Part("thinking", _thought_in(body))
    elif kind in _RESULTS or _RESULT.fullmatch(kind):
        yield _result(kind, body)
    elif _CALL.fullmatch(kind):
        yield from _call_and_result(kind, body)
    elif kind in ("citations_content", "guard_content") and (inside := _first(body, "content", "text")):
        yield from parts_of(inside)
    elif _is_media(kind, body):
        name = word_in(body, "mimeType", "mime_type") or kind
        yield Part("media", word_in(body, "filename", "title", "name", "transcript"), name)
    elif kind != "cache_point" and (kind or body):
        yield Part("other", without_bytes(body), kind)


def _text_in(body: Mapping[str, Any]) -> str | None:
    text = _first(body, *_TEXT_KEYS)
    if isinstance(text, dict):  # as in OpenAI's Assistants
        return _text_in(text)
    return as_text(text) if text is not None or not body else None


def _thought_in(body: Mapping[str, Any]) -> str:
    keys = ("thinking", "reasoning", "reasoningText", "summary", *_TEXT_KEYS)
    return as_text(_plain(next(filter(says, map(body.get, keys)), "")))


def _is_media(kind: str, body: Mapping[str, Any]) -> bool:
    """Tell whether a block is a picture or the like. A document or a file may hold plain text instead."""
    holders = [body, source] if isinstance(source := body.get("source"), dict) else [body]
    held = (holder.get(key) for holder in holders for key in ("text", "content", "data"))
    return bool(_MEDIA.fullmatch(kind)) and all(is_base64(one) or media_type(one) for one in held if says(one))


def call_of(call: Any, tool: str = "") -> Part:
    if not isinstance(call, dict):
        return Part("call", call)
    call = unwrapped(call, "tool_call")
    function = next((inside for key in ("function", "custom") if isinstance(inside := call.get(key), dict)), call)
    name, arguments = word_in(function, *_NAME_KEYS) or tool, _first(function, *_ARGUMENT_KEYS)
    if arguments is None or not name:
        arguments = _rest(function, *_OUTPUT_KEYS)
    return Part("call", without_bytes(arguments), name, word_in(call, *_ID_KEYS))


def _rest(body: Mapping[str, Any], *read: str) -> dict[str, Any]:
    return {key: item for key, item in body.items() if key not in (*_ID_KEYS, *_NAME_KEYS, *read)}


def _call_and_result(kind: str, body: dict[str, Any]) -> Iterator[Part]:
    """Yield a call. A tool that the provider runs has its result in the same block."""
    is_unnamed = "tool" in kind or kind == "function_call"
    yield (call := call_of(body, "" if is_unnamed else kind.removesuffix("_call")))
    if error := body.get("error"):
        yield Part("error", _plain(error), call.name, call.call_id)
    elif (output := _first(body, *_OUTPUT_KEYS)) is not None:
        yield Part("result", _plain(output), call.name, call.call_id)


def _result(kind: str, body: dict[str, Any]) -> Part:
    content = _first(body, "content", "response", kind, *_OUTPUT_KEYS)
    if content is None or body.get("parts"):
        content = _rest(body)
    return result_of(content, body, kind if kind == "mcp_list_tools" else "")


def result_of(content: Any, holder: Mapping[str, Any], tool: str = "") -> Part:
    """Return a tool's result, whose name, call and status are in the block or message that holds it."""
    has_failed = holder.get("is_error") or holder.get("status") == "error" or holder.get("outcome") == "OUTCOME_FAILED"
    name = word_in(holder, *_NAME_KEYS) or tool
    return Part("error" if has_failed else "result", _plain(content), name, word_in(holder, *_ID_KEYS))


def _plain(content: Any) -> Any:
    """Join blocks of text and pictures into one text. Any other content is data, and keeps its shape."""
    blocks = content if isinstance(content, list) else [content]
    if blocks and all(map(_is_text_or_media, blocks)):
        return "\n".join(map(text_of, parts_of(blocks)))
    return without_bytes(content)


def _is_text_or_media(block: Any) -> bool:
    if not isinstance(block, dict):
        return False
    kind, body = _kind_and_body(block)
    # A tool's own data may be called a text, a file or a document, too.
    if kind in _TEXTS:
        return body.keys() <= {*_TEXT_KEYS, "signature", "annotations", "citations"}
    has_bytes = isinstance(body.get("source"), dict) or not body.keys().isdisjoint(("image_url", "file_data", "data"))
    return has_bytes and _is_media(kind, body)


def text_of(part: Part) -> str:
    """Return a part's text. A block that is no text is named by its type."""
    if part.kind in ("media", "other") and part.name:
        return f"[{part.name}] {as_text(part.value or None)}".rstrip()
    return as_text(part.value)
