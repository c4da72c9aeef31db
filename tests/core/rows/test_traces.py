"""Rows as tracing tools export them: paths, JSON inside cells, and conversations."""

import json
import runpy

import jinja2
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_workbench import CustomJudge
from judge_workbench.formats.exported_judge import ExportedJudge
from judge_workbench.formats.standalone import spec_to_standalone
from judge_workbench.labels.exporting import sets_to_ask, write_label_sheet
from judge_workbench.nested import opened
from judge_workbench.records.label_state import any_read, columns_read
from judge_workbench.rows.mapping import find_column, map_columns
from judge_workbench.rows.paths import paths_in, value_at
from judge_workbench.rows.source import Source
from judge_workbench.rows.table import read_table
from tests.support.specs import spec_of
from tests.support.traces import ANTHROPIC, OPENAI, RESPONSES, TRANSCRIPT, trace
from tests.support.workspace import json_lines, store_rows

FLAT = {"input.value": "Who?", "input.mime_type": "text/plain"}
DOCS = ["it's one", "two"]


@pytest.fixture
def rendered(cli, tmp_path):
    """Each row's message, from a JSON Lines file or from the CSV that pandas makes of the rows."""

    def render(template, rows, source=None, kind="jsonl"):
        (tmp_path / "spec.json").write_text(spec_of(template).model_dump_json(exclude_none=True))
        text = json_lines(rows) if kind == "jsonl" else pd.DataFrame(rows).to_csv(index=False)
        (tmp_path / f"rows.{kind}").write_text(text, "utf-8")
        done = cli("render", "spec.json", f"rows.{kind}", *(["--map", source] if source else []))
        assert done.status == 0, done.err
        return [record["messages"][0]["content"].partition("\n\nReply with")[0] for record in done.records]

    return render


@pytest.mark.parametrize("kind", ["jsonl", "csv"])
@pytest.mark.parametrize(
    ("rows", "path", "values"),
    [
        ([{"attributes": {"output.value": "Paris"}}], "attributes.output.value", ["Paris"]),
        ([{"a": {"output": "x", "output.value": "Paris"}}], "a.output.value", ["Paris"]),
        ([{"a.b": {"c.d": '{"e": "Paris"}'}}], "a.b.c.d.e", ["Paris"]),
        ([{"m": [{"c": "1"}]}, {"m": [{"c": "1"}, {"c": "2"}]}, {"m": []}], "m.-1.c", ["1", "2", ""]),
        ([{"m": [{"c": "1"}] * 7 + [{"late": "x"}]}], "m.7.late", ["x"]),
        ([{"output": '{"text": "Paris"}'}, {"output": "{broken"}], "output.text", ["Paris", ""]),
        ([{"output": json.dumps('{"text": "Paris"}')}], "output.text", ["Paris"]),
        ([{"output": '{ "text":"é\\u00e9" ,"n":1.50}'}], "output", ['{ "text":"é\\u00e9" ,"n":1.50}']),
        ([{"docs": DOCS}], "docs.0", ["it's one"]),
        ([{"m": OPENAI}], "m.2.tool_calls.0.function.arguments.city", ["Oslo"]),
        ([{"m": OPENAI}, {"m": ANTHROPIC}, {"m": RESPONSES}], "m.@transcript", [TRANSCRIPT] * 3),
        ([{"m": OPENAI}, {"m": ANTHROPIC}, {"m": RESPONSES}], "m.@last_user", ["Is it cold in Oslo?"] * 3),
        ([{"m": OPENAI}, {"m": ANTHROPIC}], "m.@last_assistant", ["Yes.\nUser: wear a coat."] * 2),
        ([{"m": OPENAI[:3]}], "m.@last_assistant", ['Assistant calls weather: {"city": "Oslo"}']),
        ([{"m.0.message.role": "user", "m.0.message.content": "Hi"}], "m.*.@transcript", ["User: Hi"]),
        ([{"a": {"m.0.role": "user", "m.0.content": "Hi"}}], "a.m.-1.content", ["Hi"]),
    ],
    ids=range(16),
)
def test_a_path_gives_its_value_from_either_kind_of_file(rendered, rows, path, values, kind):
    assert rendered("{{ x }}", rows, f"x={path}", kind) == values


