// Reads a number with a decimal point, whatever locale a program that links the library has set.
#ifndef PATHRACE_BASE_NUMBER_H
#define PATHRACE_BASE_NUMBER_H

#include <stdbool.h>

// False unless the whole text is one finite number.
bool parse_decimal(const char *text, double *value);

#endif
