"""Files of card rows, for the engines that split them."""

import random

NAMED = {"card": "Card", "amount": "Amount"}
CUSTOMERS = {f"4000{n:012d}": f"c{n // 3}" for n in range(900)}


def export(seed, count, separator=",", end="\n"):
    """With a title, a header that comes again, and a footer whose rows would pass for money."""
    rng = random.Random(seed)
    header = separator.join(["Shop", "Card", "Amount"])
    rows = [
        separator.join(
            [f'"a{separator}{n}"', rng.choice(list(CUSTOMERS)), f"{rng.randrange(-(10**4), 10**7) / 100:.2f}"]
        )
        for n in range(count)
    ]
    footer = [separator.join(["total", "4000000000000001", "9.99"])] * 2
    return end.join(["\ufeffStatement", "", header, *rows[:5], header, "", *rows[5:], *footer]).encode() + end.encode()


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path
