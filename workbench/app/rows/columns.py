"""Which column gives a variable its value."""

from core.store.datasets import Dataset
from workbench.app.draft_links import draft_link
from workbench.app.visit import Visit


def column_picker(visit: Visit, dataset: Dataset, key: str, label: str) -> None:
    draft = visit.draft
    link = draft_link(draft, key, "column", str(dataset.id))
    link = link._replace(read=lambda: draft.mapping(dataset).sources[draft.document.name_of(key)] or "")
    titles = {column: column or "(no column)" for column in ("", *dataset.sources, link.read())}
    visit.form.select(label, link, titles, other="Another path, such as turns.2.text" if dataset.paths else None)
