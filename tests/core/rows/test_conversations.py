"""Each provider's messages: nothing is blank, put in another speaker's mouth, or sent as bytes."""

import base64
import json

import pytest

from judge_workbench import CustomJudge
from judge_workbench.rows.mapping import find_column
from judge_workbench.rows.paths import paths_in, value_at
from judge_workbench.rows.view import cell_views
from tests.support.specs import spec_of

PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 40).decode()
PDF = base64.b64encode(b"%PDF-1.7\n" + bytes(range(256)) * 40).decode()
ASKS, ANSWERS = {"role": "user", "content": "Is flat 4 free?"}, {"role": "assistant", "content": "It is."}
BRIEF = {"role": "system", "content": "Be brief."}
PLAIN = "User: Is flat 4 free?\n\nAssistant: It is."
WITH_A_TOOL = 'User: Is flat 4 free?\n\nAssistant calls look: {"flat": 4}\n\nResult of look: free\n\nAssistant: It is.'


def read(messages, extract="transcript"):
    return value_at({"m": messages}, f"m.@{extract}")


def langchain(name, **fields):
    return {"lc": 1, "type": "constructor", "id": ["langchain", "schema", "messages", name], "kwargs": fields}


def assistant(*blocks):
    return {"role": "assistant", "content": list(blocks)}


PLAIN_SHAPES = {
    "text under value": [ASKS, assistant({"type": "text", "value": "It is."})],
    "text in an object": [ASKS, assistant({"type": "text", "text": {"value": "It is.", "annotations": []}})],
    "speaker and text": [{"speaker": "Customer", "text": "Is flat 4 free?"}, {"speaker": "agent", "text": "It is."}],
    "a table's nulls": [ASKS, {"role": "model", "content": None, "parts": [{"text": "It is.", "functionCall": None}]}],
    "LangChain's batch": [
        [langchain("HumanMessage", content=ASKS["content"]), langchain("AIMessage", content="It is.")]
    ],
    "LangChain's pairs": [["user", "Is flat 4 free?"], ["ai", "It is."]],
    "LangChain's dicts": [{"type": "human", "data": {"content": ASKS["content"]}}, {"type": "ai", "data": ANSWERS}],
    "a log's lines": [{"type": "user", "uuid": "1", "message": ASKS}, {"type": "assistant", "message": ANSWERS}],
    "Bedrock's citations": [
        ASKS,
        assistant({"citationsContent": {"content": [{"text": "It is."}]}}, {"cachePoint": {}}),
    ],
}
TOOL_SHAPES = {
    "Gemini": [
        {"role": "user", "parts": [{"text": "Is flat 4 free?"}]},
        {"role": "model", "parts": [{"functionCall": {"name": "look", "args": {"flat": 4}}, "thoughtSignature": "QQ"}]},
        {"role": "user", "parts": [{"function_response": {"name": "look", "response": "free"}}]},
        {"role": "model", "parts": [{"text": "It is.", "thoughtSignature": "QQ"}]},
    ],
    "Bedrock": [
        {"role": "user", "content": [{"text": "Is flat 4 free?"}]},
        assistant({"toolUse": {"toolUseId": "a", "name": "look", "input": {"flat": 4}}}),
        {"role": "user", "content": [{"toolResult": {"toolUseId": "a", "content": [{"text": "free"}]}}]},
        assistant({"text": "It is."}),
    ],
    "ShareGPT": [
        {"from": "human", "value": "Is flat 4 free?"},
        {"from": "function_call", "value": '{"name": "look", "arguments": {"flat": 4}}'},
        {"from": "observation", "value": "free"},
        {"from": "gpt", "value": "It is."},
    ],
    "LangChain": [
        langchain("HumanMessage", content="Is flat 4 free?"),
        langchain(
            "AIMessage",
            content=[{"type": "tool_use", "id": "a", "name": "look", "input": {"flat": 4}}],
            tool_calls=[{"type": "tool_call", "id": "a", "name": "look", "args": {"flat": 4}}],
        ),
        langchain("ToolMessage", content="free", tool_call_id="a", id="b"),
        langchain("AIMessageChunk", content="It is."),
    ],
    "Anthropic's MCP": [
        ASKS,
        assistant(
            {"type": "mcp_tool_use", "id": "a", "name": "look", "server_name": "flats", "input": {"flat": 4}},
            {"type": "mcp_tool_result", "tool_use_id": "a", "content": [{"type": "text", "text": "free"}]},
            {"type": "text", "text": "It is."},
        ),
    ],
    "OpenAI's MCP": [
        ASKS,
        {"type": "mcp_call", "id": "a", "name": "look", "arguments": '{"flat": 4}', "output": "free", "error": None},
        ANSWERS,
    ],
    "OpenTelemetry": [
        {"role": "user", "parts": [{"type": "text", "content": "Is flat 4 free?"}]},
        {"role": "assistant", "parts": [{"type": "tool_call", "id": "a", "name": "look", "arguments": {"flat": 4}}]},
        {"role": "tool", "parts": [{"type": "tool_call_response", "id": "a", "response": "free"}]},
        {"role": "assistant", "parts": [{"type": "text", "content": "It is."}]},
    ],
}


