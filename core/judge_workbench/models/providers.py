"""Lists the hosted providers that the app offers by name. Any other is reached by its name in litellm."""

from typing import NamedTuple


class Provider(NamedTuple):
    title: str
    key_variable: str
    host: str


PROVIDERS = {
    "openai": Provider("OpenAI", "OPENAI_API_KEY", "api.openai.com"),
    "anthropic": Provider("Anthropic", "ANTHROPIC_API_KEY", "api.anthropic.com"),
    "gemini": Provider("Gemini", "GEMINI_API_KEY", "generativelanguage.googleapis.com"),
}
