"""The sheet for an expert, and `labels export` and `labels import`."""

import csv
import io

import openpyxl
import pytest

from judge_workbench.flag_names import IN_THE_APP, naming
from judge_workbench.labels.notes import fine_marks, noted_rows
from judge_workbench.labels.sheet_text import could_be
from judge_workbench.rows.export import CUT_MARK
from tests.support.specs import SIMPLE, numbered_rows, spec_of
from tests.support.workspace import labels_of, rows_of, spec_on, store_rows, values_of

IMPORT = ("labels", "import", "rows", "back.csv", "--set", "mine/label", "--column", "your_label", "--by", "expert")


@pytest.fixture
def labels(workspace):
    rows = [{"id": key, **row} for key, row in zip(["007", "=A1", "Ab", "9"], numbered_rows(4), strict=True)]
    spec_on(workspace, "mine", SIMPLE, store_rows(workspace, rows, key="id"))
    return labels_of(workspace, "mine")


@pytest.fixture
def send_back(cli, tmp_path, labels):
    def send(text, *more):
        (tmp_path / "back.csv").write_text(text, "utf-8")
        return cli(*IMPORT, *more)

    return send


@pytest.mark.parametrize("choices", [["pass", "fail"], ['a, "b"', "=c", "d" * 300]], ids=["plain", "awkward"])
def test_the_workbook_has_a_drop_down_and_comes_back_whole(cli, workspace, tmp_path, choices):
    spec = spec_of(outputs={"label": {"type": "string", "choices": choices}})
    spec_on(workspace, "mine", spec, store_rows(workspace, [row | {"your_label": "=1"} for row in numbered_rows(2)]))
    assert cli("labels", "export", "rows", "--blank", "--out", "sheet.xlsx").status == 0
    book = openpyxl.load_workbook(tmp_path / "sheet.xlsx")
    sheet, (drop_down,) = book.active, book.active.data_validations.dataValidation
    assert [cell.value for cell in sheet[1]] == [
        "row_key",
        "answer",
        "your_label (of the row)",
        "your_question",
        "your_label",
        "your_note",
    ]
    offered = (
        [cell.value for cell in book["Choices"]["A"]] if "Choices" in book else drop_down.formula1[1:-1].split(",")
    )
    assert (offered, str(drop_down.sqref), sheet["C2"].data_type) == (choices, "E2:E3", "s")
    sheet["E3"], sheet["F3"] = choices[0], "why"
    book.save(tmp_path / "back.xlsx")
    assert cli(*IMPORT[:3], "back.xlsx", *IMPORT[4:]).status == 0
    labels = labels_of(workspace, "mine")
    assert (values_of(labels), labels.note(rows_of(labels)[1])) == (["unlabelled", choices[0]], "why")


