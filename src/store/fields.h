// The numbers and names in stored files, written without printf and read back strictly.
#ifndef PATHRACE_STORE_FIELDS_H
#define PATHRACE_STORE_FIELDS_H

#include "app/text.h"
#include "board/answer.h"

enum { NUMBER_BYTES = 48 };

extern const char *const timed_by_names[TIMED_BY_ROUND_TRIP + 1];

// Each writes at most NUMBER_BYTES, and nothing for ABSENT, and returns where it stopped.
char *format_integer(char *out, int64_t value);
char *format_ticks(char *out, Ticks ticks);
void put_ticks(Text *text, Ticks ticks);
// The reverse of those two: "" is ABSENT.
bool parse_integer(const char *text, int64_t *value);
bool parse_ticks(const char *text, Ticks *ticks);
// The index of a name in a list, or -1.
int32_t name_index(const char *const *names, size_t count, const char *name);

#endif
