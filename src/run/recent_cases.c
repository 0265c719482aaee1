#include "run/recent_cases.h"

#include "app/memory.h"
#include "input/case_set.h"

#include <stdlib.h>
#include <string.h>

// The latest two are kept whatever their size.
enum { MOST_BOARD_BYTES = 1 << 20, ALWAYS_KEPT = 2 };

const RecentCase *recent_case(const RecentCases *recent, size_t back) {
    return &recent->ring[(recent->oldest + recent->count - back) % MAX_FOLLOWERS];
}

// A stretch of cases on one board pays for it once, and only when another board has followed it.
static size_t bytes_behind(const RecentCases *recent, size_t back) {
    const Board *board = recent_case(recent, back)->board;
    return back > 1 && board->walls && board != recent_case(recent, back - 1)->board
               ? (size_t)shape_area(&board->shape) * (board->costs ? 1 + sizeof(double) : 1)
               : 0;
}

static void drop_oldest(RecentCases *recent) {
    recent->board_bytes -= bytes_behind(recent, recent->count);
    board_release(recent->ring[recent->oldest].board);
    recent->oldest = (recent->oldest + 1) % MAX_FOLLOWERS;
    recent->count--;
}

void recent_cases_add(RecentCases *recent, const Task *task, const char *moves, int64_t number) {
    if (!recent->ring) {
        recent->ring = allocate(MAX_FOLLOWERS, sizeof *recent->ring);
    }
    if (recent->count == MAX_FOLLOWERS) {
        drop_oldest(recent);
    }
    recent->ring[(recent->oldest + recent->count++) % MAX_FOLLOWERS] = (RecentCase){
        board_retain(task->graph->board), moves, task->start, task->goal, task->expected, number};
    recent->board_bytes += recent->count > 1 ? bytes_behind(recent, 2) : 0;
    while (recent->board_bytes > MOST_BOARD_BYTES && recent->count > ALWAYS_KEPT) {
        drop_oldest(recent);
    }
}

Task recent_case_task(const RecentCase *each, Graph *graph) {
    if (!graph || graph->board != each->board || strcmp(graph->rule.name.text, each->moves) != 0) {
        Rule rule;
        rule_parse(each->moves, &rule, &(Error){0});
        graph_release(graph);
        graph = require_memory(graph_create(each->board, &rule));
    }
    return (Task){graph, each->start, each->goal, .expected = each->expected};
}

void recent_cases_free(RecentCases *recent) {
    while (recent->count > 0) {
        drop_oldest(recent);
    }
    free(recent->ring);
}
