"""A scratch ledger on each engine, reading the same Parquet."""

import io
import json
import subprocess
import sys
import uuid
from contextlib import closing
from pathlib import Path

import duckdb
import parity_data
import psycopg2
import pyarrow.csv
import pyarrow.parquet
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

    def build(self, *options):
        return self.dbt("build", *options)

    def command_line(self, *arguments, exits=0):
        """Run llm-ledger, check its exit code, and return what it printed."""
        program = Path(sys.executable).with_name("llm-ledger")
        run = subprocess.run(
            [program, *arguments, "--vars", json.dumps(self.vars)],
            cwd=self.project,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert run.returncode == exits, run.stdout[-6000:] + run.stderr[-2000:]
        return run.stdout + run.stderr


class PostgresLedger(DuckLedger):
    """A database of its own, into which each build first copies the Parquet."""

    def __init__(self, folder, tables, server):
        super().__init__(folder, tables)
        self.tables = tables
        self.vars |= {f"llm_{shape}_relation": f"logs.{shape}" for shape in SHAPES}
        self.server = server | {"PGDATABASE": "postgres"}
        name = f"ledger_{uuid.uuid4().hex}"
        self.query(f"create database {name}")
        self.server |= {"PGDATABASE": name}
        self.query("create schema logs")

    @property
    def environment(self):
        return super().environment | self.server | {"DBT_TARGET": "postgres"}

    def connect(self):
        connection = psycopg2.connect(
            host=self.server["PGHOST"],
            port=self.server["PGPORT"],
            user=self.server["PGUSER"],
            dbname=self.server["PGDATABASE"],
            options="-c search_path=llm_ledger",
        )
        connection.autocommit = True
        return closing(connection)

    def query(self, sql):
        with self.connect() as connection, connection.cursor() as cursor:
            cursor.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def build(self, *options):
        for shape in SHAPES:
            rows, text = pyarrow.parquet.read_table(self.tables / f"{shape}.parquet"), io.BytesIO()
            pyarrow.csv.write_csv(rows, text)
            text.seek(0)
            columns = ", ".join(f'"{name}" text' for name in rows.column_names)
            self.query(f"drop table if exists logs.{shape}; create table logs.{shape} ({columns})")
            with self.connect() as connection:
                connection.cursor().copy_expert(f"copy logs.{shape} from stdin csv header", text)
        return super().build(*options)


class SparkLedger(DuckLedger):
    """Two executors, each in a process of its own, as on a cluster."""

    table = "parquet.`{}`"

    def __init__(self, folder, tables):
        super().__init__(folder, tables)
        self.warehouse = self.project / "spark-warehouse" / "llm_ledger.db"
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

    def export(self):
        arguments = json.dumps({"to": str(self.exported), "calls": True})
        self.dbt("run-operation", "export_marts", "--args", arguments)

    def query(self, sql):
        """On the files of Spark's tables, and on an export for the marts that are views."""
        with duckdb.connect() as database:
            for table in [*self.warehouse.iterdir(), *self.exported.glob("*")]:
                if table.name in sql and any(table.rglob("*.parquet")):
                    files = f"{table}/**/*.parquet"
                    database.read_parquet(files, hive_partitioning=True).create_view(table.name)
            return database.sql(sql).fetchall()
