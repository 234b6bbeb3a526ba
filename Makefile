PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: verify test lint formulas site

verify: $(READY)
	$(BIN)/pyharness verify

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

formulas: $(READY)
	$(BIN)/pyharness export

site: $(READY)
	$(BIN)/pyharness site

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
