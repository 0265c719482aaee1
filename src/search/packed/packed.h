// The tuned kernels, which pack a node into one word and a cell's moves into one byte. Each says
// which traits it needs.
#ifndef PATHRACE_SEARCH_PACKED_PACKED_H
#define PATHRACE_SEARCH_PACKED_PACKED_H

#include "search/packed/f_deltas.h"
#include "search/packed/graph_view.h"
#include "search/packed/marked_cells.h"
#include "search/packed/open_ring.h"
#include "search/packed/successor_sets.h"
#include "search/search.h"

// Each list holds an algorithm's kernels, fastest first, and ends with one that has no name.
extern const Kernel packed_grid_astar[], packed_knight_astar[], packed_best_first[],
    packed_bfs_batches[], packed_bfs[], packed_bibfs[], packed_dijkstra[], packed_jps[],
    packed_jps_plus[];

enum { LIST_COUNT = 3 };

// Start with zeroes.
struct PackedMemory {
    Nodes nodes;
    MarkedCells marked;
    SuccessorSets successors;
    Buffer lists[LIST_COUNT];
    Buckets buckets;
    FDeltas f_deltas;
    Buffer hub_notes;
    Buffer hub_slots; // all zero between searches
};

// Gives back any buffer of more than `most_kept` bytes, but not the nodes of a dense graph.
void packed_trim(PackedMemory *memory, size_t most_kept);
void packed_free(PackedMemory *memory);

// Whether nobody watches, f never falls, and ties go to the latest.
bool packed_order_is_plain(const Search *search);
// A kernel's `prepare`.
bool packed_prepare(Search *search);
// A kernel's first step, which is part of its time. False if that stops the search.
bool packed_begin(Search *search);

// Follows the nodes' moves from `last` back to `first`, and adds both and all between to the path.
bool packed_trace(Search *search, Point last, Point first);
// Answers with the path that packed_trace has gathered.
void packed_finish(Search *search);
// Answers with the path from the start to the goal that the nodes hold.
void packed_succeed(Search *search);

// Defines the kernel function `name`, which runs an always-inline loop with constant arguments.
#define INSTANCE(name, loop, ...) \
    static NEVER_INLINE void name(Search *search) { \
        if (packed_begin(search)) { \
            loop(search, __VA_ARGS__); \
        } \
    }

// A row of a list of kernels. Any further fields follow by name.
#define KERNEL(function, ...) \
    { .name = #function, .solve = function, .reads_move_table = true, __VA_ARGS__ }

#endif
