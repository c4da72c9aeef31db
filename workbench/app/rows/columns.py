"""Which column gives a variable its value."""

from core.store.datasets import Dataset
from workbench.app.form import Link
from workbench.app.visit import Visit


def column_picker(visit: Visit, dataset: Dataset, variable: str, label: str) -> None:
    workspace, draft = visit.workspace, visit.draft
    link = Link(
        (draft.name, "column", dataset.id, variable),
        lambda: workspace.mapping(draft.name, draft.spec, dataset).sources[variable] or "",
        lambda column: workspace.map_variable(draft.name, dataset.id, variable, column or None),
    )
    titles = {column: column or "(no column)" for column in ("", *dataset.sources, link.read())}
    about = "A column, or a path such as input.question"
    visit.form.select(label, link, titles, accept_new_options=True, placeholder=about)
