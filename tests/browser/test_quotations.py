"""What the judge quotes is marked in the row and brought into view."""

import pytest

from tests.support.specs import LABEL, REASONING, chat, spec_of

SPEC = spec_of(chat("Judge it."), {"reasoning": REASONING, "quote": REASONING, "label": LABEL})
FILLER = "Nothing of note is said here. " * 300
IN_VIEW = """(text) => [...CSS.highlights.get("jw-quoted") ?? []].some((range) => {
    const [{ left, top, height }] = range.getClientRects().length ? range.getClientRects() : [{}];
    const seen = height && document.elementFromPoint(left + 2, top + height / 2);
    return range.toString() === text && seen?.contains(range.startContainer);
})"""


def reply(call):
    quote = "refunds take ten weeks" if "first" in call.last else "Refunds are instant"
    return {"reasoning": 'It opens with "<b>Dear</b> reader".', "quote": quote, "label": "fail"}


def sees_marked(screen, text):
    screen.page.wait_for_function(IN_VIEW, arg=text)


@pytest.fixture
def after_a_run(screen_with, provider):
    def open_on(*answers):
        provider.answer = reply
        screen = screen_with(SPEC, [{"answer": answer} for answer in answers])
        screen.use_server(provider)
        screen.run()
        return screen

    return open_on


def test_a_quotation_deep_in_a_long_row_is_shown_on_results_and_beside_the_template(after_a_run):
    first = f"<b>Dear</b> reader, first: {FILLER} Refunds take\nten weeks. {FILLER}"
    screen = after_a_run(first, f"<b>Dear</b> reader, {FILLER}")
    screen.sees("A quotation was not found in 1 row.")
    for page in ("Results", "Edit"):
        screen.go(page)
        screen.page.get_by_role("link", name="refunds take").scroll_into_view_if_needed()
        sees_marked(screen, "Refunds take\nten weeks")
        screen.page.get_by_role("link", name="<b>Dear</b> reader").click()
        sees_marked(screen, "b>Dear</b> reader")
    screen.next_row()
    screen.sees("a quotation is not in the row")
    screen.go("Results")
    screen.choose("Show", "Quotation not found")
    screen.sees("not found in the row")
    assert screen.lines("Results").count() == 1


def test_a_folded_part_of_a_conversation_opens_at_the_quotation(after_a_run):
    turns = [{"role": "user", "content": f"Is this the first? {n}"} for n in range(220)]
    result = {"role": "tool", "content": f'{{"policy": {{"text": "{FILLER} Refunds take ten weeks."}}}}'}
    screen = after_a_run([*turns, result, {"role": "assistant", "content": "Soon."}])
    screen.page.get_by_role("link", name="refunds take").scroll_into_view_if_needed()
    sees_marked(screen, "Refunds take ten weeks")
    screen.go("Edit")
    screen.tab("Conversation")
    sees_marked(screen, "Refunds take ten weeks")
