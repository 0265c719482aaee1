// Cases for what goes wrong only in a long search: small counters, caps, packed keys, and a
// heuristic that is slightly too large.
#ifndef PATHRACE_PROBE_HUNT_LONG_SEARCHES_H
#define PATHRACE_PROBE_HUNT_LONG_SEARCHES_H

#include "probe/hunt/query_sequence.h"

// The first are of a board's usual size, or narrow. The rest need over 10,000 expansions.
enum { FIRST_WIDE_SEARCH = 10, LONG_SEARCH_COUNT = FIRST_WIDE_SEARCH + 3 };

// The caller releases the task's graph.
Task long_search(size_t index, const HuntLimits *limits, Random *random);

#endif
