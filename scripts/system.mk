# What differs between systems in the build; src/base/system.c has what differs in the source.
SYSTEM ?= $(shell uname -s)
CORES = $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

ifeq ($(SYSTEM),Darwin)
SHARED_LIBRARY := libpathrace.1.dylib
SHARED_LINK := libpathrace.dylib
SHARED_FLAGS = -dynamiclib -Wl,-headerpad_max_install_names
RELOCATE = install_name_tool -id '$(LIBDIR)/$(SHARED_LIBRARY)'
SYSTEM_LIBS := -liconv
# Its `ld -r` has made hidden names local already.
LOCALIZE := true
HOMEBREW := $(shell brew --prefix 2>/dev/null)
ifneq ($(HOMEBREW),)
override CPPFLAGS += -isystem $(HOMEBREW)/include
override LDFLAGS += -L$(HOMEBREW)/lib
endif
else
SHARED_LIBRARY := libpathrace.so.1
SHARED_LINK := libpathrace.so
SHARED_FLAGS = -shared -Wl,-soname,$(SHARED_LIBRARY)
RELOCATE := true
SYSTEM_LIBS := -ldl
LOCALIZE := objcopy --localize-hidden
endif
