"""The keywords that editors complete, and their way to the core, which has the defaults and checks the values."""

import datetime
import os
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

Text: TypeAlias = str | bytes
Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Pairs: TypeAlias = list[tuple[str, bytes]]


class QuotingOptions(TypedDict, total=False):
    escape: str | None
    """Makes the next character or separator literal. Default: None."""
    quote: str | None
    """Encloses a field; doubled, it is literal. Default: None, and '"' for card rows."""


class FieldOptions(QuotingOptions, total=False):
    encoding: str | None
    """That of bytes and files, as iconv names it: "GBK", "CP1252", and for files "UTF-16". Default: UTF-8."""


class SplitOptions(FieldOptions, total=False):
    trim: bool
    """Drop spaces and control characters from both ends of each field. Default: True."""
    max_fields: int
    """The last of this many fields takes the rest. Default: 0, no limit."""


class TimeOptions(TypedDict, total=False):
    zone: str | datetime.tzinfo | None
    """The zone that times were written in: "Asia/Shanghai", "UTC", "+08:00" or "local". No default."""
    time_format: str | None
    """A Java pattern, or "epoch_s", "epoch_ms", "epoch_us" or "epoch_ns". Default: year-first times."""
    date: str | datetime.date | None
    """The date of times that lack one."""


class MergeOptions(TypedDict, total=False):
    on_conflict: Literal["payload", "header", "reject"]
    """Who keeps a key that both sides have. Default: "payload", which is the second."""
    strict: bool
    """Never repair JSON, such as its single quotes, bare keys and trailing commas."""


class LogOptions(FieldOptions, TimeOptions, MergeOptions, total=False):
    """How to read a log line."""

    layout: str
    """The fields, as "name[:type],...". Default: "time_log:time,active_name,payload:json"."""
    separator: Text
    """The literal text between fields. Default: U+1111, and for `read` what fits each file's first lines."""
    trim: bool
    """Drop spaces and control characters from both ends of each field. Default: True."""
    day: str | None
    """Add a member of this name, with the first time field's date in the zone."""


class CardOptions(FieldOptions, total=False):
    card: int
    """The card's field, counting from 0. Default: 7."""
    luhn: bool
    """Refuse a card whose check digit is wrong."""


class SpendingOptions(FieldOptions, total=False):
    """How to read card rows for a ranking. Give `amount` or `count`."""

    separator: Text
    """The literal text between fields. Default: what fits each file's first rows."""
    card: int | str
    """The card's field: an index from 0, or a name in the header. Default: 7."""
    amount: int | str
    """The amount's field, likewise."""
    count: bool
    """Add 1 for each row, instead of an amount."""
    where: str | Sequence[str]
    """Skip the rows that fail a "COLUMN=TEXT" or "COLUMN!=TEXT"."""
    width: int | Literal["any"]
    """Refuse rows with another number of fields. Default: the header's, or the commonest in the first rows."""
    skip: int
    """Skip this many lines at the start of each file."""
    skip_footer: int
    """Skip this many lines at the end of each file."""
    header: Text
    """Skip rows like this one. Default: the header, if a column has a name."""
    scale: int
    """The currency's decimals. Default: 2."""
    decimal_mark: Literal[".", ","]
    """The other one groups thousands. Default: "."."""
    minor_units: bool
    """Amounts are written in minor units: 13673 for 136.73."""
    negate: bool
    """Turn the sign of each amount."""
    luhn: bool
    """Refuse a card whose check digit is wrong."""
    customers_encoding: str | None
    """That of the files of customers. Default: `encoding`."""


class ConnectionOptions(TypedDict, total=False):
    ca: Path
    """The authorities to trust, as a PEM file. Default: the system's."""
    timeout: float
    """Seconds for each request. Default: 30."""
    retries: int
    """For each request. Default: 5."""


class HBaseOptions(ConnectionOptions, total=False):
    row_key: Literal["plain", "reversed", "md5", "hash"]
    """How a card becomes its row key. Default: "plain"."""
    spnego: bool
    """Log in with your Kerberos ticket."""


# The core reads backslash escapes in these, for those who type them. Python's strings have escapes of their own.
_SPELLED = {"separator", "escape", "quote", "header"}


def to_pairs(options: Mapping[str, object], prefix: str = "") -> Pairs:
    """None leaves an option at its default, but turns off `escape` and `quote`."""
    pairs = []
    for name, given in options.items():
        if given is None and name not in QuotingOptions.__annotations__:
            continue
        for value in given if name == "where" and isinstance(given, list | tuple) else [given]:
            text = _to_bytes("" if value is None else value)
            pairs.append((prefix + name, text.replace(b"\\", b"\\\\") if name in _SPELLED else text))
    return pairs


def _to_bytes(value: object) -> bytes:
    return os.fsencode(value) if isinstance(value, bytes | os.PathLike) else str(value).encode()
