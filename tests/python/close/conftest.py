"""The books alone, run in this process from one parse, at a fraction of a whole build's cost."""

import json
import multiprocessing
import os
import shutil
from graphlib import TopologicalSorter
from unittest import mock

import pytest
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from ledger import Ledger

NEEDED = {"out_llm__build", "fct_llm__calls", "fct_llm__allocations", "dim_llm__prices"}
GATE = "inputs_have_no_errors"


class Books(Ledger):
    """1,000 tokens of the model `flat` cost 1.00."""

    def __init__(self, folder):
        super().__init__(folder)
        self.closed = self.data / "closed"
        self.default_vars = dict(self.vars)
        for name in ("llm_list_prices", "llm_model_aliases", "llm_fx_rates"):
            self.seed(name, "")
        self.parse()
        self.default_manifest = self.manifest

    def parse(self):
        """Needed again only for a var that changes what depends on what."""
        self.manifest = None
        self.manifest = self.invoke("parse")[0].result
        nodes = self.manifest.nodes
        kept = {key for key, node in nodes.items() if node.name in {*NEEDED, GATE}}
        parents = {key: getattr(node.depends_on, "nodes", []) for key, node in nodes.items()}
        for key in reversed(list(TopologicalSorter(parents).static_order())):
            if key in kept:
                kept.update(parents[key])
            elif nodes[key].resource_type != "operation":
                del nodes[key]
        self.manifest.unit_tests.clear()
        self.manifest.exposures.clear()
        self.manifest.build_flat_graph()

    def reset(self):
        self.vars, self.manifest = dict(self.default_vars), self.default_manifest
        self.forget()
        shutil.rmtree(self.data, ignore_errors=True)
        self.data.mkdir()
        for seed in (self.project / "seeds/yours").glob("*.csv"):
            self.seed(seed.stem, "")
        self.price(1000)

    def forget(self):
        for path in self.database.parent.glob(f"{self.database.name}*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def price(self, per_mtok):
        self.seed(
            "llm_price_overrides",
            f"""
            provider,model,currency,input_per_mtok,output_per_mtok,as_of,source
            acme,flat,USD,{per_mtok},{per_mtok},2026-08-24,made up
            """,
        )

    def invoke(self, *arguments, on_event=None):
        printed = []

        def listen(event):
            if event.info.level != "debug":
                printed.append(event.info.msg)
            if on_event:
                on_event(event)

        # dbt puts the ephemeral models into a node's SQL only once.
        for node in self.manifest.nodes.values() if self.manifest else ():
            if node.resource_type != "seed":
                node.compiled, node.extra_ctes_injected, node.extra_ctes = False, False, []
        options = ["--project-dir", str(self.project), "--profiles-dir", str(self.project)]
        options += ["--vars", json.dumps(self.vars), "--no-write-json"]
        options += ["--log-level", "none", "--log-level-file", "none"]
        with mock.patch.dict(os.environ, self.environment):
            run = dbtRunner(self.manifest, [listen]).invoke([*arguments, *options])
        # The adapter would keep the file locked.
        if environment := DuckDBConnectionManager._ENV:
            environment.close()
        DuckDBConnectionManager.close_all_connections()
        return run, "\n".join([*printed, str(run.exception or "")])

    def run(self, *arguments, fails=False, on_event=None):
        run, printed = self.invoke(*arguments, on_event=on_event)
        assert run.success != fails, printed[-4000:]
        return printed

    def build(self, *options, **how):
        return self.run("build", "--threads", "1", *options, **how)

    def close(self, month, reason="the bill is late", **how):
        arguments = json.dumps({"month": month, "reason": reason})
        return self.run("run-operation", "close_month", "--args", arguments, **how)

    def reopen(self, month, fails=False, **given):
        arguments = json.dumps({"month": month, **given})
        return self.run("run-operation", "reopen_month", "--args", arguments, fails=fails)

    def apart(self, work):
        """Start `work` in a copy of this process, which may be killed or limited."""
        child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
        child.start()
        return child

    def journal(self):
        return self.query("from fct_llm__journal order by all")

    def restatements(self):
        return self.query("""
            select strftime(posting_month, '%m'), strftime(service_month, '%m'), team, sum(amount)
            from fct_llm__journal where entry_kind = 'restatement' group by all order by all
        """)


@pytest.fixture(scope="session")
def parsed_books(tmp_path_factory):
    # Quotes and brackets must stay text in every path.
    return Books(tmp_path_factory.mktemp("books") / "the team's [1]")


@pytest.fixture
def books(parsed_books):
    parsed_books.reset()
    return parsed_books
