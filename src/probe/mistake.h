// Why a search ended on a path that is too long. It follows the events along a best path: a search
// that had expanded each of those cells at its least cost would have found that path.
#ifndef PATHRACE_PROBE_MISTAKE_H
#define PATHRACE_PROBE_MISTAKE_H

#include "app/lookup.h"
#include "app/notation.h"
#include "solver/solver.h"

typedef struct BestCell BestCell;

typedef struct {
    const Graph *graph;
    BestCell *cells;
    size_t count;
    Lookup places;
    bool went_backwards;
} MistakeFinder;

typedef struct {
    char *explanation; // the caller frees it; NULL if none was found
    Point cell;
    int64_t step;
} Mistake;

// `best` lists every step. If it is empty, no mistake will be found.
MistakeFinder mistake_finder_create(const Graph *graph, Path best);
// `step` counts the expansions so far, with this one.
void mistake_finder_notice(MistakeFinder *finder, const SearchEvent *event, int64_t step);
// It frees the finder.
Mistake mistake_finder_finish(MistakeFinder *finder, const Solver *solver, Notation notation);

#endif
