/* What the searches under any-angle share: their memory, their queue, and how they answer. */
#ifndef PATHRACE_SEARCH_ANY_ANGLE_ANGLE_SEARCH_H
#define PATHRACE_SEARCH_ANY_ANGLE_ANGLE_SEARCH_H

#include "search/any_angle/sight.h"
#include "search/search.h"

#define NO_PARENT UINT32_MAX

// Of a corner, a cell or a hub. It means something only while its stamp is the search's.
typedef struct {
    double g;
    uint32_t parent;
    uint32_t stamp;
} AngleNode;

typedef struct {
    double f;
    uint32_t node;
    uint32_t detail; // the search's own
} AngleEntry;

// Start with zeroes.
struct AngleMemory {
    Buffer nodes;
    size_t clean_bytes; // of those, whose stamps are all of past searches
    uint32_t stamp;     // the search's; the next few are its own too
    Buffer open;
    size_t open_count;
    Scan scan;
    Buffer bends; // HalfPoint
    size_t bend_count;
    Buffer exact;
};

enum { STAMPS_OF_A_SEARCH = 4 };

// Gives back any buffer of more than `most_kept` bytes, other than the latest path.
void angle_trim(AngleMemory *memory, size_t most_kept);
void angle_free(AngleMemory *memory);
// For a kernel's `prepare`: forgets the last search, and makes room for so many nodes.
bool angle_prepare(Search *search, size_t node_count);

// False past the budget.
static inline bool angle_open(AngleMemory *memory, AngleEntry entry, Budget *budget) {
    if (!buffer_reserve(&memory->open, (memory->open_count + 2) * sizeof entry, budget)) {
        return false;
    }
    AngleEntry *heap = memory->open.data;
    size_t at = ++memory->open_count;
    for (; at > 1 && heap[at / 2].f > entry.f; at /= 2) {
        heap[at] = heap[at / 2];
    }
    heap[at] = entry;
    return true;
}

// The hole sinks to the bottom without a branch, and the last entry seldom rises far from there.
static inline AngleEntry angle_take(AngleMemory *memory) {
    AngleEntry *heap = memory->open.data;
    const AngleEntry least = heap[1];
    const size_t count = memory->open_count--;
    const AngleEntry last = heap[count];
    size_t at = 1;
    for (size_t child = 2; child < count; at = child, child *= 2) {
        child += heap[child + 1].f < heap[child].f;
        heap[at] = heap[child];
    }
    for (; at > 1 && heap[at / 2].f > last.f; at /= 2) {
        heap[at] = heap[at / 2];
    }
    heap[at] = last;
    return least;
}

// False, with the search stopped, past the budget.
bool angle_add_bend(Search *search, HalfPoint bend);
void angle_reverse_bends(const AngleMemory *memory, size_t first);
// Answers with the bends, which run from the start to the goal, less those on a straight line.
void angle_answer(Search *search);
// Answers with one segment if nothing is in its way. `sight` is not read on an open board.
bool angle_answer_if_in_sight(Search *search, const Sight *sight);
// `cell` is the point's own, or a free one at the corner.
void angle_observe(const Search *search, EventKind kind, Point cell, HalfPoint point, double g,
                   double h);

extern const Kernel any_angle_astar, any_angle_hubs, any_angle_theta, any_angle_lazy_theta,
    any_angle_smoothed;

#endif
