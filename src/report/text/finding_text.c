#include "report/text/finding_text.h"

#include "app/escape.h"
#include "app/interrupt.h"
#include "input/change_list.h"
#include "report/pictures/drawing.h"
#include <stdlib.h>

enum { SIDE_DRAWN = 80, QUERIES_LISTED = 5, EARLIER_BOARDS_DRAWN = 2, MOST_POINTS = 80 };

void put_task(Text *text, const Task *task, int32_t origin) {
    const Shape *shape = &task->graph->board->shape;
    text_format(text, shape_is_plane(shape) ? "the plane" : "%dx%d", shape->width, shape->height);
    text_format(text, " from (%d,%d) to (%d,%d)", task->start.x + origin, task->start.y + origin,
                task->goal.x + origin, task->goal.y + origin);
}

static void put_route(Text *text, const char *label, Path path, int32_t origin) {
    if (path.length > 0) {
        text_format(text, "    %s ", label);
        put_points(text, path_part(path, 0, LEAST(path.length, MOST_POINTS)), origin);
        text_put(text, path.length > MOST_POINTS ? " ...\n" : "\n");
    }
}

static void put_step(Text *text, const QuerySequence *sequence, size_t index, int32_t origin) {
    const Task *task = &sequence->tasks[index];
    ChangeList changes = {0};
    if (is_walked_to(sequence, index)) {
        change_list_add_difference(&changes, task[-1].graph->board, task->graph->board);
    }
    put_task(text, task, origin);
    text_put(text, changes.count > 0 ? ", with the change " : "");
    put_changes(text, changes_in(&changes), origin);
    free(changes.items);
}

static void put_earlier_queries(Text *text, const QuerySequence *sequence, int32_t origin) {
    const size_t earlier = sequence->count - 1;
    for (size_t i = 0; i < LEAST(earlier, QUERIES_LISTED); i++) {
        text_put(text, i == 0 ? "\n    but only after " : "\n    and ");
        put_step(text, sequence, i, origin);
    }
    if (earlier > QUERIES_LISTED) {
        text_format(text, "\n    and %zu more", earlier - QUERIES_LISTED);
    }
}

static void put_earlier_boards(Text *text, const QuerySequence *sequence) {
    for (size_t i = 0; sequence->count <= EARLIER_BOARDS_DRAWN + 1 && i + 1 < sequence->count;
         i++) {
        const Task *task = &sequence->tasks[i];
        if (!shape_equal(&task->graph->board->shape, &task[1].graph->board->shape) &&
            put_drawing(text, task, &(Panel){"the earlier board", {0}}, 1, DRAW_TEXT, SIDE_DRAWN)) {
            text_char(text, '\n');
        }
    }
}

void put_finding(Text *text, const Finding *finding, int32_t origin) {
    const Task *task = sequence_last(&finding->sequence);
    text_put(text, "    smallest: ");
    put_step(text, &finding->sequence, finding->sequence.count - 1, origin);
    put_earlier_queries(text, &finding->sequence, origin);
    text_format(text, "\n    %s: ", verdict_names[finding->verdict]);
    put_terminal_lines(text, finding->reason.message);
    Names causes = hint_causes(finding->hints);
    put_causes(text, "\n    What would explain every one of these failures: ", &causes);
    names_free(&causes);
    if (!finding->repeatable) {
        text_put(text, interrupted()
                           ? "\n    The hunt was interrupted before it could shrink this."
                           : "\n    It did not fail again when started afresh, so the case "
                             "was not shrunk.");
    }
    text_put(text, "\n\n");
    put_earlier_boards(text, &finding->sequence);
    const Panel panels[] = {{finding->path.length > 0 ? "its path" : "the case", finding->path},
                            {"an optimal path", finding->optimal_path}};
    if (put_drawing(text, task, panels, finding->truth.reachable ? 2 : 1, DRAW_TEXT, SIDE_DRAWN)) {
        text_char(text, '\n');
    }
    put_route(text, "its path:", finding->path, origin);
    put_route(text, "optimal: ", finding->optimal_path, origin);
    if (finding->printed && *finding->printed) {
        text_put(text, "    it printed: ");
        put_terminal_lines(text, finding->printed);
        text_char(text, '\n');
    }
}
