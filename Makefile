PYTHON_VERSION := $(shell cat .python-version)
PYTHON ?= python$(PYTHON_VERSION)
BIN := .venv/bin
PROTO_OUT ?= trackers
# Where Python may not cache bytecode, every process would compile torch, Ray and MLflow again.
COMPILE := $(if $(PYTHONDONTWRITEBYTECODE),--compile-bytecode)
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2

.PHONY: demo test test-unit lint install proto graphs

demo: install
	$(BIN)/slotwise demo

test: install
	$(PYTEST) --dist loadgroup --durations 10

test-unit: install
	$(PYTEST) --dist loadfile -m "not integration"

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt .venv/python-$(PYTHON_VERSION)
	@echo "Installing Slotwise into .venv"
	$(BIN)/uv pip install --quiet --python $(BIN)/python $(COMPILE) --constraint constraints.txt --editable '.[dev,playground]'
	@touch $@

# Replaces an environment of another Python version. The interpreter comes from PATH, pyenv or uv.
.venv/python-$(PYTHON_VERSION):
	@check='import sys; assert sys.version.startswith("$(PYTHON_VERSION).")'; \
	for python in "$(PYTHON)" python3 "$$(uv python find --system $(PYTHON_VERSION) 2>/dev/null)"; do \
		if "$$python" -c "$$check" 2>/dev/null; then exec "$$python" -m venv --clear .venv; fi; \
	done; \
	echo "Slotwise needs Python $(PYTHON_VERSION), the newest that Ray supports; get it with: pipx run uv python install $(PYTHON_VERSION)" >&2; \
	exit 1
	@$(BIN)/pip install --quiet uv
	@touch $@

graphs:
	$(BIN)/python scripts/export_graphs.py

proto:
	$(BIN)/python -m grpc_tools.protoc -Islotwise/client=serve_deploy --python_out=$(PROTO_OUT) --pyi_out=$(PROTO_OUT) \
		slotwise/client/slotwise.proto
