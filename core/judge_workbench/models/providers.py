"""Lists the hosted providers that the app offers by name. Any other is reached by its name in litellm.

If litellm accepts an HTTP client for a new one, add it to the routes in `litellm_client.py` too.
"""

from typing import NamedTuple


class Provider(NamedTuple):
    title: str
    key_variable: str
    host: str
    models: str  # a pattern for its general models, with their tier and version. Previews and specialists don't match


PROVIDERS = {
    "openai": Provider(
        "OpenAI", "OPENAI_API_KEY", "api.openai.com", r"gpt-(?P<version>\d+(\.\d+)?)-(?P<tier>luna|terra|sol)"
    ),
    "anthropic": Provider(
        "Anthropic",
        "ANTHROPIC_API_KEY",
        "api.anthropic.com",
        r"claude-(?P<tier>haiku|sonnet|opus)-(?P<version>\d+(-\d\d?)?)",
    ),
    "gemini": Provider(
        "Gemini",
        "GEMINI_API_KEY",
        "generativelanguage.googleapis.com",
        r"gemini-(?P<version>\d+(\.\d+)?)-(?P<tier>flash-lite|flash|pro)",
    ),
}
