"""A scratch ledger on each engine, reading the same Parquet."""

import parity_data
from ledger import Ledger

SHAPES = ("calls", "bills", "costs", "outcomes")
# The data is small, so these spare Spark the planning and compiling that pay off on large data.
SPARK_DEFAULTS = """
spark.driver.memory 3g
spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m
spark.executor.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m
spark.sql.shuffle.partitions 2
spark.sql.adaptive.enabled false
spark.sql.autoBroadcastJoinThreshold -1
spark.sql.codegen.factoryMode NO_CODEGEN
spark.sql.codegen.wholeStage false
spark.sql.constraintPropagation.enabled false
spark.ui.enabled false
spark.ui.showConsoleProgress false
"""


class DuckLedger(Ledger):
    table = "read_parquet('{}')"

    def __init__(self, folder, tables):
        relations = {
            f"llm_{shape}_relation": self.table.format(tables / f"{shape}.parquet")
            for shape in SHAPES
        }
        super().__init__(folder, llm_data_dir=None, **parity_data.VARS, **relations)
        parity_data.write_seeds(self)


class SparkLedger(DuckLedger):
    """Two executors, each in a process of its own, as on a cluster."""

    table = "parquet.`{}`"

    def __init__(self, folder, tables):
        super().__init__(folder, tables)
        self.exported = folder / "exported"
        (self.project / "spark-defaults.conf").write_text(SPARK_DEFAULTS)

    @property
    def environment(self):
        return super().environment | {
            "DBT_TARGET": "spark",
            "LLM_LEDGER_SPARK_MASTER": "local-cluster[2,1,1024]",
            "SPARK_CONF_DIR": str(self.project),
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_SCALA_VERSION": "2.13",
            # Neither the machine's zone nor the JVM's may matter.
            "TZ": "Asia/Kolkata",
        }
