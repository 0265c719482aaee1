#include "report/picture_text.h"

#include "store/picture.h"
#include "support/memory.h"

#include <inttypes.h>
#include <stdlib.h>

enum { WIDEST = 100, GUTTER = 4 };

typedef struct {
    const Task *task;
    Frame frame;
    Drawing drawing;
    int cell_width;
} Sheet;

void put_points(Text *text, Path path, int32_t origin) {
    for (size_t i = 0; i < path.length; i++) {
        text_format(text, "%s(%d,%d)", i > 0 ? " " : "", path.points[i].x + origin,
                    path.points[i].y + origin);
    }
}

// For each square, 1 plus the number of the move that ends there, or 0. The caller frees it.
static size_t *mark_path(const Sheet *sheet, Path path) {
    size_t *marks =
        allocate((size_t)sheet->frame.columns * (size_t)sheet->frame.rows, sizeof *marks);
    for (size_t i = 0; i < path.length; i++) {
        const Point to = path.points[i];
        const int64_t dx = i > 0 ? (int64_t)path.points[i - 1].x - to.x : 0;
        const int64_t dy = i > 0 ? (int64_t)path.points[i - 1].y - to.y : 0;
        // A program may give only the ends of a straight run.
        const bool run = !rule_leaps(&sheet->task->graph->rule) &&
                         (dx == 0 || dy == 0 || llabs(dx) == llabs(dy));
        const int64_t steps = run ? LEAST(GREATEST(llabs(dx), llabs(dy)), MAX_MAP_SIDE) : 1;
        for (int64_t step = 0; step < GREATEST(steps, 1); step++) {
            const int64_t square =
                frame_square(&sheet->frame, (Point){(int32_t)(to.x + step * ORDER_OF(dx, 0)),
                                                    (int32_t)(to.y + step * ORDER_OF(dy, 0))});
            if (square >= 0) {
                marks[square] = i + 1;
            }
        }
    }
    return marks;
}

static void put_row(Text *text, const Sheet *sheet, const size_t *marks, int32_t row) {
    const Task *task = sheet->task;
    for (int32_t column = 0; column < sheet->frame.columns; column++) {
        const Point cell = {(int32_t)(sheet->frame.left + column),
                            (int32_t)(sheet->frame.top + row)};
        const size_t mark = marks[(size_t)row * (size_t)sheet->frame.columns + (size_t)column];
        const bool wall = !board_is_free(task->graph->board, cell.x, cell.y);
        const char *symbol = sheet->drawing == DRAW_MATRIX    ? (mark   ? "8"
                                                                 : wall ? "1"
                                                                        : "0")
                             : point_equal(cell, task->start) ? "S"
                             : point_equal(cell, task->goal)  ? "G"
                             : wall                           ? (mark ? "X" : "#")
                             : !mark                          ? "."
                             : rule_leaps(&task->graph->rule) ? NULL
                                                              : "*";
        const int width = sheet->cell_width + (column > 0);
        if (symbol) {
            text_format(text, "%*s", width, symbol);
        } else {
            text_format(text, "%*zu", width, mark - 1);
        }
    }
}

static void put_panels(Text *text, const Sheet *sheet, const Panel *panels, size_t count,
                       size_t pitch) {
    size_t **marks = allocate(count, sizeof *marks);
    for (size_t i = 0; i < count; i++) {
        marks[i] = mark_path(sheet, panels[i].path);
    }
    for (int32_t row = panels[0].title ? -1 : 0; row < sheet->frame.rows; row++) {
        text_put(text, panels[0].title ? "    " : "");
        for (size_t i = 0, start = text->length; i < count; i++) {
            text_format(text, "%*s", (int)(start + i * pitch - text->length), "");
            if (row < 0) {
                text_put(text, panels[i].title);
            } else {
                put_row(text, sheet, marks[i], row);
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
    Sheet sheet = {task, frame_around(&task->graph->board->shape, bounds, most_side), drawing, 1};
    if (sheet.frame.scale > 1) {
        return false;
    }
    for (; drawing == DRAW_TEXT && rule_leaps(&task->graph->rule) && longest > 11; longest /= 10) {
        sheet.cell_width++;
    }
    pitch = GREATEST(pitch, (size_t)(sheet.frame.columns * (sheet.cell_width + 1))) + GUTTER;
    const size_t abreast = pitch * count <= WIDEST ? count : 1;
    for (size_t first = 0; first < count; first += abreast) {
        put_panels(text, &sheet, panels + first, abreast, pitch);
    }
    return true;
}
