"""Runs `local/MODEL`, a Hugging Face chat model, in this process, with decoding held to the reply schema."""

import asyncio
import copy
import functools
import threading
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import printable
from ..spec.model import Message
from .call_error import CallError
from .local import INSTALL_HINT, folder_of, is_installed, require_memory
from .request import ModelSettings, Prefix, Reply, Request

DEFAULT_MAX_TOKENS = 512
_THE_ROW = "[the row begins]"
_NO_DATE = "{% macro strftime_now(format) %}unknown{% endmacro %}"
_ONE_AT_A_TIME = threading.Lock()


@functools.lru_cache(1)
def _load(name: str) -> tuple[Any, Any, Any]:
    require_memory(name)
    import llguidance.hf
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    source = folder_of(name) or name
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


def _chat_text(tokenizer: Any, messages: list[Message]) -> str:
    """Write the messages out as the model expects them, but with no date, which would change its replies daily."""
    try:
        text: str = tokenizer.apply_chat_template(
            [{**message, "content": printable(message["content"])} for message in messages],
            add_generation_prompt=True,
            tokenize=False,
            enable_thinking=False,
            chat_template=_NO_DATE + tokenizer.get_chat_template(),
        )
    except Exception as error:  # a chat template may refuse an order of roles
        raise CallError("bad_request", str(error)) from None
    return text


def _require_every_word(text: str, messages: list[Message]) -> None:
    """Refuse a prompt that the model would not read whole. A chat template may drop a role, or cut out `/think`."""
    for number, message in enumerate(messages, 1):
        if printable(message["content"]).strip() not in text:
            raise CallError(
                "bad_request",
                f"This model's chat template would skip or change message {number}, whose role is {message['role']}.",
            )


def _fixed_tokens(tokenizer: Any, messages: list[Message], fixed: Prefix) -> tuple[int, ...]:
    """Return the tokens that every row's prompt begins with, without the last, which may run into the row's text."""
    *earlier, last = messages[: fixed.message + 1]
    opening, later = last["content"][: fixed.characters], messages[fixed.message + 1 :]
    text = _chat_text(tokenizer, [*earlier, {**last, "content": opening + _THE_ROW}, *later])
    return tuple(tokenizer.encode(text.partition(_THE_ROW)[0], add_special_tokens=False)[:-1])


@functools.lru_cache(1)
def _after_reading(name: str, tokens: tuple[int, ...]) -> Any:
    """Return the model's state after it has read these tokens. Each row goes on from a copy."""
    import torch

    model = _load(name)[1]
    with torch.no_grad():
        return model.base_model(torch.tensor([tokens], device=model.device), use_cache=True).past_key_values


class LocalBackend:
    def __init__(self, settings: ModelSettings) -> None:
        if not is_installed():
            raise WorkbenchError(INSTALL_HINT)
        self._name = settings.name
        self._closed = False

    async def complete(self, request: Request) -> Reply:
        return await asyncio.to_thread(self._complete, request)

    async def close(self) -> None:
        self._closed = True

    def _complete(self, request: Request) -> Reply:
        with _ONE_AT_A_TIME:
            try:
                tokenizer, model, _ = _load(self._name)
            except Exception as error:
                raise CallError("bad_model", str(error)) from None
            text = _chat_text(tokenizer, messages := request.without_developer_role())
            _require_every_word(text, messages)
            prompt = tokenizer.encode(text, add_special_tokens=False)
            window = getattr(model.config, "max_position_embeddings", 32_768)
            if len(prompt) >= window:
                raise CallError("prompt_too_long", f"It has {len(prompt):,} tokens; the model reads {window:,}.")
            fixed = _fixed_tokens(tokenizer, messages, request.shared[0]) if request.shared else ()
            is_read_apart = 0 < len(fixed) < len(prompt) and tuple(prompt[: len(fixed)]) == fixed
            state = copy.deepcopy(_after_reading(self._name, fixed)) if is_read_apart else None
            return self._generate(request, prompt, state, window - len(prompt))

    def _generate(self, request: Request, prompt: list[int], state: Any, room: int) -> Reply:
        import torch

        tokenizer, model, vocabulary = _load(self._name)
        given, temperature = torch.tensor([prompt], device=model.device), request.parameters.get("temperature")
        tokens = model.generate(
            given,
            attention_mask=torch.ones_like(given),
            cache=state,
            use_cache=True,
            max_new_tokens=min(request.parameters.get("max_tokens", DEFAULT_MAX_TOKENS), room),
            logits_processor=[_SchemaMask(vocabulary, request.schema)] if request.schema else [],
            stopping_criteria=[lambda *_, **__: self._closed],
            eos_token_id=tokenizer.eos_token_id,
            **({"do_sample": True, "temperature": temperature} if temperature else {"do_sample": False}),
        )[0, len(prompt) :]
        finish_reason = "stop" if tokens[-1] == tokenizer.eos_token_id else "length"
        text = tokenizer.decode(tokens, skip_special_tokens=True)
        return Reply(text, finish_reason, None, len(prompt), len(tokens), cost=0.0, model=self._name)
