"""Typed columns, against Python's own reading of the merged lines."""

import json
import os
import random
import struct
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pyarrow as pa
import pytest

PAYLOAD = {"layout": "p:json", "zone": "UTC"}
BAD = "bad_type"
MOMENT = datetime(2018, 5, 29, 17, 3, 20, tzinfo=UTC)


def values(table):
    return [row["reject"]["reason"] if row["reject"] else row["v"] for row in table.to_pylist()]


@pytest.mark.parametrize(
    ("ddl", "arrow_type", "expected"),
    [
        ("string", pa.string(), {'""': "", r'"a\u4e2d\n"': "a中\n", "1.10": "1.10", '[1, "\\n"]': '[1,"\\n"]'}),
        ("boolean", pa.bool_(), {"true": True, "false": False, '"TRUE"': True, '""': None, "1": BAD, '"yes"': BAD}),
        ("tinyint", pa.int8(), {"-128": -128, "127": 127, "128": BAD}),
        ("smallint", pa.int16(), {"-32768": -32768, "32768": BAD}),
        ("int", pa.int32(), {'"14"': 14, '"+007"': 7, '""': None, "1.0": 1, "12e2": 1200, "1.5": BAD, "true": BAD}),
        ("int", pa.int32(), {"2147483647": 2**31 - 1, "2147483648": BAD, r'"\u0031"': 1, '" 1"': BAD, '"-"': BAD}),
        ("bigint", pa.int64(), {str(-(2**63)): -(2**63), str(2**63): BAD, "0e99999999999": 0, "1e-99999999999": BAD}),
        ("float", pa.float32(), {"0.5": 0.5, "16777217": 16777216.0, "1e39": BAD}),
        ("double", pa.float64(), {"0.1": 0.1, '"-2e3"': -2000.0, "5e-324": 5e-324, "1e999": BAD, '"NaN"': BAD}),
        ("decimal(5,2)", pa.decimal128(5, 2), {"-999.990": Decimal("-999.99"), "1000": BAD, "0.001": BAD}),
        ("decimal(38,0)", pa.decimal128(38, 0), {"9" * 38: Decimal("9" * 38), "1e38": BAD, "9" * 39: BAD}),
        ("date", pa.date32(), {'"2018/5/29"': MOMENT.date(), '""': None, '"2018-02-30"': BAD, "17680": BAD}),
        ("timestamp", pa.timestamp("ms", "UTC"), {'"2018-05-29T19:03:20+02:00"': MOMENT, "1527613400": BAD}),
        ("array<int>", pa.list_(pa.int32()), {"[]": [], '[1,null,"2"]': [1, None, 2], "[1,1.5]": BAD, "{}": BAD}),
        (
            "map<string,int>",
            pa.map_(pa.string(), pa.int32()),
            {"{}": [], r'{"a":"x","b":null,"\u0061":2}': [("b", None), ("a", 2)], '{"a":[]}': BAD, '""': BAD},
        ),
        (
            "struct<a:int>",
            pa.struct({"a": pa.int32()}),
            {"{}": {"a": None}, '{"a":1,"a":2,"b":3}': {"a": 2}, "[]": BAD},
        ),
    ],
)
def test_what_each_type_takes(table, ddl, arrow_type, expected):
    lines = [f'{{"v":{text}}}' for text in expected] + ['{"v":null}', "{}"]
    got = table("columns", pa.array(lines), PAYLOAD, schema=f"v {ddl}")
    assert got["v"].type == arrow_type
    assert values(got) == [*expected.values(), None, None]


def test_a_timestamp_takes_a_number_only_with_a_unit(table):
    options = {"layout": "v:time,p:json", "separator": "|", "zone": "UTC", "time_format": "dd.MM.yyyy HH:mm:ss"}
    payloads = [
        "{}",
        '{"v":1527613400}',
        '{"v":"1527613400"}',
        '{"v":"29.05.2018 17:03:20"}',
        '{"v":"2018-05-29 17:03:20"}',
    ]
    lines = pa.array([f"29.05.2018 17:03:20|{payload}" for payload in payloads])
    assert values(table("columns", lines, options, schema="v timestamp", epoch_unit="s")) == [MOMENT] * 5
    without = table("columns", lines, options, schema="v timestamp")
    assert values(without) == [MOMENT, BAD, BAD, MOMENT, MOMENT]
    assert "`epoch_unit`" in without["reject"][1]["detail"].as_py()


def test_an_exact_name_wins_over_another_case(table):
    lines = pa.array(['{"V":1}', '{"v":1,"V":2}', '{"V":1,"v":2}', r'{"\u0076":3}', '{"v":null,"V":4}'])
    assert values(table("columns", lines, PAYLOAD, schema="v int")) == [1, 1, 2, 3, None]
    both = table("columns", lines[:2], PAYLOAD, schema="v int, V int")
    assert (both["v"].to_pylist(), both["V"].to_pylist()) == ([None, 1], [1, 2])


