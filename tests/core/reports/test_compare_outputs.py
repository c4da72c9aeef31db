"""`compare`: two versions of an app's outputs, matched by key."""

import threading

import pytest
from scipy.stats import binomtest

from judge_workbench.datasets.deleting import delete_dataset
from tests.support.provider import Completion
from tests.support.specs import FAIL, PASS, RATING, SIMPLE, spec_of
from tests.support.workspace import json_lines


def version(bad, keys=range(1, 41)):
    return [
        {"id": key, "topic": "billing" if key <= 10 else "other", "answer": f"{'bad' if key in bad else 'good'} {key}"}
        for key in keys
    ]


@pytest.fixture
def compare(cli, provider, tmp_path):
    provider.answer = lambda call: FAIL if "bad" in call.last else PASS

    def run(before, after, *flags, spec=SIMPLE):
        (tmp_path / "spec.json").write_text(spec.model_dump_json(exclude_none=True))
        names = []
        for name, rows in (("before", before), ("after", after)):
            names.append(name + (".csv" if isinstance(rows, str) else ".jsonl"))
            (tmp_path / names[-1]).write_text(rows if isinstance(rows, str) else json_lines(rows))
        model = ["--model", "server/judge", "--api-base", provider.url]
        return cli("compare", "spec.json", *names, "--key", "id", *model, *flags)

    return run


def test_rows_are_matched_by_key_and_one_that_is_unchanged_or_unmatched_costs_nothing(compare, provider):
    outcome = compare(version({1, 2, 3}, range(43)), version({3, 4}, [*range(40, 0, -1), 99]), "--json")
    found = outcome.json["fields"]["label"]
    assert (outcome.status, found["n"], found["fixed"], found["broken"]) == (0, 40, 2, 1)
    assert (found["fixed_keys"], found["broken_keys"]) == (["2", "1"], ["4"])
    assert [found[name]["value"] for name in ("before", "after", "difference")] == pytest.approx([0.925, 0.95, 0.025])
    assert found["difference"]["low"] < 0 < found["difference"]["high"]
    assert (outcome.json["only_before"], outcome.json["only_after"]) == (3, 1)
    assert (len(provider.calls), "43 calls" in outcome.err) == (43, True)


@pytest.mark.parametrize(("fixed", "broken"), [(0, 5), (0, 6), (2, 9), (2, 10), (10, 0), (0, 0)])
def test_it_exits_1_just_where_the_exact_paired_test_finds_the_new_version_worse(compare, fixed, broken):
    outcome = compare(version(range(1, fixed + 1)), version(range(21, 21 + broken)))
    is_worse = broken > fixed and binomtest(fixed, fixed + broken).pvalue < 0.05
    assert (outcome.status, "clearly worse" in outcome.out) == (is_worse, is_worse)


