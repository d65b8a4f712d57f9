import os
import sys

import pyspark
import pytest
from pyspark.sql import SparkSession


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    """A cluster of two executor processes, in another zone than the driver. A failed task has one more try."""
    folder = tmp_path_factory.mktemp("spark")
    # The workers keep their files under SPARK_HOME, so they get one of their own.
    for name in ("bin", "jars", "python"):
        (folder / name).symlink_to(f"{pyspark.__path__[0]}/{name}")
    (folder / "RELEASE").touch()
    os.environ |= {
        "SPARK_HOME": str(folder),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
        "SPARK_SCALA_VERSION": "2.12" if pyspark.__version__ < "4" else "2.13",
        "PYSPARK_PYTHON": sys.executable,
    }
    quick_start = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": f"{quick_start} -Duser.timezone=Asia/Kolkata -Dderby.system.home={folder}",
        "spark.executor.extraJavaOptions": f"{quick_start} -Duser.timezone=America/Lima",
        "spark.task.maxFailures": 2,
        "spark.ui.enabled": False,
        "spark.ui.showConsoleProgress": False,
        "spark.sql.execution.arrow.maxRecordsPerBatch": 700,
        "spark.sql.session.timeZone": "Asia/Shanghai",
        "spark.sql.shuffle.partitions": 2,
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
    }
    builder = SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).enableHiveSupport()
    with builder.getOrCreate() as session:
        yield session


@pytest.fixture
def setting(spark):
    """Changes one of the session's settings, for this test."""
    before = {}

    def change(name, value):
        before.setdefault(name, spark.conf.get(name, None))
        spark.conf.unset(name) if value is None else spark.conf.set(name, value)

    yield change
    for name, value in before.items():
        spark.conf.unset(name) if value is None else spark.conf.set(name, value)
