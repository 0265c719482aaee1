// The board, its moves and its heuristic, as the faulty solver sees them.
#include "faulty.h"

#include <math.h>
#include <stdlib.h>

typedef enum { GRID4, OCTILE, OCTILE_CUT, KING, KNIGHT, HORSE, HEX_ODD_R, OCTILE_SQUEEZE } Rule;

static const char *const rule_names[] = {"grid4",  "octile", "octile-cut", "king",
                                         "knight", "horse",  "hex-odd-r"};
static const Cell straight[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
static const Cell diagonal[] = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};

int32_t width;
int32_t height;
static Rule rule;
static double *costs; // 0 for a wall; NULL on an open board
static double cheapest;
static double diagonal_length;

static void take_cells(const cJSON *rows, const cJSON *cost_rows) {
    costs = calloc((size_t)width * (size_t)height, sizeof *costs);
    size_t cell = 0;
    for (const cJSON *row = rows->child; row; row = row->next) {
        for (const char *each = row->valuestring; *each; each++) {
            costs[cell++] = *each == '.';
        }
    }
    cell = 0;
    cheapest = cost_rows ? (double)INFINITY : 1;
    for (const cJSON *row = cost_rows ? cost_rows->child : NULL; row; row = row->next) {
        for (const cJSON *each = row->child; each; each = each->next) {
            costs[cell++] = each->valuedouble;
            cheapest = each->valuedouble > 0 ? fmin(cheapest, each->valuedouble) : cheapest;
        }
    }
}

void take_board(const cJSON *message) {
    const int32_t new_width = cJSON_GetObjectItem(message, "width")->valueint;
    const int32_t new_height = cJSON_GetObjectItem(message, "height")->valueint;
    if (fault_is("stale-board") && new_width == width && new_height == height) {
        return;
    }
    width = new_width;
    height = new_height;
    const char *moves = cJSON_GetObjectItem(message, "moves")->valuestring;
    for (rule = GRID4; rule < OCTILE_SQUEEZE && strcmp(moves, rule_names[rule]) != 0;) {
        rule++;
    }
    // A fault such as 1.4 is the length that it takes for the root of two.
    diagonal_length = rule == KING ? 1 : *fault == '1' ? strtod(fault, NULL) : sqrt(2);
    free(costs);
    costs = NULL;
    cheapest = 1;
    const cJSON *rows = cJSON_GetObjectItem(message, "rows");
    if (cJSON_IsArray(rows)) {
        take_cells(rows, cJSON_GetObjectItem(message, "costs"));
    }
}

static double cost_of(Cell cell) {
    return costs ? costs[(size_t)cell.y * (size_t)width + (size_t)cell.x] : 1;
}

static bool is_behind(int32_t at, int32_t from, int32_t to) {
    return to >= from ? at < from : at > from;
}

static bool is_shunned_on_plane(int32_t x, int32_t y) {
    return (fault_is("never-behind") &&
            (is_behind(x, start.x, goal.x) || is_behind(y, start.y, goal.y))) ||
           (fault_is("positive-only") && (x < 0 || y < 0)) ||
           (fault_is("in-a-box") && (abs(x) > 400 || abs(y) > 400));
}

bool is_free(int32_t x, int32_t y) {
    if (width == 0) {
        return !is_shunned_on_plane(x, y);
    }
    return x >= 0 && x < width && y >= 0 && y < height &&
           (y < width || !fault_is("assumes-square")) && cost_of((Cell){x, y}) > 0;
}

static int32_t list_leaps(Cell from, Move *moves) {
    int32_t count = 0;
    for (int32_t i = 0; i < MOST_MOVES; i++) {
        const Cell leap = {diagonal[i / 2].x * (1 + i % 2), diagonal[i / 2].y * (2 - i % 2)};
        const Cell half = {leap.x / 2, leap.y / 2};
        const Cell leg = fault_is("wrong-leg") ? (Cell){leap.x - half.x, leap.y - half.y} : half;
        if ((rule != HORSE || is_free(from.x + leg.x, from.y + leg.y)) &&
            (leap.x > 0 || !fault_is("only-forward"))) {
            moves[count++] = (Move){{from.x + leap.x, from.y + leap.y}, 1};
        }
    }
    return count;
}

static int32_t list_steps(Cell from, Move *moves) {
    int32_t count = 0;
    for (int32_t i = 0; i < 4; i++) {
        moves[count++] = (Move){{from.x + straight[i].x, from.y + straight[i].y}, 1};
    }
    if (rule == HEX_ODD_R) {
        const int32_t x = from.x + ((from.y % 2 != 0) != fault_is("wrong-parity") ? 1 : -1);
        moves[count++] = (Move){{x, from.y + 1}, 1};
        moves[count++] = (Move){{x, from.y - 1}, 1};
        return count;
    }
    const int32_t sides_needed = (rule == OCTILE ? 2 : rule == OCTILE_CUT) - fault_is("squeezes");
    for (int32_t i = 0; rule != GRID4 && i < 4; i++) {
        const Cell to = {from.x + diagonal[i].x, from.y + diagonal[i].y};
        if (is_free(to.x, from.y) + is_free(from.x, to.y) >= sides_needed) {
            moves[count++] = (Move){to, diagonal_length};
        }
    }
    return count;
}

static double price(Cell from, Cell to) {
    return fault_is("charges-the-mean") ? (cost_of(from) + cost_of(to)) / 2
           : fault_is("ignores-costs")  ? 1
                                        : cost_of(to);
}

int32_t list_moves(Cell from, Move *moves) {
    const int32_t count = (rule == KNIGHT || rule == HORSE ? list_leaps : list_steps)(from, moves);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        if (is_free(moves[i].to.x, moves[i].to.y)) {
            moves[kept++] = (Move){moves[i].to, moves[i].cost * price(from, moves[i].to)};
        }
    }
    return kept;
}

double estimate(Cell cell) {
    const double dx = abs(cell.x - goal.x);
    const double dy = abs(cell.y - goal.y);
    const double distance = fault_is("manhattan") || rule == GRID4 ? dx + dy
                            : fault_is("euclidean")                ? hypot(dx, dy)
                            : rule == KNIGHT || rule == HORSE      ? (dx + dy) / 3
                                                                   : fmax(dx, dy);
    return distance * (fault_is("times-the-cell")                          ? cost_of(cell)
                       : fault_is("unscaled") || fault_is("ignores-costs") ? 1
                                                                           : cheapest);
}
