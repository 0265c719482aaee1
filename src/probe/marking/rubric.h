/* What a class is marked on. */
#ifndef PATHRACE_PROBE_MARKING_RUBRIC_H
#define PATHRACE_PROBE_MARKING_RUBRIC_H

#include "input/case_set.h"
#include "probe/hunt/query_sequence.h"

// The usual parts, in the order in which they are asked.
typedef enum {
    PART_LEGAL,
    PART_SHORTEST,
    PART_NO_PATH,
    PART_SAME_CELL,
    PART_LARGE,
    USUAL_PARTS
} UsualPart;

typedef struct {
    const char *name; // interned; a case file's path
    double points;
    bool is_listed;      // only these are shown
    QuerySequence cases; // of a case file
} RubricPart;

// Start with zeroes. It has the usual parts, or else case files.
typedef struct {
    RubricPart *parts;
    size_t count;
    bool has_case_files;
} Rubric;

#define USUAL_RUBRIC "legal=30,shortest=40,no-path=15,same-cell=5,large=10"

bool rubric_parse(Rubric *rubric, const char *text, Error *error);
// Takes FILE:POINTS. It refuses a case whose `expected` is wrong.
bool rubric_add_case_file(Rubric *rubric, const char *definition, const InputOptions *options,
                          Error *error);
double rubric_total(const Rubric *rubric);
void rubric_free(Rubric *rubric);

#endif
