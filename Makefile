PYTHON ?= python3
BIN = .venv/bin

.PHONY: train test lint

# Pass project vars as in: make train VARS="--vars.lang tr --vars.corpus tr.txt"
train: .venv/train.done
	$(BIN)/python -m spacy project run train . $(VARS)

test: .venv/test.done
	$(BIN)/python -m pytest -n 2 --dist loadfile

lint: .venv/test.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry spacy_morphseg

.venv/%.done: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[train,$*]"
	touch $@
