"""Parse delimited log lines into merged JSON or Arrow columns, and card rows into an exact ranking.

>>> parser = logweld.LogParser(zone="Asia/Shanghai")
>>> parser.to_json('2018-05-29 17:03:20.586\u1111pageview\u1111{"user_id":"0921"}')
'{"time_log":1527584600586,"active_name":"pageview","user_id":"0921"}'

`read` streams log files as Arrow batches, `rank` adds up files of card rows, and `logweld.spark` does both on Spark.
"""

from logweld import _native
from logweld._batches import Batches
from logweld._lines import CardExtractor, JsonMerger, LogParser, Splitter, TimeParser
from logweld._native import Batch
from logweld._options import LogOptions, SpendingOptions
from logweld._outcomes import Counters, DataWarning, OptionError, Reject, StoreError, TooManyRejects
from logweld._rank import CustomerTotal, HBase, Ranking, rank
from logweld._read import Reader, read

__version__: str = _native.version

__all__ = [
    "Batch",
    "Batches",
    "CardExtractor",
    "Counters",
    "CustomerTotal",
    "DataWarning",
    "HBase",
    "JsonMerger",
    "LogOptions",
    "LogParser",
    "OptionError",
    "Ranking",
    "Reader",
    "Reject",
    "SpendingOptions",
    "Splitter",
    "StoreError",
    "TimeParser",
    "TooManyRejects",
    "rank",
    "read",
]

# Tracebacks and pickles then have the names that users know.
for _name in __all__:
    globals()[_name].__module__ = __name__
