"""Lists the hosted providers that the app offers by name. Any other is reached by its name in litellm.

If litellm accepts an HTTP client for a new one, add it to the routes in `litellm_client.py` too.
"""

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

# These match the general models, with their tier and version. Previews and specialists don't match.
_GPT = r"gpt-(?P<version>\d+(\.\d+)?)-(?P<tier>luna|terra|sol)"
_CLAUDE = r"claude-(?P<tier>haiku|sonnet|opus)-(?P<version>\d+(-\d\d?)?)"
_GEMINI = r"gemini-(?P<version>\d+(\.\d+)?)-(?P<tier>flash-lite|flash|pro)"
OFFERED_NAMES = {
    "openai": [_GPT],
    "anthropic": [_CLAUDE],
    "gemini": [_GEMINI],
    "bedrock": [rf"global\.anthropic\.{_CLAUDE}", rf"global\.openai\.{_GPT}"],
    "vertex_ai": [_GEMINI, _CLAUDE],
}
