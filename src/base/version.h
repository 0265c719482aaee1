// The Makefile reads the version from this line.
#ifndef PATHRACE_BASE_VERSION_H
#define PATHRACE_BASE_VERSION_H

#define PATHRACE_VERSION "1.0.0"

#endif
