"""logweld on PySpark 3.5 and 4. Rows reach the parser as Arrow batches, and `zone` defaults to the session's.

>>> logs = spark.read.text("logs/")
>>> logs.select(logweld.spark.to_json("value"))
>>> logweld.spark.to_columns(logs, "time_log timestamp, user_id string").where("reject is null")

It needs `logweld[spark]` on the driver and on the executors.
"""

from logweld.spark._columns import to_columns
from logweld.spark._functions import extract_card, merge, parse_time, reject, split, to_json
from logweld.spark._rank import rank, with_customers
from logweld.spark._totals import card_totals

__all__ = [
    "card_totals",
    "extract_card",
    "merge",
    "parse_time",
    "rank",
    "reject",
    "split",
    "to_columns",
    "to_json",
    "with_customers",
]
