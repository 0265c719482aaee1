// Numbers with a decimal point, whatever locale a program that links the library has set.
#ifndef PATHRACE_BASE_NUMBER_H
#define PATHRACE_BASE_NUMBER_H

#include <stdbool.h>

enum { DECIMAL_SIZE = 32 };

// False unless the whole text is one finite number.
bool parse_decimal(const char *text, double *value);
// With as few digits as give the same number back.
void format_decimal(double value, char text[DECIMAL_SIZE]);

#endif