def test_rows_that_break_together_in_a_group_count_for_less(compare):
    before, after = ([row | {"chat": (row["id"] - 1) // 8} for row in version(bad)] for bad in ((), range(1, 9)))
    assert (compare(before, after).status, compare(before, after, "--group", "chat").status) == (1, 0)


def test_the_breakdown_shows_a_fall_that_the_total_hides(compare):
    before, after = version(range(11, 19)), version(range(1, 9))
    outcome = compare(before, [{"id": row["id"], "answer": row["answer"]} for row in after], "--by", "Topic", "--json")
    found = outcome.json["fields"]["label"]
    assert (outcome.status, found["difference"]["value"], list(found["by"])) == (0, 0, ["billing", "other"])
    assert [(one["n"], one["fixed"], one["broken"]) for one in found["by"].values()] == [(10, 0, 8), (30, 8, 0)]
    assert "billing  10    100%    20%" in compare(before, after, "--by", "topic").out


def test_a_key_is_the_same_however_its_file_spells_a_number_or_the_header(compare):
    outcome = compare(version({1}, [1, 2]), "ID;Answer\n2.0;good 2\n 1 ;good 1\n", "--json")
    assert (outcome.json["fields"]["label"]["n"], outcome.json["fields"]["label"]["fixed_keys"]) == (2, ["1"])


def test_a_row_with_no_verdict_is_neither_fixed_nor_broken_and_fails_the_command(compare, provider):
    provider.answer = lambda call: "prose" if call.last == "good 1" else FAIL if "bad" in call.last else PASS
    outcome = compare(version({1}), version(()), "--json")
    found = outcome.json["fields"]["label"]
    assert (outcome.status, found["n"], found["failed"], found["fixed"]) == (1, 39, 1, 0)
    assert 'on "1" in the new version' in outcome.err


def test_a_number_is_compared_once_its_passing_value_is_given(compare, provider):
    provider.answer, spec = lambda call: {"harm": 5 if "bad" in call.last else 1}, spec_of(outputs={"harm": RATING})
    assert "--pass" in compare(version({1}), version(()), spec=spec).err
    assert provider.calls == []
    assert (
        compare(version({1}), version(()), "--pass", "at most 2", "--json", spec=spec).json["fields"]["harm"]["fixed"]
        == 1
    )


@pytest.mark.parametrize(
    ("after", "flags", "words"),
    [
        (version((), [1, 2, 1]), [], 'after, row 3: "id" is "1" on row 1 too'),
        ([{"id": None, "answer": "a"}], [], '"id" is empty'),
        ([{"ref": 1, "answer": "a"}], [], 'after: There is no column "id"'),
        (version((), [500]), [], 'No "id" is in both versions'),
        (version(()), ["--by", "topics"], 'Did you mean "topic"'),
        (version((), range(120)), ["--by", "answer"], "120 different values"),
        (version(()), ["--group", "nothing"], 'no column "nothing"'),
    ],
)
def test_rows_that_cannot_be_matched_are_refused_before_any_call(compare, provider, after, flags, words):
    outcome = compare(version((), range(120)), after, *flags)
    assert (outcome.status, outcome.out, provider.calls) == (2, "", [])
    assert words in outcome.err


def test_one_cap_covers_both_versions_and_the_same_command_resumes(compare, provider):
    provider.answer = lambda _: Completion('{"reasoning": "r", "label": "pass"}', tokens=(1_000, 0))
    before, after, price = version(()), version(range(41)), ["--price", "10,0", "--concurrency", "1", "--json"]
    stopped = compare(before, after, *price, "--max-cost", "0.5")
    assert (stopped.status, 40 < len(provider.calls) <= 50) == (1, True)
    resumed = compare(before, after, *price)
    assert (resumed.status, resumed.json["fields"]["label"]["n"], len(provider.calls)) == (0, 40, 80)
    assert "Resuming" in resumed.err


def test_a_comparison_goes_with_either_of_its_datasets(compare, workspace):
    compare(version({1}), version(()))
    delete_dataset(workspace, workspace.datasets.require(workspace.datasets.id_of("before")))
    with pytest.raises(ValueError, match="deleted"):
        workspace.jobs.get(1)


def test_a_column_that_one_version_lacks_is_not_replaced_by_a_reference(cli, provider, tmp_path):
    (tmp_path / "saved_specs").mkdir()
    (tmp_path / "saved_specs" / "mine.json").write_text(SIMPLE.model_dump_json(exclude_none=True))
    (tmp_path / "saved_specs" / "mine.toml").write_text('model.name = "server/m"\ncolumns.answer = "response"')
    (tmp_path / "old.csv").write_text("id,answer,response\n1,good,bad\n")
    (tmp_path / "new.csv").write_text("id,answer,reply\n1,good,bad\n")
    outcome = cli("compare", "mine", "old.csv", "new.csv", "--key", "id", "--api-base", provider.url)
    assert (outcome.status, provider.calls) == (2, [])
    assert 'from "response" in old, but from "answer" in new' in outcome.err


def test_alike_rows_that_got_different_replies_do_not_move_between_equal_files(compare, provider):
    together = threading.Barrier(16)
    provider.answer = lambda _: PASS if together.wait(30) % 2 else FAIL
    rows = [{"id": key, "answer": "I can't help with that."} for key in range(16)]
    found = compare(rows, rows, "--concurrency", "16", "--json").json["fields"]["label"]
    assert (len(provider.calls), found["n"], found["fixed"], found["broken"]) == (16, 16, 0, 0)


def test_the_headline_says_which_rows_it_leaves_out(compare):
    headline = compare(version(()), version((), range(1, 6)), "--limit", "3").out.splitlines()[0]
    assert headline.endswith("leaves out 35 rows missing from the new version, and 2 rows beyond the limit.")


def test_one_value_in_several_spellings_is_one_line_of_the_breakdown(compare):
    topics = ["CAFÉ", "café", "cafe\u0301", "café"]
    rows = [{"id": key, "topic": topic, "answer": "good"} for key, topic in enumerate(topics)]
    by = compare(rows, rows, "--by", "topic", "--json").json["fields"]["label"]["by"]
    assert {value: found["n"] for value, found in by.items()} == {"café": 4}


@pytest.mark.parametrize(
    ("kept", "fixed", "status"), [(1, 0, 1), (394, 0, 1), (395, 0, 0), (360, 200, 0), (359, 200, 1)]
)
def test_missing_rows_count_as_broken_and_no_gain_makes_up_for_many(compare, kept, fixed, status):
    before, after = version(range(1, fixed + 1), range(1, 401)), version((), range(1, kept + 1))
    outcome = compare(before, after, "--json")
    assert (outcome.status, outcome.json["passed"]) == (status, not status)
    assert outcome.json["fields"]["label"]["outcome"] == ("better" if fixed and not status else "unclear")


def test_a_strict_comparison_fails_on_one_missing_row(compare):
    whole, cut = version(()), version((), range(1, 40))
    assert [compare(*versions, "--strict").status for versions in ((whole, cut), (cut, whole))] == [1, 0]


@pytest.mark.parametrize("blank", ["", " \n", None])
def test_an_answer_that_has_gone_fails_the_comparison_whatever_the_judge_says_of_it(compare, blank):
    before = version(range(1, 41), range(1, 101))
    outcome = compare(before, [row | {"answer": blank} if row["id"] <= 40 else row for row in before])
    assert (outcome.status, "clearly better" in outcome.out) == (1, False)
    assert "The new version fails: answer is now empty in 40 rows" in outcome.out


@pytest.mark.parametrize(("rows", "groups"), [(400, 5), (400, 1), (5, 5)])
def test_a_version_that_breaks_every_row_fails_however_few_its_groups(compare, rows, groups):
    keys = range(1, rows + 1)
    before, after = ([row | {"chat": row["id"] % groups} for row in version(bad, keys)] for bad in ((), keys))
    assert compare(before, after, "--group", "chat").status == 1


def test_losing_all_of_a_low_pass_rate_fails_however_few_the_groups(compare):
    keys = range(1, 101)
    before, after = ([row | {"chat": row["id"] % 5} for row in version(bad, keys)] for bad in (range(21, 101), keys))
    assert compare(before, after, "--group", "chat").status == 1
