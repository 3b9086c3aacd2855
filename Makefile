PYTHON ?= python3
CORES ?= 8
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint requirements.lock

.PHONY: all install lock test lint

all: install  ## Run the workflow. Pass Snakemake's options as ARGS="..."
	$(BIN)/snakemake --cores $(CORES) $(ARGS)

install: .venv/.installed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements.lock | $(BIN)/pip
	$(if $(TORCH_INDEX),$(INSTALL) --no-deps --index-url $(TORCH_INDEX) torch)
	$(INSTALL) --editable '.[dev]'
	$(BIN)/python -m compileall -q src # pip does not, and with PYTHONDONTWRITEBYTECODE every job would
	touch $@

lock: | $(BIN)/pip  ## Pin what pyproject.toml asks for. Pins move only with ARGS=--upgrade
	$(BIN)/pip install --quiet 'uv>=0.13'
	PATH="$(BIN):$$PATH" scripts/lock.sh $(ARGS)

test: install  ## Two processes, so each keeps to one thread
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakemake --lint

docs/rules.svg: install Snakefile $(wildcard workflow/rules/*.smk)
	$(BIN)/snakemake --rulegraph --quiet all | dot -Tsvg -Grankdir=LR -Gnodesep=0.12 > $@

docs/experiment.svg: install Snakefile $(wildcard workflow/rules/*.smk) scripts/experiment.gvpr
	$(BIN)/snakemake --rulegraph --quiet all | gvpr -f scripts/experiment.gvpr | tred | dot -Tsvg > $@
