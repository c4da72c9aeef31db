"""Says how a judge differs in Fiddler from the one that runs here. Fiddler's SDK posts only the model and the spec."""

from ..jsontext import listed
from ..rows.transcripts import EXTRACTS
from ..spec.description import has_description
from ..spec.prompt_checks import portability_notes
from .exported_judge import ExportedJudge

NO_DESCRIPTION = "The description of the reply's fields, which is added to the prompt here, is not in the spec."
_SETTINGS = {"temperature": "temperature", "reasoning_effort": "reasoning effort", "max_tokens": "token limit"}


def differences_in_fiddler(judge: ExportedJudge) -> list[str]:
    found = [] if has_description(judge.spec) else [NO_DESCRIPTION]
    options = judge.model.options
    if settings := [f"the {title} ({options[name]})" for name, title in _SETTINGS.items() if options[name] is not None]:
        found.append(f"Fiddler's SDK can't send {' or '.join(settings)}.")
    for step, extract in EXTRACTS.items():
        if names := judge.variables_with(step):
            found.append(
                f"The {extract.title.lower()} in {listed(names)} is made here. Pass Fiddler that text yourself."
            )
    if notes := portability_notes(judge.spec):
        found.append(f"{', '.join(note.title for note in notes)}: {notes[0].reason}")
    return found
