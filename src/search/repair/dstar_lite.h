// D* Lite (Koenig and Likhachev, 2002). It searches from the goal, and after a change repairs only
// the costs that matter to the start.
#ifndef PATHRACE_SEARCH_REPAIR_DSTAR_LITE_H
#define PATHRACE_SEARCH_REPAIR_DSTAR_LITE_H

#include "search/repair/kept_search.h"
#include "search/search.h"

// The list's kernel reads the table of weights, and the other serves any dense board.
extern const Kernel dstar_lite_kernels[], dstar_lite_general;

#endif
