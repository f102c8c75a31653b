PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/installed
	$(BIN)/python app.py

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks $(ONLY)

.venv/installed: requirements.txt constraints.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -c constraints.txt -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install -c constraints.txt -e ".[dev]"
	touch $@

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
