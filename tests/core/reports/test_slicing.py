import datetime

import pytest

from judge_workbench.errors import WorkbenchError
from judge_workbench.reports.slicing import slicing_of, worth_slicing_by
from judge_workbench.rows.paths import paths_in

DAYS = [datetime.datetime(2026, 3, day, 15, 30, tzinfo=datetime.UTC) for day in (1, 4, 13)]


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d",
        "%Y-%m-%dT%H:%M:%S.%fZ",
        "%Y-%m-%d %H:%M:%S+02:00",
        "%Y-%m-%d %H:%M:%S UTC",
        "%Y/%m/%d",
        "%d/%m/%Y",
        "%m/%d/%Y %H:%M",
        "%m/%d/%y, %I:%M %p",
        "%d.%m.%Y",
        "%d-%m-%Y",
        "%d %B %Y",
        "%d-%b-%y",
        "%b %d, %Y",
        "%b %d, %Y @ %H:%M:%S.000",
        "%Y%m%d",
        "%a, %d %b %Y %H:%M:%S GMT",
    ],
)
def test_every_spelling_of_the_dates_gives_the_same_days(spelling):
    found = slicing_of("date", [*(day.strftime(spelling) for day in DAYS), "", "N/A"])
    assert (found.period, found.names) == ("day", ["2026-03-01", "2026-03-04", "2026-03-13", "", ""])


@pytest.mark.parametrize("unit", ["", ".25", "000", "000000000"])
def test_a_count_since_1970_is_a_date_only_in_a_column_that_is_named_as_one(unit):
    cells = [f"{day.timestamp():.0f}{unit}" for day in DAYS]
    assert [slicing_of(name, cells).names[0] for name in ("created_at", "startTime")] == ["2026-03-01"] * 2
    assert [slicing_of(name, cells).period for name in ("candidate_id", "chat")] == [None, None]


@pytest.mark.parametrize(
    "text",
    [
        "2026-02-28T23:30:00-05:00",
        "2026-03-02 01:00 GMT+3",
        "Mon Mar 02 2026 01:00:00 GMT+0300 (Moscow Standard Time)",
        "2026-03-02T00:30:00+01:00[Europe/Paris]",
        "2026-03-02 01:00:00 +0300 MSK",
    ],
)
def test_a_time_with_a_zone_falls_on_its_day_in_utc(text):
    assert slicing_of("sent", [text]).names == ["2026-03-01"]


@pytest.mark.parametrize(
    ("last", "period", "names"),
    [
        ("2026-03-21", "day", ["2026-03-01", "2026-03-21"]),
        ("2026-03-22", "week", ["2026-02-23", "2026-03-16"]),
        ("2027-01-15", "month", ["2026-03-01", "2027-01-01"]),
    ],
)
def test_the_period_fits_the_span_and_a_week_starts_on_monday(last, period, names):
    assert slicing_of("sent", ["2026-03-01", last])[1:] == (names, period)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["03/04/2026", "03/05/2026"], "unclear whether the day or the month comes first"),
        (["13/04/2026", "04/14/2026"], 'has both "13/04/2026" and "04/14/2026"'),
        (["2026-03-01", "2026-03-02", "soon"], '"soon" can\'t be read'),
        (["2026-03-01", "2026-02-30"], '"2026-02-30" can\'t be read'),
    ],
)
def test_dates_that_cant_be_read_for_sure_are_named(cells, message):
    with pytest.raises(WorkbenchError, match=message):
        slicing_of("sent", cells)


@pytest.mark.parametrize("cells", [["1.2.10", "1.3.11"], ["2025", "2026"], ["May", "June"], ["1/2", "3/4"], ["", ""]])
def test_other_values_stay_as_they_are(cells):
    assert slicing_of("version", cells)[1:] == (cells, None)


def test_values_that_differ_in_case_are_one_slice():
    assert slicing_of("channel", ["SMS", "sms", "sms", "web"]).names == ["sms", "sms", "sms", "web"]


def test_a_breakdown_is_not_offered_by_the_key_or_by_what_was_said():
    row = {"id": 1, "channel": "sms", "request": {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}}
    assert worth_slicing_by([*row, *paths_in([row])], "id") == ["channel", "request.model"]
