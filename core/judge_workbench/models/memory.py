"""Remembers what calls have shown about a model. That outlasts a caller where a judge is used again and again."""

from dataclasses import dataclass, field

from .throttle import Throttle


@dataclass
class ModelMemory:
    refused_options: list[str] = field(default_factory=list)
    accepted_options: set[str] = field(default_factory=set)
    context_tokens: int = 0  # that Ollama has loaded the model with
    throttle: Throttle = field(default_factory=Throttle)
