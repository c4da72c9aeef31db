"""The template box, and the preview that the browser fills in from it."""

import random

import pytest
from playwright.sync_api import expect

from judge_workbench.template.parsed import NOT_CLOSED, parse
from tests.support.specs import SIMPLE, chat, numbered_rows, saved, spec_of
from workbench.app.controls.component import MODULES

ROWS = numbered_rows(3)


def test_variables_and_tags_are_coloured_an_error_is_underlined_and_the_box_grows(screen_with):
    screen = screen_with(spec_of(chat("🙂\r\n<a>{{ answer }}</a> {% if answer %}!{% endif %} {{ ans more")), ROWS)
    box, copy = screen.field("Message 1"), screen.page.locator(".jw-copy").first
    for name, texts in {
        "variable": ["{{ answer }}"],
        "markup": ["<a>", "</a>"],
        "statement": ["{% if answer %}", "{% endif %}"],
        "underline": ["{{ ans"],
    }.items():
        expect(copy.locator(f".jw-{name}")).to_have_text(texts)
    expect(box).to_have_accessible_description(f"line 2: {NOT_CLOSED}")
    height = box.bounding_box()["height"]

    screen.field("Message 1").fill(box.input_value() + ("long " * 40 + "x" * 150 + "\n") * 5)
    assert box.bounding_box()["height"] > 4 * height
    assert box.evaluate("box => box.scrollHeight - box.clientHeight") <= 1  # it wraps as its copy does
    screen.tab("JSON")
    screen.fill("Spec as JSON", '{\n  "prompt_template": "{{ a }}"\n  "output_fields": {}\n}')
    expect(screen.page.locator(".jw-variable")).to_have_text("{{ a }}")
    expect(screen.page.locator(".jw-underline").first).to_have_text('"output_fields"')


def test_inputs_and_columns_are_offered_with_samples_and_a_choice_is_mapped(screen_with, workspace):
    screen = screen_with(SIMPLE, [{"answer": "Blue.", "User Question": "Which?", "gold (v2)": "Red.", "m": {"n": 7}}])
    options = screen.page.get_by_role("listbox").get_by_role("option")
    screen.type_at_end("Message 1", " {{")
    expect(options).to_have_text(
        ["answerBlue.input", "user_questionWhich?column", "gold_v2Red.column", 'm{"n": 7}column', "m_n7column"]
    )
    screen.page.keyboard.press("ArrowDown")
    expect(screen.field("Message 1")).to_have_attribute("aria-activedescendant", options.nth(1).get_attribute("id"))
    screen.type("\n {{ go\t {{ m")
    options.last.click()
    screen.page.keyboard.type(" {{ answer }}\n")
    expect(screen.preview.locator("mark")).to_have_text(["Which?", "Red.", "7", "Blue.", "Blue."])
    screen.save()
    written = "Judge it. {{ user_question }} {{ gold_v2 }} {{ m_n }} {{ answer }}\n"
    assert saved(workspace).prompt_template[0]["content"] == written


def test_paste_an_input_method_and_the_browsers_undo_work_as_in_any_text_area(screen_with, workspace):
    screen = screen_with(SIMPLE, ROWS)
    box, keyboard = screen.field("Message 1"), screen.page.keyboard
    box.focus()
    for keys in ("Control+a", "Control+c", "Control+End", "Control+v"):
        keyboard.press(keys)
    screen.settle()
    devtools = screen.page.context.new_cdp_session(screen.page)
    for text in ("に", "にほ", "にほん"):
        devtools.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})
        expect(box).to_have_value(f"Judge it.Judge it.{text}")
        screen.settle()
    devtools.send("Input.insertText", {"text": "日本"})
    screen.settle()
    keyboard.type(" the quick brown fox", delay=150)  # slowly, so that the server answers each key
    keyboard.press("Control+z")
    assert "brown" not in box.input_value()  # a run of typing is one step, not one for each letter
    screen.fill("Message 1", "Judge it.Judge it.日本")
    screen.type_at_end("Message 1", "{{ a\n")
    screen.settle()
    expect(box).to_have_value("Judge it.Judge it.日本{{ answer }}")
    keyboard.press("Control+z")
    expect(box).to_have_value("Judge it.Judge it.日本{{ a")
    keyboard.press("Control+Shift+z")
    screen.save()
    assert saved(workspace).prompt_template[0]["content"] == "Judge it.Judge it.日本{{ answer }}"


