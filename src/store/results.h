// results.csv: one row per case and solver.
#ifndef PATHRACE_STORE_RESULTS_H
#define PATHRACE_STORE_RESULTS_H

#include "store/fields.h"
#include "store/row.h"
#include "store/table_file.h"

// The columns that every release has written.
#define RESULTS_FIRST_COLUMNS \
    "case,id,source,line,moves,board,start_x,start_y,goal_x,goal_y,solver,verdict,failed,cost," \
    "optimal,truth,steps,expanded,generated,reopened,necessary,h_start,time_ns,timed_by,bucket"

extern const char results_header[];

void put_results(Text *text, const CaseFacts *facts, const Row *rows, size_t count);

typedef struct {
    TableFile table;
    ReadResult ahead; // whether the CSV reader holds the first row of another case
    Text strings;
    CaseFacts facts;
    Row *rows;
    size_t count;
} ResultsReader;

// Start with zeroes, and close it even after a failure.
bool results_open(ResultsReader *reader, const char *folder, Error *error);
// Reads all the rows of the next case.
ReadResult results_next(ResultsReader *reader, Error *error);
void results_close(ResultsReader *reader);

// Passes every case to the sink, and fails unless there are `expected_cases` of them.
bool results_replay(const char *folder, int64_t expected_cases, const RowSink *sink, Error *error);

#endif
