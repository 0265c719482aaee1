#include "extend/programs/protocol.h"

#include "app/grid_text.h"
#include "app/json.h"
#include "app/memory.h"
#include "base/number.h"

#include "judge/walk.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void put_costs(Text *text, const Graph *graph) {
    const Board *board = graph->board;
    char digits[DECIMAL_SIZE] = "";
    for (int64_t cell = 0; cell < shape_area(&board->shape); cell++) {
        if (cell == 0 || board->costs[cell] != board->costs[cell - 1]) {
            format_decimal(board->costs[cell], digits);
        }
        text_put(text, cell == 0 ? ",\"costs\":[[" : cell % board->shape.width == 0 ? "],[" : ",");
        text_put(text, digits);
    }
    text_put(text, "]]");
}

void put_board_line(Text *text, const Graph *graph, bool asks_ready) {
    const Board *board = graph->board;
    char moves[RULE_NAME_SIZE];
    rule_bare_name(&graph->rule, moves);
    text_format(text, "{\"type\":\"board\",\"moves\":\"%s\",", moves);
    if (shape_is_plane(&board->shape)) {
        text_put(text, "\"width\":null,\"height\":null,");
    } else {
        text_format(text, "\"width\":%d,\"height\":%d,", board->shape.width, board->shape.height);
    }
    if (!shape_is_open(&board->shape)) {
        text_put(text, "\"rows\":[\"");
        put_grid(text, board, "\",\"");
        text_put(text, "\"]");
    } else {
        text_put(text, "\"rows\":null");
    }
    if (board->costs) {
        put_costs(text, graph);
    }
    // A change may bring the first cost.
    if (board->costs || (board->history && graph->rule.name.charge != CHARGE_ENTER)) {
        text_format(text, ",\"charge\":\"%s\"", charge_names[graph->rule.name.charge]);
    }
    if (graph->rule.name.diagonal) {
        text_format(text, ",\"diagonal\":%.13g",
                    (double)graph->rule.name.diagonal / (double)BILLION);
    }
    text_put(text, asks_ready ? ",\"ready\":true" : "");
    if (rule_is_any_angle(&graph->rule)) {
        text_format(text, ",\"ends\":\"%s\",\"squeeze\":%s", ends_name(&graph->rule.name),
                    graph->rule.name.squeezes ? "true" : "false");
    }
    text_put(text, "}\n");
}

void put_change_line(Text *text, const Board *board, ChangedCells changed) {
    text_put(text, "{\"type\":\"change\",\"cells\":[");
    for (size_t i = 0; i < changed.count; i++) {
        const Point cell = board_point(board, changed.cells[i]);
        char digits[DECIMAL_SIZE];
        format_decimal(board_cell(board, changed.cells[i]), digits);
        text_format(text, "%s[%d,%d,%s]", i > 0 ? "," : "", cell.x, cell.y, digits);
    }
    text_put(text, "]}\n");
}

void put_case_line(Text *text, Point start, Point goal, int64_t case_id) {
    text_format(text,
                "{\"type\":\"case\",\"start\":[%d,%d],\"goal\":[%d,%d],\"case_id\":%" PRId64 "}\n",
                start.x, start.y, goal.x, goal.y, case_id);
}

// Python writes these three bare, which is not JSON. As strings, they can be read.
static cJSON *parse_with_non_numbers(const char *line) {
    static const char *const words[] = {"Infinity", "-Infinity", "NaN"};
    Text quoted = {0};
    for (bool in_string = false; *line;) {
        size_t length = in_string && line[0] == '\\' && line[1] ? 2 : 1;
        bool is_word = false;
        for (size_t i = 0; !in_string && !is_word && i < COUNT_OF(words); i++) {
            is_word = strncmp(line, words[i], strlen(words[i])) == 0;
            length = is_word ? strlen(words[i]) : length;
        }
        text_put(&quoted, is_word ? "\"" : "");
        text_add(&quoted, line, length);
        text_put(&quoted, is_word ? "\"" : "");
        in_string ^= *line == '"';
        line += length;
    }
    cJSON *item = cJSON_ParseWithOpts(text_string(&quoted), NULL, true);
    text_free(&quoted);
    return item;
}

// NaN where the key is missing or null.
static bool read_figure(const cJSON *reply, const char *key, double *value, Error *error) {
    const cJSON *item = json_get(reply, key);
    *value = cJSON_IsNumber(item) ? item->valuedouble : (double)NAN;
    return !item || cJSON_IsNull(item) || isfinite(*value) ||
           FAIL_INPUT(error, "\"%s\" is not a finite number", key);
}

