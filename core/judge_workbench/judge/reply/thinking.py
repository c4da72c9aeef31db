"""Recognises how models mark their thinking, and when a reply's JSON is only a draft."""

import re
import unicodedata

_THINKING = r"[\w:-]{0,20}?(?:think(?:ing)?|thoughts?)"
_WORKINGS = rf"(?:{_THINKING}|reasoning|analysis|reflection|scratch_?pad|(?:inner_)?monologue)"
_FINAL_CHANNEL = r"(?:<\|start\|>assistant)?<\|channel\|>final(?: ?<\|constrain\|>\w+)?<\|message\|>"
# Each way to open the thinking, with what closes it. NAME stands for the word that the opening had.
_PAIRS = {
    rf"<({_WORKINGS})>": r"</NAME>",
    rf"\[({_THINKING})\]": r"\[/NAME\]",
    rf"◁({_WORKINGS})▷": r"◁/NAME▷",
    rf"<\|(?:begin_of_|start_)({_WORKINGS})\|>": r"<\|end_(?:of_)?NAME\|>",
    r"<\|channel>(thought)": r"<channel\|>",
    r"(?:<\|start\|>assistant)?<\|channel\|>(analysis|commentary)": _FINAL_CHANNEL,
}
OPENS_THINKING = "|".join(_PAIRS)
# These end thinking that the chat template opened, or whose opening mark the server removed.
CLOSES_THINKING = (
    rf"</{_THINKING}>|\[/{_THINKING}\]|◁/{_THINKING}▷|<\|end_(?:of_)?{_THINKING}\|>|<channel\|>|{_FINAL_CHANNEL}"
    r"|assistantfinal|\.\.\.done thinking\."
)

_MARK = re.compile(r"<\|?/?[\w:-]{1,40}\|?>|\[/[\w:-]{1,40}\]|◁/?[\w:-]{1,40}▷|```\w*")
_CLOSING_MARK = re.compile(r"</|\[/|◁/|<\||\|>")
_HEDGE = re.compile(
    r"(?:\b(?:maybe|perhaps|possibly|probably|might|could be|tentative\w*|provisional\w*|leaning|tempted|for example"
    r"|something like|(?:first|initial) (?:thought|guess|impression)|my draft)\b(?:[ ,'’]+\w+){0,4}|^\W*draft)"
    r"[ ,:*]*\s*(?:```\w*\s*)?\Z",
    re.IGNORECASE | re.MULTILINE,
)
_DOUBTS = (
    r"\?",
    r"(?:^|[.!:\n…])[\W_]{0,8}(?:but|however|yet|(?:al)?though|no(?!\s+\w)|nope|oh|oops|actually|then again|or)\b",
    r"(?:^|[^\w ]|\b(?:but|oh|no|now|so|ok|okay)) *(?:wait|hold on|correction)\b",
    r"\b(?:hm+|on (?:second thoughts?|reflection)|second look|scratch that|never mind)\b",
    r"\b(?:not (?:\w+ )?(?:sure|certain|confident)|unsure|uncertain|maybe|perhaps|tentative|(?:just|only) a draft)\b",
    r"\b(?:reconsider|rethink|retract|disregard|let(?: me|['’]s| us) )",
    r"\b(?:that|this)(?: is|['’]s| was| would be| seems) (?:wrong|not right|a mistake)\b",
    r"\b(?:i|we)(?:['’]m| am| are)? (?:\w+ly )?(?:can['’]?t|cannot|unable|don['’]t|do not|won['’]t|need|must|should)\b",
    r"\b(?:i|we) (?:was|take|doubt|refuse|decline|changed?)\b",
    r"\b(?:can['’]?t|cannot|unable to|impossible to) (?:be )?(?:grad|judg|decid|tell|determin)",
)
_DOUBT = re.compile("|".join(_DOUBTS), re.IGNORECASE)
# Words that are quoted from the row, and a closing offer of help, voice no doubt of the judge's own.
_NOT_ITS_OWN = re.compile(
    r"(?<=\w )[\"“][^\"“”\n]{1,300}[\"”]"
    r"|\b(?:let me know|feel free)\b[^.!?\n]*|\b(?:would you like|do you want)\b[^.!?\n]*\?",
    re.IGNORECASE,
)
_LONGEST_LEAD, _LONGEST_REMARK = 200, 20_000


def end_of_thinking(opening: re.Match[str]) -> int | None:
    """Return where the thinking that this mark opens is closed, or None if it never is."""
    for pattern, closing in _PAIRS.items():
        if opened := re.fullmatch(pattern, opening[0], re.IGNORECASE):
            closer = re.compile(closing.replace("NAME", re.escape(opened[1])), re.IGNORECASE)
            return closed.end() if (closed := closer.search(opening.string, opening.end())) else None
    return None


def is_draft(before: str, after: str) -> bool:
    """Tell whether the text around some JSON shows that the model had not settled on it.

    No list of marks or of words is complete. So the shape of the text counts too, and so does a script that the
    words here can't speak for.
    """
    if _HEDGE.search(before[-_LONGEST_LEAD:]) or len(after := after.rstrip()) > _LONGEST_REMARK:
        return True
    words = _MARK.sub("\n", after)
    if not (letters := [one for one in words if one.isalpha()]):
        return words.lstrip().startswith("?")
    leaves_a_section = any(_CLOSING_MARK.search(mark) for mark in _MARK.findall(after))
    goes_on_in_its_sentence = re.match(r"[ \t,;:…—–-]*[^\W\d_]", words) and letters[0].islower()
    is_in_another_script = 2 * sum("LATIN" in unicodedata.name(one, "") for one in letters[:200]) < len(letters[:200])
    voices_a_doubt = _DOUBT.search(_NOT_ITS_OWN.sub("", words))
    return bool(leaves_a_section or goes_on_in_its_sentence or is_in_another_script or voices_a_doubt)
