"""A real, very small model. It proves the plumbing only: its verdicts are poor."""

import json
import shutil

import pytest

from judge_workbench import CustomJudge, WorkbenchError
from judge_workbench.models import local, local_backend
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


def test_the_fixed_beginning_is_read_once_and_a_rows_verdict_is_the_same_after_any_other():
    rubric = "Pass an answer that is polite, and fail one that is rude.\n" * 20
    spec = spec_of(rubric + "Answer: {{ answer }}", {"why": {"type": "string"}, "label": LABEL})
    judge, read = CustomJudge(prompt_spec=spec, model=MODEL), []
    embeddings = local_backend._load(MODEL.removeprefix("local/"))[1].get_input_embeddings()
    with embeddings.register_forward_pre_hook(lambda _, tokens: read.append(tokens[0].shape[1])):
        first, _, again = (judge.score({"answer": answer}) for answer in ("Thank you!", "Go away.", "Thank you!"))
    assert [(score.label, score.error_message) for score in first] == [(s.label, s.error_message) for s in again]
    assert [count > 200 for count in read if count > 1] == [True, False, False, False]


def test_a_model_that_is_too_large_for_the_machine_is_refused_before_it_is_loaded(tmp_path):
    import psutil

    with (tmp_path / "model.safetensors").open("wb") as file:
        file.truncate(psutil.virtual_memory().total)  # a file with a hole takes no space
    (score, *_) = CustomJudge(prompt_spec=SPEC, model=f"local/{tmp_path}").score({"answer": "a"})
    assert "GB of memory, and this machine has" in score.error_message


@pytest.mark.parametrize("name", ["./no/such/folder", "my model"])
def test_a_mistyped_folder_is_named(name):
    with pytest.raises(WorkbenchError, match="is not a folder"):
        local.about_model(name)


@pytest.mark.parametrize("each", ["m.content if m.role == 'user'", "m.content.replace('/think', '')"])
def test_a_message_that_the_chat_template_would_skip_or_change_fails_the_row(tmp_path, each):
    shutil.copytree(local.folder_of(MODEL.removeprefix("local/")), tmp_path, dirs_exist_ok=True)
    (tmp_path / "chat_template.jinja").write_text("{% for m in messages %}{{ " + each + " }}{% endfor %}")
    spec = spec_of([{"role": "user", "content": "{{ answer }}"}, {"role": "system", "content": "See docs/thinking."}])
    (score, *_) = CustomJudge(prompt_spec=spec, model=f"local/{tmp_path}").score({"answer": "a"})
    assert "would skip or change message 2" in score.error_message


def test_a_chat_template_that_asks_for_the_date_is_told_none():
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL.removeprefix("local/"))
    tokenizer.chat_template = "{% set today = strftime_now('%d %B %Y') %}{{ 'Date: ' + today }}"
    assert local_backend._chat_text(tokenizer, [{"role": "user", "content": "a"}]) == "Date: unknown"
