PYTHON ?= python3
BIN := .venv/bin
NPM := PATH="$(CURDIR)/.tools/node/bin:$$PATH" npm

# Some systems set this. Each of the tests' many hubs would then compile the whole project afresh.
unexport PYTHONDONTWRITEBYTECODE

.NOTPARALLEL:

.PHONY: demo serve pi test test-quick test-long test-pi test-windows test-lowest programs apt-packages lint lint-scripts lock pictures words drawings enclosures rendering

demo: .venv/has-demo
	$(BIN)/tablebell demo $(ARGS)

serve: .venv/has-demo
	$(BIN)/tablebell serve $(ARGS)

# The system's Python, as only that one sees apt's lgpio.
pi:
	@/usr/bin/python3 -m hub.setup.pi.install $(ARGS)

test: programs
	$(BIN)/pytest -n auto $(ARGS)

test-quick: .venv/has-quick
	$(BIN)/pytest @tests/quick.txt $(ARGS)

test-long: programs
	$(BIN)/pytest -m long -n auto $(ARGS)

test-pi: programs
	$(BIN)/pytest --no-skips --verbose $(or $(ARGS),tests/pi)

# Windows Python under Wine. It installs from a package index, as a user would.
test-windows: programs
	@$(PYTHON) -m tests.programs.apt wine
	$(BIN)/pytest --no-skips --verbose --durations=5 $(or $(ARGS),tests/windows)

# With the oldest version of each dependency that pyproject.toml allows, in a venv of its own.
test-lowest: programs .venv/has-lock
	$(BIN)/uv venv --quiet --clear --seed --python $(BIN)/python build/lowest
	$(BIN)/uv pip compile --quiet pyproject.toml --extra flash --resolution lowest-direct --no-deps > build/lowest.txt
	$(BIN)/uv pip install --quiet --python build/lowest --constraint build/lowest.txt --editable '.[test,drawings]'
	build/lowest/bin/pytest -n auto $(ARGS)

# apt comes first, as Debian's Python cannot make a .venv without it.
programs: apt-packages .venv/has-test
	@$(BIN)/python -m tests.programs.conda

apt-packages:
	@$(PYTHON) -m tests.programs.apt

lint: .venv/has-lint lint-scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-scripts: node_modules/.package-lock.json
	$(NPM) run --silent lint

node_modules/.package-lock.json: package-lock.json | .venv/has-lint
	@$(BIN)/python -m tests.programs.conda node
	$(NPM) ci

# One list serves every system and Python. `ARGS=` adds what is new and moves nothing else.
lock: ARGS ?= --upgrade
lock: .venv/has-lock
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-annotate --no-emit-package setuptools --custom-compile-command 'make lock' -o constraints.txt $(ARGS)

pictures: programs
	$(BIN)/python -m tests.gallery $(ARGS)

words: .venv/has-demo
	$(BIN)/python -m hub.language $(or $(CODE),de) hub web_dashboard

drawings: .venv/has-drawings
	$(BIN)/python -m wiring_diagrams
	$(BIN)/python -m hardware

enclosures:
	$(PYTHON) -m hardware.meshes

# Blender needs a Python and a NumPy of its own, which uv reads from the script.
rendering: .venv/has-lock
	$(BIN)/uv run hardware/rendering.py $(ARGS)

# Not its python: a venv that failed for want of ensurepip has that too.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Tablebell needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

EXTRAS_quick := [quick]
EXTRAS_test := [test,drawings]
EXTRAS_lint := [test,drawings,lint]
EXTRAS_drawings := [drawings]

# Apart from the rest, so that a lock that no longer fits can be renewed.
.venv/has-lock: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.$(EXTRAS_$*)'
	@touch $@