static bool read_counter(const cJSON *reply, const char *key, int64_t *counter, Error *error) {
    double value = 0;
    if (!read_figure(reply, key, &value, error)) {
        return false;
    }
    if (value < 0 || value > 0x1p53) {
        return FAIL_INPUT(error, "\"%s\" is negative or too large", key);
    }
    *counter = isnan(value) ? ABSENT : llround(value);
    return true;
}

static bool read_path(const cJSON *path, const Query *query, PathStore *points, Answer *answer,
                      Error *error) {
    if (!cJSON_IsArray(path)) {
        return cJSON_IsNull(path) ||
               FAIL_INPUT(error, "\"path\" is neither a list of points nor null");
    }
    const bool is_any_angle = strcmp(query->rule->family, "any-angle") == 0;
    path_store_clear(points);
    for (const cJSON *item = path->child; item; item = item->next) {
        RealPoint point;
        const size_t number = points->length + 1;
        const bool is_point = json_read_real_point(item, &point) && path_store_add(points, point);
        if (!is_point || (points->has_fraction && !is_any_angle)) {
            return FAIL_INPUT(error, "point %zu of the path is not [x,y]%s%s", number,
                              is_any_angle ? "" : " in whole numbers",
                              is_point ? ADVICE_ON_ANGLES : "");
        }
    }
    if (points->length == 0 && point_equal(query->start, query->goal) &&
        board_is_free(query->board, query->start.x, query->start.y)) {
        path_store_add(points, (RealPoint){query->start.x, query->start.y});
    }
    answer->outcome = points->length > 0 ? OUTCOME_PATH : OUTCOME_NO_PATH;
    answer->path = path_store_view(points);
    return true;
}

static bool read_object(const cJSON *reply, const Query *query, PathStore *points, Answer *answer,
                        Error *error) {
    const cJSON *path = json_get(reply, "path");
    if (json_flag(reply, "skip")) {
        answer->outcome = OUTCOME_SKIPPED;
        answer->message = "the program skipped the case";
        return true;
    }
    if (!path && !json_get(reply, "cost")) {
        return FAIL_INPUT(error, "it has none of \"path\", \"cost\" and \"skip\"");
    }
    answer->lacks_list = !cJSON_IsArray(path);
    if (!read_counter(reply, "expanded", &answer->metrics.expanded, error) ||
        !read_counter(reply, "time_ns", &answer->metrics.time_ns, error) ||
        (path && !read_path(path, query, points, answer, error))) {
        return false;
    }
    // Beside "no path", libraries state any cost at all: 0, -1 or infinity.
    if ((path && answer->outcome == OUTCOME_NO_PATH) ||
        strcmp(json_string(reply, "cost"), "Infinity") == 0) {
        answer->outcome = OUTCOME_NO_PATH;
        answer->path = (Path){0};
        return true;
    }
    const bool good = read_figure(reply, "cost", &answer->cost, error);
    if (!path && !isnan(answer->cost)) {
        answer->outcome = OUTCOME_COST;
    }
    return good;
}

bool read_ready(const char *line, Prepared *prepared, Error *error) {
    cJSON *object = cJSON_ParseWithOpts(line, NULL, true);
    int64_t time_ns = ABSENT;
    const bool good =
        (json_flag(object, "ready") || FAIL_INPUT(error, "it is not {\"ready\":true}")) &&
        read_counter(object, "time_ns", &time_ns, error) &&
        read_counter(object, "bytes", &prepared->bytes, error);
    prepared->time_ns = time_ns == ABSENT ? prepared->time_ns : time_ns;
    cJSON_Delete(object);
    return good;
}

bool read_reply(const char *line, const Query *query, Reply *reply, Error *error) {
    reply->answer =
        (Answer){.outcome = OUTCOME_NO_PATH, .cost = NAN, .lenient = true, .metrics = NO_METRICS};
    cJSON *object = cJSON_ParseWithOpts(line, NULL, true);
    object = object ? object : parse_with_non_numbers(line);
    const cJSON *case_id = json_get(object, "case_id");
    reply->case_id = cJSON_IsNumber(case_id) ? case_id->valuedouble : (double)NAN;
    const bool good = cJSON_IsObject(object)
                          ? read_object(object, query, &reply->points, &reply->answer, error)
                          : FAIL_INPUT(error, "it is not one JSON object");
    cJSON_Delete(object);
    return good;
}
