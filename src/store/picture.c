#include "store/picture.h"

#include "app/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MARGIN = 4, SMALL_SIDE = 16, LEAST_POINTS_KEPT = 2000 };

void bounds_include(Bounds *bounds, Path path) {
    for (size_t i = 0; i < path.length; i++) {
        *bounds = bounds_with(*bounds, path.points[i]);
    }
}

Bounds bounds_of_ends(Point start, Point goal) {
    Bounds bounds = {start, start};
    bounds_include(&bounds, path_of(&goal, 1));
    return bounds;
}

bool bounds_fit_close_up(Bounds bounds) {
    return GREATEST((int64_t)bounds.high.x - bounds.low.x, (int64_t)bounds.high.y - bounds.low.y) <
           CLOSE_UP_SIDE - 2 * MARGIN;
}

Frame frame_close_to(const Shape *shape, Bounds bounds, int32_t most_side) {
    int64_t left = (int64_t)bounds.low.x - MARGIN;
    int64_t top = (int64_t)bounds.low.y - MARGIN;
    int64_t right = (int64_t)bounds.high.x + MARGIN + 1;
    int64_t bottom = (int64_t)bounds.high.y + MARGIN + 1;
    if (!shape_is_plane(shape)) {
        left = GREATEST(left, 0);
        top = GREATEST(top, 0);
        right = LEAST(right, shape->width);
        bottom = LEAST(bottom, shape->height);
    }
    const int64_t scale = (GREATEST(right - left, bottom - top) + most_side - 1) / most_side;
    return (Frame){left, top, scale, (int32_t)((right - left + scale - 1) / scale),
                   (int32_t)((bottom - top + scale - 1) / scale)};
}

Frame frame_of_board(const Shape *shape, int32_t most_side) {
    return frame_close_to(shape, (Bounds){.high = {shape->width, shape->height}}, most_side);
}

static bool board_fits(const Shape *shape, int64_t side) {
    return !shape_is_plane(shape) && GREATEST(shape->width, shape->height) <= side;
}

Frame frame_around(const Shape *shape, Bounds bounds, int32_t most_side) {
    return board_fits(shape, most_side) ? frame_of_board(shape, most_side)
                                        : frame_close_to(shape, bounds, most_side);
}

Frame frame_filled_by(const Shape *shape, Bounds bounds, int32_t most_side) {
    const Frame close = frame_close_to(shape, bounds, most_side);
    const int64_t side = GREATEST(SMALL_SIDE, 3 * GREATEST(close.columns, close.rows) / 2);
    return board_fits(shape, LEAST(side, most_side)) ? frame_of_board(shape, most_side) : close;
}

bool frame_holds_board(const Frame *frame, const Shape *shape) {
    return !shape_is_plane(shape) && frame->left == 0 && frame->top == 0 &&
           frame->columns * frame->scale >= shape->width &&
           frame->rows * frame->scale >= shape->height;
}

int64_t frame_square(const Frame *frame, Point cell) {
    const int64_t column = (cell.x - frame->left) / frame->scale;
    const int64_t row = (cell.y - frame->top) / frame->scale;
    return cell.x >= frame->left && cell.y >= frame->top && column < frame->columns &&
                   row < frame->rows
               ? row * frame->columns + column
               : -1;
}

// Of the cells that a square stands for.
static double share_of_walls(const Frame *frame, const Board *board, int32_t square) {
    const int64_t left = frame->left + square % frame->columns * frame->scale;
    const int64_t top = frame->top + square / frame->columns * frame->scale;
    int64_t cells = 0;
    int64_t walls = 0;
    for (int64_t y = top; board->walls && y < LEAST(top + frame->scale, board->shape.height); y++) {
        for (int64_t x = left; x < LEAST(left + frame->scale, board->shape.width); x++) {
            cells++;
            walls += board->walls[y * board->shape.width + x];
        }
    }
    return (double)walls / (double)GREATEST(cells, 1);
}

