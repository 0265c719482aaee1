// A baseline file: a ledger without its times, sorted, one short line per answer.
#ifndef PATHRACE_STORE_BASELINE_H
#define PATHRACE_STORE_BASELINE_H

#include "store/ledger.h"

#include <stdio.h>

enum { BASELINE_FORMAT = 1 };

void put_baseline(Text *text, const Ledger *ledger);
bool baseline_read(FILE *file, const char *name, Ledger *ledger, Error *error);

#endif
