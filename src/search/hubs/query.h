// Answers a query from hub labels. Its `expanded` counts the hubs that it read.
#ifndef PATHRACE_SEARCH_HUBS_QUERY_H
#define PATHRACE_SEARCH_HUBS_QUERY_H

#include "search/search.h"

extern const Kernel hub_kernels[];

#endif
