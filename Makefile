# Every target sets up what it needs in .venv. It takes only Python 3.11 or later.
PYTHON ?= python3
CORPORA ?= ../shared/corpora
CORPUS ?= $(CORPORA)/unlabelled/allsides.jsonl.gz

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test lint check accuracy bench models reference

demo: .venv/installed
	@mkdir -p build && rm -f build/demo.db
	@$(BIN)/bywhom demo build/demo.db

test: .venv/installed-dev
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test

# Scores the shipped models on the dev sets, and fails if a figure is below its floor.
accuracy: .venv/installed
	$(BIN)/python scripts/accuracy.py $(CORPORA) $(ARGS)

bench: .venv/installed-bench
	$(BIN)/python benchmarks/add.py $(CORPUS) $(ARGS)

# Rewrites docs/commands.md from the commands' own help.
reference: .venv/installed
	$(BIN)/python scripts/command_reference.py > docs/commands.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing bywhom into .venv, which takes a minute or two the first time."
	$(INSTALL) --editable .
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[$*]"
	@touch $@ .venv/installed
