"""Files are written whole or not at all, under any name that the limits allow."""

import os
import resource
import subprocess
import sys

import pytest

from judge_workbench.datasets.renaming import rename_dataset
from judge_workbench.datasets.sharing import pull_all, share
from judge_workbench.workspace import Workspace
from tests.support.specs import SIMPLE, numbered_rows
from tests.support.workspace import commit, git, spec_on, store_rows

KILLED_WHILE_WRITING = """
import os, signal, sys
from workbench.cli.main import main
os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
main(sys.argv[1:])
"""


def test_long_names_of_a_dataset_a_set_and_a_rater_are_found_again_here_and_in_a_clone(cli, workspace, tmp_path):
    dataset, label_set, rater = (character * 81 for character in "数集人")
    store_rows(workspace, [{"id": 1, "answer": "a"}], key="id")
    share(workspace, "rows")
    rename_dataset(workspace, workspace.dataset_id("rows"), dataset)
    (tmp_path / "sheet.csv").write_text("id,gold\n1,pass\n")
    flags = ["--set", label_set, "--column", "gold", "--by", rater]
    assert cli("labels", "import", dataset, "sheet.csv", *flags).status == 0
    commit(tmp_path)
    git(tmp_path, "clone", "-q", ".", "clone")
    with Workspace(tmp_path / "clone") as clone:
        pull_all(clone, {})
        assert [found.name for found in clone.datasets.all()] == [dataset]
    for folder in (".", "clone"):
        (record,) = cli("labels", "export", dataset, "--set", label_set, "--workspace", folder).records
        assert [(label["set"], label["by"]) for label in record["labels"]] == [(label_set, rater)]


def test_a_killed_import_leaves_git_nothing_and_prune_removes_its_file(cli, workspace, tmp_path):
    store_rows(workspace, [{"id": n} for n in range(4)], key="id")
    words = ["labels", "import", "rows", "sheet.csv", "--set", "s", "--column", "gold"]
    (tmp_path / "sheet.csv").write_text("id,gold\n0,pass\n1,pass\n")
    cli(*words)
    (tmp_path / "sheet.csv").write_text("id,gold\n2,pass\n3,pass\n")
    commit(tmp_path)
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, *words]).returncode == -9
    assert git(tmp_path, "status", "--porcelain") == ""
    (left,) = tmp_path.rglob("*.tmp")
    os.utime(left, (0, 0))
    assert (cli("prune").status, left.exists()) == (0, False)


@pytest.mark.parametrize("kilobytes", [40, 100, 190])
def test_a_workbook_that_does_not_fit_on_the_disk_gives_one_line_and_no_file(workspace, tmp_path, kilobytes):
    spec_on(workspace, "mine", SIMPLE, store_rows(workspace, numbered_rows(1500)))
    for label_set in ("mine/label", "notes"):  # so that the database needs no room
        workspace.labels.indexed(workspace.datasets.all()[0], label_set)
    done = subprocess.run(
        [sys.executable, "-m", "workbench", "labels", "export", "rows", "--out", "sheet.xlsx"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (kilobytes * 1000,) * 2),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (2, "judge-workbench: sheet.xlsx: File too large.\n")
    assert [*tmp_path.rglob("*.tmp"), *tmp_path.glob("*.xlsx")] == []
