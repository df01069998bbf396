PYTHON ?= $(shell command -v python3.11 || command -v python3)
# Arguments for the command that a target runs: make build ARGS="budget.xlsx --muni 5000"
ARGS ?=

BIN := .venv/bin
PRODUCT := .venv/.ready
TOOLS := .venv/.ready-tools
PINS := --constraint requirements.txt
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder
DATA_DIR_ARG = $(filter --data-dir=%,$(subst --data-dir ,--data-dir=,$(strip $(ARGS))))

.DEFAULT_GOAL := help
.PHONY: help setup build publish serve test test-stress test-install lint format docs reference bench eval-llm lock

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

setup: $(TOOLS) ## Create .venv with the product, linters and test tools (each target installs what it needs)

# uv installs in seconds. pip is the fallback for a machine whose mirror only pip knows of.
install = $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode $(PINS) -e $(1) \
	|| $(BIN)/pip install --quiet $(PINS) -e $(1)

$(PRODUCT): pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Python 3.11 or later is needed. Name it with: make PYTHON=/path/to/python"; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(PINS) uv
	$(call install,.)
	$(BIN)/python -m compileall -q extract munibudget
	$(BIN)/python -m extract.readers.scan .venv/share/tessdata
	@touch $@

$(TOOLS): $(PRODUCT)
	$(call install,'.[dev]')
	@touch $@

build: $(PRODUCT) ## Build the dataset from data/, or from the samples if you have no files there
	$(BIN)/munibudget build $(ARGS)
	@if [ -n "$$DATABASE_URL" ]; then $(BIN)/munibudget publish $(DATA_DIR_ARG); fi

publish: $(PRODUCT) ## Publish the dataset to the Postgres at DATABASE_URL
	$(BIN)/munibudget publish $(ARGS)

serve: $(PRODUCT) ## Serve the web site on http://127.0.0.1:8000/
	$(BIN)/munibudget serve $(ARGS)

test: $(TOOLS) ## Run the tests, dbt's unit tests among them
	@$(BIN)/python -m tests.support.postgres_server || { \
		as_root=$$([ $$(id -u) = 0 ] || echo sudo -n); $$as_root apt-get update -qq \
		&& $$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y postgresql; \
	} || echo "PostgreSQL could not be installed, so its tests will be skipped."
	$(PYTEST) -m "not stress" $(ARGS)

test-stress: $(TOOLS) ## Run the slow tests: kills, full disks, limits, upgrades, sweeps and stories of several builds
	$(PYTEST) -m stress $(ARGS)

test-install: $(TOOLS) ## Install a wheel and the git URL in new environments, and run each
	$(BIN)/pytest tests/check_installs.py $(ARGS)

lint: $(TOOLS) ## Check Python with ruff and mypy, and SQL with sqlfluff
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint dbt_project/models dbt_project/tests

format: $(TOOLS) ## Mend what the linters can mend
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/sqlfluff fix dbt_project/models dbt_project/tests

docs: $(PRODUCT) ## Serve the lineage site: every model, column and test
	$(BIN)/munibudget docs $(ARGS)

reference: $(TOOLS) ## Write the manual's command and table references anew
	$(BIN)/python -m tests.manual.references

bench: $(TOOLS) ## Run every benchmark in benchmarks/
	@for name in $(basename $(notdir $(wildcard benchmarks/[!_]*.py))); do \
		echo "== $$name"; $(BIN)/python -m benchmarks.$$name || exit; \
	done

eval-llm: $(PRODUCT) ## Score the rules, and the model in MUNIBUDGET_LLM_MODEL, on labelled headers
	$(BIN)/python -m extract.annotate.llm.evaluation $(ARGS)

lock: ## Pin the dependencies of pyproject.toml in requirements.txt (ARGS=--upgrade moves the pins)
	@test -x $(BIN)/uv || $(MAKE) setup
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --extra dev \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.txt $(ARGS)
