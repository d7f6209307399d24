PYTHON ?= python3
EXTRAS ?= dev
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test lint data

demo: data
	$(BIN)/qspr sweep experiment=peroxide_sadt

test: lint data
	$(BIN)/pytest -n 2 --dist loadfile -rs

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

data: .venv/installed
	$(BIN)/dvc pull

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -c constraints.txt -e ".[$(EXTRAS)]"
	touch $@
