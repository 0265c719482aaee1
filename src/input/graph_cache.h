// The second pass's boards: each is loaded when its first case comes up and dropped after its last.
#ifndef PATHRACE_INPUT_GRAPH_CACHE_H
#define PATHRACE_INPUT_GRAPH_CACHE_H

#include "board/graph.h"
#include "input/case_set.h"

enum { MOST_CACHED_GRAPHS = 128 };

typedef struct {
    Graph *graph;
    int32_t map;
    int32_t rule;
} CachedGraph;

// Start with `{.set = ...}`.
typedef struct {
    const CaseSet *set;
    CachedGraph entries[MOST_CACHED_GRAPHS + 1]; // the most recently used first
    size_t count;
    Case latest;
    int64_t cases; // these two are of the latest case's file
    int64_t cases_on_ones;
} GraphCache;

// Borrowed until the next call. NULL if a map has changed since the first pass.
Graph *graph_cache_get(GraphCache *cache, const Case *each, Error *error);
void graph_cache_free(GraphCache *cache);

#endif
