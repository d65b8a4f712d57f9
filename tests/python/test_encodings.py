"""`encoding` applies to bytes and files. Text that is decoded already is refused, since it would be garbled."""

import gzip
from pathlib import Path

import pyarrow as pa
import pytest

import logweld

LINE = "億|{}"
OPTIONS = {"layout": "e,p:json", "separator": "|", "encoding": "GBK"}


def test_each_class_decodes_bytes():
    line = LINE.encode("GBK")
    splitter = logweld.Splitter("|", encoding="GBK")
    assert splitter.split(line) == ["億", "{}"]
    assert splitter.split_batch([line]).to_pylist()[0]["fields"] == ["億", "{}"]
    assert logweld.CardExtractor("|", card=1, encoding="GBK").extract("億|41".encode("GBK")) == "41"
    assert logweld.LogParser(**OPTIONS).to_columns([line]).to_pylist() == [{"e": "億", "reject": None}]


@pytest.mark.parametrize("rows", [LINE, [LINE], pa.array([LINE]), pa.array([LINE], pa.string_view())])
def test_text_is_not_decoded_again(rows):
    parser = logweld.LogParser(**OPTIONS)
    splitter, cards = logweld.Splitter("|", encoding="GBK"), logweld.CardExtractor("|", encoding="GBK")
    calls = [parser.to_json_batch, parser.to_columns, parser.infer_schema, splitter.split_batch, cards.extract_batch]
    for call in calls + ([parser.to_json, splitter.split, cards.extract] if rows is LINE else []):
        with pytest.raises(logweld.OptionError, match="applies to bytes"):
            call(rows)
    assert logweld.LogParser(**OPTIONS | {"encoding": "utf-8"}).infer_schema(rows) == "e string"


def test_read_takes_packed_utf16_files_that_differ_in_separator():
    Path("a.gz").write_bytes(gzip.compress("億|{n:1}\n".encode("UTF-16")))
    Path("b").write_bytes('x\t{"m":2}\n'.encode("UTF-16"))
    reader = logweld.read(["a.gz", "b"], layout="e,p:json", encoding="UTF-16")
    assert pa.table(reader).to_pylist() == [{"e": "億", "n": 1, "m": None}, {"e": "x", "n": None, "m": 2}]
    assert (reader.counters.repaired, reader.unmatched_columns) == (1, [])


def test_merged_batches_count_repairs_and_conflicts():
    batches = logweld.JsonMerger().merge_batch(["{a:1}", '{"a":1}'], ["{}", '{"a":2}'])
    assert [row["json"] for row in batches.to_pylist()] == ['{"a":1}', '{"a":2}']
    assert (batches.counters.repaired, batches.counters.conflicts) == (1, 1)
