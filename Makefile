# ONNX Runtime has no build for a newer Python than the one in .python-version.
PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
BIN := .venv/bin
INSTALL ?= $(BIN)/python -m pip install

.PHONY: run test lint bench

run: .venv/installed
	$(BIN)/python app.py

test: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks $(ONLY)

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) -e ".[dev]"
	touch $@

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
