#include "probe/hunt/edit.h"

#include "app/memory.h"

#include <stdlib.h>
#include <string.h>

static void replace_board(QuerySequence *sequence, const Graph *old, Graph *graph) {
    for (size_t i = 0; i < sequence->count; i++) {
        if (sequence->tasks[i].graph == old) {
            graph_release(sequence->tasks[i].graph);
            sequence->tasks[i].graph = graph_retain(graph);
        }
    }
    graph_release(graph);
}

static int32_t after_cut(int32_t coordinate, int32_t first, int32_t count, int32_t left) {
    const int32_t moved = coordinate < first ? coordinate : GREATEST(coordinate - count, first);
    return LEAST(moved, left - 1);
}

static void copy_cell(const Draft *from, Point source, const Draft *to, Point target) {
    to->walls[draft_cell(to, target)] = from->walls[draft_cell(from, source)];
    if (to->costs && from->costs) {
        to->costs[draft_cell(to, target)] = from->costs[draft_cell(from, source)];
    }
}

void edit_cut(QuerySequence *sequence, const HuntLimits *limits, size_t task, Point corner,
              Point size) {
    Graph *old = graph_retain(sequence->tasks[task].graph);
    const Draft whole = draft_of(limits, old->board);
    const Draft left = draft_create(limits, (Point){whole.size.x - size.x, whole.size.y - size.y});
    for (int32_t y = 0; y < left.size.y; y++) {
        for (int32_t x = 0; x < left.size.x; x++) {
            copy_cell(&whole, (Point){x < corner.x ? x : x + size.x, y < corner.y ? y : y + size.y},
                      &left, (Point){x, y});
        }
    }
    for (size_t i = 0; i < 2 * sequence->count; i++) {
        Point *end = i % 2 ? &sequence->tasks[i / 2].goal : &sequence->tasks[i / 2].start;
        if (sequence->tasks[i / 2].graph == old) {
            const Point moved = {after_cut(end->x, corner.x, size.x, left.size.x),
                                 after_cut(end->y, corner.y, size.y, left.size.y)};
            copy_cell(&whole, *end, &left, moved);
            *end = moved;
        }
    }
    replace_board(sequence, old, draft_finish(left, limits));
    free(whole.walls);
    free(whole.costs);
    graph_release(old);
}

bool edit_cells(QuerySequence *sequence, const HuntLimits *limits, size_t task, Stretch cells,
                CellChange change, double cost) {
    const Board *board = sequence->tasks[task].graph->board;
    bool changes = false;
    for (int64_t cell = cells.first; !changes && cell <= cells.last; cell++) {
        const bool wall = board->walls && board->walls[cell];
        changes = change == SET_COSTS ? !wall && (board->costs ? board->costs[cell] : 1) != cost
                                      : wall != (change == BUILD_WALLS);
    }
    if (!changes) {
        return false;
    }
    Graph *old = graph_retain(sequence->tasks[task].graph);
    const Draft draft = draft_of(limits, board);
    for (int64_t cell = cells.first; cell <= cells.last; cell++) {
        if (change != SET_COSTS) {
            draft.walls[cell] = change == BUILD_WALLS;
        } else if (draft.costs) {
            draft.costs[cell] = cost;
        }
    }
    replace_board(sequence, old, draft_finish(draft, limits));
    graph_release(old);
    return true;
}

void edit_drop(QuerySequence *sequence, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        graph_release(sequence->tasks[i].graph);
    }
    sequence->count -= count;
    memmove(sequence->tasks + first, sequence->tasks + first + count,
            (sequence->count - first) * sizeof(Task));
    sequence->tasks->follows = false;
}
