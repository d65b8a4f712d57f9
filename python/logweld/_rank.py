"""From files of card rows to an exact ranking, and on to Redis."""

import numbers
import sys
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple, Unpack

from logweld import _native
from logweld._files import Paths, count_threads, find_files
from logweld._ledger import Ledger, MaxRejects, Rejects
from logweld._options import ConnectionOptions, HBaseOptions, SpendingOptions, Text, to_pairs
from logweld._outcomes import Counters, OptionError, TooManyRejects


class CustomerTotal(NamedTuple):
    customer: str
    total: Decimal


class HBase:
    """Customers from an HBase table with a row for each card, through its REST gateway.

    url: "http[s]://[USER[:PASSWORD]@]HOST[:PORT][/BASE]". The password may be in LOGWELD_HBASE_PASSWORD instead.
    column: The customer's column, as "FAMILY:QUALIFIER".
    """

    def __init__(self, url: str, *, table: str, column: str, **options: Unpack[HBaseOptions]) -> None:
        self._pairs = to_pairs({"hbase": url}) + to_pairs({"table": table, "column": column, **options}, "hbase_")
        self._open()

    def _open(self) -> _native.CustomerStore:
        return _native.open_hbase(self._pairs)


class Ranking:
    """Exact totals by customer. `len` counts the customers."""

    counters: Counters

    def __init__(self, totals: _native.Ranking, counters: Counters, has_own_limit: bool) -> None:
        self._totals, self.counters, self._has_own_limit = totals, counters, has_own_limit

    def __len__(self) -> int:
        return len(self._totals)

    def __repr__(self) -> str:
        return f"<logweld.Ranking of {len(self)} totals>"

    def top(self, count: int | None = None) -> list[CustomerTotal]:
        """Return the first `count` customers, or all: by total, descending, and then by name in byte order."""
        if count is not None and count < 0:
            raise OptionError(f"`count`: {count} is not a whole number, 0 or more")
        best = self._totals.top(sys.maxsize if count is None else count)
        return [CustomerTotal(customer, Decimal(total)) for customer, total in best]

    def commit(self, url: str, *, batch: str, key: str | None = None, **options: Unpack[ConnectionOptions]) -> bool:
        """Add the totals to a sorted set in Redis, exactly once. Return False if they were already there.

        url: "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]", "rediss://..." or "unix:///PATH".
        batch: Names these rows, such as by their date. The same name with other totals raises StoreError.
        key: Default: "spending:rank".

        A call that failed or was interrupted may be repeated. A ranking that lacks rejected rows raises TooManyRejects,
        unless it was made with `max_rejects`.
        """
        if self.counters.rejected and not self._has_own_limit:
            raise TooManyRejects(
                f"nothing was committed, since the totals lack {self.counters.rejected} rejected rows; "
                "mend them, or rank with `max_rejects`"
            )
        pairs = to_pairs({"redis": url, "key": key}) + to_pairs(options, "redis_")
        return _native.commit(self._totals, pairs, batch)


def rank(
    paths: Paths,
    *,
    customers: Paths | Mapping[Any, Any] | HBase | None = None,
    rejects: Rejects = None,
    max_rejects: MaxRejects = None,
    threads: int | None = None,
    **options: Unpack[SpendingOptions],
) -> Ranking:
    """Add up files of card rows: `logweld.rank("cards/", amount=9, customers="customers.csv").top(10)`.

    customers: Files of two columns, card and customer; a mapping from cards to customers; or HBase. A row whose card
        has no customer is rejected. With None the cards themselves are ranked, which Redis refuses.

    The other parameters are as for `read`.
    """
    pairs, ledger, thread_count = to_pairs(options), Ledger(rejects, max_rejects), count_threads(threads)
    _native.check_spending(pairs)
    inputs = [find_files(paths)]
    known: _native.CustomerTable | _native.CustomerStore | None = None
    if isinstance(customers, HBase):
        known = customers._open()
    elif customers is not None and hasattr(customers, "items"):
        known = _native.CustomerTable.of_items((_to_text(card), _to_text(name)) for card, name in customers.items())
    elif customers is not None:
        inputs.append(find_files(customers))
        known = _native.CustomerTable.of_files(inputs[-1], pairs)
    with ledger.open(inputs) as sink:
        totals, counters = _native.rank_files(inputs[0], pairs, known, sink, thread_count)
    ledger.settle(counters)
    return Ranking(totals, counters, max_rejects is not None)


def _to_text(value: Any) -> Text:
    """A float stays as it is, to be refused: it has lost digits."""
    return str(value) if isinstance(value, numbers.Integral) else value