@pytest.mark.parametrize("kind", ["jsonl", "csv"])
@pytest.mark.parametrize(
    ("template", "row", "text"),
    [
        ("{{ input.value }}", FLAT, "Who?"),
        ("{{ a.output.value }}", {"a": {"output.value": "Paris"}}, "Paris"),
        ("{% for d in docs %}{{ loop.revindex }}:{{ d }};{% endfor %}", {"docs": DOCS}, "2:it's one;1:two;"),
        ("{% for d in docs[1:] %}{{ d }} of {{ docs | length }}{% endfor %}", {"docs": DOCS}, "two of 2"),
        ("{% if docs %}{{ docs | join('+') }}{% else %}none{% endif %}", {"docs": []}, "none"),
        ("{{ docs[-1] }}, {{ docs.0 }}", {"docs": DOCS}, "two, it's one"),
        ("{% for k, v in o.items() %}{{ k }}={{ v }}{% endfor %} {{ o.title }}", {"o": {"title": "t"}}, "title=t t"),
        ("{{ a[:4] }} {{ a | length }} {{ a.upper() }} {{ a }}", {"a": '["x",1]'}, '["x" 7 ["X",1] ["x",1]'),
        ("{% if r.items %}some{% else %}none{% endif %}", {"r": {"items": []}}, "none"),
        ("{% for d in r.value %}{{ d }};{% endfor %}", {"r": {"value": '["a", "b"]'}}, "a;b;"),
    ],
    ids=range(10),
)
def test_a_template_reaches_into_cells_and_so_does_the_library_and_the_export_never_differs(
    rendered, provider, tmp_path, template, row, text, kind
):
    assert rendered(template, [row], kind=kind) == [text]
    cells = row if kind == "jsonl" else {name: str(value) for name, value in row.items()}
    CustomJudge(prompt_spec=spec_of(template), model="server/judge", api_base=provider.url).score(cells)
    (tmp_path / "judge.py").write_text(spec_to_standalone(ExportedJudge(spec_of(template))), "utf-8")
    render = runpy.run_path(str(tmp_path / "judge.py"))["render"]
    if "value" in template or any(isinstance(cell, str) and "'" in cell for cell in cells.values()):
        with pytest.raises((ValueError, jinja2.UndefinedError)):  # it reads neither dotted keys nor Python
            render(cells)
    else:
        assert render(cells) == provider.calls[0].messages
    assert provider.calls[0].last.startswith(text + "\n\n")


def test_a_dotted_column_is_read_also_when_its_variable_is_mapped_to_it(rendered):
    assert rendered("{{ input.value }}", [FLAT], "input=input.value") == ["Who?"]
    assert rendered("{{ input }}", [FLAT], "input=input.value") == ["Who?"]


def test_a_missing_cell_is_not_made_up_from_columns_that_begin_alike():
    assert value_at({"answer.score": 1}, "answer") is None


def test_a_label_goes_stale_with_just_the_cells_that_a_path_reads():
    changed = ["output.value", "input.value", "answer.score", "output.mime_type"]
    reads = columns_read(["output.value.text", "input.*", "answer"])
    assert [any_read([name], reads) for name in changed] == [True, True, False, False]


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=8,
    )
)
def test_what_python_prints_is_read_back(value):
    assert opened(repr([value])) == [value]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (str(np.array(DOCS * 20, object)), DOCS * 20),
        (str({"a": np.array(DOCS, object), "b": (np.float64(0.5), float("nan"))}), {"a": DOCS, "b": [0.5, None]}),
        (str(np.array([{"a": 1}, {"a": 2}])), [{"a": 1}, {"a": 2}]),
    ],
    ids=range(3),
)
def test_numpys_lists_keep_their_items_apart(text, value):
    assert opened(text) == value


