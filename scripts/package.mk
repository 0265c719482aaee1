# Installing and packaging. Included by the top-level Makefile.
.PHONY: install uninstall dist deb

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INSTALLED_ROOT = $(DESTDIR)$(PREFIX)
INSTALLED_LIBS = $(DESTDIR)$(LIBDIR)
SOURCES := Makefile README.md .ci .github .clang-format .clang-tidy .gitignore \
	bench datasets docs examples include results/README.md scripts src tests

install: all ## install under PREFIX (default /usr/local); DESTDIR is honoured
	install -D -m 755 $(PROGRAM) '$(INSTALLED_ROOT)/bin/pathrace'
	install -D -m 644 -t '$(INSTALLED_ROOT)/include' include/pathrace.h include/pathrace_plugin.h
	install -D -m 644 -t '$(INSTALLED_LIBS)' $(BUILD)/libpathrace.a $(BUILD)/$(SONAME)
	ln -sf $(SONAME) '$(INSTALLED_LIBS)/libpathrace.so'
	printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' 'includedir=$${prefix}/include' '' \
		'Name: pathrace' 'Description: Exact shortest paths on knight boards and grid maps' \
		'Version: $(VERSION)' 'Cflags: -I"$${includedir}"' 'Libs: -L"$${libdir}" -lpathrace' \
		'Libs.private: $(LIBRARY_LIBS)' \
		| install -D -m 644 /dev/stdin '$(INSTALLED_LIBS)/pkgconfig/pathrace.pc'
	scripts/man_page.sh $(PROGRAM) \
		| install -D -m 644 /dev/stdin '$(INSTALLED_ROOT)/share/man/man1/pathrace.1'

uninstall: ## remove what install put there
	rm -f $(foreach file,bin/pathrace include/pathrace.h include/pathrace_plugin.h \
		share/man/man1/pathrace.1,'$(INSTALLED_ROOT)/$(file)')
	rm -f $(foreach file,libpathrace.a $(SONAME) libpathrace.so pkgconfig/pathrace.pc,\
		'$(INSTALLED_LIBS)/$(file)')

dist: ## make a source archive in the build folder
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/pathrace-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
		--exclude=__pycache__ --transform 's,^,pathrace-$(VERSION)/,' $(SOURCES)

deb: all ## make a Debian package in the build folder
	@CC='$(CC)' scripts/dependencies.sh check package
	rm -rf $(BUILD)/deb
	@umask 022 && $(MAKE) --no-print-directory install PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/pathrace
	scripts/debian_package.sh $(BUILD)/deb $(VERSION)
