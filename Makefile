PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test lint pytest test-mysql test-lowest test-newest test-beside snapshots bench simulations pictures constraints

demo: .venv/installed
	@formats=html,pdf; $(BIN)/python -c "import weasyprint" >/dev/null 2>&1 \
		|| { formats=html; echo "No Pango, so no PDF: see docs/report.md."; }; \
	for example in fruit digits banknotes router; do \
		echo; $(BIN)/reportgen build configs/$$example.yaml --format $$formats || exit 1; \
	done

test: lint pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: .venv/installed-dev
	$(BIN)/python -m compileall -q reportgen  # for the tests' subprocesses, should Python be told to keep none
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder

# Needs MariaDB's programs: see docs/databases.md. It also tries whichever other drivers are installed.
test-mysql: .venv/installed-dev
	$(INSTALL) pymysql
	$(BIN)/pytest -m mysql tests/ingest/sources/test_mysql.py

# Other versions than the pinned ones: see docs/install.md. TESTS=tests runs the whole suite.
test-lowest test-newest test-beside:
	PYTHON=$(PYTHON) .ci/versions $(@:test-%=%) $(TESTS)

# Rewrites the text of every example's report in tests/narrate/snapshots.
snapshots: .venv/installed-dev
	REPORTGEN_WRITE_SNAPSHOTS=1 $(BIN)/pytest tests/narrate/test_snapshots.py

# ARGS chooses rows and runs: make bench ARGS="10k json --runs 5". ARGS=--help lists them.
bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

simulations: .venv/installed-dev
	$(BIN)/pytest -m simulation
	$(BIN)/python -m benchmarks.intervals
	$(BIN)/python -m benchmarks.coverage
	$(BIN)/python -m benchmarks.designs
	$(BIN)/python -m benchmarks.gate
	$(BIN)/python -m benchmarks.claims
	$(BIN)/python -m benchmarks.families
	$(BIN)/python -m benchmarks.multi_label
	$(BIN)/python -m benchmarks.timeline
	$(BIN)/python -m benchmarks.checks
	$(BIN)/python -m benchmarks.gaps
	$(BIN)/python -m benchmarks.ranking

# Needs pdftoppm, from Poppler, and a CJK font.
pictures: .venv/installed
	$(BIN)/reportgen build configs/router.yaml --format pdf --date 2026-03-02 --out output/pictures/en --quiet
	-$(BIN)/reportgen build configs/release-review.yaml --format pdf --date 2026-03-02 --out output/pictures/release --quiet
	$(BIN)/reportgen build configs/fruit-zh.yaml --format pdf --date 2026-03-02 --out output/pictures/zh --quiet
	pdftoppm -r 90 -png -singlefile -f 1 output/pictures/en/report.pdf docs/pictures/page-one
	pdftoppm -r 90 -png -singlefile -f 1 output/pictures/release/report.pdf docs/pictures/release
	pdftoppm -r 90 -png -singlefile -f 1 output/pictures/zh/report.pdf docs/pictures/chinese

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv, which takes a minute or two."
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[dev]"
	@touch $@ .venv/installed
