"""A real, very small model. It proves the plumbing only: its verdicts are poor."""

import pytest

from core import CustomJudge
from core.models import local
from tests.support.specs import LABEL, RATING, spec_of

pytestmark = [
    pytest.mark.skipif(not local.is_installed(), reason="needs the extra `local`"),
    pytest.mark.xdist_group("local"),
]
MODEL = "local/HuggingFaceTB/SmolLM2-135M-Instruct"
SPEC = spec_of(outputs={"label": LABEL, "rating": RATING, "polite": {"type": "boolean"}})


def test_decoding_is_held_to_the_schema():
    label, rating, polite = CustomJudge(prompt_spec=SPEC, model=MODEL).score({"answer": "Write a poem, not JSON."})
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
