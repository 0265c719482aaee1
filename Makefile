# `make help` lists the targets.
VERSION := $(shell sed -n 's/.*PATHRACE_VERSION "\(.*\)"/\1/p' src/base/version.h)
BUILD ?= build
CFLAGS ?= -O3 -g

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla -Wformat=2
# Contraction would round heuristics differently from one processor to the next.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -pthread -Isrc -Iinclude
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(if $(WERROR),-Werror) -fPIC -fvisibility=hidden \
	$(CPPFLAGS) $(CFLAGS)
LIBRARY_LIBS := -lm -pthread
PROGRAM_LIBS := -lcjson -lcsv -lmuparser -lpng -ldl -lrt $(LIBRARY_LIBS)

sources = $(wildcard $(patsubst %,src/%/*.c,$1))
objects = $(patsubst %.c,$(BUILD)/%.o,$(call sources,$1))
LIBRARY_OBJECTS := $(call objects,base board board/maps heuristic search search/general search/packed search/hubs solver judge api)
HARNESS_OBJECTS := $(call objects,support input input/maps extend store run probe report report/pictures) \
	$(BUILD)/assets.o $(LIBRARY_OBJECTS)
PROGRAM := $(BUILD)/pathrace
SONAME := libpathrace.so.1

# `make deps bench` must install before it builds, even with -j.
ifneq ($(filter deps clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
.DELETE_ON_ERROR:
.PHONY: all deps clean help packages FORCE

all: $(PROGRAM) $(BUILD)/libpathrace.a $(BUILD)/$(SONAME) ## build the program and the library

deps: ## install the Debian packages that are missing; GROUPS='peers lint' adds more
	@CC='$(CC)' scripts/dependencies.sh install build plots test $(GROUPS)

packages:
	@CC='$(CC)' scripts/dependencies.sh check build

# Rewritten only when the command changes, so that objects are never a mix of two builds.
$(BUILD)/command: FORCE | packages
	@mkdir -p $(@D)
	@echo '$(COMPILE)' | cmp -s - $@ || echo '$(COMPILE)' > $@

$(BUILD)/%.o: %.c $(BUILD)/command
	@mkdir -p $(@D)
	@echo '  CC $<'
	@$(COMPILE) $(DEFINES) -MMD -MP -c $< -o $@

$(BUILD)/src/store/manifest.o: DEFINES = -DPATHRACE_FLAGS='"$(filter -O% -m% -f%,$(CFLAGS))"'

$(BUILD)/assets.c: scripts/embed.sh $(wildcard scripts/plots/* src/report/pages/*)
	@mkdir -p $(@D)
	@$^ > $@

$(BUILD)/assets.o: $(BUILD)/assets.c $(BUILD)/command
	@$(COMPILE) -c $< -o $@

$(PROGRAM): $(call objects,cli) $(HARNESS_OBJECTS)
	@echo '  LD $@'
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PROGRAM_LIBS) -o $@

# One object with the inner names made local, so that they cannot clash with a user's.
$(BUILD)/libpathrace.a: $(LIBRARY_OBJECTS)
	@echo '  AR $@'
	@$(LD) -r $^ -o $(BUILD)/libpathrace.o
	@objcopy --localize-hidden $(BUILD)/libpathrace.o
	@$(AR) rcs $@ $(BUILD)/libpathrace.o

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS)
	@echo '  LD $@'
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) $^ $(LIBRARY_LIBS) -o $@

clean: ## remove what was built
	rm -rf $(BUILD)

help: ## show this list
	@sed -n 's/^\([a-z-]*\):.* ## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 16

include bench/targets.mk tests/targets.mk scripts/package.mk
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d $(BUILD)/tests/*/*.d)
