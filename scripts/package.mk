# Installing and packaging. Included by the top-level Makefile.
.PHONY: install uninstall dist deb

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
ZSH_FOLDER ?= share/zsh/site-functions
INSTALLED_ROOT = $(DESTDIR)$(PREFIX)
INSTALLED_LIBS = $(DESTDIR)$(LIBDIR)
SOURCES := Makefile README.md .ci .github .biome.json .clang-format .clang-tidy .gitignore \
	bench datasets docs examples include results/README.md scripts src tests
MAN_PAGE := share/man/man1/pathrace.1
BASH_COMPLETION := share/bash-completion/completions/pathrace

# Writes standard input to the file $1, with the mode $2. Only GNU's install makes folders.
place = sh -c 'umask 022 && mkdir -p "$$(dirname "$$1")" && rm -f "$$1" && cat >"$$1" && chmod $2 "$$1"' - '$1'

install: all ## install under PREFIX (default /usr/local); DESTDIR is honoured
	@echo 'Installing under $(INSTALLED_ROOT)'
	@scripts/man_page.sh $(PROGRAM) >$(BUILD)/pathrace.1
	@scripts/completion.sh $(PROGRAM) bash >$(BUILD)/completion.bash
	@scripts/completion.sh $(PROGRAM) zsh >$(BUILD)/completion.zsh
	@$(call place,$(INSTALLED_ROOT)/bin/pathrace,755) <$(PROGRAM)
	@$(call place,$(INSTALLED_ROOT)/include/pathrace.h,644) <include/pathrace.h
	@$(call place,$(INSTALLED_ROOT)/include/pathrace_plugin.h,644) <include/pathrace_plugin.h
	@$(call place,$(INSTALLED_LIBS)/libpathrace.a,644) <$(BUILD)/libpathrace.a
	@$(call place,$(INSTALLED_LIBS)/$(SHARED_LIBRARY),644) <$(BUILD)/$(SHARED_LIBRARY)
	@$(RELOCATE) '$(INSTALLED_LIBS)/$(SHARED_LIBRARY)'
	@ln -sf $(SHARED_LIBRARY) '$(INSTALLED_LIBS)/$(SHARED_LINK)'
	@printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' 'includedir=$${prefix}/include' '' \
		'Name: pathrace' 'Description: Exact shortest paths on grids, terrain, hexagons and knight boards' \
		'Version: $(VERSION)' 'Cflags: -I"$${includedir}"' 'Libs: -L"$${libdir}" -lpathrace' \
		'Libs.private: $(LIBRARY_LIBS)' | $(call place,$(INSTALLED_LIBS)/pkgconfig/pathrace.pc,644)
	@$(call place,$(INSTALLED_ROOT)/$(MAN_PAGE),644) <$(BUILD)/pathrace.1
	@$(call place,$(INSTALLED_ROOT)/$(BASH_COMPLETION),644) <$(BUILD)/completion.bash
	@$(call place,$(INSTALLED_ROOT)/$(ZSH_FOLDER)/_pathrace,644) <$(BUILD)/completion.zsh

uninstall: ## remove what install put there
	rm -f $(foreach file,bin/pathrace include/pathrace.h include/pathrace_plugin.h $(MAN_PAGE) \
		$(BASH_COMPLETION) $(ZSH_FOLDER)/_pathrace,'$(INSTALLED_ROOT)/$(file)')
	rm -f $(foreach file,libpathrace.a $(SHARED_LIBRARY) $(SHARED_LINK) pkgconfig/pathrace.pc,\
		'$(INSTALLED_LIBS)/$(file)')

dist: ## make a source archive in the build folder
	rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/pathrace-$(VERSION)
	tar -cf - --exclude=__pycache__ $(SOURCES) | tar -xf - -C $(BUILD)/dist/pathrace-$(VERSION)
	tar -czf $(BUILD)/pathrace-$(VERSION).tar.gz --numeric-owner -C $(BUILD)/dist pathrace-$(VERSION)

deb: all ## make a Debian package in the build folder
	@$(DEPENDENCIES) check package
	rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory install PREFIX=/usr ZSH_FOLDER=share/zsh/vendor-completions \
		DESTDIR=$(BUILD)/deb/debian/pathrace
	scripts/debian_package.sh $(BUILD)/deb $(VERSION)
