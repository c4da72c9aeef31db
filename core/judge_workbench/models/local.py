"""Runs `local/MODEL`, a Hugging Face chat model, in this process, with decoding held to the reply schema."""

import asyncio
import functools
import importlib.util
import json
import threading
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import printable
from .call_error import CallError
from .request import ModelSettings, Reply, Request

# Each model on offer, and what to say about it before anything is downloaded.
OFFERED_MODELS = {
    "Qwen/Qwen3-4B-Instruct-2507": "About 8 GB to download, and as much memory again. Slow without a GPU.",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "0.3 GB to download. It only proves the plumbing: its verdicts are poor.",
}
INSTALL_HINT = 'Local models need an extra: run `make run-local`, or `pip install ".[local]"` in the project.'
DEFAULT_MAX_TOKENS = 512
_MODEL_FILES = ["*.json", "model*.safetensors", "*.txt", "*.model", "*.jinja"]
_ONE_AT_A_TIME = threading.Lock()


def is_installed() -> bool:
    return all(importlib.util.find_spec(name) for name in ("torch", "transformers", "llguidance"))


def bytes_to_download(name: str) -> int:
    """Return the model's size, or 0 for a folder or for a model that is already here."""
    if not is_installed():
        raise WorkbenchError(INSTALL_HINT)
    import huggingface_hub

    try:
        entries = [] if _folder_of(name) else list(huggingface_hub.list_repo_tree(name))
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise WorkbenchError(f"{name} is not a folder, and Hugging Face didn't give it: {reason}") from None
    files = [entry for entry in entries if isinstance(entry, huggingface_hub.RepoFile)]
    return sum(file.size for file in files if any(fnmatch(file.path, pattern) for pattern in _MODEL_FILES))


def _folder_of(name: str) -> Path | None:
    """Find the folder on this machine that holds the whole model, so that loading it needs no network."""
    import huggingface_hub

    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    cached = huggingface_hub.try_to_load_from_cache(name, "tokenizer_config.json")
    if not isinstance(cached, str):
        return None
    folder = Path(cached).parent
    index = folder / "model.safetensors.index.json"
    weights = json.loads(index.read_bytes())["weight_map"].values() if index.exists() else ["model.safetensors"]
    return folder if all((folder / file).exists() for file in weights) else None


@functools.lru_cache(1)
def _load(name: str) -> tuple[Any, Any, Any]:
    import llguidance.hf
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    source = _folder_of(name) or name
    device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    # Data only: none of the model's code, and no pickles.
    tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    if not tokenizer.chat_template:
        raise WorkbenchError(f"{name} is not a chat model: it has no chat template.")
    model = transformers.AutoModelForCausalLM.from_pretrained(source, trust_remote_code=False, use_safetensors=True)
    vocabulary = llguidance.hf.from_tokenizer(tokenizer, n_vocab=model.get_output_embeddings().weight.shape[0])
    return (tokenizer, model.to(device), vocabulary)


class _SchemaMask:
    """This logits processor rules out every token that would leave the schema."""

    def __init__(self, vocabulary: Any, schema: dict[str, Any]) -> None:
        from llguidance import LLMatcher

        # Free white space lets a small model pad until its tokens run out.
        grammar = LLMatcher.grammar_from_json_schema(
            schema, defaults={"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
        )
        self._matcher = LLMatcher(vocabulary, grammar, log_level=0)
        if self._matcher.is_error():
            raise CallError("bad_request", f"The response_format can't be enforced: {self._matcher.get_error()}")
        self._started = False

    def __call__(self, tokens: Any, scores: Any) -> Any:
        import torch

        if self._started:
            self._matcher.consume_token(int(tokens[0, -1]))
        self._started = True
        allowed = torch.frombuffer(bytearray(self._matcher.compute_logit_bias()), dtype=torch.uint8)
        return scores.masked_fill(allowed[: scores.shape[-1]].to(scores.device) == 0, -torch.inf)


class LocalBackend:
    def __init__(self, settings: ModelSettings) -> None:
        if not is_installed():
            raise WorkbenchError(INSTALL_HINT)
        self._name = settings.name
        self._closed = False

    async def complete(self, request: Request) -> Reply:
        return await asyncio.to_thread(self._generate, request)

    async def close(self) -> None:
        self._closed = True

    def _generate(self, request: Request) -> Reply:
        with _ONE_AT_A_TIME:
            try:
                tokenizer, model, vocabulary = _load(self._name)
            except Exception as error:
                raise CallError("bad_model", str(error)) from None
            chat = [{**m, "content": printable(m["content"])} for m in request.without_developer_role()]
            try:
                prompt = tokenizer.apply_chat_template(
                    chat, add_generation_prompt=True, enable_thinking=False, return_tensors="pt", return_dict=True
                )
            except Exception as error:  # a chat template may refuse an order of roles
                raise CallError("bad_request", str(error)) from None
            length = prompt["input_ids"].shape[1]
            window = getattr(model.config, "max_position_embeddings", 32_768)
            if length >= window:
                raise CallError("prompt_too_long", f"It has {length:,} tokens; the model reads {window:,}.")
            limit = min(request.parameters.get("max_tokens", DEFAULT_MAX_TOKENS), window - length)
            temperature = request.parameters.get("temperature")
            tokens = model.generate(
                **prompt.to(model.device),
                max_new_tokens=limit,
                logits_processor=[_SchemaMask(vocabulary, request.schema)] if request.schema else [],
                stopping_criteria=[lambda *_, **__: self._closed],
                eos_token_id=tokenizer.eos_token_id,
                **({"do_sample": True, "temperature": temperature} if temperature else {"do_sample": False}),
            )[0, length:]
            finish_reason = "stop" if tokens[-1] == tokenizer.eos_token_id else "length"
            text = tokenizer.decode(tokens, skip_special_tokens=True)
        return Reply(text, finish_reason, input_tokens=length, output_tokens=len(tokens), cost=0.0, model=self._name)
