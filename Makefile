PYTHON ?= python3
BIN := .venv/bin
# `make build DATA=folder` builds your files instead of the sample.
VARS = $(if $(DATA),--vars "$$($(BIN)/python -c 'import json, os; print(json.dumps({"llm_data_dir": os.environ["DATA"]}))')")
export DATA

.PHONY: build test lint docs bench parity spark-parity recordings lock

build: .venv/.runtime
	$(BIN)/llm-ledger build $(VARS)

test: .venv/.dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models analyses tests/dbt

docs: build
	$(BIN)/dbt docs generate --static $(VARS)
	@echo "Open file://$(CURDIR)/target/static_index.html#!/overview/llm_ledger"

bench: .venv/.dev
	$(BIN)/python benchmarks/ledger.py $(ARGS)

# Compares every mart with DuckDB's. ENGINE=postgres needs Postgres's server programs, and spark needs Java.
ENGINE ?= postgres
parity: .venv/.$(ENGINE)
	$(BIN)/pytest tests/engines --engine $(ENGINE)

spark-parity:
	$(MAKE) parity ENGINE=spark

# Runs LiteLLM and Langfuse against a mock provider, and rewrites what the tests read.
recordings:
	$(PYTHON) -m venv .venv-recordings
	.venv-recordings/bin/pip install --quiet --requirement tests/recordings/requirements.txt
	.venv-recordings/bin/python tests/recordings/record.py

# Pins today's versions. It needs uv.
lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate \
		--no-header --quiet --output-file constraints.txt

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/.dev .venv/.postgres .venv/.spark: .venv/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,$*]'
	@touch $@ .venv/.runtime
