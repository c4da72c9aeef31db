import pytest

from tests.support import weekly
from tests.support.workspace import json_lines


@pytest.fixture
def report(cli, provider, workspace, tmp_path):
    """Runs `report` on these rows, as a file, or on the dataset of that name."""
    provider.answer = weekly.answer
    weekly.set_up_judges(workspace)

    def run(rows, *flags, judges=weekly.JUDGES):
        if not isinstance(rows, str):
            (tmp_path / "week.jsonl").write_text(json_lines(rows))
        return cli(
            "report", rows if isinstance(rows, str) else "week.jsonl", *judges, "--api-base", provider.url, *flags
        )

    return run