def test_a_sheet_survives_sorting_deleted_columns_capitals_and_semicolons(cli, send_back, labels, tmp_path):
    before = rows_of(labels)
    cli("labels", "export", "rows", "--blank", "--out", "sheet.csv")
    keys = [line["row_key"] for line in csv.DictReader(io.StringIO((tmp_path / "sheet.csv").read_text("utf-8-sig")))]
    assert keys == ["007", "'=A1", "Ab", "9"]
    text = "Your_Label;ROW_KEY;Your Note\n;9;\nFAIL;AB;'- too curt\n Pass ;'=A1;\n\nfail;7;\n"
    assert "3 new" in send_back(text, "--dry-run").out
    assert not (tmp_path / "labels").exists()
    assert "3 new, 0 changed, 0 unchanged, and 1 line with no label" in send_back(text).out
    assert (values_of(labels), labels.note(before[2])) == (["fail", "pass", "fail", "unlabelled"], "- too curt")
    assert "0 new, 0 changed, 3 unchanged" in send_back(text).out
    assert '"fail" before, "pass" after' in send_back("id,your_label\nAb,pass\n").out
    assert (values_of(labels)[2], labels.note(before[2]), rows_of(labels)) == ("pass", "- too curt", before)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("nobody,pass", 'no row of rows can be "nobody"'),
        ("9,fail", "on line 2"),
        ("Ab,pas", '"pas" is not one of "pass", "fail"'),
        (",pass", "no key"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_line_and_nothing_changes(send_back, tmp_path, line, words):
    outcome = send_back(f"row_key,your_label\n9,pass\n\n{line}\n")
    assert (outcome.status, "back.csv, line 4: " in outcome.err, words in outcome.err) == (2, True, True)
    assert not (tmp_path / "labels").exists()


def test_a_label_of_a_row_that_was_edited_after_the_sheet_went_out_is_stale(send_back, labels, workspace):
    rows = rows_of(labels)
    workspace.rows.edit(labels.dataset.id, rows[0].id, {"answer": "edited since"})
    outcome = send_back(
        "row_key,answer,your_label\n" + "".join(f"{r.key},{r.data['answer']},pass\n" for r in rows[::3])
    )
    assert ("Stale" in outcome.err, values_of(labels)[::3]) == (True, ["stale", "pass"])


def test_a_sheet_with_the_same_keys_and_other_text_is_refused_and_flips_no_label(send_back, labels):
    send_back("row_key,your_label\n9,fail\nAb,fail\n")
    outcome = send_back(f"row_key,answer,your_label\nAb,,pass\n9,{rows_of(labels)[0].data['answer']},pass\n")
    assert (outcome.status, "line 3: " in outcome.err, "whole lines" in outcome.err) == (2, True, True)
    assert values_of(labels)[2:] == ["fail", "fail"]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("Yes.", "No."),
        ("42", "17"),
        (5, "-5"),
        ("经理签字。", "没有人。"),
        ("Да", "Нет"),
        ("so " * 900 + "it is", "so " * 900 + "it is not"),
        ("3 apples", "4 apples"),
        (True, "FALSE"),
        (True, "Paris is the capital"),
        ("Сегодня хорошая погода.", "Где находится вокзал?"),
        ("$100", "$999"),
        ("3/4", "1/2"),
        ("2024-01-05", "1999-12-31"),
        ("x > 5", "x < 5"),
        (None, "text"),
        (["a", "b"], '["a", "c"]'),
    ],
    ids=lambda value: str(value)[:12],
)
def test_other_text_is_told_whatever_its_length_or_script(cell, text):
    assert not could_be(cell, text)


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("007", "7"),
        ("1234567890123456", "1.23457E+15"),
        ("2026-03-04T10:00:00Z", "04/03/2026 10:00"),
        ("1-2", "2-Jan"),
        (0.5, "0,5"),
        ("1,234.50", "1234.5"),
        ("2026-03-04 14:30:15", "3/4/26 2:30 PM"),
        ("Fine \U0001f600 then", "Fine ?? then"),
        (True, "WAHR"),
        ("- first point", "#NAME?"),
        ("It\u2019s “fine”\r\nthere", 'It\'s "fine" there'),
        ("Zażółć 经理 now", "Za?ó?? ?? now"),
        ("a long text", f"a lo{CUT_MARK}"),
        ({"a": True}, "{'a': True}"),
    ],
)
def test_what_a_spreadsheet_does_to_a_cell_is_not_other_text(cell, text):
    assert could_be(cell, text)


def test_a_sheet_with_the_labels_so_far_brings_back_only_what_the_expert_gave_or_changed(
    cli, send_back, labels, tmp_path
):
    for row in (rows := rows_of(labels))[:3]:
        labels.give(row, "one", "pass")
        labels.put_note(row, "one", "a note of one's")
    cli("labels", "export", "rows", "--out", "sheet.csv")
    lines = list(csv.DictReader(io.StringIO((tmp_path / "sheet.csv").read_text("utf-8-sig"))))
    assert [(line["your_label"], line["notes_so_far"]) for line in lines[:3]] == [("pass", "a note of one's")] * 3
    lines[1]["your_label"], lines[2]["your_note"], lines[3]["your_label"] = "fail", "only a remark", "pass"
    writer = csv.DictWriter(text := io.StringIO(), lines[0])
    writer.writeheader()
    writer.writerows(lines)
    assert "2 new, 0 changed, 1 unchanged" in send_back(text.getvalue()).out
    experts = [(own.value, own.note) for own in (labels.own(row, "expert") for row in rows)]
    assert experts == [(None, ""), ("fail", ""), (None, "only a remark"), ("pass", "")]
    assert "label_so_far has been deleted" in send_back("row_key,notes_so_far,your_label\n007,,pass\n").err
    send_back("row_key,label_so_far,your_label\n'=A1,pass,pass\n")
    assert labels.own(rows[1], "expert").value == "pass"


def test_an_untouched_workbook_with_the_labels_so_far_gives_the_expert_nothing(cli, labels):
    labels.give(rows_of(labels)[0], "one", "pass")
    cli("labels", "export", "rows", "--out", "sheet.xlsx")
    assert "0 new, 0 changed, 1 unchanged" in cli(*IMPORT[:3], "sheet.xlsx", *IMPORT[4:]).out


