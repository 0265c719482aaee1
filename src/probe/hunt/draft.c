#include "probe/hunt/draft.h"

#include "app/memory.h"

#include <stdlib.h>
#include <string.h>

void limits_make_square(HuntLimits *limits) {
    limits->square = true;
    limits->least.x = limits->least.y = GREATEST(limits->least.x, limits->least.y);
    limits->most.x = limits->most.y =
        GREATEST(LEAST(limits->most.x, limits->most.y), limits->least.x);
}

Draft draft_create(const HuntLimits *limits, Point size) {
    const size_t area = (size_t)area_of(size);
    const Draft draft = {size, allocate(area, 1),
                         limits->costs.count > 0 ? allocate(area, sizeof(double)) : NULL};
    for (size_t cell = 0; draft.costs && cell < area; cell++) {
        draft.costs[cell] = limits->costs.usual;
    }
    return draft;
}

Draft draft_of(const HuntLimits *limits, const Board *board) {
    const Draft draft = draft_create(limits, (Point){board->shape.width, board->shape.height});
    for (int64_t cell = 0; board->walls && cell < area_of(draft.size); cell++) {
        draft.walls[cell] = board->walls[cell];
        if (draft.costs && !board->walls[cell]) {
            draft.costs[cell] = board->costs ? board->costs[cell] : 1;
        }
    }
    return draft;
}

Graph *draft_finish(Draft draft, const HuntLimits *limits) {
    const Point size = draft.size;
    Board *board =
        require_memory(board_create_with_costs(size.x, size.y, draft.walls, draft.costs));
    if (!board->costs && !memchr(board->walls, 1, (size_t)area_of(size))) {
        board_release(board);
        board = require_memory(board_create(size.x, size.y, NULL));
    }
    Graph *graph = require_memory(graph_create(board, &limits->rule));
    board_release(board);
    return graph;
}
