"""Files whose rows are not simply their lines: nested results, spans, logs, and a column that holds the separator."""

import json

import pytest

from judge_workbench.rows.column_kinds import column_kinds
from judge_workbench.rows.likely_columns import likely_columns
from tests.support.specs import spec_of
from tests.support.workspace import json_lines

ASKS, ANSWERS = {"role": "user", "content": "Is flat 4 free?"}, {"role": "assistant", "content": "It is."}
WHOLE = "User: Is flat 4 free?\n\nAssistant: It is."
RESULTS = {"run": "a", "results": {"prompts": [{"raw": "p"}], "results": [{"output": "Yes."}, {"output": "No."}]}}


@pytest.fixture
def render(cli, tmp_path):
    def render_file(template, name, text, *flags):
        (tmp_path / "spec.json").write_text(spec_of(template).model_dump_json(exclude_none=True))
        (tmp_path / name).write_text(text, "utf-8")
        done = cli("render", "spec.json", name, *flags)
        return [record["messages"][0]["content"].partition("\n\nReply with")[0] for record in done.records], done.err

    return render_file


@pytest.mark.parametrize("name", ["results.json", "results.jsonl"])
def test_rows_two_levels_down_are_read_by_their_path(render, name):
    assert render("{{ output }}", name, json.dumps(RESULTS), "--sheet", "results.results")[0] == ["Yes.", "No."]


@pytest.mark.parametrize("flags", [[], ["--sheet", "results"]])
def test_without_the_right_path_the_lists_are_offered(render, flags):
    texts, said = render("{{ output }}", "results.json", json.dumps(RESULTS), *flags)
    assert (texts, '"results.prompts", "results.results"' in said) == ([], True)


def test_one_object_is_still_one_row_when_its_own_keys_are_read_or_it_is_a_conversation(render):
    assert render("{{ run }}", "one.json", json.dumps(RESULTS))[0] == ["a"]
    request = {"system": "Be brief.", "messages": [ASKS, ANSWERS]}
    assert render("{{ transcript }}", "one.json", json.dumps(request))[0] == [f"System: Be brief.\n\n{WHOLE}"]


def test_a_sheet_that_chooses_nothing_is_not_passed_over_in_silence(render):
    texts, said = render("{{ a }}", "rows.csv", "a\n1\n", "--sheet", "March")
    assert (texts, '"March" chooses nothing' in said) == (["1"], True)


@pytest.mark.parametrize("exports", [1, 2])
def test_each_span_is_a_row_with_its_attributes_by_key(render, exports):
    attributes = {
        "gen_ai.input.messages": {"stringValue": json.dumps([ASKS])},
        "gen_ai.output.messages": {"stringValue": json.dumps([ANSWERS])},
        "tokens": {"intValue": "9007199254740993"},
        "tags": {"arrayValue": {"values": [{"kvlistValue": {"values": [{"key": "a", "value": {"boolValue": True}}]}}]}},
    }
    span = {"name": "chat", "attributes": [{"key": key, "value": value} for key, value in attributes.items()]}
    resource = {"attributes": [{"key": "service.name", "value": {"stringValue": "flats"}}]}
    export = {"resourceSpans": [{"resource": resource, "scopeSpans": [{"spans": [span]}, {"spans": [span]}]}]}
    maps = ["--map", "n=attributes.tokens", "--map", "t=attributes.tags", "--map", "s=resource.attributes.service.name"]
    texts, _ = render("{{ transcript }} {{ n }} {{ t }} {{ s }}", "spans.json", json_lines([export] * exports), *maps)
    assert texts == [f'{WHOLE} 9007199254740993 [{{"a": true}}] flats'] * 2 * exports


@pytest.mark.parametrize(
    "lines", [[ASKS, ANSWERS], [{"type": one["role"], "uuid": "u", "message": one} for one in (ASKS, ANSWERS)]]
)
def test_a_log_with_a_message_on_each_line_is_one_conversation(render, lines):
    assert render("{{ transcript }}", "log.jsonl", json_lines(lines))[0] == [WHOLE]


@pytest.mark.parametrize("key", ["sessionId", "Trace ID", "id"])
def test_a_log_of_two_sessions_is_two_conversations(render, key):
    lines = [{key: session, "message": one} for one in (ASKS, ANSWERS) for session in "ab"]
    assert render("{{ transcript }}", "log.jsonl", json_lines(lines))[0] == [WHOLE] * 2


@pytest.mark.parametrize(
    "rows",
    [
        [{"speaker": name, "text": "A claim", "label": "true"} for name in "ab"],
        [{"type": kind, "text": "An essay"} for kind in ("human", "ai")],
    ],
)
def test_a_table_that_only_looks_like_messages_keeps_its_rows(cli, tmp_path, rows):
    (tmp_path / "rows.json").write_text(json.dumps({"data": rows}))
    assert "2 new" in cli("rows", "add", "rows.json").out


def test_messages_stay_rows_when_their_keys_are_read_or_they_have_columns_of_their_own(render):
    assert render("{{ content }}", "log.jsonl", json_lines([ASKS, ANSWERS]))[0] == ["Is flat 4 free?", "It is."]
    labelled = json_lines([ASKS | {"toxic": 0}, ANSWERS | {"toxic": 0}])
    assert 'choose "conversation"' in render("{{ transcript }}", "log.jsonl", labelled)[1]
    assert render("{{ transcript }}", "log.jsonl", labelled, "--sheet", "conversation")[0] == [WHOLE]


@pytest.mark.parametrize(("template", "flags"), [("{{ tags }}", []), ("{{ x }}", ["--map", "x=Tags"])])
def test_a_column_that_is_asked_for_is_no_title(render, template, flags):
    assert render(template, "rows.csv", "tags\nred;big\nblue;small\n", *flags)[0] == ["red;big", "blue;small"]
    assert render("{{ red }}", "rows.csv", "tags\nred;big\nblue;small\n")[0] == ["blue"]


@pytest.mark.parametrize("filler", [[], "[]", "Nothing was wrong with this answer."])
def test_a_column_with_one_value_on_every_passing_row_is_no_group(filler):
    rows = [{"faults": filler if n % 4 else [f"A claim that nothing supports, number {n}"]} for n in range(40)]
    assert likely_columns(rows, ["faults"]).group is None


def test_text_comes_before_ids_and_addresses():
    row = {
        "traceId": "7",
        "source": "https://example.invalid/a",
        "ref": "0f8fad5b-d9cb-469f-a165-70867728950e",
        "channel": "sms",
        "answer": "The flat is free from Monday on.",
        "messages": [ASKS, ANSWERS],
    }
    assert list(column_kinds(row, [row])) == ["messages", "answer", "channel", "traceId", "source", "ref"]
