"""Finds pictures, sounds and documents that a row holds as text. Their bytes would tell a judge nothing."""

import re
from typing import Any

from ..nested import opened

_BASE64_OPENINGS = {
    "iVBORw0KGg": "image/png",
    "/9j/": "image/jpeg",
    "R0lGOD": "image/gif",
    "UklGR": "image/webp or audio/wav",
    "JVBERi0": "application/pdf",
}
_RAW_OPENINGS = {r"\x89PNG": "image/png", r"\xff\xd8\xff": "image/jpeg", "%PDF-1.": "application/pdf"}  # as in Parquet
_ENCODED = r"(?:data:(?P<type>[\w.+-]{1,40}/[\w.+-]{1,100})(?:;[\w=.%-]{1,100}){0,3};base64,|(?P<opening>OPENINGS))"
_ENCODED = _ENCODED.replace("OPENINGS", "|".join(_BASE64_OPENINGS))
_WHOLE = re.compile(rf"\s*+{_ENCODED}[A-Za-z0-9+/\r\n]*+=*+\s*")
_INSIDE = re.compile(rf"{_ENCODED}[A-Za-z0-9+/]{{200,}}+=*")  # a shorter one costs little, and may be what is judged
_HINTS = (";base64,", *_BASE64_OPENINGS)
_BASE64 = re.compile(r"[A-Za-z0-9+/\r\n]{8,}+=*+\s*")
_ENCRYPTED = {"encrypted_content", "encrypted_index", "encrypted_stdout"}
_DESCRIPTIONS = {"type", "path", "detail", "format", "name", "filename", "media_type", "mime_type", "mimeType"}


def _type_of(found: re.Match[str]) -> str:
    return found["type"] or _BASE64_OPENINGS[found["opening"]]


def is_base64(value: Any) -> bool:
    return isinstance(value, str) and bool(_BASE64.fullmatch(value))


def media_type(value: Any) -> str | None:
    """Return the type of a value that is nothing but a picture or the like, be it bare or wrapped in an object."""
    if isinstance(value, str):
        if found := _WHOLE.fullmatch(value):
            return _type_of(found)
        start = value[:20].removeprefix("b'")
        if raw := next((kind for opening, kind in _RAW_OPENINGS.items() if start.startswith(opening)), None):
            return raw
        if not any(hint in value for hint in (*_HINTS, "PNG", "JFIF")) or opened(value) is value:
            return None
        value = opened(value)
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key not in _DESCRIPTIONS and item is not None]
    types = list(map(media_type, value)) if isinstance(value, list) else []
    return types[0] if types and all(types) else None


def with_media_named(text: str) -> str:
    """Replace each picture or document that is encoded inside a text with its type, such as `[image/png]`."""
    has_any = any(hint in text for hint in _HINTS)  # which is much quicker than the pattern
    return _INSIDE.sub(lambda found: f"[{_type_of(found)}]", text) if has_any else text


def without_bytes(value: Any) -> Any:
    """Return a value with its media named, and without what a provider has encrypted for itself."""
    if isinstance(value, dict):
        has_bytes = value.get("type") == "base64" or value.keys() & {"mimeType", "mime_type"}
        return {
            key: "[bytes]" if has_bytes and key == "data" and is_base64(item) else without_bytes(item)
            for key, item in value.items()
            if key not in _ENCRYPTED
        }
    if isinstance(value, list):
        return list(map(without_bytes, value))
    if isinstance(value, str):
        return f"[{kind}]" if (kind := media_type(value)) else with_media_named(value)
    return value