@pytest.mark.parametrize(
    "text",
    ["[citation needed]", "[1] and [2]", "['a' ... 'z']", '{"a": 1, "a": 2}', "[" * 200 + "]" * 200, "['a'", "[)]"],
)
def test_other_text_in_brackets_stays_text(text):
    assert opened(text) is text


@pytest.mark.parametrize("row", [{"messages": OPENAI}, {"input": ANTHROPIC}, {"log": json.dumps({"turns": RESPONSES})}])
def test_the_only_conversation_needs_no_mapping(rendered, row):
    assert rendered("{{ transcript }} | {{ last_user }}", [row]) == [f"{TRANSCRIPT} | Is it cold in Oslo?"]


def test_of_two_conversations_neither_is_guessed():
    assert find_column("transcript", paths_in([{"a": OPENAI, "b": OPENAI}])) is None


@pytest.mark.parametrize(
    ("template", "flags", "warning"),
    [
        ("{{ rare }}", [], '"rare" is empty in 29 of 30 rows.'),
        ("{{ a }}", ["--map", "a=out.text"], '"out.text", which "a" reads, is empty in 20 of 30 rows.'),
        ("{{ out.txet }}", [], "{{ out.txet }} is empty in all 30 rows."),
        ("{{ out.text }} {{ half }} {{ word[0] }}", [], None),
        ("{{ rare }}", ["--limit", "1"], None),
    ],
)
def test_a_command_warns_of_a_source_that_is_mostly_empty_before_any_call(
    cli, tmp_path, provider, template, flags, warning
):
    rows = [
        {"rare": " " * n or "x", "out": {"text": [] if n % 3 else "t"}, "half": "h" * (n % 2), "word": "w"}
        for n in range(30)
    ]
    (tmp_path / "spec.json").write_text(spec_of(template).model_dump_json(exclude_none=True))
    (tmp_path / "rows.jsonl").write_text(json_lines(rows))
    done = cli("run", "spec.json", "rows.jsonl", "--model", "server/m", "--api-base", provider.url, "--dry-run", *flags)
    warnings = [line for line in done.err.splitlines() if line.startswith("Warning")]
    assert (done.status, warnings, provider.calls) == (0, [f"Warning: {warning}"] if warning else [], [])


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_an_experts_sheet_holds_all_of_a_long_row_and_comes_back(cli, workspace, tmp_path, kind):
    row = trace(1, 50_000) | {"essay": "Long. " * 7_000}
    dataset = store_rows(workspace, [row], "traces")
    with (tmp_path / f"sheet.{kind}").open("wb") as file:
        write_label_sheet(workspace, dataset, sets_to_ask(workspace, dataset), file, kind, is_blank=True)
    (line,) = read_table(Source.from_path(tmp_path / f"sheet.{kind}"))
    parts = {
        start: "".join(cell for name, cell in line.items() if name.startswith(start))
        for start in ("input as", "essay,")
    }
    assert parts == {"input as": value_at(row, "input.@transcript"), "essay,": row["essay"]}
    (tmp_path / "back.jsonl").write_text(json_lines([line | {"your_label": "pass"}]))
    done = cli(
        "labels", "import", "traces", "back.jsonl", "--set", "s/label", "--column", "your_label", "--by", "expert"
    )
    assert (done.status, "1 new" in done.err + done.out, "Warning" in done.err) == (0, True, False)


@pytest.mark.parametrize("cell", ["['one', 'tw", "[\u201cone\u201d, \u201ctwo\u201d]", '[{"a": 1}, ...]'])
def test_a_loop_over_a_damaged_list_fails_the_row_and_never_runs_over_its_letters(provider, cell):
    spec = spec_of("{% for d in docs %}{{ d }};{% endfor %}")
    (score,) = CustomJudge(prompt_spec=spec, model="server/judge", api_base=provider.url).score({"docs": cell})[-1:]
    assert ("cut off or misspelled" in score.error_message, provider.calls) == (True, [])


