"""Specs that many tests start from, and a strategy for any spec at all."""

from hypothesis import strategies as st

from judge_workbench import CustomJudgeSpec
from judge_workbench.spec.json_spec import spec_from_json
from judge_workbench.spec.model import to_document

REASONING = {"type": "string"}
LABEL = {"type": "string", "choices": ["pass", "fail"]}
RATING = {"type": "integer", "minimum": 1, "maximum": 5}
PASS, FAIL = {"reasoning": "r", "label": "pass"}, {"reasoning": "r", "label": "fail"}


def spec_of(template="{{ answer }}", outputs=None, **parts):
    outputs = {"reasoning": REASONING, "label": LABEL} if outputs is None else outputs
    return CustomJudgeSpec(prompt_template=template, output_fields=outputs, **parts)


def chat(system, user="{{ answer }}"):
    return [{"role": "system", "content": system}, {"role": "user", "content": user}]


def mapped(source, value_map, output=LABEL):
    transform = {"source_field": "said", "value_map": value_map}
    return spec_of(outputs={"label": {**output, "transform": transform}}, llm_response_fields={"said": source})


def numbered_rows(count):
    return [{"answer": f"this is the answer of row {number}"} for number in range(1, count + 1)]


def number_in(call):
    return int(call.last.split()[-1])


def saved(workspace, name="mine"):
    return spec_from_json(workspace.files.read(name))


SIMPLE = spec_of(chat("Judge it."))
FAITHFULNESS = CustomJudgeSpec(
    prompt_template=chat("Judge faithfulness.", "Question: {{ query }}\nDocuments: {{ docs }}\nAnswer: {{ answer }}"),
    output_fields={
        "label": {
            "type": "string",
            "choices": ["yes", "no"],
            "transform": {"source_field": "is_faithful", "value_map": {"faithful": "yes", "not_faithful": "no"}},
        }
    },
    inputs={name: {"required": True} for name in ("query", "docs", "answer")},
    llm_response_fields={"is_faithful": {"type": "string", "choices": ["faithful", "not_faithful"]}},
)


def in_order(spec):
    """Equal only if the fields, and the maps' entries, are in the same order too."""
    document = to_document(spec)
    groups = [document.get(group, {}) for group in ("inputs", "llm_response_fields", "output_fields")]
    maps = [list(f["transform"]["value_map"]) for group in groups[1:] for f in group.values() if "transform" in f]
    return document, [list(group) for group in groups], maps


_awkward = st.sampled_from(['"', "'", "\\", "\n", "\r\n", '"""', "é日本🙂", "{{ x }}", "{", " ", "\t", "word " * 25])
_text = st.lists(_awkward | st.text(max_size=5), max_size=5).map("".join)
_number = st.integers(-(10**6), 10**6) | st.floats(allow_nan=False, allow_infinity=False, width=32)
_value = st.recursive(st.none() | st.booleans() | _number | _text, lambda v: st.lists(v, max_size=2), max_leaves=3)
_transform = st.fixed_dictionaries({"source_field": _text, "value_map": st.dictionaries(_text, _value, max_size=3)})
_field = st.fixed_dictionaries(
    {"type": st.sampled_from(["string", "boolean", "integer", "number"])},
    optional={
        "choices": st.lists(_text, max_size=3),
        "description": _text,
        "title": _text,
        "default": _value,
        "minimum": _number,
        "maximum": _number,
        "transform": _transform,
    },
)
_input = st.fixed_dictionaries({}, optional={"title": _text, "description": _text, "required": st.booleans()})
_role = st.sampled_from(["system", "user", "assistant", "developer"])
_fields = st.dictionaries(_text, _field, max_size=3)
any_spec = st.builds(
    CustomJudgeSpec,
    prompt_template=_text | st.lists(st.fixed_dictionaries({"role": _role, "content": _text}), max_size=3),
    output_fields=_fields,
    inputs=st.none() | st.dictionaries(_text, _input, max_size=3),
    llm_response_fields=st.none() | _fields,
)