@pytest.mark.parametrize("shape", [*PLAIN_SHAPES, *TOOL_SHAPES])
def test_every_shape_gives_the_same_transcript_and_last_turns(shape):
    messages, whole = (PLAIN_SHAPES | TOOL_SHAPES)[shape], PLAIN if shape in PLAIN_SHAPES else WITH_A_TOOL
    found = [read(messages, extract) for extract in ("transcript", "last_user", "last_assistant")]
    assert found == [whole, "Is flat 4 free?", "It is."]
    assert find_column("transcript", paths_in([{"m": messages}])) == "m.@transcript"


@pytest.mark.parametrize(
    "thought",
    [
        {"text": "Surely.", "thought": True},
        {"reasoningContent": {"reasoningText": {"text": "Surely.", "signature": "QQ"}}},
        {"type": "reasoning", "summary": [], "content": [{"type": "reasoning_text", "text": "Surely."}]},
    ],
)
def test_thinking_is_not_the_answer(thought):
    messages = [assistant(thought, {"text": "It is."})]
    assert (read(messages), read(messages, "last_assistant")) == (
        "Assistant thinks: Surely.\n\nAssistant: It is.",
        "It is.",
    )


def test_what_a_providers_own_tool_found_is_its_result_without_what_is_encrypted():
    page = {"type": "web_search_result", "title": "Flats", "encrypted_content": "QQ"}
    messages = [
        assistant(
            {"type": "server_tool_use", "id": "a", "name": "web_search", "input": {"query": "flat 4"}},
            {"type": "web_search_tool_result", "tool_use_id": "a", "content": [page]},
        ),
        {"type": "file_search_call", "id": "b", "queries": ["4"], "results": [{"filename": "f.txt", "text": "Free"}]},
        {"type": "compaction", "id": "c", "encrypted_content": "QQ"},
        {"type": "mcp_call", "id": "d", "name": "book", "arguments": "{}", "error": "Closed"},
        assistant({"executableCode": {"code": "2+2"}}, {"codeExecutionResult": {"output": "4"}}, {"text": "It is."}),
    ]
    assert read(messages).split("\n\n") == [
        'Assistant calls web_search: {"query": "flat 4"}',
        'Result of web_search: [{"type": "web_search_result", "title": "Flats"}]',
        'Assistant calls file_search: ["4"]',
        'Result of file_search: [{"filename": "f.txt", "text": "Free"}]',
        'Event (compaction): {"id": "c"}',
        "Assistant calls book: {}",
        "Error from book: Closed",
        "Assistant calls executable_code: 2+2",
        "Result of the tool: 4",
        "Assistant: It is.",
    ]
    assert read(messages, "last_assistant") == "It is."