def test_a_rejected_row_leaves_nothing_behind(table):
    lines = pa.array(
        ['{"s":"kept","v":[{"n":1}]}', '{"s":"lost","v":[{"n":2},{"n":"\\u001b"}]}', '{"s":"lost","x":[1,,]}']
    )
    got = table("columns", lines, PAYLOAD, schema="s string, v array<struct<n:int>>").to_batches()[0]
    assert got["s"].buffers()[2].to_pybytes() == b"kept"
    assert got["v"].values.to_pylist() == [{"n": 1}]
    assert values(got) == [[{"n": 1}], BAD, "bad_json"]
    assert got["reject"][1]["detail"].as_py().startswith(r'"v.n" has "\\u001b", which does not fit int; ')


def test_counters_and_columns_that_no_row_had(library):
    lines = b'{"a":null,"s":{"x":1},"l":[]}\n\n{"b":1,,}\n{"A":"x"}\n'
    schema = "a int, b int, s struct<x:int,y:int>, t struct<z:int>, l array<struct<q:int>>"
    batches = library.batches("columns", lines, PAYLOAD, schema=schema)
    assert batches.reader().read_all().num_rows == 4
    assert batches.unmatched() == ["b", "s.y", "t"]
    assert batches.counters().items() >= {"lines": 4, "parsed": 1, "blank": 1, "rejected": 2}.items()


@pytest.mark.parametrize(
    ("options", "more", "cause"),
    [
        ({"layout": "p:json"}, {"schema": "v array<timestamp>"}, "`zone`: is needed"),
        (PAYLOAD, {"schema": "Reject int"}, "`reject_column`: needs another name"),
        (PAYLOAD, {"schema": "v int", "epoch_unit": "days"}, "`epoch_unit`"),
        (PAYLOAD, {"shema": "v int"}, "did you mean `schema`"),
        (PAYLOAD, {}, "a key has a NUL"),
    ],
)
def test_a_bad_option_is_named(library, options, more, cause):
    with pytest.raises(ValueError, match=f"bad_option: .*{cause}"):
        library.batches("columns", rb'{"\u0000":1}', options, **more)


@pytest.mark.parametrize(
    ("texts", "arrow_type"),
    [
        (["null"], pa.string()),
        (['"14"', "null"], pa.string()),
        (["14", '"14"'], pa.string()),
        (["true", "null"], pa.bool_()),
        (["1", str(2**63 - 1)], pa.int64()),
        (["1", str(2**63)], pa.decimal128(38, 0)),
        (["1", "1.5", "1e3"], pa.float64()),
        (["1.5", str(2**53 + 1)], pa.string()),
        (["0.123456789012345678"], pa.string()),
        (["1e999"], pa.string()),
        (["[]", "[[1]]"], pa.list_(pa.list_(pa.int64()))),
        (["[]", "{}"], pa.string()),
        (['{"a b":1}', '{"`":[]}'], pa.struct({"a b": pa.int64(), "`": pa.list_(pa.string())})),
        (["{}"], pa.map_(pa.string(), pa.string())),
        ([f'{{"{key}":1}}' for key in range(600)], pa.map_(pa.string(), pa.string())),
    ],
)
def test_inference_loses_nothing(table, texts, arrow_type):
    got = table("columns", pa.chunked_array([[f'{{"v":{text}}}'] for text in texts]), PAYLOAD)
    assert got.schema.types[:-1] == [arrow_type]
    assert got["reject"].null_count == len(texts)


def test_inference_has_limits_and_needs_no_line(table):
    deep = table("columns", b'{"v":' + b'{"a":' * 1000 + b"1" + b"}" * 1001, PAYLOAD, reject_column="why")
    assert deep["why"].null_count == 1
    empty = table("columns", b"", {"zone": "UTC", "day": "day"})
    assert empty.schema.types[:-1] == [pa.timestamp("ms", "UTC"), pa.string(), pa.string()]
    assert table("columns", b"{}\nx", PAYLOAD).shape == (2, 1)
    with pytest.raises(ValueError, match="over 10,000 names"):
        table("columns", json.dumps(dict.fromkeys(range(10_001))).encode(), PAYLOAD)


class Number(str):
    """As JSON wrote it."""


