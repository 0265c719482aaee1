// One search, as every kernel sees it: what is asked, with which options, and where the answer
// goes.
#ifndef PATHRACE_SEARCH_SEARCH_H
#define PATHRACE_SEARCH_SEARCH_H

#include "base/buffer.h"
#include "board/answer.h"
#include "heuristic/heuristic.h"

typedef enum { TIES_LIFO, TIES_FIFO, TIES_DEEP } Ties;

// How a best-first search orders its open list.
typedef struct {
    bool greedy; // by h alone, and no cell is inserted twice
    Ties ties;
    double weight;
    bool reopen;
    bool force_heap;
} Ordering;

#define UNKNOWN_COST (~(Cost)0)

// A cell is opened each time that the search takes a new route to it.
typedef enum { CELL_OPENED, CELL_EXPANDED } EventKind;

// In the graph's units. A search without a heuristic gives 0 for h.
typedef struct {
    Cost g;
    Cost h;
    Point cell;
    EventKind kind;
    bool from_goal;   // g is then the cost to the goal, and h the estimate from the start
    int8_t halves[2]; // x and y from the cell's own point to the wall's corner that is meant, if
                      // one is
} SearchEvent;

typedef struct {
    void (*notice)(void *context, const SearchEvent *event);
    void *context;
} Observer;

// On a board that is not dense. It bounds g, so that a packed node can hold it.
#define MAX_HASHED_EXPANSIONS (INT64_C(1) << 29)

typedef struct PackedMemory PackedMemory;
typedef struct GeneralMemory GeneralMemory;
typedef struct AngleMemory AngleMemory;
typedef struct KeptSearch KeptSearch;

typedef struct {
    // The same from one case to the next on a board.
    const Graph *graph;
    Ordering ordering;
    Estimator estimator; // of heuristic_zero for an algorithm that takes none
    Soundness soundness;
    const void *table;        // the data of the kernel's table
    const Observer *observer; // NULL in a timed search
    PackedMemory *packed;
    GeneralMemory *general;
    AngleMemory *angle;
    KeptSearch *kept; // this solver's alone
    Buffer *path;

    // The case at hand. Both ends are free.
    Point start;
    Point goal;
    int64_t max_expansions;
    Budget budget;
    Error fault; // of the heuristic

    // A kernel fills these. The outcome starts as "no path", and the counters as 0.
    Answer answer;
    Cost cost; // of the path, unless the kernel states that in the answer itself
    Cost h_start;
} Search;

// One implementation of an algorithm.
typedef struct {
    const char *name;
    void (*solve)(Search *search);
    uint32_t needs; // traits
    bool reads_move_table;

    // The rest is optional.
    bool (*suits)(const Search *search); // what it needs of the heuristic, ordering and observer
    const TableKind *table;
    bool (*prepare)(Search *search); // before each search and outside its time; false at a limit
} Kernel;

// Ends the search as stopped by the limit that `expanded` has reached, or else by memory.
void search_stop(Search *search, int64_t expanded);
// Adds a point to the answer's path. False past the budget.
static inline bool search_add_point(Search *search, Point point) {
    const size_t length = search->answer.path.length;
    if (!buffer_reserve(search->path, (length + 1) * sizeof point, &search->budget)) {
        return false;
    }
    ((Point *)search->path->data)[length] = point;
    search->answer.path = path_of(search->path->data, length + 1);
    return true;
}
// Turns the path round, since parents lead from its end.
void search_reverse_path(Search *search);
// Answers with the path, and adds up the cost of its moves.
void search_answer_with_path(Search *search);

// Of the way from the cell to the goal that the estimator was aimed at.
static inline Cost search_estimate(const Search *search, Point cell) {
    const Cost h = estimate_cost(&search->estimator, cell);
    return LEAST(h, search->graph->saturation);
}

static inline void search_observe(const Search *search, SearchEvent event) {
    if (search->observer) {
        search->observer->notice(search->observer->context, &event);
    }
}

// Whether f can only rise, so that `necessary` has a meaning.
static inline bool search_f_never_falls(const Search *search) {
    return search->soundness == SOUND_CONSISTENT && search->ordering.weight <= 1 &&
           !search->ordering.greedy;
}

static inline bool search_is_unwatched(const Search *search) {
    return !search->observer;
}

#endif
