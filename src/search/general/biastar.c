// A* from both ends, each step on the side with the shorter open list. A cell that both have
// reached gives a path, but the first such path need not be the cheapest.
//
// It stops once the least f on either side is no less than the cheapest path so far. Proof that
// this path is then optimal, under an admissible heuristic: take an optimal path P, of cost C. If a
// side has reached the far end of P with g = C, the other side had that cell from the outset, so a
// path of cost C is known. If not, the first cell of P that the side has not expanded with its
// least g is open with that g, since cheaper routes reopen a cell. Its f is at most C. So the least
// f is at most C, and the rule stops only when the path so far costs C. Likewise a side runs empty
// only when a path of cost C is known, or there is none.
#include "search/general/general.h"

typedef struct {
    Search *search;
    uint64_t inserted;
    Cost best; // of the cheapest path so far, which runs through these nodes of one cell
    NodeNumber meeting[2];
} Meeting;

static CostHeap *open_list(const Search *search, bool from_goal) {
    return from_goal ? &search->general->open_from_goal : &search->general->open;
}

// Backwards, it is the estimate from the start to the cell, since a way back may cost otherwise.
static Cost estimate(Search *search, Point cell, bool from_goal) {
    const Point target = from_goal ? cell : search->goal;
    if (!point_equal(search->estimator.goal, target)) {
        estimator_aim(&search->estimator, NULL, target);
    }
    return search_estimate(search, from_goal ? search->start : cell);
}

// False once the search has stopped.
static bool relax(Meeting *meeting, bool from_goal, Point cell, Cost g, NodeNumber parent) {
    Search *search = meeting->search;
    const NodeNumber numbers[] = {either_node_of(search, cell, false),
                                  either_node_of(search, cell, true)};
    if (numbers[0] == NO_NODE || numbers[1] == NO_NODE) {
        return false;
    }
    Node *node = node_numbered(search, numbers[from_goal]);
    const Cost rest = node_numbered(search, numbers[!from_goal])->g;
    if (g >= node->g) {
        return true;
    }
    node->g = g;
    node->parent = parent;
    node->from_goal = from_goal;
    node->insertion = ++meeting->inserted;
    if (rest != UNKNOWN_COST && g + rest < meeting->best) {
        *meeting = (Meeting){search, meeting->inserted, g + rest, {numbers[0], numbers[1]}};
    }
    const Cost h = estimate(search, cell, from_goal);
    observe_opening(search, node, h);
    const HeapEntry entry = {g + h, 0, ~meeting->inserted, numbers[from_goal]};
    if (search->fault.status != STATUS_OK ||
        !cost_heap_insert(open_list(search, from_goal), entry, &search->budget)) {
        search_stop(search, -1);
        return false;
    }
    return true;
}

static void join(Search *search, const NodeNumber meeting[2]) {
    if (trace_parents(search, meeting[0])) {
        search_reverse_path(search);
        if (trace_parents(search, node_numbered(search, meeting[1])->parent)) {
            search_answer_with_path(search);
        }
    }
}

static void solve(Search *search) {
    Meeting meeting = {.search = search, .best = UNKNOWN_COST};
    estimator_aim(&search->estimator, NULL, search->goal);
    search->h_start = search_estimate(search, search->start);
    bool running = relax(&meeting, false, search->start, 0, NO_NODE) &&
                   relax(&meeting, true, search->goal, 0, NO_NODE);
    while (running) {
        const bool from_goal = open_list(search, true)->count < open_list(search, false)->count;
        HeapEntry least;
        if (!cost_heap_take(open_list(search, from_goal), &least) || least.cost >= meeting.best) {
            break;
        }
        const NodeNumber number = (NodeNumber)least.item;
        const Node node = *node_numbered(search, number);
        Successor next[MAX_MOVES];
        size_t count = 0;
        const bool is_stale = node.insertion != ~least.third;
        running = is_stale || expand_node(search, number, least.cost - node.g, next, &count);
        for (size_t i = 0; running && i < count; i++) {
            running = relax(&meeting, from_goal, next[i].at, node.g + next[i].cost, number);
        }
    }
    if (running && meeting.best != UNKNOWN_COST) {
        join(search, meeting.meeting);
    }
}

const Kernel general_biastar = {.name = "general", .solve = solve, .prepare = general_prepare};