char *frame_squares(const Frame *frame, const Board *board) {
    const int32_t count = frame->columns * frame->rows;
    char *squares = allocate((size_t)count + 1, 1);
    for (int32_t square = 0; square < count; square++) {
        squares[square] = share_of_walls(frame, board, square) == 1 ? '#' : '.';
    }
    return squares;
}

static void add_mixed(cJSON *picture, const Frame *frame, const Board *board) {
    Text shades = {0};
    for (int32_t square = 0; square < frame->columns * frame->rows; square++) {
        const double share = share_of_walls(frame, board, square);
        text_char(
            &shades,
            (char)(share > 0 && share < 1 ? '0' + (int32_t)(share * (double)MIXED_SHADES) : '.'));
    }
    json_add_text(picture, "mixed", text_string(&shades));
    text_free(&shades);
}

char cost_shades_take(CostShades *shades, const Board *board, int64_t x, int64_t y) {
    if (!board_is_free(board, x, y)) {
        return '.';
    }
    const double cost = board_cost(board, x, y);
    const double end = cost < 1 ? board->shape.costs.cheapest : board->shape.costs.dearest;
    const int64_t distance = cost == 1 ? 0 : 1 + lround(log(cost) / log(end) * (COST_SHADES - 1));
    const int64_t index = COST_SHADES + (cost < 1 ? -distance : distance);
    CostRange *range = &shades->ranges[index];
    *range = (CostRange){.cheapest = range->dearest > 0 ? fmin(range->cheapest, cost) : cost,
                         .dearest = fmax(range->dearest, cost)};
    return COST_MARKS[index];
}

void picture_set_cost_ranges(cJSON *picture, const CostShades *shades) {
    cJSON *ranges = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(shades->ranges); i++) {
        const CostRange range = shades->ranges[i];
        if (range.dearest > 0) {
            cJSON_AddItemToObject(ranges, (char[]){COST_MARKS[i], '\0'},
                                  json_real_point((RealPoint){range.cheapest, range.dearest}, 0));
        }
    }
    json_set(picture, "cost_ranges", ranges);
}

bool picture_cost_range(const cJSON *picture, char mark, CostRange *range) {
    const cJSON *ranges = json_get(picture, "cost_ranges");
    if (ranges) {
        RealPoint ends = {0};
        const bool found = json_read_real_point(json_get(ranges, (char[]){mark, '\0'}), &ends);
        *range = (CostRange){.cheapest = ends.x, .dearest = ends.y};
        return found;
    }
    // Earlier releases stored only the scale's ends, which give the bounds of each shade.
    const double end = mark == '.' ? 1 : json_number(picture, mark >= 'a' ? "cheapest" : "dearest");
    const double shade = mark - (mark >= 'a' ? 'a' : 'A');
    const double near = pow(end, fmax((shade - 0.5) / (COST_SHADES - 1), 0));
    const double far = pow(end, fmin((shade + 0.5) / (COST_SHADES - 1), 1));
    *range = (CostRange){.cheapest = fmin(near, far), .dearest = fmax(near, far)};
    return strchr(json_string(picture, "costs"), mark) != NULL;
}

// By the cell in each square's corner.
static void add_costs(cJSON *picture, const Frame *frame, const Board *board) {
    Text shades = {0};
    CostShades seen = {0};
    for (int64_t row = 0; row < frame->rows; row++) {
        for (int64_t column = 0; column < frame->columns; column++) {
            text_char(&shades, cost_shades_take(&seen, board, frame->left + column * frame->scale,
                                                frame->top + row * frame->scale));
        }
    }
    json_add_text(picture, "costs", text_string(&shades));
    picture_set_cost_ranges(picture, &seen);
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
    if (graph->rule.name.ends_on_corners) {
        cJSON_AddTrueToObject(picture, "ends_on_corners");
    }
    if (family->tiling != TILING_SQUARES) {
        json_add_text(picture, "hexagons", tilings[family->tiling]);
        json_add_integer(picture, "shifted", family->shifted);
    }
    if (frame->scale > 1 && graph->board->walls) {
        add_mixed(picture, frame, graph->board);
    }
    if (graph->board->costs) {
        add_costs(picture, frame, graph->board);
    }
    return picture;
}

