PYTHON ?= python3
BIN = .venv/bin

.PHONY: train test test-plain lint

# Pass project vars as in: make train VARS="--vars.lang tr --vars.corpus tr.txt"
train: .venv/train.done
	$(BIN)/python -m spacy project run train . $(VARS)

test: .venv/test.done
	$(BIN)/python -m pytest -n 2 --dist loadfile --no-loadscope-reorder

# What plain pip gives: no gensim, and with no transformers, the latest tokenizers.
test-plain:
	$(PYTHON) -m venv .venv-plain
	.venv-plain/bin/python -m pip install --quiet --editable ".[train,test]"
	.venv-plain/bin/python -m pytest -n 2 --dist loadfile --no-loadscope-reorder

lint: .venv/test.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry spacy_morphseg

.venv/train.done: pyproject.toml .venv/gensim.done
	$(BIN)/python -m pip install --quiet --editable ".[train]"
	touch $@

.venv/test.done: pyproject.toml .venv/gensim.done
	$(BIN)/python -m pip install --quiet --editable ".[train,test,lint]" transformers
	touch $@

# Only conda-forge has a build of gensim. py-rattler installs it with no conda client.
.venv/gensim.done:
	@test ! -e .venv/pyvenv.cfg || { echo "Delete .venv: it cannot hold gensim."; exit 1; }
	$(PYTHON) -m venv .venv/bootstrap
	.venv/bootstrap/bin/python -m pip install --quiet py-rattler
	.venv/bootstrap/bin/python -c "from asyncio import run; from rattler import *; \
	specs = ['python=$$(cat .python-version)', 'python-gil', 'gensim>=4.4', 'pip']; \
	packages = run(solve(['conda-forge'], specs, virtual_packages=VirtualPackage.detect())); \
	run(install(packages, '$(CURDIR)/.venv', show_progress=False))"
	rm -r .venv/bootstrap
	touch $@
