# Each target sets up what it needs, in .venv and js/node_modules.
PYTHON ?= python3
BIN := .venv/bin
NODE := js/node_modules/.package-lock.json
FIREFOX := $(if $(shell command -v micromamba),.venv/firefox/bin/geckodriver)
PYTEST := $(BIN)/pytest -n 2 --dist loadfile
BROWSER_TESTS := $(wildcard tests/browser/test_*.py)
LITE_TESTS := tests/site/test_lab.py
SITE_TESTS := $(filter-out $(LITE_TESTS),$(wildcard tests/site/test_*.py))
INSTALL_TESTS := $(wildcard tests/installs/test_*.py)
SITE := build/site/built-files.txt

.PHONY: play lint test test-smoke test-all test-thorough test-numba test-browser test-site test-firefox test-installs
.PHONY: bench bundle site kernel notebooks pictures

play: .venv/has-lab
	$(BIN)/stack5 lab my-notebooks $(if $(LAB_ARGS),-- $(LAB_ARGS))

# The quick suite: all that needs no browser, but for the tests marked `thorough`.
test: .venv/has-dev $(NODE)
	cd js && npm test
	$(BIN)/pytest -n 2 --dist worksteal -m "not thorough"

# One real pass each through JupyterLab, the page, a room and an installed wheel.
test-smoke: $(SITE)
	$(PYTEST) -m smoke $(INSTALL_TESTS) $(BROWSER_TESTS) $(SITE_TESTS)

# Every test, each once. The targets after test-smoke leave out what has run before them.
test-all: lint test test-smoke test-thorough test-numba test-browser test-site test-firefox test-installs

# The slow tests that need no browser: the boards again without threads, the solver's checks, the notebooks.
test-thorough: .venv/has-dev
	$(BIN)/pytest -n 2 --dist worksteal -m thorough

# The engine as Numba compiles it on Windows and macOS, and the trainer, which needs that.
test-numba: .venv/has-dev
	STACK5_NUMBA=1 $(BIN)/pytest -n 2 --dist worksteal tests/engine tests/training/test_*.py \
		--ignore tests/engine/backends

# The widget in Chromium under real notebook hosts, and a room, also behind nginx.
test-browser: .venv/has-dev $(NODE)
	$(PYTEST) -m "not smoke" $(BROWSER_TESTS)

# The site in Chromium, Firefox, WebKit and Node.
# JupyterLite runs alone: on two cores, a second browser can starve its kernel's start.
test-site: $(SITE) $(FIREFOX)
	$(PYTEST) -m "not smoke" $(SITE_TESTS)
	$(BIN)/pytest $(LITE_TESTS)

# JupyterLab in Firefox, and a room in three browsers.
# With micromamba, Firefox comes from conda-forge; otherwise Selenium finds or fetches one.
test-firefox: .venv/has-dev $(FIREFOX)
	$(BIN)/pytest $(wildcard tests/firefox/test_*.py)

# The sdist, a git URL, `make play` in a fresh clone, the kernel's side on Colab's ipywidgets 7,
# and other processors under QEMU.
test-installs: .venv/has-dev
	$(BIN)/pytest -n 2 -m "not smoke" $(INSTALL_TESTS)

# The site that tests and benchmarks share. It is built again only when a source has changed.
ifneq ($(shell find stack5_widget notebooks -type f -newer $(SITE) -not -path '*/__pycache__/*' 2>/dev/null),)
.PHONY: $(SITE)
endif
$(SITE): .venv/has-dev
	mkdir -p build
	$(BIN)/stack5 site build/site --notebooks
	touch $@

lint: .venv/has-dev $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.build_kernel --check
	cd js && npm run lint && npm run build -- --check

# All benchmarks, or some: make bench ONLY="rules widget"
bench: .venv/has-dev $(if $(filter site,$(or $(ONLY),site)),$(SITE))
	$(BIN)/python -m tests.benchmarks $(ONLY)

bundle: $(NODE)
	cd js && npm run build

# The static page, in site/. With JupyterLite: make site SITE_ARGS=--notebooks
site: .venv/has-site
	$(BIN)/stack5 site site $(SITE_ARGS)

# The engine's libraries, for Linux and for browsers.
kernel: .venv/kernel/ready
	.venv/kernel/bin/python -m scripts.build_kernel

.venv/kernel/ready: scripts/build_kernel/requirements.txt | .venv/pyvenv.cfg
	$(BIN)/python -m venv .venv/kernel
	.venv/kernel/bin/python -m pip install --quiet --requirement $<
	touch $@

# Runs the notebooks and stores their pictures in them.
notebooks: .venv/has-dev
	$(BIN)/python scripts/run_notebooks.py

# Makes the manual's pictures from the product.
pictures: .venv/has-dev
	$(BIN)/python -m scripts.make_pictures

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

# The newest release of a package may have no wheel for this machine, and would then need a compiler.
.venv/has-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --prefer-binary --editable ".[$*]"
	touch $@

$(NODE): js/package-lock.json
	cd js && npm ci --no-audit --no-fund