@pytest.mark.parametrize("in_one_message", [False, True])
def test_results_of_parallel_calls_are_paired_whatever_their_order(in_one_message):
    calls = assistant(*({"type": "tool_use", "id": f"c{n}", "name": "look", "input": n} for n in (4, 5, 6)))
    found = {"c6": "sold", "c4": "free"}
    results = [{"role": "tool", "tool_call_id": call, "content": text} for call, text in found.items()]
    blocks = [{"type": "tool_result", "tool_use_id": call, "content": text} for call, text in found.items()]
    assert read([calls, *([{"role": "user", "content": blocks}] if in_one_message else results)]).split("\n\n") == [
        "Assistant calls look #1: 4",
        "Assistant calls look #2: 5",
        "Assistant calls look #3: 6",
        "Result of look #1: free",
        "Result of look #3: sold",
    ]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (assistant({"type": "chart", "points": [1]}), 'Assistant: [chart] {"points": [1]}'),
        (assistant({"type": "text", "body": "Hi"}), 'Assistant: [text] {"body": "Hi"}'),
        (assistant({"newKind": {"a": 1}}), 'Assistant: [new_kind] {"a": 1}'),
        ({"role": "assistant", "body": "Hi"}, 'Assistant: {"body": "Hi"}'),
        ({"role": "assistant", "content": None, "audio": {"words": "Hi"}}, 'Assistant: {"audio": {"words": "Hi"}}'),
        ({"type": "ai", "content": "", "additional_kwargs": {"refusal": "No."}}, "Assistant: No."),
        ({"type": "ai", "content": "", "invalid_tool_calls": [{"name": "f", "args": "{"}]}, "Assistant calls f: {"),
        ({"role": "user", "content": "", "images": [PNG]}, "User: [image/png]"),
        ({"role": "assistant", "content": "", "thinking": "Hm"}, "Assistant thinks: Hm"),
        ({"role": "assistant", "content": "", "audio": {"transcript": "Hi"}}, "Assistant: [audio] Hi"),
        ({"isSidechain": True, "message": {"role": "user", "content": "Look"}}, "Subagent (its task): Look"),
        ({"type": "summary", "summary": "Flats"}, 'Event (summary): {"summary": "Flats"}'),
        ({"who": "?"}, 'Message 2 (can\'t be read): {"who": "?"}'),
        ("Hi", "Message 2 (can't be read): Hi"),
    ],
)
def test_what_is_unknown_is_shown_as_what_it_is(message, shown):
    assert read([ASKS, message]) == f"User: Is flat 4 free?\n\n{shown}"


@pytest.mark.parametrize(
    "value",
    [
        [{"type": "system", "value": "Linux"}, {"type": "date", "value": "Monday"}],
        [{"role": "user", "name": "a"}, {"role": "admin", "name": "b"}],
        {"input": "Who?", "model": "m"},
    ],
)
def test_other_objects_are_no_conversation(value):
    assert read(value) is None