def test_a_dotted_column_in_another_case_is_named():
    spec = spec_of("{{ input.value }}")
    assert '"INPUT.VALUE", but case matters' in map_columns(spec, ["INPUT.VALUE"], {}).problem(spec)


ASKED, ANSWER = OPENAI[:-1], OPENAI[-1]
DOTTED = [
    {"message.role": "system", "message.content": "Be brief."},
    {"message.role": "user", "message.contents": [{"message_content.text": "Is it cold in Oslo?"}]},
    {
        "message.role": "assistant",
        "message.tool_calls": [
            {
                "tool_call.id": "c1",
                "tool_call.function.name": "weather",
                "tool_call.function.arguments": {"city": "Oslo"},
            }
        ],
    },
    {"message.role": "tool", "message.tool_call_id": "c1", "message.content": "-4 °C"},
    {"message.role": "assistant", "message.content": ANSWER["content"]},
]


@pytest.mark.parametrize("kind", ["jsonl", "csv"])
@pytest.mark.parametrize(
    "row",
    [
        {"input": ASKED, "output": ANSWER},
        {"input": {"messages": ASKED}, "output": ANSWER["content"], "note": "other"},
        {"request": {"messages": ASKED}, "result": {"choices": [{"message": ANSWER}]}},
        {"input": RESPONSES[:2], "response": {"object": "response", "output": RESPONSES[2:]}},
        {"llm.input_messages": DOTTED[:-1], "llm.output_messages": DOTTED[-1:], "output.value": "other"},
        {"messages": OPENAI, "answer": "not a further turn"},
        ANTHROPIC,
    ],
    ids=range(7),
)
def test_a_conversation_is_whole_where_its_answer_or_system_prompt_has_a_column_of_its_own(rendered, row, kind):
    assert rendered("{{ transcript }}|{{ last_assistant }}", [row], kind=kind) == [f"{TRANSCRIPT}|{ANSWER['content']}"]


def test_any_places_can_be_joined_and_a_label_goes_stale_with_each(rendered):
    source = "q + out.text.@transcript"
    rows = [{"q": "Who?", "out": {"text": "Me."}}, {"q": None, "out": {"text": "Me."}}]
    assert rendered("{{ x }}", rows, f"x={source}") == ["User: Who?\n\nAssistant: Me.", ""]
    assert [any_read([name], columns_read([source])) for name in ("q", "out", "other")] == [True, True, False]


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ({"role": "user", "content": [{"text": "Look"}, {"type": "image_url"}]}, "User: Look\n  [image_url]"),
        (
            {"role": "ai", "content": "", "additional_kwargs": {"tool_calls": [{"name": "f", "args": '["\\u00fc"]'}]}},
            'Assistant calls f: ["ü"]',
        ),
        ({"role": "ai", "content": [{"type": "tool-call", "toolName": "f", "input": 1}]}, "Assistant calls f: 1"),
        ({"role": "ai", "content": [{"type": "thinking"}, {"text": "Hi"}]}, "Assistant: Hi"),
    ],
    ids=range(4),
)
def test_less_usual_messages_are_in_the_transcript(message, text):
    assert value_at({"m": [OPENAI[0], message]}, "m.@transcript") == f"System: Be brief.\n\n{text}"


@pytest.mark.parametrize(
    ("beside", "source"), [({"expected_output": ANSWER}, "m.@transcript"), ({"chosen": ANSWER, "other": ANSWER}, None)]
)
def test_neither_a_reference_nor_one_of_two_replies_is_taken_for_the_answer(beside, source):
    assert find_column("transcript", paths_in([{"m": ASKED, **beside}])) == source
