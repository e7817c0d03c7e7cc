PYTHON ?= python3
BIN := .venv/bin
LOWEST := .test-data/lowest
NEWEST := .test-data/newest
NEWEST_PYTHON ?= 3.14
SCRIPTS := wordgames/static/js tests/js

.PHONY: run test test-quick test-lowest test-newest test-image check wheels messages constraints \
	install install-dev install-lowest install-newest

# For example: make run ARGS="--host 0.0.0.0 --port 8080"
run:
	exec $(PYTHON) run.py serve $(ARGS)

# For example: make test ARGS="tests/rules -k base"
test:
	$(PYTHON) run.py test $(ARGS)

test-quick:
	$(PYTHON) run.py quick $(ARGS)

# With the oldest version of each dependency that pyproject.toml admits. It takes ARGS too.
test-lowest: install-lowest
	$(LOWEST)/bin/pytest --numprocesses 2 --dist loadgroup $(ARGS)

install-lowest: install-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile --quiet --python $(LOWEST) --resolution lowest-direct pyproject.toml \
		> $(LOWEST)/floors.txt
	$(BIN)/uv pip install --quiet --python $(LOWEST) --constraint $(LOWEST)/floors.txt \
		--editable '.[test]'

# The quick tests on the newest admitted Python, which uv fetches unless it is given a path.
test-newest: install-newest
	$(NEWEST)/bin/pytest --numprocesses 2 --dist loadgroup -m "not slow" $(ARGS)

install-newest: install-dev
	$(BIN)/uv venv --quiet --clear --python $(NEWEST_PYTHON) $(NEWEST)
	$(BIN)/uv pip install --quiet --python $(NEWEST) --constraint constraints.txt --editable '.[test]'

# Whether the pins install with no compiler everywhere. Three lack wheels: http-ece is pure Python,
# and rcssmin and rjsmin fall back to it.
wheels: install-dev
	@for system in x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin \
		x86_64-manylinux_2_28 aarch64-manylinux_2_28; do for python in 3.11 3.12 3.13 3.14; do \
		echo "Wheels for Python $$python on $$system"; \
		$(BIN)/uv pip compile --quiet --extra dev \
			--only-binary :all: --no-binary http-ece,rcssmin,rjsmin \
			--python-platform $$system --python-version $$python --constraint constraints.txt \
			pyproject.toml >/dev/null || exit; \
	done; done

# Builds the Dockerfile without Docker, and plays in the result. Needs root, buildah and debootstrap.
test-image: install-dev
	$(BIN)/pytest tests/image/check_image.py

check: export WORDGAMES_DATA_DIR = $(CURDIR)/.test-data
check: install-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deno fmt --quiet --check
	$(BIN)/deno lint --quiet
	$(BIN)/deno check --quiet $(SCRIPTS)
	$(BIN)/wordgames makemigrations --check --dry-run

# Collects new strings into wordgames/locale and compiles it. Needs gettext.
messages: install
	for domain in django djangojs; do \
		$(BIN)/wordgames makemessages -l ru -d $$domain --add-location file --no-obsolete \
			-i tests -i benchmarks -i docs || exit; \
	done
	cd wordgames && ../$(BIN)/wordgames compilemessages

# Pins what pyproject.toml has gained. To move every pin: make constraints ARGS=--upgrade
constraints: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-annotate \
		--custom-compile-command "make constraints" --output-file constraints.txt $(ARGS) pyproject.toml

install:
	@$(PYTHON) run.py install

install-dev $(BIN)/uv:
	@$(PYTHON) run.py install dev
