PYTHON ?= $(shell command -v python3.11 || command -v python3)
# Arguments for the command that a target runs: make build ARGS="budget.xlsx --muni 5000"
ARGS ?=

BIN := .venv/bin
READY := .venv/.ready
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder
DATA_DIR_ARG = $(filter --data-dir=%,$(subst --data-dir ,--data-dir=,$(strip $(ARGS))))

.DEFAULT_GOAL := help
.PHONY: help setup build publish serve test test-stress test-install lint format docs bench eval-llm lock

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

setup: $(READY) ## Create .venv with the pinned dependencies (every target does, when needed)

# uv installs in seconds. pip is the fallback for a machine whose mirror only pip knows of.
$(READY): pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Python 3.11 or later is needed. Name it with: make PYTHON=/path/to/python"; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -r requirements.txt -e . \
		|| $(BIN)/pip install --quiet -r requirements.txt -e .
	$(BIN)/python -m extract.readers.scan .venv/share/tessdata
	@touch $@

build: $(READY) ## Build the dataset from data/, or from the samples if you have no files there
	$(BIN)/munibudget build $(ARGS)
	@if [ -n "$$DATABASE_URL" ]; then $(BIN)/munibudget publish $(DATA_DIR_ARG); fi

publish: $(READY) ## Publish the dataset to the Postgres at DATABASE_URL
	$(BIN)/munibudget publish $(ARGS)

serve: $(READY) ## Serve the web site on http://127.0.0.1:8000/
	$(BIN)/munibudget serve $(ARGS)

test: $(READY) ## Run the tests, dbt's unit tests among them
	@$(BIN)/python -m tests.support.postgres_server || { \
		as_root=$$([ $$(id -u) = 0 ] || echo sudo -n); $$as_root apt-get update -qq \
		&& $$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y postgresql; \
	} || echo "PostgreSQL could not be installed, so its tests will be skipped."
	$(PYTEST) -m "not stress" $(ARGS)

test-stress: $(READY) ## Run the tests that kill builds and publishes, fill the disk and pass the limits
	$(PYTEST) -m stress $(ARGS)

test-install: $(READY) ## Install a wheel and the git URL in new environments, and run each
	$(BIN)/pytest tests/check_installs.py $(ARGS)

lint: $(READY) ## Check Python with ruff and mypy, and SQL with sqlfluff
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint dbt_project/models dbt_project/tests

format: $(READY) ## Mend what the linters can mend
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/sqlfluff fix dbt_project/models dbt_project/tests

docs: $(READY) ## Serve the lineage site: every model, column and test
	$(BIN)/munibudget docs $(ARGS)

bench: $(READY) ## Run every benchmark in benchmarks/
	@for name in $(basename $(notdir $(wildcard benchmarks/[!_]*.py))); do \
		echo "== $$name"; $(BIN)/python -m benchmarks.$$name || exit; \
	done

eval-llm: $(READY) ## Score the rules, and the model in MUNIBUDGET_LLM_MODEL, on labelled headers
	$(BIN)/python -m extract.annotate.llm.evaluation $(ARGS)

lock: ## Pin the dependencies of pyproject.toml in requirements.txt (ARGS=--upgrade moves the pins)
	@test -x $(BIN)/uv || $(MAKE) setup
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --extra dev \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.txt $(ARGS)
