PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run run-local test test-slow test-all lint test-install bench error-rates docs

run: $(VENV)/.has-app
	$(BIN)/judge-workbench $(ARGS)

run-local: $(VENV)/.has-local
	$(BIN)/judge-workbench $(ARGS)

test: $(VENV)/.has-test
	$(BIN)/pytest -n 2 -m "not slow" $(ARGS)

test-slow: $(VENV)/.has-test
	$(BIN)/pytest -n 2 -m slow $(ARGS)

test-all: test test-slow

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry .

# Builds new environments, so it needs a package index and a few minutes.
test-install: $(VENV)/.has-test
	$(BIN)/pytest -n 2 tests/install $(ARGS)

bench: $(VENV)/.has-test $(VENV)/.has-bench
	for name in keystroke questions throughput bill report scale raters traces startup; do $(BIN)/python -m tests.benchmarks.$$name || exit; done

error-rates: $(VENV)/.has-test
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tests.benchmarks.error_rates

docs: $(VENV)/.has-test
	$(BIN)/python -m tests.docs.flags
	PICTURES=docs/pictures $(BIN)/pytest tests/browser/test_guide.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

EXTRAS_local := [local]
EXTRAS_test := [test,test-recipes,dask]
EXTRAS_lint := [lint,local,dask]
EXTRAS_bench := [bench]

$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --disable-pip-version-check --editable ".$(EXTRAS_$*)"
	touch $@
