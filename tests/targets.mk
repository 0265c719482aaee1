# Tests, sanitizers, fuzzing and lint. Included by the top-level Makefile.
.PHONY: mutants test test-unit test-cli test-pages test-sanitized test-threads fuzz fuzz-replay fuzzers lint format

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
TEST_HELPERS := $(BUILD)/tests/unit/testing.o $(BUILD)/tests/unit/naive.o
FUZZ_TARGETS := cases scenario map legend solver baseline reply
SECONDS ?= 60
PYTEST = $(shell command -v pytest-3 || echo pytest) -q -p no:cacheprovider
# Homebrew has no pytest-xdist.
workers = $(if $(shell $(PYTEST) --help | grep -e loadgroup),-n $1 --dist loadgroup)

$(UNIT_TESTS): %: %.o $(TEST_HELPERS) $(HARNESS_OBJECTS)
	$(call ANNOUNCE,LD $@)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ -lcmocka $(PROGRAM_LIBS) -o $@

# It is a user's program, so no sanitizer looks at it.
$(BUILD)/faulty: $(wildcard tests/faulty/*) $(BUILD)/command
	$(call ANNOUNCE,LD $@)
	@$(CC) $(LANGUAGE) $(CPPFLAGS) -O2 $(LDFLAGS) $(filter %.c,$^) -lcjson -lm -o $@

test: ## run all the tests
	@$(DEPENDENCIES) check build plots test
	+@$(MAKE_ON_ALL_CORES) all $(UNIT_TESTS) $(BUILD)/faulty
	+@$(MAKE_ON_ALL_CORES) test-unit test-cli

RUN_EACH = printf '%s\n' $^ | xargs -P $(CORES) -n 1 sh -c 'printed=$$("$$0" 2>&1); status=$$?; \
	echo "$$printed"; exit $$status'

test-unit: $(UNIT_TESTS)
	@$(RUN_EACH)

# Many of these tests wait on timeouts, so there are more workers than cores.
test-cli: all $(BUILD)/faulty
	@PATHRACE='$(abspath $(PROGRAM))' PYTHONDONTWRITEBYTECODE=1 PYTHONUNBUFFERED= \
		$(PYTEST) $(call workers,$$(($(CORES) + 2))) tests/cli $(ARGUMENTS)

test-pages: $(PROGRAM) ## test the pages in headless Chromium and Firefox; SCREENSHOTS=FOLDER keeps pictures
	@$(DEPENDENCIES) check plots test pages
	@PATHRACE='$(abspath $(PROGRAM))' PYTHONDONTWRITEBYTECODE=1 GNUPLOT_6='$(TOOLS)-gnuplot-6/bin' \
		$(PYTEST) $(call workers,$(CORES)) tests/pages $(ARGUMENTS)

mutants: ## plant slips in a copy of the source, and see that a plain run notices each
	@$(DEPENDENCIES) check build test
	@$(PYTHON) tests/mutants/mutants.py $(BUILD)/mutants $(ARGUMENTS)

# A finding exits with a status of its own, which no test expects.
SANITIZED := ASAN_OPTIONS=exitcode=86 UBSAN_OPTIONS=exitcode=86 TSAN_OPTIONS=exitcode=86 SANITIZED=1
ADDRESS := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all

test-sanitized: ## run the tests under AddressSanitizer and UBSan
	@$(SANITIZED) $(MAKE) --no-print-directory test BUILD=$(BUILD)/address CFLAGS='$(ADDRESS)'

test-threads: ## run the threaded tests under ThreadSanitizer
	@$(SANITIZED) $(MAKE) --no-print-directory test-unit test-cli BUILD=$(BUILD)/thread \
		CFLAGS='-O1 -g -fsanitize=thread' UNIT_TESTS="$(addprefix $(BUILD)/thread/tests/unit/,test_library test_hubs)" \
		ARGUMENTS='-k workers'

$(BUILD)/fuzz-%: tests/fuzz/fuzz.c $(HARNESS_OBJECTS)
	@$(COMPILE) -fsanitize=fuzzer -DFUZZ_TARGET='"$*"' $^ $(PROGRAM_LIBS) -o $@

fuzzers:
	@CC=clang scripts/dependencies.sh check fuzz
	@$(MAKE) --no-print-directory CC=clang BUILD=$(BUILD)/fuzz \
		CFLAGS='$(ADDRESS) -fsanitize=fuzzer-no-link' $(FUZZ_TARGETS:%=$(BUILD)/fuzz/fuzz-%)

fuzz: $(FUZZ_TARGETS:%=run-fuzzer-%) ## fuzz each parser for SECONDS (default 60)

# New inputs and findings land in the build folder; a finding belongs in tests/fuzz/corpus.
run-fuzzer-%: fuzzers
	@mkdir -p $(BUILD)/fuzz/found/$*
	$(BUILD)/fuzz/fuzz-$* -max_total_time=$(SECONDS) -timeout=10 -close_fd_mask=2 -verbosity=0 -print_funcs=0 \
		-artifact_prefix=$(BUILD)/fuzz/$*- $(BUILD)/fuzz/found/$* tests/fuzz/corpus/$*

fuzz-replay: fuzzers ## run each fuzzer on its committed corpus
	@set -e; for target in $(FUZZ_TARGETS); do \
		$(BUILD)/fuzz/fuzz-$$target -runs=0 -close_fd_mask=2 -verbosity=0 tests/fuzz/corpus/$$target; \
	done

C_FILES := $(wildcard src/*/*.c src/*/*/*.c tests/*/*.c examples/*.c bench/*.c)
FORMATTED := $(C_FILES) $(wildcard src/*/*.h src/*/*/*.h tests/*/*.h include/*.h tests/cli/entry/* bench/*.cpp examples/*.cpp examples/*/*.cpp examples/*/*.h)
PYTHON_FILES := $(wildcard bench/*.py examples/*.py examples/contest/*.py examples/contest/*/*.py \
	src/extend/functions/shims/*.py)

PYTHON_TESTS := tests/cli tests/mutants tests/pages
WEB_FILES := $(wildcard $(addprefix src/report/html/*.,css html js) examples/*.js \
	src/extend/functions/shims/*.js)

format: ## format all the code
	@$(DEPENDENCIES) check lint
	@clang-format -i $(FORMATTED)
	@biome format --write $(WEB_FILES)
	@black -q -l 100 $(PYTHON_FILES) $(PYTHON_TESTS)

lint: ## check the format, and run the linters and type checks
	@$(DEPENDENCIES) check lint
	@clang-format --dry-run --Werror $(FORMATTED)
	@black -q -l 100 --check --diff $(PYTHON_FILES) $(PYTHON_TESTS)
	pyflakes3 $(PYTHON_FILES) $(PYTHON_TESTS)
	mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_FILES)
	shellcheck .ci/run $(wildcard */*.sh */*/*.sh)
	biome ci --colors=off --error-on-warnings $(WEB_FILES)
	scripts/check_workflows.sh
	@cppcheck --quiet --error-exitcode=1 --enable=warning,style,performance,portability --std=c11 \
		--inline-suppr --suppressions-list=tests/cppcheck-suppressions.txt -Isrc -Iinclude $(C_FILES)
	@printf '%s\n' $(C_FILES) | xargs -P $(CORES) -I {} clang-tidy --quiet {} -- $(LANGUAGE)
