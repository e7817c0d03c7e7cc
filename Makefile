PYTHON ?= python3
BIN := .venv/bin
SCRIPTS := wordgames/static/js tests/js

.PHONY: run test check messages

# For example: make run ARGS="--host 0.0.0.0 --port 8080"
run: .venv/installed
	exec $(BIN)/wordgames serve $(ARGS)

# For example: make test ARGS="tests/rules -k base"
test: .venv/installed-dev
	$(BIN)/deno test --quiet --allow-read tests/js
	$(BIN)/pytest --numprocesses 3 --dist loadgroup $(ARGS)

check: export WORDGAMES_DATA_DIR = $(CURDIR)/.test-data
check: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deno fmt --quiet --check
	$(BIN)/deno lint --quiet
	$(BIN)/deno check --quiet $(SCRIPTS)
	$(BIN)/wordgames makemigrations --check --dry-run

# Collects new strings into wordgames/locale and compiles it. Needs gettext.
messages: .venv/installed
	for domain in django djangojs; do \
		$(BIN)/wordgames makemessages -l ru -d $$domain --add-location file --no-obsolete \
			-i tests -i benchmarks -i docs || exit; \
	done
	cd wordgames && ../$(BIN)/wordgames compilemessages

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "wordgames needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv…"
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
