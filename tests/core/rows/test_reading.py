import csv
import io
import json
import random
import zipfile

import openpyxl
import pandas as pd
import pyarrow
import pyarrow.parquet
import pytest

from judge_workbench import WorkbenchError
from judge_workbench.rows import source
from judge_workbench.rows.excel import read_excel
from judge_workbench.rows.export import write_table
from judge_workbench.rows.mapping import map_columns, required_columns
from judge_workbench.rows.parquet import read_parquet
from judge_workbench.rows.source import SheetNeeded, Source
from judge_workbench.rows.table import read_table
from tests.support.specs import spec_of

HEADER = ["id", "answer", "note"]
LINES = [["007", 'Café, "naïve"; 5 €\nsecond line', "None"], ["1e3", "N/A", ""], ["NA", " spaced ", "null"]]
ROWS = [{name: cell or None for name, cell in zip(HEADER, line, strict=True)} for line in LINES]


def delimited(lines=(HEADER, *LINES), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(lines)
    return text.getvalue()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    book.save(file)
    return file.getvalue()


def read(name, data, sheet=None):
    return read_table(Source.from_bytes(name, data.encode() if isinstance(data, str) else data, sheet))


FORMS = {
    "plain.csv": delimited(),
    "semicolons.csv": delimited(delimiter=";"),
    "hint.csv": "sep=;\r\n" + delimited(delimiter=";"),
    "tabs.tsv": delimited(delimiter="\t"),
    "pasted": delimited(delimiter="\t", lineterminator="\n"),
    "mac.csv": delimited(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "bom.csv": delimited().encode("utf-8-sig"),
    "utf16.txt": delimited(delimiter="\t").encode("utf-16"),
    "utf16be.csv": ("\ufeff" + delimited()).encode("utf-16-be"),
    "western.csv": delimited().encode("cp1252"),
    "blank.csv": delimited([[], HEADER, ["", "", ""], *LINES, [], []]),
    "title.csv": delimited([["Graded answers, March"], [], HEADER, *LINES]),
    "padded-title.csv": delimited([["Graded answers", "", ""], HEADER, *LINES], delimiter=";"),
    "spaces.csv": delimited([[" id", "answer ", " note "], *LINES]),
    "rows.json": json.dumps(ROWS, indent=1),
    "wrapped.json": json.dumps({"version": 2, "data": ROWS}),
    "rows.jsonl": "\r\n\r\n".join(map(json.dumps, ROWS)).encode("utf-8-sig"),
    "lines-named.json": "\n".join(map(json.dumps, ROWS)).encode("utf-16"),
    "book.xlsx": workbook(Rows=[["Graded answers"], [], HEADER, *LINES]),
    "rows.parquet": pd.DataFrame(ROWS).to_parquet(),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_clean_files_rows(name):
    table = read(name, FORMS[name])
    assert (list(table), table.columns, table.count) == (ROWS, HEADER, 3)


@pytest.mark.parametrize(
    "text", ["answer\nwe, two\nthree\n".replace("we, two", '"we, two"'), "answer\r\nwe; two\r\nthree"]
)
def test_one_column_is_not_split(text):
    assert [list(row) for row in read("one.csv", text)] == [["answer"], ["answer"]]


def test_a_space_after_each_separator_is_not_part_of_the_text():
    assert list(read("typed.csv", 'a, b, c\n1, two, "3, 4"\n5, six, 7\n'))[1] == {"a": "5", "b": "six", "c": "7"}


def test_a_western_letter_far_into_the_file_is_read_right():
    data = ("a,b\n" + "x,y\n" * 200_000 + "é,€\n").encode("cp1252")
    assert list(read("late.csv", data))[-1] == {"a": "é", "b": "€"}


REFUSED = {
    "ragged.csv": ("a,b\n1,2\n1,2,3\n4,5\n", "Line 3 has 3 cells"),
    "short.csv": ("a,b,c\n1,2,3\n1,2\n4,5,6\n", "Line 3 has 2 cells"),
    "twice.csv": ("a,b,a\n1,2,3\n", 'duplicate columns: "a"'),
    "quote.csv": ('a,b\n1,"open\n2,3\n', "Line 2 has a quotation mark"),
    "pointer.csv": ("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "Git LFS"),
    "fence.csv": ("```csv\na,b\n1,2\n```", "code fence"),
    "merged.tsv": ('a\tb\n1\t"opens\n2\tmiddle\n3\tcloses"\n', "Line 2 has a quotation mark"),
    "split.csv": ('a,b\n1, "x\ny, z"\n', "Line 2 has a quotation mark"),
    "no-text.csv": (b"a\n\x81\x8d" + b"\x01\x02" * 9, "not UTF-8 text"),
    "no-mark.csv": (delimited().encode("utf-16-le"), "no byte order mark"),
    "doubt.csv": ("tags\nred;big\nblue;small\n", 'Line 1, "tags", may be a title .* or the header of one column'),
    "report.csv": ("Weekly report\n\nanswer\nIt is signed.\nIt is late.\n", "may be the header, or a title"),
    "towns.csv": ("answer\nParis, France\nRome, Italy\n", "may be a title"),
    "empty.csv": ("", "no rows"),
    "header.csv": ("a,b\n", "no rows"),
    "cut.jsonl": ('{"a": 1}\n{"a": 2}\n{"a": ', "Line 3 is not valid JSON"),
    "twice.jsonl": ('{"a": 1, "a": 2}', "twice"),
    "scalars.json": ("[1, 2]", "a row is an object"),
    "deep.json": ('[{"a": ' + "[" * 101 + "]" * 101 + "}]", "100 levels"),
    "deeper.json": ("[" * 100_000, "100 levels"),
    "cell.csv": ("a,b\n1," + "x" * 20_000_001, "20 MB"),
    "cell.jsonl": (json.dumps({"a": "é" * 10_000_001}), "20 MB"),
    "damaged.xlsx": (FORMS["book.xlsx"][:300], "damaged"),
    "formula.xlsx": (workbook(Rows=[["a", "b"], [1, "=A2+1"]]), "B2 holds a formula"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_named(name):
    data, words = REFUSED[name]
    with pytest.raises(WorkbenchError, match=f"{name}: .*{words}"):
        read(name, data)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(source, "MAX_ROWS", 3)
    assert read("a.csv", "a\n1\n2\n3\n").count == 3
    with pytest.raises(WorkbenchError, match="more than 3 rows"):
        read("a.csv", "a\n1\n2\n3\n4\n")


def test_a_workbook_that_unpacks_past_the_limit_is_refused_unread():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.filelist[0].file_size = 2 * 10**9
    with pytest.raises(WorkbenchError, match="1 GB"):
        read("bomb.xlsx", file.getvalue())


def test_several_sheets_need_a_choice():
    data = workbook(First=[["x"], [1]], Second=[HEADER, *LINES])
    with pytest.raises(SheetNeeded) as needed:
        read("book.xlsx", data)
    assert needed.value.sheets == ["First", "Second"]
    assert list(read("book.xlsx", data, "Second")) == ROWS


def test_variables_find_columns_in_another_case_and_nested_values():
    row = {"Final Answer": "a", "input": {"question": "q"}, "turns": [{"text": "t"}]}
    table = read("a.jsonl", json.dumps(row))
    spec = spec_of("{{ final_answer }}{{ q }}{{ t }}")
    mapping = map_columns(spec, table.columns + table.paths, {"q": "input.question", "t": "turns.0.text"})
    assert mapping.inputs(row) == {"final_answer": "a", "q": "q", "t": "t"}


@pytest.mark.parametrize("path", ["text.answer", "turns.0.txet", "input.nothing"])
def test_a_path_that_no_row_has_is_refused(path):
    table = read("a.jsonl", json.dumps({"text": '{"other": 1}', "turns": [{"text": "t"}], "input": {"q": 1}}))
    with pytest.raises(WorkbenchError, match="no column"):
        required_columns(spec_of(), table.columns + table.paths, {"answer": path})


@pytest.mark.parametrize(
    "columns", [{"answer": ["a", "b", "c"]}, {"answer": ["a\nb", "c", "d"], "label": [None, "x", "y"]}]
)
def test_a_frame_saved_with_its_index_keeps_its_header(columns):
    assert [row["answer"] for row in read("f.csv", pd.DataFrame(columns).to_csv())] == columns["answer"]


@pytest.mark.parametrize("text", ["| a | b |\n|-|:-:|\n| 1 | 2 |", "a | b\n--- | ---\n1 | 2"])
def test_a_markdown_table(text):
    assert list(read("pasted", text)) == [{"a": "1", "b": "2"}]


@pytest.mark.parametrize("mark", ",;")
@pytest.mark.parametrize("above", ["", "All the answers of the week\n\n", "# Exported: today\n# By: a script\n"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_one_column_whose_texts_all_hold_a_separator(mark, above, gap):
    texts = [f"Yes{mark} the manager signs it.", f"No{mark} it was never sent.", f"Maybe{mark} ask again."]
    table = read("one.csv", (above if gap == "\n" else "") + gap.join(["answer", *texts]))
    assert list(table) == [{"answer": text} for text in texts]
    assert "one column" in table.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Export\nid,answer\n1,yes\n2,no",
        "Export\nid, answer\n1, yes\n2, no",
        "Export\n\nid,answer\na,yes\nb,no",
        "Graded by the team in March\nid;answer\na;yes\nb;no",
    ],
)
def test_a_title_right_above_a_header_is_still_a_title(text):
    assert [row["answer"] for row in read("titled.csv", text)] == ["yes", "no"]


@pytest.mark.parametrize("text", ["a|b\n-|-\n1|2\n-|-", "| a | b |\n|---|---|\n| - | - |\n| 1 | 2 |\n| - | - |"])
def test_a_row_of_dashes_between_bars_is_kept(text):
    assert [row["b"] for row in read("bars.csv", text)] == ["-", "2", "-"]


@pytest.mark.parametrize("cell", ["a\0b", "x" * 3_000_000], ids=["nul", "3 MB"])
@pytest.mark.parametrize("form", ["a,b\n{},1", '{{"a": "{}", "b": "1"}}'], ids=["csv", "json"])
def test_a_nul_and_a_large_cell_are_read(cell, form):
    assert list(read("rows", form.format(cell))) == [{"a": cell, "b": "1"}]


def test_unicode_is_read_right_however_it_looks():
    chance = random.Random(1)
    words = [
        "Café",
        "5 €",
        "“so”",
        "ÀÉÎ",
        "Ã",
        "±½",
        "###",
        "<meta charset=cp1251>",
        "😀",
        "░▒▓",
        "Ã©",
        "\x1b[0m",
        "日本語",
    ]
    for encoding in ["utf-8", "utf-8-sig", "utf-16"] * 130:
        cell = " ".join(chance.choices(words, k=chance.randint(1, 4)))
        table = read("any.csv", f"a,b\n{cell},1\n".encode(encoding))
        assert (list(table), bool(table.notes)) == ([{"a": cell, "b": "1"}], encoding == "utf-16")


@pytest.mark.parametrize(
    ("encoding", "name", "text"),
    [
        ("gbk", "GB18030", "我的订单在哪里？请帮我查一下，谢谢。"),  # noqa: RUF001
        ("cp950", "Big5", "我的訂單在哪裡？請幫我查一下，謝謝。"),  # noqa: RUF001
        ("cp932", "Shift JIS", "注文した商品がまだ届いていません。確認してください。"),
        ("cp949", "Windows-949", "주문한 상품이 아직 도착하지 않았습니다."),
        ("cp1251", "Windows-1251", "Где мой заказ? Спасибо за помощь."),
        ("cp1250", "Windows-1250", "Dziękuję, zamówienie zostało wysłane."),
        ("cp1252", "Windows-1252", "Merci, c’est très bien. Où est la clé ?"),
    ],
)
def test_what_excel_saves_in_another_language_is_read_and_its_encoding_is_named(encoding, name, text):
    table = read("excel.csv", f"id;answer\r\n1;{text}\r\n".encode(encoding))
    assert (list(table), name in table.notes[0]) == ([{"id": "1", "answer": text}], True)


def test_a_command_names_the_encoding_and_takes_another(cli, tmp_path):
    (tmp_path / "rows.csv").write_bytes("id,answer\n1,Kārlis ļoti priecājās\n".encode("cp1257"))
    assert "was read as Windows-125" in cli("rows", "add", "rows.csv", "--dry-run").err
    for wrong, words in (("utf-8", "not UTF-8 text"), ("klingon", "is no encoding"), ("base64", "is no encoding")):
        outcome = cli("rows", "add", "rows.csv", "--encoding", wrong)
        assert (outcome.status, words in outcome.err) == (2, True)
    cli("rows", "add", "rows.csv", "--encoding", "windows-1257")
    assert cli("labels", "export", "rows").records[0]["columns"]["answer"] == "Kārlis ļoti priecājās"


def test_a_workbook_that_we_write_holds_any_text():
    cells, file = ["a\uffffb\ufffe", "\0\x1f", "_x0041_ stays"], io.BytesIO()
    write_table(["text"], ([cell] for cell in cells), file, "xlsx")
    assert [row["text"] for row in read("out.xlsx", file.getvalue())] == cells


def repeated(count):
    return pyarrow.DictionaryArray.from_arrays(pyarrow.array([0] * count, "int32"), ["x" * 10**6])


@pytest.mark.parametrize("is_one_cell", [False, True])
def test_a_parquet_file_that_repeats_a_text_past_the_limit_is_refused_before_its_first_row(is_one_cell):
    column, file = (
        pyarrow.ListArray.from_arrays([0, 5_000], repeated(5_000)) if is_one_cell else repeated(5_000),
        io.BytesIO(),
    )
    pyarrow.parquet.write_table(pyarrow.table({"a": column}), file, store_schema=False)
    with pytest.raises(WorkbenchError, match="1 GB"):
        next(read_parquet(Source.from_bytes("a.parquet", file.getvalue())))


def test_a_workbook_that_repeats_a_text_past_the_limit_is_refused_before_its_first_row():
    file, main = io.BytesIO(), "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    with zipfile.ZipFile(io.BytesIO(workbook(Rows=[["a"]]))) as plain, zipfile.ZipFile(file, "w") as packed:
        parts = {name: plain.read(name).decode() for name in plain.namelist()}
        cells = '<row><c t="s"><v>0</v></c></row>' * 2_000
        parts["xl/worksheets/sheet2.xml"] = parts["xl/worksheets/sheet2.xml"].replace(
            "</sheetData>", f"{cells}</sheetData>"
        )
        parts["xl/sharedStrings.xml"] = f'<sst xmlns="{main}"><si><t>{"x" * 10**6}</t></si></sst>'
        listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listed)
        for name, text in parts.items():
            packed.writestr(name, text)
    with pytest.raises(WorkbenchError, match="1 GB"):
        next(read_excel(Source.from_bytes("a.xlsx", file.getvalue())))


@pytest.mark.parametrize("model", ["server/judge", "openai/judge"])
def test_a_row_with_half_an_emoji_is_judged(judge_rows, provider, monkeypatch, model):
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    assert judge_rows("run", spec_of(), [{"answer": "cut \ud83d"}], model=model).records[0]["status"] == "ok"
    assert provider.calls[0].last.startswith("cut \ufffd")
