import json

import pytest

from judge_workbench.drafts.starters import starter_spec
from judge_workbench.improve.examples import Correction, with_examples
from judge_workbench.judge.quotations import QuotationFinder, holds_a_quotation
from judge_workbench.judge.result import ParsedReply, Result
from tests.support.specs import LABEL, PASS, REASONING, chat, number_in, numbered_rows, spec_of

SPEC = spec_of(chat("Fail any claim that has no source."), {"reasoning": REASONING, "quote": REASONING, "label": LABEL})
ROW = "You have 130 days, or 3.5 months.\nIt's **free** to pass it back — we don't mind. 返品は無料です。"


def quoted(answer=ROW, **fields):
    """Each quotation's text, and whether the row has it."""
    found = QuotationFinder(SPEC).in_result(Result({"answer": answer}, [], [ParsedReply(fields=fields)], {}, {}))
    return {fields[one.field][slice(*one.span)]: bool(one.passages) for one in found}


@pytest.mark.parametrize("marks", ['""', "''", "``", "“”", "‘’", "„“", "«»", "「」"])
def test_a_reason_quotes_in_any_marks(marks):
    reason = f"It's wrong: it says {marks[0]}we don't mind{marks[1]}, not {marks[0]}we do mind{marks[1]}."
    assert quoted(reasoning=reason) == {"we don't mind": True, "we do mind": False}


@pytest.mark.parametrize(
    ("text", "is_found"),
    [
        ("it’s FREE to pass it back - we don’t mind!", True),
        ("3.5 months. It's free", True),
        ("You have 130 days ... we don't mind", True),
        ("[They] have 130 days", True),
        ("You have 130 days\nwe don't mind", True),
        ("無料です", True),
        ("有料です", False),
        ("It's free [sic] to pass", True),
        ("It's [not] free", False),
        ("we don't mind … You have", False),
        ("-130 days", False),
        ("You have 130 day[s]", True),
        ("Assistant: You have 130 days", True),
        ("None of it is free", False),
        ("You have < 130 days", False),
        ("30 days", False),
        ("5 months", False),
        ("You have 130 days ... we do mind", False),
        ("You have months", False),
    ],
)
def test_only_case_spacing_punctuation_and_marked_gaps_may_differ(text, is_found):
    assert quoted(quote=text) == quoted(reasoning=f'It says "{text}".') == {text: is_found}


@pytest.mark.parametrize(
    "reason",
    [
        'So "pass" it is.',
        'It is "quite polite".',
        'It is a "claim that has no source".',
        "The users' and the bots' turns.",
        'A 5" or a 7" screen.',
    ],
)
def test_a_choice_a_term_or_an_instruction_is_no_quotation_of_the_row(reason):
    assert quoted(reasoning=reason) == {}


@pytest.mark.parametrize(
    "text", ["", " ", "N/A", "None.", "None - all is supported.", "No unsupported claim found", '""', "-"]
)
def test_a_field_may_have_nothing_to_quote(text):
    assert quoted(quote=text) == {}


@pytest.mark.parametrize(("answer", "text"), [("환불은 무료입니다", "환불은 무료"), ("คืนสินค้าได้ฟรี", "สินค้าได้")])
def test_a_quotation_may_end_inside_a_run_of_unspaced_words(answer, text):
    assert quoted(answer, quote=text) == {text: True}


def test_a_field_may_introduce_its_quotations():
    assert quoted(quote='It said "130 days" and "gratis".') == {"130 days": True, "gratis": False}


@pytest.mark.parametrize("answer", [(nested := [{"text": 'Said "café"\nand left'}]), json.dumps(nested), repr(nested)])
def test_a_quotation_is_found_in_nested_values_however_they_are_spelled(answer):
    assert quoted(answer, quote='"café" and left') == {'"café" and left': True}


@pytest.mark.parametrize(
    ("name", "description", "holds"),
    [
        ("supporting_quotes", "", True),
        ("evidence", "Copy the sentence word for word.", True),
        ("evidence", "What speaks for it.", False),
        ("reasoning", "Explain, and quote the answer.", False),
        ("notes", "Explain your verdict, and quote the answer.", False),
        ("evidence", "Quote what justifies the verdict.", True),
        ("quota", "", False),
    ],
)
def test_a_field_holds_a_quotation_by_its_name_or_description(name, description, holds):
    assert holds_a_quotation(name, {"type": "string", "description": description}) == holds


def test_a_run_counts_the_rows_whose_quotation_is_not_found(judge_rows, provider):
    provider.answer = lambda call: PASS | {"quote": f"answer of row {number_in(call) % 4}"}
    rows = [row | {"gold": "pass"} for row in numbered_rows(5)]
    assert "A quotation was not found in 2 rows." in judge_rows("run", SPEC, rows).err
    assert judge_rows("evaluate", SPEC, rows, "--expect", "label=gold", "--json").json["misquoted"] == 2


@pytest.mark.parametrize(("starter", "label"), [("faithfulness", "no"), ("conversation", "fail")])
def test_a_starter_asks_for_a_quotation_and_a_worked_example_invents_none(starter, label):
    spec = starter_spec(starter)
    edited = with_examples(spec, [Correction({}, {"quote": "x"}, {"label": label}, "A note.")])
    assert json.loads(edited.prompt_template[-2]["content"])["quote"] == ""
    assert list(spec.output_fields) == ["reasoning", "label"]
