"""From cards' totals to a ranking on the driver."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import DecimalType, IntegralType, StringType, StructField, StructType

from logweld import _native
from logweld._batches import Batches
from logweld._ledger import Ledger, MaxRejects
from logweld._outcomes import Counters, OptionError, Reject
from logweld._rank import HBase, Ranking


def with_customers(totals: DataFrame, customers: DataFrame | HBase) -> DataFrame:
    """Add `customer` to the rows of `card_totals`. A card that has none gets the reject "unknown_card".

    A DataFrame of customers has two columns, card and customer. A bad row in it, or a card with two customers, fails
    the job.
    """
    if isinstance(customers, HBase):
        customers._open().find([])  # A wrong table or column fails here, and not in each task.
        schema = StructType([*totals.schema, StructField("customer", StringType())])
        matched = totals.mapInArrow(partial(_look_up, customers), schema)
    else:
        matched = totals.join(_clean_table(customers), "card", "left")
    unknown = sql.struct(
        sql.lit("unknown_card").alias("reason"),
        sql.lit(0).cast("bigint").alias("offset"),
        _about_card("the card %s has no customer").alias("detail"),
        sql.col("card").alias("text"),
        sql.lit(None).cast("string").alias("source"),
    )
    return matched.withColumn("reject", sql.coalesce("reject", sql.when(sql.col("customer").isNull(), unknown)))


def rank(totals: DataFrame, customers: DataFrame | HBase | None = None, *, max_rejects: MaxRejects = None) -> Ranking:
    """Run the job, and bring each customer's total to the driver, from where `commit` sends them to Redis.

    totals: What `card_totals` gave.
    customers: As for `with_customers`. With None the cards themselves are ranked, which Redis refuses.
    max_rejects: A count, or a percentage of the rows such as "0.5%". Past it, TooManyRejects is raised. Default: 0.
    """
    ledger = Ledger(None, max_rejects)
    total_type = totals.schema["total"].dataType
    if not isinstance(total_type, DecimalType):
        raise OptionError(f"`totals`: its `total` must be an exact decimal, and is {total_type.simpleString()}")
    named = totals.withColumn("customer", sql.col("card")) if customers is None else with_customers(totals, customers)
    sums = _collect(_sum_by_customer(named, total_type.scale))
    good, bad = sums.filter(sums["reason"].is_null()), sums.filter(sums["reason"].is_valid())

    for each in bad.to_pylist():
        reject = Reject(each["reason"], each["sample"]["offset"], each["sample"]["detail"])
        reject.source, reject.rows = each["sample"]["source"], each["rows"]
        ledger.count(reject)
    parsed, rejected = (sum(part["rows"].to_pylist()) for part in (good, bad))
    counters = Counters(lines=parsed + rejected, parsed=parsed, rejected=rejected)
    ledger.settle(counters)
    names, minor_units = good["customer"].to_pylist(), good["minor_units"].to_pylist()
    ranking = _native.ranking_of_totals(total_type.scale, names, minor_units, customers is None)
    return Ranking(ranking, counters, max_rejects is not None)


def _sum_by_customer(named: DataFrame, scale: int) -> DataFrame:
    """And by reason, so that one job gives both the totals and the count of what they lack."""
    # A total past the limit stays past it, to be refused, where a cast might wrap it around.
    limit = sql.lit(_native.amount_limit)
    minor_units = sql.greatest(-limit, sql.least(limit, sql.sum("total") * 10**scale)).cast("bigint")
    sample = sql.first(sql.col("reject").dropFields("text"))
    return named.groupBy("customer", sql.col("reject.reason").alias("reason")).agg(
        minor_units.alias("minor_units"), sql.sum("rows").alias("rows"), sample.alias("sample")
    )


def _collect(frame: Any) -> Any:
    # Spark 4 gave it a public name.
    if hasattr(type(frame), "toArrow"):
        return frame.toArrow()
    batches = frame._collect_as_arrow()
    return pa.Table.from_batches(batches, None if batches else to_arrow_schema(frame.schema))


def _look_up(hbase: HBase, batches: Iterable[Any]) -> Iterator[Any]:
    store = hbase._open()
    for batch in batches:
        cards = batch["card"].drop_null()
        found = pa.array(store.find(cards.to_pylist()), pa.string())
        customers = found.take(pc.index_in(batch["card"], cards))
        yield pa.record_batch([*batch.columns, customers], names=[*batch.schema.names, "customer"])


def _clean_table(customers: DataFrame) -> DataFrame:
    if len(customers.columns) != 2 or not all(_is_exact_text(field.dataType) for field in customers.schema):
        raise OptionError(
            "`customers`: needs two columns of strings or integers, card and customer, "
            f"and has {customers.schema.simpleString()}"
        )
    card, customer = (sql.coalesce(sql.col(name).cast("string"), sql.lit("")) for name in ("card", "customer"))
    rows = customers.toDF("card", "customer").select(card.alias("card"), customer.alias("customer"))
    cleaned = rows.where("trim(card) != '' or trim(customer) != ''").mapInArrow(_clean, "card string, customer string")
    clash = _about_card("in `customers`, the card %s has two customers")
    only = sql.when(sql.min("customer") == sql.max("customer"), sql.min("customer")).otherwise(sql.raise_error(clash))
    return cleaned.groupBy("card").agg(only.alias("customer"))


def _about_card(message: str) -> Column:
    return sql.format_string(message % "****%s", sql.substring("card", -4, 4))


def _is_exact_text(kind: Any) -> bool:
    return isinstance(kind, StringType | IntegralType) or (isinstance(kind, DecimalType) and kind.scale == 0)


def _clean(batches: Iterable[Any]) -> Iterator[Any]:
    for batch in batches:
        cleaned = _native.clean_cards(batch["card"]), _native.clean_customers(batch["customer"])
        yield from pa.table([pa.table(Batches(*each)).column(0) for each in cleaned], batch.schema.names).to_batches()
