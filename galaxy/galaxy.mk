# Galaxy's targets. The Makefile includes this file, and defines BIN, READY and TESTABLE.

GALAXY_HOME ?= .galaxy
GALAXY_PORT ?= 8080
CYTOSCAPE_URL ?= http://127.0.0.1:1234/v1
GALAXY_VENV := $(GALAXY_HOME)/venv
GALAXY_VIEWER := $(GALAXY_VENV)/viewer/cytoscape.xml
GALAXY_CHECKS := $(addprefix tests/galaxy_suite/on_server/,planemo.py use.py forms.py jobs.py)

.PHONY: galaxy test-galaxy bench-galaxy galaxy-test-data

# Galaxy pins hundreds of packages, which uv installs many times faster than pip. It also finds
# Galaxy's version of Python, or else downloads it.
$(GALAXY_VENV)/installed: $(addprefix galaxy/,requirements.txt overrides.txt .python-version) | $(READY)
	$(BIN)/pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --seed --no-project --python $$(cat galaxy/.python-version) $(GALAXY_VENV)
	$(BIN)/uv pip install --quiet --python $(GALAXY_VENV)/bin/python -r $< --overrides galaxy/overrides.txt
	touch $@

# Galaxy's network viewer is published on npm only. The server also runs without it.
$(GALAXY_VIEWER): | $(GALAXY_VENV)/installed
	mkdir -p $(@D)
	-cd $(@D) && tar -xzf "$$(npm pack --silent @galaxyproject/cytoscape@0.0.8)" \
		--strip-components 2 package/static

galaxy: $(READY) $(GALAXY_VENV)/installed $(GALAXY_VIEWER)
	$(BIN)/motifmir warmup
	$(GALAXY_VENV)/bin/python galaxy/server.py --state $(GALAXY_HOME)/server --programs $(BIN) \
		--port $(GALAXY_PORT) --cytoscape '$(CYTOSCAPE_URL)'

test-galaxy: $(TESTABLE) $(GALAXY_VENV)/installed $(GALAXY_VIEWER)
	GALAXY_VENV=$(GALAXY_VENV) $(BIN)/python -m pytest -v --durations=5 $(GALAXY_CHECKS)

bench-galaxy: $(TESTABLE) $(GALAXY_VENV)/installed
	$(BIN)/motifmir warmup
	GALAXY_VENV=$(GALAXY_VENV) $(BIN)/python -m benchmarks.galaxy

galaxy-test-data: $(READY)
	$(BIN)/python galaxy/make_test_data.py
