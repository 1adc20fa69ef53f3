# Each target sets up what it needs, in .venv and js/node_modules.
PYTHON ?= python3
BIN := .venv/bin
NODE := js/node_modules/.package-lock.json
FIREFOX := $(if $(shell command -v micromamba),.venv/firefox/bin/geckodriver)
LITE_TESTS := tests/site/test_lab.py
CONTENT_TESTS := tests/teaching/test_truth.py tests/test_notebooks.py

.PHONY: play test lint bench bundle wasm notebooks installs firefox site test-browser test-content test-site test-build

play: .venv/has-lab
	$(BIN)/stack5 lab my-notebooks $(if $(LAB_ARGS),-- $(LAB_ARGS))

test: .venv/has-dev $(NODE)
	cd js && npm test
	$(BIN)/pytest -n 2 --dist loadfile $(addprefix --ignore=,$(CONTENT_TESTS))

# Checks what learners are told against the solver, and runs the notebooks.
test-content: .venv/has-dev
	$(BIN)/pytest -n 2 $(CONTENT_TESTS)

# The widget in Chromium, under real notebook hosts.
test-browser: .venv/has-dev
	$(BIN)/pytest -n 2 --dist loadfile $(wildcard tests/browser/test_*.py)

lint: .venv/has-dev $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.build_wasm --check
	cd js && npm run lint && npm run build -- --check

# All benchmarks, or some: make bench ONLY="rules widget"
bench: .venv/has-dev $(if $(filter site,$(or $(ONLY),site)),test-build)
	$(BIN)/python -m tests.benchmarks $(ONLY)

bundle: $(NODE)
	cd js && npm run build

# The static page, in site/. With JupyterLite: make site SITE_ARGS=--notebooks
site: .venv/has-site
	$(BIN)/stack5 site site $(SITE_ARGS)

# Builds the site, and tries it in Chromium, Firefox, WebKit and Node.
# JupyterLite runs alone: on two cores, a second browser can starve its kernel's start.
test-site: test-build $(FIREFOX)
	$(BIN)/pytest -n 2 --dist loadfile $(filter-out $(LITE_TESTS),$(wildcard tests/site/test_*.py))
	$(BIN)/pytest $(LITE_TESTS)

test-build: .venv/has-dev
	mkdir -p build
	$(BIN)/stack5 site build/site --notebooks

# The kernel for browsers.
wasm: .venv/wasm/ready
	.venv/wasm/bin/python -m scripts.build_wasm

.venv/wasm/ready: scripts/wasm-requirements.txt | .venv/pyvenv.cfg
	$(BIN)/python -m venv .venv/wasm
	.venv/wasm/bin/python -m pip install --quiet --requirement $<
	touch $@

# Runs the notebooks and stores their pictures in them.
notebooks: .venv/has-dev
	$(BIN)/python scripts/run_notebooks.py

# Installs a wheel, the sdist and a git URL into clean environments, and plays a game in each.
# Also runs the kernel's side on Colab's ipywidgets 7.
installs: .venv/has-dev
	$(BIN)/pytest -n 2 tests/installs/test_installs.py

# Plays in Firefox. With micromamba it comes from conda-forge; otherwise Selenium finds or fetches one.
firefox: .venv/has-dev $(FIREFOX)
	$(BIN)/pytest tests/firefox/test_firefox.py

.venv/firefox/bin/geckodriver: | .venv/pyvenv.cfg
	micromamba create --yes --quiet --prefix $(CURDIR)/.venv/firefox --channel conda-forge firefox geckodriver

# Naming another PYTHON makes the environment anew.
WHICH := -c "import os, sys; print(os.path.realpath(sys.base_prefix), sys.version)"
ifneq ($(origin PYTHON),file)
ifneq ($(shell $(PYTHON) $(WHICH)),$(shell $(BIN)/python $(WHICH) 2>/dev/null))
.PHONY: .venv/pyvenv.cfg
endif
endif

.venv/pyvenv.cfg:
	$(PYTHON) -m venv --clear .venv

.venv/has-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@

$(NODE): js/package-lock.json
	cd js && npm ci --no-audit --no-fund
