"""The behaviour cases, through Python: line by line, in batches and from files."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pyarrow as pa
import pytest

import logweld
from cases import cases_of, implied_status, input_of, keywords, write_input

FILE_CASES = cases_of("records", "repair", "time")
FORMS = {"str": str, "bytes": str.encode}


def needs_a_file(case):
    return "gzip" in case["name"] or ("separator" not in case["options"] and "\u1111" not in case["input"])


LOG_CASES = cases_of("records", "time") + [case for case in cases_of("repair") if not needs_a_file(*case.values)]


def lines_of(case):
    """As str, unless they are not UTF-8."""
    return [line.decode() if "input" in case else line for line in input_of(case).splitlines()]


def expected_rejects(case):
    return [(each.get("line"), each["reason"]) for each in case["rejects"]]


def parser_for(case):
    options = keywords(case)
    options.pop("max_rejects", None)
    if not case.get("error"):
        return logweld.LogParser(**options)
    with pytest.raises(logweld.OptionError):
        logweld.LogParser(**options)


def outcome(call, *args):
    try:
        return call(*args), None
    except logweld.Reject as reject:
        return None, reject.reason


def outcomes(batches):
    table = pa.table(batches)
    table.validate(full=True)
    return [(value, reject and reject["reason"]) for value, reject in zip(*table.to_pydict().values(), strict=True)]


def check_lines(case, results):
    assert "".join(f"{text}\n" for text, _ in results if text) == case["output"]
    rejects = [(line, reason) for line, (_, reason) in enumerate(results, 1) if reason not in (None, "blank")]
    assert rejects == expected_rejects(case)


@pytest.mark.parametrize("case", LOG_CASES)
def test_one_line_at_a_time(case):
    if parser := parser_for(case):
        for lines in (lines_of(case), input_of(case).splitlines()):
            check_lines(case, [outcome(parser.to_json, line) for line in lines])


@pytest.mark.parametrize("case", LOG_CASES)
def test_batches(case):
    if parser := parser_for(case):
        for rows in (lines_of(case), pa.array(lines_of(case)), case.get("input", input_of(case)), input_of(case)):
            batches = parser.to_json_batch(rows)
            check_lines(case, outcomes(batches))
            assert batches.counters._asdict().items() >= case.get("stats", {}).items()


@pytest.mark.filterwarnings("ignore::logweld.DataWarning")
@pytest.mark.parametrize("case", FILE_CASES)
def test_files(case):
    log = write_input(case)
    rejects = []
    if case.get("error"):
        with pytest.raises(RuntimeError if "gzip" in case["name"] else logweld.OptionError):
            logweld.read(log, **keywords(case))
        return
    reader = logweld.read(log, rejects=rejects.append, **keywords(case))
    rows, failed = 0, False
    try:
        for batch in reader:
            rows += len(batch)
    except logweld.TooManyRejects:
        failed = True
    assert rows == case["output"].count("\n")
    assert [(each.line, each.reason) for each in rejects] == expected_rejects(case)
    assert reader.counters._asdict().items() >= case.get("stats", {}).items()
    assert failed == implied_status(case, reader.counters._asdict())


@pytest.mark.parametrize("case", [case for case in cases_of("time") if not case.values[0].get("error")])
def test_times_alone(case):
    options = keywords(case)
    parser = logweld.TimeParser(**{name: options.get(name) for name in ("zone", "time_format", "date")})
    lines = logweld.LogParser(**options)
    texts = [line.split(options["separator"])[0].strip() for line in lines_of(case)]
    expected = [outcome(lambda line: next(iter(lines.parse(line).values())), line) for line in lines_of(case)]
    assert [outcome(parser.parse, text) for text in texts] == expected
    table = pa.table(parser.parse_batch(texts))
    assert table["time"].cast(pa.int64()).to_pylist() == [millis for millis, _ in expected]


@pytest.mark.parametrize("case", cases_of("split"))
def test_split(case):
    splitter = logweld.Splitter(**keywords(case))
    expected = case.get("fields"), case.get("reason")
    assert [outcome(splitter.split, form(case["input"])) for form in FORMS.values()] == [expected] * 2
    assert outcomes(splitter.split_batch([case["input"]])) == [expected]


@pytest.mark.parametrize("case", cases_of("cards"))
def test_rank(case):
    Path("rows").write_bytes(input_of(case))
    Path("customers").write_bytes(case["customers"].encode())
    rejects = []

    def rank(**more):
        return logweld.rank("rows", customers="customers", **keywords(case) | more)

    if case.get("error"):
        with pytest.raises((ValueError, RuntimeError)) as raised:
            rank().top()
        assert raised.type is not logweld.TooManyRejects
        return
    ranking = rank(rejects=rejects.append, max_rejects="100%")
    top = ranking.top(int(case["options"]["top"]) if "top" in case["options"] else None)
    assert "".join(f"{customer}\t{total:f}\n" for customer, total in top) == case["output"]
    assert [(each.line, each.reason) for each in rejects] == expected_rejects(case)
    assert ranking.counters._asdict().items() >= case.get("stats", {}).items()
    if implied_status(case, ranking.counters._asdict()):
        with pytest.raises(logweld.TooManyRejects):
            rank(rejects="kept")
    else:
        assert rank(rejects="kept").top() == ranking.top()


def test_netease_rows_equal_the_hadoop_jobs(netease):
    lines, options, records = netease
    parser = logweld.LogParser(**options)
    assert [parser.parse(line) for line in lines.splitlines()] == records
    assert [json.loads(row["json"]) for row in parser.to_json_batch(lines).to_pylist()] == records

    Path("log").write_bytes(lines)
    rows = pa.table(logweld.read("log", **options)).to_pylist()
    for row in rows:
        row["time_tag"] = (row["time_tag"] - datetime.fromtimestamp(0, UTC)) // timedelta(milliseconds=1)
    assert [{name: value for name, value in row.items() if value is not None} for row in rows] == records
