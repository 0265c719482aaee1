/* Turns an entry in C, C++, Java, Python or JavaScript, or an executable, into a command. */
#ifndef PATHRACE_EXTEND_FUNCTIONS_BUILDING_H
#define PATHRACE_EXTEND_FUNCTIONS_BUILDING_H

#include "base/error.h"

// The command is interned, and runs a folder's program in that folder. What is compiled lies in a
// temporary folder until builds_remove.
const char *build_entry(const char *entry, Error *error);
void builds_remove(void);

#endif
