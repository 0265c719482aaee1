# Other systems, through `zig cc`, which carries their headers. Included by the top-level Makefile.
.PHONY: portability every-object musl-tests

ABROAD := $(BUILD)/portability
MUSL := $(shell uname -m | sed s/arm64/aarch64/)-linux-musl
# These are the same on every system. They are linked one by one, to leave glibc's out.
FOREIGN_HEADERS := cjson/cJSON.h csv.h muParserDLL.h png.h expat.h zlib.h zstd.h yaml.h pcre2.h
# The dynamic track's needs another Entry.h. What it asks of the system is in a header that these share.
ADAPTERS := examples/gppc/adapter.cpp examples/gppc/any_angle.cpp
# That one needs muparser, which zig does not carry.
LIBRARY_TESTS := $(filter-out %/test_expressions,$(UNIT_TESTS))

$(ABROAD)/include:
	@mkdir -p $@/cjson
	@printf '#include <%s>\n' $(FOREIGN_HEADERS) | $(CC) $(CPPFLAGS) -DPCRE2_CODE_UNIT_WIDTH=8 -M -xc - | tr ' ' '\n' \
		| grep -E '/(cJSON|csv|muParser[A-Za-z]*|png[a-z]*|expat[a-z_]*|zlib|zconf|zstd[a-z_]*|yaml|pcre2)\.h$$' | xargs -I {} ln -sf {} $@
	@mv $@/cJSON.h $@/cjson

abroad = $(MAKE) --no-print-directory BUILD=$(ABROAD)/$1 CC='zig cc -target $1' WERROR=1 LDFLAGS= \
	CXX='zig c++ -target $1' \
	CPPFLAGS='-isystem $(ABROAD)/include -Itests/portability'

portability: $(ABROAD)/include ## compile for macOS and musl, and run the library's tests under musl
	@$(DEPENDENCIES) check portability
	@+$(call abroad,aarch64-macos) SYSTEM=Darwin CFLAGS=-O0 every-object
	@+$(call abroad,x86_64-macos) SYSTEM=Darwin CFLAGS=-O0 every-object
	@+$(call abroad,$(MUSL)) SYSTEM=Linux CFLAGS='-O1 -ffunction-sections -fdata-sections' every-object musl-tests

every-object: $(call objects,cli) $(HARNESS_OBJECTS) $(UNIT_TESTS:=.o) $(BUILD)/$(SHARED_LIBRARY) \
	$(patsubst %.c,$(BUILD)/%.o,$(wildcard examples/*.c)) \
	$(patsubst %.cpp,$(BUILD)/%.o,$(wildcard examples/*.cpp) $(ADAPTERS))

$(BUILD)/%.o: %.cpp $(BUILD)/command
	@mkdir -p $(@D)
	@$(CXX) -std=c++17 -Wall -Wextra -Werror -Iinclude -Itests/cli/entry $(CPPFLAGS) -c $< -o $@

# What a test does not call is dropped, and with it any need of other libraries.
$(LIBRARY_TESTS:=-static): %-static: %.o $(TEST_HELPERS) $(HARNESS_OBJECTS)
	$(call ANNOUNCE,LD $@)
	@$(CC) -static -Wl,--gc-sections $^ -o $@

musl-tests: $(LIBRARY_TESTS:=-static)
	@$(RUN_EACH)
