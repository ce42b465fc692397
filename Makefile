PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/ready
TESTABLE := $(VENV)/testable
TIMEABLE := $(VENV)/timeable
DEMO ?= demo-results

.PHONY: demo test test-slow lint bench clean

demo: $(READY)
	$(BIN)/motifmir discover examples/ctcf_peaks.fa.gz -o $(DEMO)/motifs --overwrite
	$(BIN)/motifmir simulate groupmir -o $(DEMO)/simulated-cohort --overwrite
	$(BIN)/motifmir groupmir --mrna $(DEMO)/simulated-cohort/mrna.tsv \
		--mirna $(DEMO)/simulated-cohort/mirna.tsv --prior $(DEMO)/simulated-cohort/prior.tsv \
		-o $(DEMO)/groups --overwrite
	@echo
	@echo "Motifs in real CTCF peaks:       $(DEMO)/motifs/report.html"
	@echo "Groups in SIMULATED expression:  $(DEMO)/groups/report.html"

test: $(TESTABLE)
	$(BIN)/motifmir warmup
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

test-slow: $(TESTABLE)
	$(BIN)/pytest -q -n auto --maxprocesses 4 -m slow

# mypy cannot follow the package's folder mapping, so it checks a tree of links laid out as installed.
lint: $(TESTABLE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/typed && mkdir -p build/typed/motifmir
	ln -s $(CURDIR)/core/* $(CURDIR)/cytoscape_bridge $(CURDIR)/tools/cli build/typed/motifmir
	MYPYPATH=build/typed $(BIN)/mypy -p motifmir
	MYPYPATH=build/typed $(BIN)/mypy scripts
	$(BIN)/mypy galaxy/*.py galaxy/offline

# BENCH holds options and patterns of names, as in BENCH="--peers all scan 'discover*'".
bench: $(TIMEABLE)
	$(BIN)/motifmir warmup
	$(BIN)/python -m benchmarks.speed $(BENCH)
	$(if $(BENCH),,$(MAKE) bench-galaxy)

$(READY): setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	touch $@

$(TESTABLE): $(READY)
	$(BIN)/pip install -q -e '.[test]'
	touch $@

$(TIMEABLE): $(READY)
	$(BIN)/pip install -q -e '.[bench]'
	touch $@

clean:
	rm -rf $(VENV) build $(DEMO)

include galaxy/galaxy.mk