static bool may_cross(const Frame *frame, Point from, Point to) {
    return GREATEST(from.x, to.x) >= frame->left && GREATEST(from.y, to.y) >= frame->top &&
           LEAST(from.x, to.x) < frame->left + frame->columns * frame->scale &&
           LEAST(from.y, to.y) < frame->top + frame->rows * frame->scale;
}

static bool is_in_view(const Frame *frame, Path path, size_t index) {
    const Point *point = &path.points[index];
    return may_cross(frame, *(point - (index > 0)), *point) ||
           may_cross(frame, *point, point[index + 1 < path.length]);
}

static bool is_worth_drawing(const Frame *frame, Path path, size_t index) {
    const int64_t square = frame_square(frame, path.points[index]);
    return is_in_view(frame, path, index) &&
           (index == 0 || index + 1 == path.length || square < 0 || path.exact ||
            square != frame_square(frame, path.points[index - 1]));
}

void picture_add_path(cJSON *picture, const Frame *frame, const char *key, Path path) {
    const size_t most = (size_t)GREATEST(frame->columns * frame->rows, LEAST_POINTS_KEPT);
    size_t count = 0;
    for (size_t i = 0; i < path.length; i++) {
        count += is_worth_drawing(frame, path, i);
    }
    // Among single cells, a line that skipped points would cut through walls, so it ends early.
    const size_t stride = frame->scale > 1 ? count / most + 1 : 1;
    cJSON *points = cJSON_AddArrayToObject(picture, key);
    for (size_t i = 0, seen = 0; i < path.length && seen <= 2 * most * stride; i++) {
        if (is_worth_drawing(frame, path, i) && (seen++ % stride == 0 || i + 1 == path.length)) {
            cJSON_AddItemToArray(points, json_real_point(path_point(path, i), 0));
        } else if (i > 0 && !is_in_view(frame, path, i) && is_in_view(frame, path, i - 1)) {
            cJSON_AddItemToArray(points, cJSON_CreateNull());
        }
    }
}

void picture_add_window(cJSON *picture, const Frame *window) {
    const Point last = {(int32_t)(window->left + window->columns * window->scale - 1),
                        (int32_t)(window->top + window->rows * window->scale - 1)};
    cJSON *corners = cJSON_AddArrayToObject(picture, "window");
    cJSON_AddItemToArray(corners,
                         json_point((Point){(int32_t)window->left, (int32_t)window->top}, 0));
    cJSON_AddItemToArray(corners, json_point(last, 0));
}

void picture_add_changes(cJSON *picture, const Frame *frame, Changes changes) {
    const size_t count = (size_t)frame->columns * (size_t)frame->rows;
    char *marks = memset(allocate(count + 1, 1), '.', count);
    for (size_t i = 0; i < changes.count; i++) {
        const Change *each = &changes.items[i];
        for (Point cell = each->low; cell.y <= each->high.y; cell.y++) {
            for (cell.x = each->low.x; cell.x <= each->high.x; cell.x++) {
                const int64_t square = frame_square(frame, cell);
                if (square >= 0) {
                    marks[square] = 'x';
                }
            }
        }
    }
    if (strchr(marks, 'x')) {
        json_add_text(picture, "changed", marks);
    }
    free(marks);
}

void picture_set_notation(cJSON *picture, Notation notation) {
    json_add_integer(picture, "origin", notation.origin);
    cJSON_AddBoolToObject(picture, "chess", notation.chess);
}

Notation picture_notation(const cJSON *picture) {
    return (Notation){json_integer(picture, "origin") == 1, json_flag(picture, "chess")};
}
