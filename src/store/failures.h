// failures.csv: failed cases as a case file that needs nothing from outside its folder.
#ifndef PATHRACE_STORE_FAILURES_H
#define PATHRACE_STORE_FAILURES_H

#include "board/graph.h"
#include "support/text.h"

extern const char failures_header[];

enum { FAILURES_MAP_COLUMN = 4, FAILURES_CASE_COLUMN = 12 };

typedef struct {
    int64_t number;
    const char *id;
    const Graph *graph;
    Point start;
    Point goal;
    double expected;
    bool follows;
    const char *solver; // the first that failed, or "" if the case itself is at fault
    const char *reason;
} Failure;

// A board too large to write inline is saved under the folder, once. Thread-safe.
bool put_failure(Text *text, const char *folder, const Failure *failure, Error *error);

#endif
