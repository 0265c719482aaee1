// The judge's own search for the least cost. It asks the rule's definition which moves are legal,
// and keeps the answers, a byte to a cell, in tables and queues of its own.
#ifndef PATHRACE_JUDGE_REFERENCE_H
#define PATHRACE_JUDGE_REFERENCE_H

#include "base/buffer.h"
#include "judge/definition.h"

enum { MOST_OFFSETS = 8 };

typedef enum {
    REFERENCE_PATH,
    REFERENCE_NO_PATH,
    REFERENCE_OUT_OF_EXPANSIONS,
    REFERENCE_OUT_OF_MEMORY
} ReferenceResult;

// The moves of one set, as a breadth-first search adds them to a cell.
typedef struct {
    uint32_t shifts[MOST_OFFSETS];
    uint32_t count;
} Landings;

// Start with zeroes.
typedef struct {
    const Reading *reading;
    bool backward; // it follows moves against their direction, so distances are to the first cell
    int32_t offset_count;
    Place offsets[MOST_OFFSETS];
    uint64_t lengths[MOST_OFFSETS];
    uint64_t shortest;
    uint64_t longest;

    // Row by row, on a board that is small enough.
    size_t cell_count;
    int64_t steps[MOST_OFFSETS];
    Buffer legal; // uint16_t: a bit for each offset, and MOVES_KNOWN once they are filled in
    Landings landings[1 << MOST_OFFSETS]; // for each set that `legal` has
    // uint8_t: 0 until the cell is reached, and then 1 more than the offset's index, with or
    // without LANDED_ON
    Buffer arrivals;
    Buffer distances;     // of the reached cells
    size_t first_reached; // all that must be forgotten lie between these
    size_t last_reached;
    bool cleared;

    Buffer queues[3];
    Buffer path;
    Budget budget;
} Reference;

// The reading must outlast its use.
void reference_bind(Reference *reference, const Reading *reading, bool backward);
// Forgets the moves that cells from `low` to `high` may have barred or allowed.
void reference_forget(Reference *reference, Point low, Point high);
// Gives back any buffer of more than `most_kept` bytes, other than the latest path.
void reference_trim(Reference *reference, size_t most_kept);
void reference_free(Reference *reference);

// Whether the board is small enough to search whole. Only memory limits a search there.
bool reference_is_dense(const Reading *reading);
// Whether all moves cost 1, so that the search is breadth first.
bool reference_counts_moves(const Reference *reference);

// Both ends are free. The path lasts until the next search.
ReferenceResult reference_search(Reference *reference, Point start, Point goal, Limits limits,
                                 Cost *cost, Path *path);

// On a dense board: finds the distance of every cell that can be reached. False without memory.
bool reference_flood(Reference *reference, Point first);
// After a flood. COST_MAX for a cell that was not reached.
Cost reference_distance(const Reference *reference, Point cell);
// One bit for each offset that is legal from a free cell.
uint32_t reference_find_moves(const Reference *reference, Place cell);
// Of the legal move with that index.
Cost reference_price(const Reference *reference, Place cell, int32_t index);

// For reference.c: the loops. Each but the last starts with the first cell reached, and stops once
// `goal` has its distance; NO_GOAL floods.

#define NO_GOAL SIZE_MAX
enum { MOVES_KNOWN = 1 << MOST_OFFSETS, LANDED_ON = 128 };

bool reference_by_levels(Reference *reference, size_t first, size_t goal, Cost *cost);
bool reference_by_bands(Reference *reference, size_t first, size_t goal);
bool reference_by_heap(Reference *reference, size_t first, size_t goal);
ReferenceResult reference_on_huge_board(Reference *reference, Point start, Point goal,
                                        int64_t max_expansions, size_t *length);

#endif
