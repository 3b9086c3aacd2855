PYTHON ?= python3
CORES ?= 8
BIN := .venv/bin

.PHONY: all install test lint

all: install  ## Run the workflow. Pass Snakemake's options as ARGS="..."
	$(BIN)/snakemake --cores $(CORES) $(ARGS)

install: .venv/.installed

.venv/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(if $(TORCH_INDEX),$(BIN)/pip install --quiet --index-url $(TORCH_INDEX) $$(grep -o 'torch==[0-9.]*' pyproject.toml))
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadgroup $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakemake --lint

docs/rules.svg: install Snakefile $(wildcard workflow/rules/*.smk)
	$(BIN)/snakemake --rulegraph --quiet all | dot -Tsvg -Grankdir=LR -Gnodesep=0.12 > $@
