import os
import re


def isolate(monkeypatch, tmp_path_factory):
    """Hide every real key and address, and the person's own configuration."""
    for name in [name for name in os.environ if re.search("_API_KEY$|_API_BASE$|_BASE_URL$", name)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("configuration")))
    monkeypatch.setenv("LITELLM_OFFLINE_MODE", "true")
