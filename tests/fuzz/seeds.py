"""seeds.py FOLDER writes each fuzz target's first inputs, from the behaviour cases, and a dictionary for them all."""

import json
import sys
from pathlib import Path

WORDS = r"""
\u \ud83c \udc00 \x \xC3\xBC \' NaN -Infinity undefined true false null 1e999 -0.5E+7 “ ” ″ ᄑ ¥ € − =" card
yyyy yy MMM dd HH hh mm ss SSS EEE XXX Z 'T' 2018-03-11 02:30:00 .586 +08:00 Jan Mon PM
array< map<string, struct< decimal(18,2) timestamp date bigint double boolean string ` tinyint float
layout= separator= escape= quote= encoding= zone= time_format= date= day= where= width= header= scale= skip= :time :json
"""
SCHEMA = b"a int, b array<struct<c:decimal(9,2),t:timestamp>>, `d e` map<string,double>, s string\n"
ROW = b'{"a":1,"b":[{"c":1.25,"t":"2018-05-29 17:03:20"}],"d e":{"x":1e3},"s":[null]}\n'


def seeds():
    yield "ddl", SCHEMA + ROW
    for path in (Path(__file__).parent.parent / "cases").glob("*.jsonl"):
        for case in map(json.loads, path.read_bytes().splitlines()):
            text = bytes.fromhex(case["input_hex"]) if "input_hex" in case else case["input"].encode()
            options = case["options"]
            yield "options", "\n".join(f"{name}={value}" for name, value in options.items()).encode()
            fields = [line.split(b"|") for line in text.splitlines()]
            if path.stem == "split":
                yield "split", text
            elif path.stem == "cards":
                yield "card_rows", text
                yield from (("amounts", row[-1]) for row in fields)
            elif path.stem == "time":
                yield "time", b"\n".join([options.get("time_format", "").encode(), *(row[0] for row in fields)])
            else:
                yield "log_lines", text
                yield "ddl", SCHEMA + b"\n".join(row[-1] for row in fields)
                yield from ((target, row[-1]) for row in fields for target in ("json_tiers", "repair"))


def main():
    folder = Path(sys.argv[1])
    # The bytes at an input's end choose its options.
    choices = {"split": 7, "time": 3, "amounts": 3, "card_rows": 10, "log_lines": 9}
    for number, (target, text) in enumerate(seeds()):
        (folder / target).mkdir(parents=True, exist_ok=True)
        for choice in (0, 3):
            (folder / target / f"seed-{number}-{choice}").write_bytes(text + bytes([choice]) * choices.get(target, 1))
    entries = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS.split())
    (folder / "dictionary").write_text("".join(f'"{entry}"\n' for entry in entries))


if __name__ == "__main__":
    main()
