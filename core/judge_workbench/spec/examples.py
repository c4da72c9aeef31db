"""Gives worked examples ids, by which the setup records their rows. The spec's file has no room for that."""

from collections.abc import Mapping

from ..jsontext import digest
from .model import CustomJudgeSpec, example_positions, messages_of

ExampleRows = Mapping[str, str]  # each example's row key, by the example's id


def example_id(content: str) -> str:
    return digest(content, 12)


def example_ids(spec: CustomJudgeSpec) -> dict[int, str]:
    """Return each worked example's id, by the position of its user message."""
    return {index: example_id(messages_of(spec)[index]["content"]) for index in example_positions(spec)}
