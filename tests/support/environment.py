import os
import re

_OF_A_PROVIDER = "_API_KEY$|_API_BASE$|_BASE_URL$|^(AWS|AZURE|VERTEX)"


def isolate(monkeypatch, tmp_path_factory):
    """Hide every real key and address, and the person's own configuration."""
    for name in [name for name in os.environ if re.search(_OF_A_PROVIDER, name)]:
        monkeypatch.delenv(name)
    # The clouds' libraries would otherwise read the person's sign-ins, and then ask the machine's metadata service.
    nowhere = tmp_path_factory.mktemp("clouds")
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "GOOGLE_APPLICATION_CREDENTIALS"):
        monkeypatch.setenv(name, str(nowhere / "missing"))
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("configuration")))
    monkeypatch.setenv("LITELLM_OFFLINE_MODE", "true")