def test_another_raters_note_in_the_experts_column_stays_that_raters(send_back, labels):
    labels.put_note(row := rows_of(labels)[0], "one", "a note of one's")
    send_back('row_key,your_label,your_note\n007,pass,"a note of one\'s\nand my own"\n')
    assert labels.own(row, "expert").note == "and my own"


def test_a_sheet_in_other_words_is_matched_by_the_person(send_back, labels):
    text = "id,your_label\n007,1.0\nAb,0.0\n9,NA\n"
    assert "won't count until" in send_back(text).err
    assert values_of(labels) == ["unknown_label", "unlabelled", "unknown_label", "unlabelled"]
    send_back(text, "--label", "1=fail", "--label", "0=pass")
    assert values_of(labels) == ["fail", "unlabelled", "pass", "unlabelled"]


def test_the_export_has_a_line_a_row_with_each_raters_label(cli, labels, workspace):
    rows = rows_of(labels)
    for row, by in ((rows[0], "one"), (rows[0], "two"), (rows[1], "one")):
        labels.give(row, by, "pass")
    labels.put_note(rows[0], "two", "why")
    workspace.rows.edit(labels.dataset.id, rows[0].id, {"unread": "x"})
    workspace.rows.edit(labels.dataset.id, rows[1].id, {"answer": "x"})
    records, label = cli("labels", "export", "rows").records, {"set": "mine/label", "value": "pass"}
    assert [record.pop("labels") for record in records] == [
        [label | {"by": "one", "note": "", "stale": False}, label | {"by": "two", "note": "why", "stale": False}],
        [label | {"by": "one", "note": "", "stale": True}],
        [],
        [],
    ]
    sides = ["development", "test"]
    assert records == [{"key": r.key, "split": sides[r.held_out], "columns": r.data} for r in rows_of(labels)]
    assert [record["labels"] for record in cli("labels", "export", "rows", "--blank").records] == [[]] * 4


def test_a_second_sheet_whose_words_mean_the_opposite_leaves_the_first_ones_labels(send_back, labels):
    send_back("row_key,your_label\n007,1\n=A1,0\n", "--label", "1=pass", "--label", "0=fail")
    send_back("row_key,your_label\nAb,1\n9,0\n", "--label", "1=fail", "--label", "0=pass")
    assert values_of(labels) == ["pass", "fail", "fail", "pass"]


def test_the_same_sheet_again_does_not_freshen_a_stale_label(send_back, labels, workspace):
    send_back(text := "row_key,your_label\n007,pass\n")
    workspace.rows.edit(labels.dataset.id, rows_of(labels)[0].id, {"answer": "never seen"})
    assert ("1 unchanged" in send_back(text).out, values_of(labels)[0]) == (True, "stale")


def test_two_keys_that_a_spreadsheet_has_made_one_are_refused(send_back, workspace):
    store_rows(workspace, [{"id": "1.1", "answer": "a"}, {"id": "1.10", "answer": "b"}])
    assert "line 3: several rows" in send_back("row_key,your_label\n1.1,\n1.1,pass\n").err


def test_a_faulty_setup_stops_an_import(send_back, workspace):
    workspace.files.write_setup("mine", "[gates]\nmin_cauhgt = 0.5\n")
    assert "mine.toml, line 2" in send_back("row_key,your_label\n007,pass\n").err
    assert not (workspace.folder / "labels").exists()


def test_a_wrong_column_replaces_no_label_that_counts(send_back, labels):
    send_back("row_key,your_label\n007,pass\n9,fail\n")
    outcome = send_back("row_key,your_label\n007,gpt\n9,llama\n")
    assert (outcome.status, "It would replace a label that counts" in outcome.err) == (2, True)
    assert values_of(labels) == ["pass", "unlabelled", "unlabelled", "fail"]


def test_exporting_over_a_sheet_keeps_what_was_filled_in(cli, labels, tmp_path):
    (tmp_path / "sheet.csv").write_text(filled := "row_key,your_label\n007,pass\n")
    outcome = cli("labels", "export", "rows", "--blank", "--out", "sheet.csv")
    (copy,) = tmp_path.glob(".judge-workbench/replaced/*")
    assert (outcome.status, copy.read_text(), copy.name in outcome.err) == (0, filled, True)


