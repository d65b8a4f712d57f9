"""The columns that the benchmarks make of each shape."""

VISITOR = "device_id string, user_id string, ip string, session_id string"
# The payload's columns. Every engine also makes time_log and active_name.
SCHEMAS = {
    "pageview": f"{VISITOR}, req_url string, order_id string, product_id string",
    "mixed": f"{VISITOR}, req_url string, ms int, query string, hits int, filtered boolean, x int, y int, "
    "target string, order_id bigint, amount double, ok boolean, city string, lat double, channel string, ab_group int",
    "nested": VISITOR,
    "tiny": "id bigint, ok boolean",
    "wide": ", ".join(f"attribute_{key} string" for key in range(0, 200, 10)),
    "prose": "text string, context string",
    "nested, in full": f"{VISITOR}, address struct<country:string,city:string,zip:int>, action_path array<string>, "
    "items array<struct<product_id:string,quantity:int,price:double,options:struct<gift:boolean,note:string>>>",
}
