BIN := .venv/bin
PYTHON ?= python3
SOURCES := $(shell find py -name '*.py' -o -name '*.js') $(shell find py/tools/cpp -type f) static/js/cpp/clang.js
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)

.PHONY: run test lint bench sweep tools browser

run: .venv/.product
	$(BIN)/mazetrace serve $(if $(PORT),--port $(PORT))

test: tools browser
	$(BIN)/pytest $(TESTS)

lint: tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: tools browser
	PYTHONPATH=tests $(BIN)/python tests/bench $(PARTS)

sweep: .venv/.dev
	PYTHONPATH=tests $(BIN)/python tests/round_trip.py 60000

tools: .venv/.dev static/vendor/manifest.json

# The one on PATH, else Playwright's, else the system's package.
browser: .venv/.dev
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
	  || command -v google-chrome-stable \
	  || { $(BIN)/playwright install chromium && $(BIN)/playwright screenshot about:blank .venv/blank.png; } \
	  || { $(SUDO) apt-get update && $(SUDO) apt-get install -y chromium; }

.venv/.product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: .venv/.product
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

node_modules/.dev: package-lock.json
	npm ci --ignore-scripts --include=dev --no-audit --no-fund
	touch $@

static/vendor/manifest.json: .venv/.product node_modules/.dev $(SOURCES)
	PYTHON=$(BIN)/python npm run --silent vendor