@pytest.mark.parametrize("command", [("labels", "export", "rows"), ("run", "mine")], ids=" ".join)
def test_no_output_takes_the_place_of_labels_or_shared_rows(cli, send_back, provider, tmp_path, command):
    send_back("row_key,your_label\n007,pass\n")
    cli("rows", "share", "rows")
    model = ["--model", "server/judge", "--api-base", provider.url] if "run" in command else []
    for name in ("labels/rows/mine+label/expert.jsonl", "datasets/rows.jsonl"):
        before, outcome = (tmp_path / name).read_bytes(), cli(*command, *model, "--out", name)
        assert (outcome.status, "where the workspace keeps" in outcome.err) == (2, True)
        assert (tmp_path / name).read_bytes() == before
    (tmp_path / "datasets/own.jsonl").write_text('{"a": "file of the project"}\n')
    assert cli(*command, *model, "--out", "datasets/own.jsonl").status == 0


@pytest.fixture
def two_questions(workspace):
    rows = [row | {"grade": "pass", "meta": {"stars": 1}} for row in numbered_rows(3)]
    dataset, kind = (
        store_rows(workspace, rows),
        {"type": "string", "choices": ["y, es", "no"], "description": "Is it kind?"},
    )
    spec_on(workspace, "mine", SIMPLE, dataset)
    spec_on(workspace, "tone", spec_of(outputs={"kind": kind}), dataset)
    labels_of(workspace, "mine").take_column("grade")
    return labels_of(workspace, "mine"), labels_of(workspace, "tone", "kind")


def test_one_sheet_states_every_question_and_leaves_out_the_column_that_labels_came_from(cli, tmp_path, two_questions):
    cli("labels", "export", "rows", "--blank", "--out", "sheet.xlsx")
    sheet = (book := openpyxl.load_workbook(tmp_path / "sheet.xlsx")).active
    assert [cell.value for cell in sheet[1]][1:] == [
        "answer",
        "meta",
        "your_label [mine/label] mine. Judge it. (pass / fail)",
        "your_label [tone/kind] tone. Is it kind? (y, es / no)",
        "your_note",
    ]
    assert [str(one.sqref) for one in sheet.data_validations.dataValidation] == ["D2:D4", "E2:E4"]
    sheet["D2"], sheet["E2"], sheet["E3"], sheet["F3"] = "pass", "no", "perhaps", "Rude"
    book.save(tmp_path / "back.xlsx")
    refused = cli("labels", "import", "rows", "back.xlsx", "--by", "expert")
    assert (refused.status, list(tmp_path.glob("labels/rows/*/expert.jsonl"))) == (2, [])
    assert cli("labels", "import", "rows", "back.xlsx", "--by", "expert", "--label", "perhaps=no").status == 0
    mine, tone = two_questions
    assert (mine.labelling().raters()["expert"], values_of(tone)) == (1, ["no", "no", "unlabelled"])
    assert [(row.position, row.notes) for row in noted_rows(mine.workspace, mine.dataset)] == [(2, ["Rude"])]


def test_of_several_questions_only_the_experts_changes_come_back_and_one_can_be_taken(cli, tmp_path, two_questions):
    cli("labels", "export", "rows", "--out", "sheet.csv")
    header, *lines = csv.reader(io.StringIO((tmp_path / "sheet.csv").read_text("utf-8-sig")))
    lines[0][-3:-1] = "fail", "no"
    with (tmp_path / "back.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, *lines])
    assert "1 new, 0 changed, 2 unchanged" in cli(*IMPORT).out
    assert [values_of(one)[0] for one in two_questions] == ["disputed", "unlabelled"]


def test_a_sheet_with_one_question_states_it(cli, tmp_path, labels):
    cli("labels", "export", "rows", "--blank", "--out", "sheet.csv")
    lines = csv.DictReader(io.StringIO((tmp_path / "sheet.csv").read_text("utf-8-sig")))
    assert {line["your_question"] for line in lines} == {"mine. Judge it. (pass / fail)"}


def test_the_advice_for_a_stray_word_names_no_flag_in_the_app(send_back):
    assert "--" not in naming(send_back("row_key,your_label\n9,pass\nAb,pas\n").err, IN_THE_APP)


def test_with_no_judge_a_sheet_asks_for_notes_and_comes_back_with_no_flag(cli, workspace, tmp_path):
    dataset = store_rows(workspace, numbered_rows(2))
    cli("labels", "export", "rows", "--blank", "--out", "sheet.csv")
    header, first, second = (tmp_path / "sheet.csv").read_text("utf-8-sig").splitlines()
    (tmp_path / "back.csv").write_text(f"{header}\n{first}Rude\n{second[:-1]}Fine,\n")
    assert "2 new" in cli("labels", "import", "rows", "back.csv").out
    assert ([row.text for row in noted_rows(workspace, dataset)], len(fine_marks(workspace, dataset))) == (["Rude"], 1)