class Random(random.Random):
    """A type is a scalar's name, or a kind with its parts."""

    SCALARS = ["string", "boolean", "int", "bigint", "float", "double", "decimal(12,3)", "date", "timestamp"]

    def kind(self, depth=0):
        if depth == 3 or self.random() < 0.65:
            return self.choice(self.SCALARS)
        outer = self.choice(["array", "map", "struct"])
        return outer, self.members(depth + 1) if outer == "struct" else self.kind(depth + 1)

    def members(self, depth):
        names = ["a", "b", "名", 'q"\\', "", "a_rather_long_name_1_of_a_column", "a_rather_long_name_2_of_a_column"]
        return {name: self.kind(depth) for name in self.sample(names, self.randint(1, 5))}

    def text(self):
        return "".join(self.choices('ab{}[],:"\\\n中🎁 1', k=self.choice([0, 3, 10, 150])))

    def value(self, kind):
        if self.random() < 0.1:
            return None
        if self.random() < 0.02:
            return self.choice([1.5, 2**40, True, "x", [], {"a": [1]}, ""])
        match kind:
            case "array", item:
                return [self.value(item) for _ in range(self.randrange(4))]
            case "map", item:
                return {self.text(): self.value(item) for _ in range(self.randrange(3))}
            case "struct", members:
                names = self.sample([*members, "other"], self.randint(0, len(members) + 1))
                return {name: self.value(members.get(name, ("array", "string"))) for name in names}
        moment = MOMENT + timedelta(milliseconds=self.randrange(-(10**13), 10**13))
        return {
            "string": self.text(),
            "boolean": self.choice([True, False, "true"]),
            "int": self.choice([int, str])(self.randrange(-(2**31), 2**31) >> self.randrange(32)),
            "bigint": self.randrange(-(2**63), 2**63) >> self.randrange(64),
            "float": round(self.uniform(-100, 100), self.randrange(7)),
            "double": self.choice([self.gauss(0, 10.0 ** self.randint(-20, 20)), round(self.uniform(-1e6, 1e6), 4)]),
            "decimal(12,3)": self.choice([float, str])(self.randrange(-(10**12), 10**12) / 1000),
            "date": moment.date().isoformat(),
            "timestamp": moment.isoformat(timespec="milliseconds"),
        }[kind]


def ddl(kind):
    match kind:
        case "array", item:
            return f"array<{ddl(item)}>"
        case "map", item:
            return f"map<string,{ddl(item)}>"
        case "struct", members:
            return f"struct<{','.join(f'`{name}`:{ddl(member)}' for name, member in members.items())}>"
    return kind


def compact(value):
    if isinstance(value, list):
        return f"[{','.join(map(compact, value))}]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{compact(key)}:{compact(item)}" for key, item in value.items()) + "}"
    return value if isinstance(value, Number) else json.dumps(value)


def exact(text, scale, limit):
    number = Decimal(text)
    if (number * 10**scale) % 1 != 0 or not -limit <= number < limit:
        raise ValueError
    return number


def typed(value, kind):
    """What the manual says that a column holds. A value that does not fit raises."""
    match kind, value:
        case _, None:
            return None
        case "string", _:
            return value if isinstance(value, str) else compact(value)
        case ("array", item), list():
            return [typed(each, item) for each in value]
        case ("map", item), dict():
            return [(key, typed(each, item)) for key, each in value.items()]
        case ("struct", members), dict():
            return {name: typed(value.get(name), member) for name, member in members.items()}
        case str(), "":
            return None
        case "boolean", bool() | "true":
            return bool(value)
        case "int" | "bigint", str():
            return int(exact(value, 0, 2**31 if kind == "int" else 2**63))
        case "decimal(12,3)", str():
            return exact(value, 3, 10**9)
        case "float" | "double", str():
            return float(value) if kind == "double" else struct.unpack("f", struct.pack("f", float(value)))[0]
        case "date" | "timestamp", str() if not isinstance(value, Number):
            return (date if kind == "date" else datetime).fromisoformat(value)
    raise ValueError


def expected_row(merged, kind):
    try:
        return typed(json.loads(merged, parse_int=Number, parse_float=Number), kind) | {"reject": None}
    except ValueError, ArithmeticError:
        return dict.fromkeys(kind[1]) | {"reject": BAD}


@pytest.mark.parametrize("seed", range(40))
def test_columns_equal_what_python_reads_from_the_merged_lines(table, seed):
    rng = Random(f"{seed} {os.environ.get('LOGWELD_TEST_SEED', '')}")
    kind = "struct", rng.members(0) | {"time_log": "bigint", "active_name": "string"}
    payload = "struct", {name: member for name, member in kind[1].items() if name != "time_log" or seed % 4 == 0}
    if seed % 2:
        del payload[1]["active_name"]
    lines = []
    for i in range(300):
        text = json.dumps(rng.value(payload), separators=rng.choice([(",", ":"), (", ", ": ")]))
        event = rng.choice(["view", "搜索", 'a"b\\', ""])
        lines.append(f"2018-05-29 17:03:20.{i:03}\u1111{event}\u1111{text[: -1 if rng.random() < 0.02 else None]}")

    options = {"zone": "Asia/Shanghai"}
    expected = [
        expected_row(row["json"], kind) if row["json"] else dict.fromkeys(kind[1]) | {"reject": row["reject"]["reason"]}
        for row in table("json", pa.array(lines), options).to_pylist()
    ]
    got = table("columns", pa.array(lines), options, schema=ddl(kind)).to_pylist()
    assert [row | {"reject": row["reject"] and row["reject"]["reason"]} for row in got] == expected
    assert sum(row["reject"] is None for row in got) > 150
