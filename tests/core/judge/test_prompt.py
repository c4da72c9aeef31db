import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_workbench.errors import Failed
from judge_workbench.judge.prompt import Prompt
from judge_workbench.template.parsed import parse
from judge_workbench.template.rewrite import as_template_text
from tests.support.specs import FAITHFULNESS, RATING, chat, spec_of

PLAIN_AND_SANDBOXED = ["{{ x }}", "{% if true %}{{ x }}{% endif %}"]


def render(template, **inputs):
    return Prompt(spec_of(chat("s", template))).messages(inputs)[1]["content"]


def test_the_whole_request_for_a_row():
    prompt = Prompt(FAITHFULNESS)
    assert prompt.messages({"query": "q", "docs": ["é", 1], "answer": "a"}) == [
        {
            "role": "system",
            "content": "Judge faithfulness.\n\nReply with one JSON object and nothing else. Its fields, in this order:"
            '\n- "is_faithful" (one of "faithful", "not_faithful")',
        },
        {"role": "user", "content": 'Question: q\nDocuments: ["é", 1]\nAnswer: a'},
    ]
    assert prompt.schema["properties"] == {"is_faithful": {"type": "string", "enum": ["faithful", "not_faithful"]}}


def test_titles_descriptions_and_bounds_reach_the_model_in_the_prompt():
    spec = spec_of(outputs={"n": {**RATING, "title": "Clarity", "description": "5 is best"}})
    assert '"n" (a whole number from 1 to 5): Clarity. 5 is best' in Prompt(spec).messages({})[0]["content"]


@pytest.mark.parametrize("template", PLAIN_AND_SANDBOXED)
@pytest.mark.parametrize(
    ("value", "text"),
    [
        *((text, text) for text in ("{{ 7*7 }}", "x {# y", 'a<b & "c"', "007", "None", "a\r\nb\n", "")),
        ({"z": "é日本", "a": "<"}, '{"z": "é日本", "a": "<"}'),
        (0, "0"),
        (False, "false"),
        (None, ""),
    ],
)
def test_row_values_are_never_template_and_never_escaped(template, value, text):
    assert render(template, x=value) == text


def test_jinja_habits_are_corrected():
    assert render('Reply {"label": "pass"}\n') == 'Reply {"label": "pass"}\n'
    assert render("{{ row.items }} {{ row | tojson }}", row={"items": "é", "a": "<"}) == 'é {"items": "é", "a": "<"}'


def test_a_missing_required_input_fails_but_falsy_values_do_not():
    prompt = Prompt(FAITHFULNESS)
    assert prompt.missing({"query": 0, "docs": False, "answer": ""}) == []
    with pytest.raises(Failed, match='"docs", "answer"'):
        prompt.messages({"query": "q", "docs": None})


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("{{ 'a' * 10**10 }}", "8 MB"),
        ("{{ 9**9**9 }}", "50 digits"),
        ("{{ 9**(9**9) }}", "50 digits"),
        ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "2 s"),
        ("{{ x | center(10**10) }}", "8 MB"),
        ("{{ '%9999999999s' % x }}", "8 MB"),
        ("{{ x }}" * 9, "8 MB"),
        ("{{ x.__class__ }}", "may not use"),
        ("{{ x['__class__'] }}", "may not use"),
        ("{{ cycler.__init__.__globals__ }}", "may not use"),
        ("{{ items.append(1) }}", "may not use"),
        ("{% include 'pyproject.toml' %}", "other files"),
    ],
    ids=range(12),
)
def test_a_template_past_a_limit_is_refused_and_the_next_one_works(template, words):
    with pytest.raises(Failed, match=words):
        render(template, x="a" * 10**6, items=[])
    assert render("{{ x | upper }}", x="ok") == "OK"


@given(st.text("{}%#-\r\n a'"))
def test_literal_text_renders_as_itself(text):
    assert "".join(piece.text for piece in parse(as_template_text(text)).render({})) == text


def test_a_variable_may_have_the_name_of_one_of_jinjas_functions():
    assert render("{{ namespace | upper }}{% for n in range(2) %}{{ n }}{% endfor %}", namespace="prod") == "PROD01"
