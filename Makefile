# `make run` and `make test` need only Python and make: they install uv under .tools/ if it is missing.
UV := $(or $(shell command -v uv),.tools/uv/bin/uv)
BIN := $(CURDIR)/.venv/bin
DATA ?= ../shared/data
RELEASED := protos/released.binpb
SERVICES := gateway icd9 ingest ner relevance signals topics
REGISTRY ?= localhost
TAG ?= dev
OVERLAY ?= trial
export UV_SYSTEM_CERTS := true
# Without cached bytecode every service and command takes twice as long to start.
unexport PYTHONDONTWRITEBYTECODE
export PATH := $(BIN):$(PATH)

.PHONY: run test test-index lint format stubs release models tables bench fuzz images push deploy setup

run: | $(UV)  ## Set up, and start the demo
	$(UV) sync --frozen --inexact --no-dev
	$(BIN)/tocsin demo $(ARGS)

test: setup  ## Set up, and run the tests
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

test-index: setup  ## Run the back ends' suite against the server at TOCSIN_INDEX, in scratch indices
	@test -n "$(TOCSIN_INDEX)" || { echo "Set TOCSIN_INDEX to the server's URL."; exit 2; }
	$(BIN)/pytest tests/backends

lint: setup  ## Check style, types, imports and the contract
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf format --diff --exit-code --path protos/tocsin
	$(BIN)/buf breaking --against $(RELEASED)
	$(BIN)/python tools/stubs.py --check
	$(BIN)/python tools/reference.py --check

format: setup
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/buf format --write --path protos/tocsin

stubs: setup  ## Generate tocsin/v1 and docs/reference from protos/
	$(BIN)/python tools/stubs.py
	$(BIN)/python tools/reference.py

release: lint  ## Record the contract as released, so that `make lint` refuses changes that would break it
	$(BIN)/buf build --exclude-source-info --output $(RELEASED)

models: setup  ## Train the shipped models again, from the data sets in DATA
	set -e; for script in tools/models/[!_]*.py; do $(BIN)/python $$script $(DATA); done

tables: setup  ## Generate the reference tables again
	$(UV) sync --frozen --inexact --group tables
	set -e; for script in tools/tables/[!_]*.py; do $(BIN)/python $$script; done

bench: setup  ## Measure speed and memory against their targets
	$(UV) sync --frozen --inexact --group peers
	BENCH_DATA=$(DATA) $(BIN)/python -m benchmarks $(ARGS)

fuzz: setup  ## Fuzz the parsers and rules, for a bounded time
	$(UV) sync --frozen --inexact --group fuzz
	$(BIN)/python -m tools.fuzz $(ARGS)

images:  ## Build an image for each service with buildah, and import the service inside it
	set -e; for service in $(SERVICES); do \
	  buildah build --layers $(BUILD_ARGS) --target $$service --tag $(REGISTRY)/tocsin-$$service:$(TAG) .; \
	  container=$$(buildah from --pull-never $(REGISTRY)/tocsin-$$service:$(TAG)); \
	  buildah run $$container python -c "import tocsin_$$service.service"; \
	  buildah rm $$container; \
	done

push:
	set -e; for service in $(SERVICES); do buildah push $(REGISTRY)/tocsin-$$service:$(TAG); done

deploy:  ## Apply OVERLAY to kubectl's current cluster, and wait until it is up
	k8s/deploy $(OVERLAY) $(REGISTRY) $(TAG)
	kubectl -n tocsin rollout status deployment --timeout 15m

setup: | $(UV)
	$(UV) sync --frozen --inexact --all-extras

.tools/uv/bin/uv:
	python3 -m venv .tools/uv
	.tools/uv/bin/python -m pip install --quiet uv
