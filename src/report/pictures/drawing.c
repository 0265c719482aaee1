#include "report/pictures/drawing.h"

#include "app/grid_text.h"
#include "app/memory.h"
#include "store/picture.h"

#include "app/notation.h"
#include "judge/segments.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDEST = 100, GUTTER = 4 };

typedef struct {
    const Task *task;
    Frame frame;
    Drawing drawing;
    int cell_width;
    Tiling tiling;
    CostLetters letters;
} Sheet;

void put_points(Text *text, Path path, int32_t origin) {
    for (size_t i = 0; i < path.length; i++) {
        text_format(text, "%s%s", i > 0 ? " " : "",
                    point_name(path_point(path, i), (Notation){.origin = origin}).text);
    }
}

// A program may give only the ends of a straight run. Anything else is one step.
static int64_t steps_in_run(const Rule *rule, Point from, Point to) {
    const int64_t dx = llabs((int64_t)from.x - to.x);
    const int64_t dy = llabs((int64_t)from.y - to.y);
    const bool is_run = !rule->family->leaps && rule->family->tiling == TILING_SQUARES &&
                        (dx == 0 || dy == 0 || dx == dy);
    return is_run ? GREATEST(GREATEST(dx, dy), 1) : 1;
}

// The free cells that the segments pass over, and any wall that the judge finds in their way.
static void mark_segments(const Sheet *sheet, Path path, size_t *marks) {
    const Task *task = sheet->task;
    const Board *board = task->graph->board;
    const double shift = task->graph->rule.name.ends_on_corners ? 0.5 : 0;
    for (size_t i = 1; i < path.length; i++) {
        const RealPoint from = path_point(path, i - 1);
        const RealPoint to = path_point(path, i);
        const int32_t steps =
            (int32_t)fmin(2 * ceil(fmax(fabs(to.x - from.x), fabs(to.y - from.y))), MAX_MAP_SIDE);
        for (int32_t step = 0; step < steps; step++) {
            const double share = (step + 0.5) / steps;
            const Point cell = nearest_point((RealPoint){from.x + share * (to.x - from.x) - shift,
                                                         from.y + share * (to.y - from.y) - shift});
            // A segment along a wall's side is shown on the side that is free.
            const Point beside = {cell.x - (from.x == to.x), cell.y - (from.y == to.y)};
            const Point shown = board_is_free(board, cell.x, cell.y) ? cell : beside;
            const int64_t square = frame_square(&sheet->frame, shown);
            if (square >= 0 && board_is_free(board, shown.x, shown.y)) {
                marks[square] = i;
            }
        }
    }
    Reading reading;
    Obstacle obstacle;
    reading_init(&reading, board, &task->graph->rule.name);
    const bool is_legal = path.length == 0 ||
                          walk_segments(&reading, &(Route){task->start, task->goal, path, true, 0},
                                        &(Walk){0}, &obstacle, &(Error){0});
    for (size_t i = 0; !is_legal && i < obstacle.wall_count; i++) {
        const int64_t square = frame_square(
            &sheet->frame, (Point){(int32_t)obstacle.walls[i].x, (int32_t)obstacle.walls[i].y});
        if (square >= 0) {
            marks[square] = 1;
        }
    }
}

// For each square, the number of the path's point that stands there or ends a run through it,
// counted from 1; 0 off the path. The caller frees it.
static size_t *mark_path(const Sheet *sheet, Path path) {
    const Frame *frame = &sheet->frame;
    size_t *marks = allocate((size_t)frame->columns * (size_t)frame->rows, sizeof *marks);
    if (rule_is_any_angle(&sheet->task->graph->rule)) {
        mark_segments(sheet, path, marks);
        return marks;
    }
    for (size_t i = 0; i < path.length; i++) {
        const Point to = path.points[i];
        const Point from = path.points[i > 0 ? i - 1 : 0];
        const int64_t steps =
            LEAST(steps_in_run(&sheet->task->graph->rule, from, to), MAX_MAP_SIDE);
        for (int64_t back = 0; back < steps; back++) {
            const Point cell = {(int32_t)(to.x + back * ORDER_OF(from.x, to.x)),
                                (int32_t)(to.y + back * ORDER_OF(from.y, to.y))};
            const int64_t square = frame_square(frame, cell);
            if (square >= 0) {
                marks[square] = i + 1;
            }
        }
    }
    return marks;
}

// 0 for a leaper's landing, which shows its number.
static int symbol_of(const Sheet *sheet, Point cell, bool on_path) {
    const Task *task = sheet->task;
    const Board *board = task->graph->board;
    const bool wall = !board_is_free(board, cell.x, cell.y);
    if (sheet->drawing == DRAW_MATRIX) {
        return on_path ? '8' : wall ? '1' : '0';
    }
    if (point_equal(cell, task->start) || point_equal(cell, task->goal)) {
        return point_equal(cell, task->start) ? 'S' : 'G';
    }
    if (!on_path) {
        return wall ? '#' : cost_letter(&sheet->letters, board, board_cost(board, cell.x, cell.y));
    }
    if (wall) {
        return 'X';
    }
    return task->graph->rule.family->leaps ? 0 : '*';
}

