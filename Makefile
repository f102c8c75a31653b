PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/installed
	$(BIN)/python app.py

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks $(ONLY)

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install -e ".[dev]"
	touch $@
