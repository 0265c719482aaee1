#include "store/picture.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MARGIN = 4, MOST_POINTS = 2000 };

void bounds_include(Bounds *bounds, Path path) {
    for (size_t i = 0; i < path.length; i++) {
        const Point point = path.points[i];
        bounds->low = (Point){LEAST(bounds->low.x, point.x), LEAST(bounds->low.y, point.y)};
        bounds->high =
            (Point){GREATEST(bounds->high.x, point.x), GREATEST(bounds->high.y, point.y)};
    }
}

Bounds bounds_of_ends(Point start, Point goal) {
    Bounds bounds = {start, start};
    bounds_include(&bounds, (Path){&goal, 1});
    return bounds;
}

Frame frame_around(const Shape *shape, Bounds bounds, int32_t most_side) {
    int64_t left = (int64_t)bounds.low.x - MARGIN;
    int64_t top = (int64_t)bounds.low.y - MARGIN;
    int64_t right = (int64_t)bounds.high.x + MARGIN + 1;
    int64_t bottom = (int64_t)bounds.high.y + MARGIN + 1;
    if (!shape_is_plane(shape)) {
        const bool whole = GREATEST(shape->width, shape->height) <= most_side;
        left = whole ? 0 : GREATEST(left, 0);
        top = whole ? 0 : GREATEST(top, 0);
        right = whole ? shape->width : LEAST(right, shape->width);
        bottom = whole ? shape->height : LEAST(bottom, shape->height);
    }
    const int64_t scale = (GREATEST(right - left, bottom - top) + most_side - 1) / most_side;
    return (Frame){left, top, scale, (int32_t)((right - left + scale - 1) / scale),
                   (int32_t)((bottom - top + scale - 1) / scale)};
}

int64_t frame_square(const Frame *frame, Point cell) {
    const int64_t column = (cell.x - frame->left) / frame->scale;
    const int64_t row = (cell.y - frame->top) / frame->scale;
    return cell.x >= frame->left && cell.y >= frame->top && column < frame->columns &&
                   row < frame->rows
               ? row * frame->columns + column
               : -1;
}

static bool is_mostly_wall(const Board *board, int64_t left, int64_t top, int64_t side) {
    int64_t balance = 0;
    for (int64_t y = top; board->walls && y < LEAST(top + side, board->shape.height); y++) {
        for (int64_t x = left; x < LEAST(left + side, board->shape.width); x++) {
            balance += board_is_free(board, x, y) ? -1 : 1;
        }
    }
    return board->walls && balance >= 0;
}

char *frame_squares(const Frame *frame, const Board *board) {
    char *squares = allocate((size_t)frame->columns * (size_t)frame->rows + 1, 1);
    for (int64_t row = 0; row < frame->rows; row++) {
        for (int64_t column = 0; column < frame->columns; column++) {
            const bool wall = is_mostly_wall(board, frame->left + column * frame->scale,
                                             frame->top + row * frame->scale, frame->scale);
            squares[row * frame->columns + column] = wall ? '#' : '.';
        }
    }
    return squares;
}

// By the cell in the square's corner, on a scale of ratios from 1 to either end of the range.
static char shade_of_cost(const Board *board, int64_t x, int64_t y) {
    const double cost = board_is_free(board, x, y) ? board_cost(board, x, y) : 1;
    const double end = cost < 1 ? board->shape.costs.cheapest : board->shape.costs.dearest;
    return (char)(cost == 1
                      ? '.'
                      : (cost < 1 ? 'a' : 'A') + lround(log(cost) / log(end) * (COST_SHADES - 1)));
}

static void add_costs(cJSON *picture, const Frame *frame, const Board *board) {
    Text shades = {0};
    for (int64_t row = 0; row < frame->rows; row++) {
        for (int64_t column = 0; column < frame->columns; column++) {
            text_char(&shades, shade_of_cost(board, frame->left + column * frame->scale,
                                             frame->top + row * frame->scale));
        }
    }
    json_add_text(picture, "costs", text_string(&shades));
    cJSON_AddNumberToObject(picture, "cheapest", board->shape.costs.cheapest);
    cJSON_AddNumberToObject(picture, "dearest", board->shape.costs.dearest);
    text_free(&shades);
}

cJSON *picture_create(const Frame *frame, const char *squares, const Graph *graph, Point start,
                      Point goal) {
    static const char *const tilings[] = {
        [TILING_HEX_AXIAL] = "axial", [TILING_HEX_ROWS] = "rows", [TILING_HEX_COLUMNS] = "columns"};
    const RuleFamily *family = graph->rule.family;
    cJSON *picture = cJSON_CreateObject();
    json_add_integer(picture, "left", frame->left);
    json_add_integer(picture, "top", frame->top);
    json_add_integer(picture, "scale", frame->scale);
    json_add_integer(picture, "columns", frame->columns);
    json_add_text(picture, "squares", squares);
    cJSON_AddBoolToObject(picture, "leaps", family->leaps);
    cJSON_AddItemToObject(picture, "start", json_point(start, 0));
    cJSON_AddItemToObject(picture, "goal", json_point(goal, 0));
    if (family->tiling != TILING_SQUARES) {
        json_add_text(picture, "hexagons", tilings[family->tiling]);
        json_add_integer(picture, "shifted", family->shifted);
    }
    if (graph->board->costs) {
        add_costs(picture, frame, graph->board);
    }
    return picture;
}

void picture_add_path(cJSON *picture, const char *key, Path path) {
    cJSON *points = cJSON_AddArrayToObject(picture, key);
    const size_t stride = path.length / MOST_POINTS + 1;
    for (size_t i = 0; i < path.length; i++) {
        if (i % stride == 0 || i + 1 == path.length) {
            cJSON_AddItemToArray(points, json_point(path.points[i], 0));
        }
    }
}