def test_whatever_the_browser_fills_in_is_what_the_server_renders(screen_with):
    dice, values = random.Random(0), {"a": "<b>{{ a }}</b>", "é_1": "", "constructor": "c"}
    tags = ["{{ a }}", "{{a}}", "{{\n\té_1  }}", "{{ constructor }}", "{{- a }}", "{{ a|upper }}", "{{ toString }}"]
    words = ["{", "}", "}}", "{{", "{#", "#}", "{%", " ", "\n", "\t", "a", "🙂", "\\", "\u2028", "\x0c", "#", "%"]
    sources = ["".join(dice.choices(tags * 2 + words, k=dice.randint(0, 5))) for _ in range(3_000)]
    filled = screen_with(SIMPLE, ROWS).page.evaluate(
        "async ([path, sources, values]) => { const { fill } = await import(path); "
        "return sources.map(source => fill(source, values)); }",
        [f"{MODULES}/fill.js", sources, values],
    )
    pairs = [(source, pieces) for source, pieces in zip(sources, filled, strict=True) if pieces is not None]
    assert len(pairs) > 1_000
    for source, pieces in pairs:
        assert pieces == [list(piece) for piece in parse(source).render(values)], source


@pytest.mark.own_app
def test_the_preview_is_painted_without_the_server_and_the_server_then_agrees(screen_with, app):
    row = {"answer": {"é": [1, None]}, "long": "x" * 30_000, "absent": None}
    screen = screen_with(spec_of(chat("Judge it.", "{{ answer }} {{ long }} {{ absent }}")), [row])
    block = screen.preview.locator(".jw-block").first
    app.kill()
    screen.field("Message 1").fill("<i>{{answer}}</i>\n\n{{ long }}{{ absent }}\n")
    expect(block).to_have_attribute("data-rendered-by", "browser")
    painted = block.locator("> div").last.inner_html()
    assert '&lt;i&gt;<mark>{"é": [1, null]}</mark>' in painted
    app.start()
    expect(block).to_have_attribute("data-rendered-by", "server")
    assert block.locator("> div").last.inner_html() == painted


def test_the_list_knows_loops_gives_the_column_that_it_shows_and_forgives_a_habit(screen_with, workspace):
    screen = screen_with(SIMPLE, [{"answer": "Blue.", "question": "Which?", "documents": ["one", "two"]}])
    screen.tab("Inputs")
    screen.choose("Column", "question")
    screen.tab("Messages")
    screen.fill("Message 2", "")
    screen.type_at_end("Message 2", "{{ ans")
    expect(screen.page.get_by_role("listbox").get_by_role("option")).to_have_text(["answerBlue.column"])
    screen.settle()
    expect(screen.page.locator(".jw-error")).to_have_count(0)  # not while the list is open
    screen.type("\n }}{% for d in documents %}{{ d\n{% endfor %}{{ d\n}")
    screen.save()
    written = "{{ answer }}{% for d in documents %}{{ d }}{% endfor %}{{ documents }}}"
    assert saved(workspace).prompt_template[1]["content"] == written
    expect(screen.preview.locator("mark").first).to_have_text("Blue.")


def test_the_json_tab_keeps_the_indent_and_shows_a_string_that_is_not_closed(screen_with):
    screen = screen_with(SIMPLE, ROWS)
    screen.tab("JSON")
    screen.field("Spec as JSON").fill('{\n  "a": 1,\n}')
    screen.page.keyboard.press("ArrowUp")
    screen.page.keyboard.press("End")
    screen.type('\n"b')
    expect(screen.field("Spec as JSON")).to_have_value('{\n  "a": 1,\n  "b\n}')
    screen.sees("Line 3, column 5: not valid JSON (a string has no closing quote on its line).")
    expect(screen.page.locator(".jw-underline")).to_have_text('"b')


def test_the_preview_of_a_loop_keeps_up_with_someone_who_never_pauses(screen_with):
    screen = screen_with(spec_of(chat("{% for _ in [1] %}Start{% endfor %}")), ROWS)
    screen.type_at_end("Message 1", " ")
    for _ in range(600):
        screen.page.keyboard.type("x", delay=20)
        if "Start x" in screen.preview.inner_text():
            break
    assert "Start x" in screen.preview.inner_text()
