"""Holds what the Label page asks, and in which order. Other pages send the person there through it."""

from judge_workbench.errors import WorkbenchError
from judge_workbench.labels.output_labels import OutputLabels
from judge_workbench.labels.questions import Questionnaire, questions_on, wording_of
from judge_workbench.labels.queue import Queue, QueuedRows, queues_for, rows_in_queue
from judge_workbench.records.dataset import Dataset
from judge_workbench.spec.setup import Side
from workbench.app import held_out, label_actions
from workbench.app.controls.form import Binding
from workbench.app.session import Session
from workbench.app.state import LABEL_TAB, StateKey

_EVERY_QUESTION = ""


def dataset_of(session: Session) -> Dataset:
    if not (dataset := session.dataset) or not dataset.count:
        raise WorkbenchError("There are no rows yet. Add some on the Rows page.")
    return dataset


def all_questions(session: Session) -> list[OutputLabels]:
    return questions_on(session.workspace, dataset_of(session), session.spec_name)


def _question_binding(session: Session, dataset: Dataset) -> Binding[str]:
    return session.state(StateKey(("question", dataset.id), _EVERY_QUESTION, outlasts_reload=True))


def questionnaire(session: Session, questions: list[OutputLabels]) -> Questionnaire:
    """Return every question, or the one that the person has chosen."""
    chosen = _question_binding(session, dataset := dataset_of(session)).read()
    return Questionnaire(session.workspace, dataset, [one for one in questions if one.label_set == chosen] or questions)


def question_picker(session: Session, questions: list[OutputLabels]) -> None:
    if len(questions) > 1:
        titles = {_EVERY_QUESTION: "Every question"} | {one.label_set: wording_of(one).title for one in questions}
        binding = _question_binding(session, questions[0].dataset)
        shown = binding._replace(read=lambda: binding.read() if binding.read() in titles else _EVERY_QUESTION)
        session.form.select("Ask", shown, titles, lets_go=True)


def queue_binding(session: Session, asked: Questionnaire) -> Binding[Queue]:
    key = StateKey[Queue](("queue", asked.dataset.id), "random", outlasts_reload=True)
    binding = session.state(key, queues_for(asked))

    def write(queue: Queue) -> None:
        binding.write(queue)
        session.cache.forget(label_actions.QUEUE)
        label_actions.place_in_queue(session, asked).write(None)

    return binding._replace(write=write)


def with_test_rows(session: Session, asked: Questionnaire) -> bool:
    """Tell whether test rows are in the queue. Before there is a judge they are, since they need labels too."""
    return not asked.questions or held_out.are_shown(session, asked.dataset, "Label")


def waiting(session: Session, asked: Questionnaire, *, asks_for_all: bool = False) -> QueuedRows:
    queue, has_test_rows = queue_binding(session, asked).read(), asks_for_all or with_test_rows(session, asked)
    return rows_in_queue(asked, queue, session.labeller, with_test_rows=has_test_rows)


def _ask(session: Session, question: OutputLabels, queue: Queue) -> Questionnaire:
    _question_binding(session, question.dataset).write(question.label_set)
    queue_binding(session, asked := Questionnaire(session.workspace, question.dataset, [question])).write(queue)
    session.state(LABEL_TAB).write("Read")
    session.go_to("Label")
    return asked


def show_disagreements(session: Session, question: OutputLabels) -> None:
    if not waiting(session, _ask(session, question, "disputed")).row_ids:  # they are all among the test rows
        held_out.binding(session, question.dataset, "Label").write(True)


def ask_for_labels(session: Session, question: OutputLabels, side: Side) -> None:
    _ask(session, question, "test" if side == "test" else "random")
    _question_binding(session, question.dataset).write(_EVERY_QUESTION)  # a row is read once, for all
    held_out.binding(session, question.dataset, "Label").write(side != "development")