@pytest.mark.parametrize(
    "row",
    [
        {"request": {"instructions": "Be brief.", "input": "Is flat 4 free?"}, "output": [ANSWERS]},
        {"instructions": "Be brief.", "input": [ASKS], "response": {"object": "response", "output": [ANSWERS]}},
        {"instructions": "Be brief.", "input": "Is flat 4 free?", "output": [ANSWERS]},
        {
            "systemInstruction": {"parts": [{"text": "Be brief."}]},
            "contents": [{"parts": [{"text": "Is flat 4 free?"}]}],
            "response": {"candidates": [{"content": {"role": "model", "parts": [{"text": "It is."}]}}]},
        },
        {"asked": {"system": [{"text": "Be brief."}], "messages": [ASKS]}, "got": {"output": {"message": ANSWERS}}},
        {
            "attributes": {
                "gen_ai.system": "openai",
                "gen_ai.system_instructions": json.dumps([{"type": "text", "content": "Be brief."}]),
                "gen_ai.input.messages": json.dumps([ASKS]),
                "gen_ai.output.messages": json.dumps([ANSWERS]),
            }
        },
        {"inputs": {"messages": [BRIEF, ASKS]}, "outputs": {"messages": [BRIEF, ASKS, ANSWERS]}},
        {"body": {"messages": [BRIEF, ASKS]}, "response": {"body": {"choices": [{"message": ANSWERS}]}}},
    ],
    ids=range(8),
)
def test_a_request_is_joined_to_its_system_prompt_and_its_response(row):
    assert value_at(row, find_column("transcript", paths_in([row]))) == f"System: Be brief.\n\n{PLAIN}"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ([{"type": "text", "text": "Here"}, {"type": "image", "source": {"type": "base64", "data": PNG}}], "[image]"),
        ([{"type": "document", "source": {"type": "base64", "data": PDF}, "title": "Lease"}], "[document] Lease"),
        ([{"image": {"format": "png", "source": {"bytes": PNG}}}], "[image]"),
        ([{"inlineData": {"mimeType": "image/png", "data": PNG}}], "[image/png]"),
        (json.dumps({"page": 1, "shot": f"data:image/png;base64,{PNG}"}), '"shot": "[image/png]"'),
        ({"pages": [PDF], "count": 1}, '["[application/pdf]"]'),
    ],
    ids=range(6),
)
def test_a_picture_in_a_tools_result_is_only_named(content, named):
    messages = [{"role": "user", "content": [{"type": "tool_result", "content": content}]}]
    assert (named in read(messages), len(read(messages)) < 100) == (True, True)
    assert len(json.dumps(cell_views({"m": messages}))) < 1_000


@pytest.mark.parametrize(
    "content",
    [
        [{"type": "document", "source": "hours.md", "content": "Closed on Sundays."}],
        {"type": "file", "name": "hours.txt", "data": "Closed on Sundays."},
        {"mime_type": "text/csv", "data": "Closed on Sundays."},
        {"encrypted_at_rest": "Closed on Sundays."},
        {"text": "Done", "hours": "Closed on Sundays."},
        [{"type": "document", "source": {"type": "text", "data": "Closed on Sundays."}}],
    ],
    ids=range(6),
)
@pytest.mark.parametrize("role", ["tool", "assistant"])
def test_text_that_only_looks_like_a_file_is_kept(role, content):
    assert "Closed on Sundays." in read([{"role": role, "content": content}])


def test_a_person_who_takes_over_is_not_the_assistant_and_a_users_document_is_not_the_tools():
    blocks = [{"type": "tool_result", "content": "free"}, {"type": "document", "text": "My lease"}]
    messages = [ANSWERS, {"role": "user", "content": blocks}, {"role": "agent", "content": "I'll take it from here."}]
    assert [part.partition(":")[0] for part in read(messages).split("\n\n")] == [
        "Assistant",
        "Result of the tool",
        "User",
        "Agent",
    ]


def scored(provider, template, value):
    return CustomJudge(prompt_spec=spec_of(template), model="server/judge", api_base=provider.url).score({"x": value})[
        -1
    ]


@pytest.mark.parametrize(
    "cell",
    [PNG, f"data:image/webp;base64,{PNG}", PDF, {"bytes": PNG, "path": "a.png"}, json.dumps([PNG]), r"\x89PNG\r\n"],
    ids=range(6),
)
@pytest.mark.parametrize("template", ["{{ x }}", "{% if true %}{{ x }}{% endif %}"])
def test_a_variable_that_is_a_picture_is_an_error_and_makes_no_call(provider, template, cell):
    message = scored(provider, template, cell).error_message
    assert (message.startswith('"x" is a'), message.endswith("judges here read text."), provider.calls) == (
        True,
        True,
        [],
    )


def test_a_picture_inside_a_variable_is_named_and_talk_of_one_is_left_alone(provider):
    for text in (f"See ![](data:image/png;base64,{PNG}).", "Write data:image/png;base64,AAAA there."):
        scored(provider, "{{ x }}", text)
    sent = [call.last.partition("\n")[0] for call in provider.calls]
    assert sent == ["See ![]([image/png]).", "Write data:image/png;base64,AAAA there."]
