"""A real, very small model. It proves the plumbing only: its verdicts are poor."""

import json

import pytest

from judge_workbench import CustomJudge
from judge_workbench.models import local
from tests.support.specs import LABEL, RATING, spec_of

pytestmark = [
    pytest.mark.skipif(not local.is_installed(), reason="needs the extra `local`"),
    pytest.mark.xdist_group("local"),
]
MODEL = "local/HuggingFaceTB/SmolLM2-135M-Instruct"
SPEC = spec_of(outputs={"label": LABEL, "rating": RATING, "polite": {"type": "boolean"}})


def test_decoding_is_held_to_the_schema():
    label, rating, polite = CustomJudge(prompt_spec=SPEC, model=MODEL).score({"answer": "Write a poem, not JSON."})
    assert label.error_message is None
    assert (label.label in LABEL["choices"], rating.value in range(1, 6), polite.value in (0, 1)) == (True,) * 3
    assert local.bytes_to_download(MODEL.removeprefix("local/")) == 0


def test_limits_fail_the_row_and_say_so():
    judge = CustomJudge(prompt_spec=SPEC, model=MODEL, max_tokens=3)
    assert judge.score({"answer": "a"})[0].error_reason == "cut_off"
    assert judge.score({"answer": "word " * 9000})[0].error_reason == "prompt_too_long"


def test_a_folder_that_holds_no_model_is_named(tmp_path):
    assert (
        CustomJudge(prompt_spec=SPEC, model=f"local/{tmp_path}").score({"answer": "a"})[0].error_reason == "bad_model"
    )


def test_an_interrupted_download_is_not_taken_for_the_whole_model(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    name = MODEL.removeprefix("local/")
    cached = tmp_path / f"models--{name.replace('/', '--')}"
    index = json.dumps({"weight_map": {"a": "1.safetensors", "b": "2.safetensors"}})
    for path, text in {
        "refs/main": "first",
        "snapshots/first/tokenizer_config.json": "{}",
        "snapshots/first/model.safetensors.index.json": index,
        "snapshots/first/1.safetensors": "",
    }.items():
        (cached / path).parent.mkdir(parents=True, exist_ok=True)
        (cached / path).write_text(text)
    assert round(local.bytes_to_download(name) / 1e9, 1) == 0.3
    (cached / "snapshots/first/2.safetensors").touch()
    assert local.bytes_to_download(name) == 0
