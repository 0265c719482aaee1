// The faulty solver's searches.
#include "faulty.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { SLOTS = 1 << 22, MOST_ENTRIES = SLOTS / 2 };

typedef struct Node {
    Cell cell;
    double cost;
    const struct Node *parent;
    int32_t era;       // in which the slot was taken
    int32_t closed_in; // a search's number
} Node;

typedef struct {
    double priority;
    Node *node;
} Entry;

// The search from one end.
typedef struct {
    Node nodes[SLOTS];
    Entry heap[MOST_ENTRIES];
    int32_t waiting;
    int32_t pushed;
} Side;

static Side sides[2];
static Cell path[MOST_ENTRIES];
static int32_t era = 1;

void forget_searches(void) {
    era++;
}

static _Noreturn void hang(void) {
    for (;;) {
        pause();
    }
}

static Node *node_at(Side *side, Cell cell) {
    uint32_t slot = ((uint32_t)cell.y * 2053 + (uint32_t)cell.x) % SLOTS;
    while (side->nodes[slot].era == era && !same_cell(side->nodes[slot].cell, cell)) {
        slot = (slot + 104729) % SLOTS;
    }
    if (side->nodes[slot].era != era) {
        side->nodes[slot] = (Node){.cell = cell, .cost = INFINITY, .era = era};
    }
    return &side->nodes[slot];
}

static bool precedes(Entry first, Entry second) {
    const Cell a = first.node->cell;
    const Cell b = second.node->cell;
    return first.priority != second.priority ? first.priority < second.priority
           : a.x != b.x                      ? a.x < b.x
                                             : a.y < b.y;
}

static void open_node(Side *side, Node *node, const Node *parent, double cost, double priority) {
    // Only a search without an end, on the plane, gets so far.
    if (++side->pushed == MOST_ENTRIES) {
        hang();
    }
    node->cost = cost;
    node->parent = parent;
    const Entry entry = {priority, node};
    int32_t place = side->waiting++;
    for (; place > 0 && precedes(entry, side->heap[(place - 1) / 2]); place = (place - 1) / 2) {
        side->heap[place] = side->heap[(place - 1) / 2];
    }
    side->heap[place] = entry;
}

static Node *take_first(Side *side) {
    Entry *heap = side->heap;
    Node *first = heap[0].node;
    const Entry last = heap[--side->waiting];
    int32_t place = 0;
    for (int32_t child = 1; child < side->waiting; place = child, child = 2 * place + 1) {
        child += child + 1 < side->waiting && precedes(heap[child + 1], heap[child]);
        if (!precedes(heap[child], last)) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = last;
    return first;
}

static void begin(Side *side, Cell end) {
    side->waiting = side->pushed = 0;
    open_node(side, node_at(side, end), NULL, 0, 0);
}

// From the start to `last`, and on from `onward`, which may be NULL, to the goal.
static Route route_through(const Node *last, const Node *onward) {
    int32_t length = 0;
    for (const Node *node = last; node; node = node->parent) {
        length++;
    }
    int32_t place = length;
    const double cost = last ? last->cost : 0;
    for (const Node *node = last; node; node = node->parent) {
        path[--place] = node->cell;
    }
    for (; onward; onward = onward->parent) {
        path[length++] = onward->cell;
    }
    return (Route){path, length > 0 ? length : NO_PATH, cost};
}

static bool gives_up(const Node *node, int32_t expanded) {
    return (fault_is("caps-expansions") && expanded > 1000) ||
           (fault_is("gives-up-late") && expanded > 10000) ||
           (fault_is("byte-costs") && node->cost > 255);
}

static Route astar(void) {
    static int32_t number;
    Side *side = &sides[0];
    const Node *nearest = NULL;
    number++;
    begin(side, start);
    for (int32_t expanded = 0; side->waiting > 0;) {
        Node *node = take_first(side);
        if (same_cell(node->cell, goal) && (node->parent || !fault_is("start-is-goal"))) {
            return route_through(node, NULL);
        }
        if (node->closed_in == number) {
            continue;
        }
        node->closed_in = number;
        if (fault_is("nearest-instead") &&
            (!nearest || estimate(node->cell) < estimate(nearest->cell))) {
            nearest = node;
        }
        if (gives_up(node, ++expanded)) {
            break;
        }
        Move moves[MOST_MOVES];
        for (int32_t i = 0, count = list_moves(node->cell, moves); i < count; i++) {
            Node *next = node_at(side, moves[i].to);
            const double cost = node->cost + moves[i].cost;
            if (cost < next->cost && (isinf(next->cost) || !fault_is("no-update"))) {
                open_node(side, next, node, cost, cost + estimate(next->cell));
                if (same_cell(next->cell, goal) && fault_is("stops-on-generate")) {
                    return route_through(next, NULL);
                }
            }
        }
    }
    if (fault_is("crashes-if-walled-off")) {
        exit(1);
    }
    if (fault_is("hangs-if-walled-off")) {
        hang();
    }
    return route_through(nearest, NULL);
}

// Dijkstra from both ends, which stops as soon as they touch.
static Route first_meeting(void) {
    begin(&sides[0], start);
    begin(&sides[1], goal);
    for (int32_t turn = 0; sides[turn].waiting > 0; turn = 1 - turn) {
        const Node *node = take_first(&sides[turn]);
        if (!isinf(node_at(&sides[1 - turn], node->cell)->cost)) {
            return route_through(node_at(&sides[0], node->cell), node_at(&sides[1], node->cell));
        }
        Move moves[MOST_MOVES];
        for (int32_t i = 0, count = list_moves(node->cell, moves); i < count; i++) {
            Node *next = node_at(&sides[turn], moves[i].to);
            const double cost = node->cost + moves[i].cost;
            if (cost < next->cost) {
                open_node(&sides[turn], next, node, cost, cost);
            }
        }
    }
    return route_through(NULL, NULL);
}

Route search(void) {
    if (!fault_is("stale-state")) {
        forget_searches();
    }
    if (!is_free(start.x, start.y) && !fault_is("blocked-start")) {
        return route_through(NULL, NULL);
    }
    return fault_is("first-meeting") ? first_meeting() : astar();
}
