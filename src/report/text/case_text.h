// The case files that `gen` prints.
#ifndef PATHRACE_REPORT_TEXT_CASE_TEXT_H
#define PATHRACE_REPORT_TEXT_CASE_TEXT_H

#include "base/random.h"
#include "run/case_runner.h"

typedef struct {
    Graph *graph;
    const char *map_path; // NULL to write the board into each row
    const char *legend;   // of that file; NULL for none
    int64_t count;        // of random cases; 0 for all pairs
    int32_t origin;
    bool with_header;
    bool with_rule;
    bool with_expected;
    bool reachable_only;
} CaseRecipe;

typedef struct {
    bool has_ends; // else the recipe's count of random ones
    Point start;
    Point goal;
    int32_t sight;
    int64_t flips;
} WalkRecipe;

// To standard output, a piece at a time.
bool print_cases(const CaseRecipe *recipe, Random *random, Error *error);

bool print_walks(const CaseRecipe *recipe, const WalkRecipe *walks, Random *random, Error *error);

#endif
