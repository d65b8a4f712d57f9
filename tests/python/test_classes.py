"""The five classes as Python objects."""

import copy
import datetime
import pickle
import re
import sys
import zoneinfo
from concurrent.futures import ThreadPoolExecutor

import pytest

import logweld
from logweld import _options

LINE = '2018-05-29 17:03:20.586\u1111pageview\u1111{"user_id":"0921"}'
JSON = '{"time_log":1527584600586,"active_name":"pageview","user_id":"0921"}'
CALLS = [
    (logweld.LogParser(zone="Asia/Shanghai"), "to_json", [LINE], JSON),
    (logweld.Splitter("|", escape="\\"), "split", [r" a |b\|c|"], ["a", "b|c", ""]),
    (logweld.TimeParser(zone="+08:00"), "parse", ["2018-05-29 17:03:20.586"], 1527584600586),
    (logweld.JsonMerger(on_conflict="header"), "merge", ['{"a":1}', '{"a":2,"b":"😀"}'], '{"a":1,"b":"😀"}'),
    (logweld.CardExtractor("|", card=1), "extract", ["a|4111 1111 1111 1111"], "4111111111111111"),
]
each_call = pytest.mark.parametrize(("made", "name", "args", "expected"), CALLS, ids=[call[1] for call in CALLS])


@each_call
def test_a_call_takes_str_or_bytes_and_has_a_batch_form(made, name, args, expected):
    assert getattr(made, name)(*args) == getattr(made, name)(*map(str.encode, args)) == expected
    good, null = getattr(made, f"{name}_batch")(*([arg, None] for arg in args)).to_pylist()
    value, reject = good.values()
    assert (value.timestamp() * 1000 if name == "parse" else value, reject) == (expected, None)
    assert null["reject"]["reason"] == "blank"


def test_json_can_stay_bytes():
    assert logweld.LogParser(zone="Asia/Shanghai").to_json_bytes(LINE.encode()) == JSON.encode()


@each_call
def test_other_types_are_refused(made, name, args, expected):
    for other in (None, 7, ["a"]):
        with pytest.raises(TypeError, match="must be str or bytes, not"):
            getattr(made, name)(*(other for _ in args))
    with pytest.raises(TypeError):
        getattr(made, name)()
    with pytest.raises(TypeError):
        getattr(made, name)(*args, "one more")
    with pytest.raises(TypeError):
        getattr(type(made), name)(object(), *args)
    with pytest.raises(TypeError):
        getattr(type(made).__new__(type(made)), name)(*args)


@pytest.mark.parametrize(
    ("kind", "name", "count"),
    [
        (logweld.LogParser, "to_json_batch", 1),
        (logweld.LogParser, "to_columns", 1),
        (logweld.LogParser, "infer_schema", 1),
        (logweld.Splitter, "split_batch", 1),
        (logweld.TimeParser, "parse_batch", 1),
        (logweld.JsonMerger, "merge_batch", 2),
        (logweld.CardExtractor, "extract_batch", 1),
    ],
)
def test_a_batch_call_refuses_an_object_that_was_never_initialised(kind, name, count):
    with pytest.raises(TypeError, match="was not initialised"):
        getattr(kind.__new__(kind), name)(*[["a"]] * count)


@each_call
def test_an_object_pickles_and_prints_as_its_options(made, name, args, expected):
    for again in (pickle.loads(pickle.dumps(made)), copy.deepcopy(made), eval(repr(made), vars(logweld))):
        assert type(again) is type(made)
        assert getattr(again, name)(*args) == expected
    assert getattr(made, name).__doc__


@pytest.mark.parametrize("line", [b"a\xff|{}", "a\udcff|{}", "a\ud83d\ude00|{}"])
def test_text_that_is_not_unicode_is_a_reject(line):
    parser, splitter = logweld.LogParser(layout="e,p:json", separator="|"), logweld.Splitter("|")
    for call in (parser.to_json, splitter.split):
        with pytest.raises(logweld.Reject, match="bad_encoding at byte 1"):
            call(line)
    assert parser.to_json_batch([line]).to_pylist()[0]["reject"]["reason"] == "bad_encoding"


def test_a_reject_is_a_value_error_that_pickles():
    with pytest.raises(ValueError, match=r"^bad_json at byte \d+: ") as raised:
        logweld.LogParser(zone="UTC").to_json(LINE[:-1])
    again = pickle.loads(pickle.dumps(raised.value))
    assert (type(again), again.reason, str(again)) == (logweld.Reject, "bad_json", str(raised.value))


def test_a_separator_is_literal_and_none_turns_quotes_off():
    assert logweld.Splitter(r"\t").split("a\\tb\tc") == ["a", "b\tc"]
    assert logweld.Splitter(b"\0").split("a\0b") == ["a", "b"]
    assert logweld.CardExtractor(",", card=1).extract('"a,1",2') == "2"
    assert logweld.CardExtractor(",", card=2, quote=None).extract('"a,b",3') == "3"


@pytest.mark.parametrize("zone", [zoneinfo.ZoneInfo("Asia/Shanghai"), datetime.timezone(datetime.timedelta(hours=8))])
def test_zones_and_dates_may_be_pythons_own(zone):
    assert logweld.TimeParser(zone=zone, date=datetime.date(2018, 5, 29)).parse("17:03:20.586") == 1527584600586


@pytest.mark.parametrize(
    ("make", "keywords"),
    [
        (logweld.LogParser, _options.LogOptions),
        (logweld.TimeParser, _options.TimeOptions),
        (logweld.JsonMerger, _options.MergeOptions),
        (lambda **options: logweld.Splitter("|", **options), _options.SplitOptions),
        (lambda **options: logweld.CardExtractor("|", **options), _options.CardOptions),
        (lambda **options: logweld.rank("none", **options), _options.SpendingOptions),
        (
            lambda **options: logweld.HBase("http://127.0.0.1", table="t", column="f:c", **options),
            _options.HBaseOptions,
        ),
    ],
)
def test_the_typed_keywords_are_the_cores_options(make, keywords):
    with pytest.raises(logweld.OptionError, match="misspelt`: is not an option") as raised:
        make(misspelt=1)
    known = set(re.findall(r"`(?:hbase_)?(\w+)`", str(raised.value))[1:])
    parameters = {"separator", "hbase", "table", "column"}
    assert known - parameters == keywords.__optional_keys__ - parameters


def test_threads_share_an_object():
    parser, splitter = logweld.LogParser(layout="e,p:json", separator="|"), logweld.Splitter("|")

    def work(name):
        lines = [f'{name}|{{"n":{n}}}' for n in range(3000)]
        expected = [f'{{"e":"{name}","n":{n}}}' for n in range(3000)]
        assert [parser.to_json(line) for line in lines] == expected
        assert [splitter.split(line) for line in lines] == [line.split("|") for line in lines]
        assert [row["json"] for row in parser.to_json_batch(lines).to_pylist()] == expected
        for _ in range(1000):
            with pytest.raises(logweld.Reject, match=f"at byte {len(name)}:"):
                parser.to_json(name)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, ["a" * size for size in range(1, 9)]))
    finally:
        sys.setswitchinterval(interval)
