"""Says which local model is on offer, what a model takes to download and to run, and where it is on this machine."""

import functools
import importlib.util
import json
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from ..errors import WorkbenchError


class Offer(NamedTuple):
    bytes: int
    about: str


OFFERED_MODELS = {
    "HuggingFaceTB/SmolLM3-3B": Offer(
        6_170_000_000,
        "A row takes about 40 s on two cores. On real answers, a compressed copy caught 21 of 31 unfaithful ones, with "
        "8 false alarms in 31. It did little better than guessing on conversations, tool calls and coverage.",
    )
}
INSTALL_HINT = 'Local models need an extra: run `make run-local`, or `pip install ".[local]"` in the project.'
_MODEL_FILES = ["*.json", "model*.safetensors", "*.txt", "*.model", "*.jinja"]
_BESIDE_THE_WEIGHTS = 1_200_000_000  # bytes, for the libraries and a prompt of a few thousand tokens


def is_installed() -> bool:
    return all(importlib.util.find_spec(name) for name in ("torch", "transformers", "llguidance", "psutil"))


def bytes_to_download(name: str) -> int:
    """Return the model's size, or 0 for a folder or for a model that is already here."""
    if not is_installed():
        raise WorkbenchError(INSTALL_HINT)
    return 0 if folder_of(name) else _size_at_the_hub(name)


@functools.lru_cache(16)
def _size_at_the_hub(name: str) -> int:
    import huggingface_hub

    if name in OFFERED_MODELS:
        return OFFERED_MODELS[name].bytes
    try:
        entries = list(huggingface_hub.list_repo_tree(name))
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise WorkbenchError(f"{name} is not a folder, and Hugging Face didn't give it: {reason}") from None
    files = [entry for entry in entries if isinstance(entry, huggingface_hub.RepoFile)]
    return sum(file.size for file in files if any(fnmatch(file.path, pattern) for pattern in _MODEL_FILES))


def require_memory(name: str) -> int:
    """Return the bytes of memory that a model needs. Raise if the machine has fewer, before anything is downloaded."""
    weights = bytes_to_download(name)
    if folder := folder_of(name):
        weights = sum(file.stat().st_size for file in folder.glob("model*.safetensors"))
    import psutil

    if (needed := weights + _BESIDE_THE_WEIGHTS) > (total := psutil.virtual_memory().total) and not _has_gpu():
        raise WorkbenchError(
            f"{name} needs about {needed / 10**9:,.1f} GB of memory, and this machine has {total / 10**9:.1f} GB. "
            "Ollama can run a compressed copy of a model in less."
        )
    return needed


def _has_gpu() -> bool:
    """Tell whether the weights would go to a card with memory of its own."""
    import torch

    return torch.cuda.is_available()


def about_model(name: str) -> str:
    """Say what a model takes, and for the one on offer how well it judges. Raise if it can't run here."""
    needed, size = require_memory(name), bytes_to_download(name)
    where = f"It is downloaded at the first call: {size / 10**9:.1f} GB." if size else "It is on this machine."
    offer = f" {OFFERED_MODELS[name].about}" if name in OFFERED_MODELS else ""
    return f"{where} It needs about {needed / 10**9:.1f} GB of free memory.{offer}"


def folder_of(name: str) -> Path | None:
    """Find the folder on this machine that holds the whole model, so that loading it needs no network."""
    import huggingface_hub

    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    try:
        cached = huggingface_hub.try_to_load_from_cache(name, "tokenizer_config.json")
    except ValueError:  # it is no name that the hub could have, such as a mistyped folder's
        return None
    if not isinstance(cached, str):
        return None
    folder = Path(cached).parent
    index = folder / "model.safetensors.index.json"
    weights = json.loads(index.read_bytes())["weight_map"].values() if index.exists() else ["model.safetensors"]
    return folder if all((folder / file).exists() for file in weights) else None
