import random
import subprocess
from pathlib import Path

import pytest


class Batch:
    """Rows for some customers, one card each, in the test's folder."""

    def __init__(self, name, cents):
        self.name, self.cents = name, cents
        self.folder = Path(f"batch-{len(list(Path().glob('batch-*')))}")
        self.folder.mkdir()
        quoted = (customer.replace('"', '""') for customer in cents)
        (self.folder / "customers").write_text("".join(f'{card},"{name}"\n' for card, name in enumerate(quoted)))
        (self.folder / "rows").write_text("".join(f"{card},{sum}\n" for card, sum in enumerate(cents.values())))

    def command(self, url):
        files = [self.folder / "rows", "--customers", self.folder / "customers"]
        return ["rank", *files, "--card=0", "--amount=1", "--minor-units", "--redis", url, "--batch", self.name]


@pytest.fixture
def batch(logweld):
    """`batch(name, {customer: cents})`, or `batch(name, count)` for seeded totals of that many customers."""

    def make(name, cents):
        rng = random.Random(name)
        if isinstance(cents, int):
            cents = {f"c{n}": rng.randrange(-(10 ** rng.randrange(15)), 10**14) for n in range(cents)}
        return Batch(name, cents)

    return make


@pytest.fixture
def scores_after():
    """What a ranking must hold after these batches: the double nearest to each exact total."""

    def add_up(*batches):
        customers = {customer for each in batches for customer in each.cents}
        return {name: sum(each.cents.get(name, 0) for each in batches) / 100 for name in customers}

    return add_up


@pytest.fixture
def scores():
    return lambda db, key="spending:rank": dict(db.zrange(key, 0, -1, withscores=True))


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """The files of a self-signed certificate for the name localhost, and of its key."""
    folder = tmp_path_factory.mktemp("tls")
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=DNS:localhost"
    subprocess.run([*request.split(), "-out", "cert", "-keyout", "key"], cwd=folder, check=True, capture_output=True)
    return folder / "cert", folder / "key"