static bool is_shifted(const Sheet *sheet, int64_t line) {
    return (line & 1) == sheet->task->graph->rule.family->shifted;
}

// Hexagons in rows are indented by half a cell. In columns, a row takes two lines of text.
static int32_t lines_per_row(const Sheet *sheet) {
    return sheet->tiling == TILING_HEX_COLUMNS ? 2 : 1;
}

static void put_line(Text *text, const Sheet *sheet, const size_t *marks, int32_t line) {
    const Frame *frame = &sheet->frame;
    const int32_t row = line / lines_per_row(sheet);
    int owed = sheet->tiling == TILING_HEX_AXIAL
                   ? row
                   : sheet->tiling == TILING_HEX_ROWS && is_shifted(sheet, frame->top + row);
    for (int32_t column = 0; column < frame->columns; column++) {
        const Point cell = {(int32_t)(frame->left + column), (int32_t)(frame->top + row)};
        const size_t mark = marks[(size_t)row * (size_t)frame->columns + (size_t)column];
        const int symbol = symbol_of(sheet, cell, mark > 0);
        owed += sheet->cell_width + (column > 0);
        if (sheet->tiling == TILING_HEX_COLUMNS && is_shifted(sheet, cell.x) != line % 2) {
            continue;
        }
        if (symbol) {
            text_format(text, "%*c", owed, symbol);
        } else {
            text_format(text, "%*zu", owed, mark - 1);
        }
        owed = 0;
    }
}

// S and G hide their cells' letters, so their costs are given too.
static void put_key(Text *text, const Sheet *sheet) {
    const Board *board = sheet->task->graph->board;
    if (sheet->letters.has_too_many) {
        text_format(text, "costs: from a=%g to z=%g", board->shape.costs.cheapest,
                    board->shape.costs.dearest);
    } else {
        text_put(text, "costs: ");
        put_cost_legend(text, &sheet->letters);
    }
    const Point ends[] = {sheet->task->start, sheet->task->goal};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (board_is_free(board, ends[i].x, ends[i].y) &&
            board_cost(board, ends[i].x, ends[i].y) != 1) {
            text_format(text, ",%c=%g", "SG"[i], board_cost(board, ends[i].x, ends[i].y));
        }
    }
    text_char(text, '\n');
}

static void put_panels(Text *text, const Sheet *sheet, const Panel *panels, size_t count,
                       size_t pitch) {
    size_t **marks = allocate(count, sizeof *marks);
    for (size_t i = 0; i < count; i++) {
        marks[i] = mark_path(sheet, panels[i].path);
    }
    for (int32_t row = panels[0].title ? -1 : 0; row < sheet->frame.rows * lines_per_row(sheet);
         row++) {
        text_put(text, panels[0].title ? "    " : "");
        for (size_t i = 0, start = text->length; i < count; i++) {
            text_format(text, "%*s", (int)(start + i * pitch - text->length), "");
            if (row < 0) {
                text_put(text, panels[i].title);
            } else {
                put_line(text, sheet, marks[i], row);
            }
        }
        text_char(text, '\n');
    }
    for (size_t i = 0; i < count; i++) {
        free(marks[i]);
    }
    free(marks);
}

bool put_drawing(Text *text, const Task *task, const Panel *panels, size_t count, Drawing drawing,
                 int32_t most_side) {
    Bounds bounds = bounds_of_ends(task->start, task->goal);
    size_t longest = 0;
    size_t pitch = 0;
    for (size_t i = 0; i < count; i++) {
        bounds_include(&bounds, panels[i].path);
        longest = GREATEST(longest, panels[i].path.length);
        pitch = GREATEST(pitch, panels[i].title ? strlen(panels[i].title) : 0);
    }
    const Board *board = task->graph->board;
    Sheet sheet = {task,
                   frame_around(&board->shape, bounds, most_side),
                   drawing,
                   1,
                   drawing == DRAW_TEXT ? task->graph->rule.family->tiling : TILING_SQUARES,
                   cost_letters_of(board)};
    if (sheet.frame.scale > 1) {
        return false;
    }
    if (drawing == DRAW_TEXT && task->graph->rule.family->leaps && longest > 2) {
        const size_t last_number = longest - 2; // the ends show letters
        sheet.cell_width = snprintf(NULL, 0, "%zu", last_number);
    }
    pitch = GREATEST(pitch, (size_t)(sheet.frame.columns * (sheet.cell_width + 1) +
                                     (sheet.tiling == TILING_HEX_AXIAL ? sheet.frame.rows : 0))) +
            GUTTER;
    const size_t abreast = pitch * count <= WIDEST ? count : 1;
    for (size_t first = 0; first < count; first += abreast) {
        put_panels(text, &sheet, panels + first, abreast, pitch);
    }
    if (board->costs && drawing == DRAW_TEXT) {
        text_put(text, panels[0].title ? "    " : "");
        put_key(text, &sheet);
    }
    return true;
}
