# `make help` lists the targets.
VERSION := $(shell sed -n 's/.*PATHRACE_VERSION "\(.*\)"/\1/p' src/base/version.h)
BUILD ?= build
CFLAGS ?= -O3 -g
# Where `make deps` puts the checkers that come from conda-forge.
TOOLS ?= $(CURDIR)/build/tools
export PATH := $(PATH):$(TOOLS)/bin

include scripts/system.mk

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla -Wformat=2
# Contraction would round heuristics differently from one processor to the next.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -pthread -Isrc -Iinclude
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(if $(WERROR),-Werror) -fPIC -fvisibility=hidden \
	$(CPPFLAGS) $(CFLAGS)
LIBRARY_LIBS := -lm -pthread
PROGRAM_LIBS := -lcjson -lcsv -lmuparser -lpng -lexpat -lz -lzstd -lyaml -lpcre2-8 $(SYSTEM_LIBS) $(LIBRARY_LIBS)

sources = $(wildcard $(patsubst %,src/%/*.c,$1))
objects = $(patsubst %.c,$(BUILD)/%.o,$(call sources,$1))
LIBRARY_OBJECTS := $(call objects,base board maps/text heuristic search search/* solver judge api)
HARNESS_OBJECTS := $(call objects,app maps input extend extend/* store run probe probe/* analysis \
	report report/*) $(BUILD)/assets.o $(LIBRARY_OBJECTS)
PROGRAM := $(BUILD)/pathrace
DEPENDENCIES = CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' TOOLS='$(TOOLS)' scripts/dependencies.sh

# A build prints one line; V=1 names each file.
ANNOUNCE = $(if $V,$(info $1),$(if $(announced),,$(eval announced := 1)$(info Building in $(BUILD)/ ...)))
MAKE_ON_ALL_CORES = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(CORES))

# `make deps bench` must install before it builds, even with -j.
ifneq ($(filter deps clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
.DELETE_ON_ERROR:
.PHONY: all deps clean help packages FORCE

all: $(PROGRAM) $(BUILD)/libpathrace.a $(BUILD)/$(SHARED_LIBRARY) ## build the program and the library

deps: ## install the packages that are missing; GROUPS='peers lint' adds more
	@$(DEPENDENCIES) install build plots test $(GROUPS)

packages:
	@$(DEPENDENCIES) check build

# Rewritten only when the command changes, so that objects are never a mix of two builds.
$(BUILD)/command: FORCE | packages
	@mkdir -p $(@D)
	@echo '$(COMPILE)' | cmp -s - $@ || echo '$(COMPILE)' > $@

$(BUILD)/%.o: %.c $(BUILD)/command
	@mkdir -p $(@D)
	$(call ANNOUNCE,CC $<)
	@$(COMPILE) $(DEFINES) -MMD -MP -c $< -o $@

$(BUILD)/src/store/manifest.o: DEFINES = -DPATHRACE_FLAGS='"$(filter -O% -m% -f%,$(CFLAGS))"'

$(BUILD)/assets.c: scripts/embed.sh $(wildcard scripts/plots/* $(addprefix src/report/html/*.,css html js) \
	$(addprefix src/extend/functions/shims/*.,js py))
	@mkdir -p $(@D)
	@$^ > $@

$(BUILD)/assets.o: $(BUILD)/assets.c $(BUILD)/command
	@$(COMPILE) -c $< -o $@

$(PROGRAM): $(call objects,cli) $(HARNESS_OBJECTS)
	$(call ANNOUNCE,LD $@)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PROGRAM_LIBS) -o $@

# One object with the inner names made local, so that they cannot clash with a user's.
$(BUILD)/libpathrace.a: $(LIBRARY_OBJECTS)
	$(call ANNOUNCE,AR $@)
	@$(LD) -r $^ -o $(BUILD)/libpathrace.o
	@$(LOCALIZE) $(BUILD)/libpathrace.o
	@$(AR) rcs $@ $(BUILD)/libpathrace.o

$(BUILD)/$(SHARED_LIBRARY): $(LIBRARY_OBJECTS)
	$(call ANNOUNCE,LD $@)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(SHARED_FLAGS) $^ $(LIBRARY_LIBS) -o $@

clean: ## remove what was built
	rm -rf $(BUILD)

help: ## show this list
	@awk -F ':.* ## ' '/^[a-z-]*:.* ## / { printf "%-16s%s\n", $$1, $$2 }' $(filter-out %.d,$(MAKEFILE_LIST))

include bench/targets.mk tests/targets.mk tests/portability/targets.mk scripts/package.mk
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d $(BUILD)/tests/*/*.d)
