#include "extend/protocol.h"

#include "support/grid_text.h"
#include "support/json.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

void put_board_line(Text *text, const Graph *graph) {
    const Board *board = graph->board;
    text_format(text, "{\"type\":\"board\",\"moves\":\"%s\",", graph->rule.name);
    if (shape_is_plane(&board->shape)) {
        text_put(text, "\"width\":null,\"height\":null,");
    } else {
        text_format(text, "\"width\":%d,\"height\":%d,", board->shape.width, board->shape.height);
    }
    if (board->walls) {
        text_put(text, "\"rows\":[\"");
        put_grid(text, board, "\",\"");
        text_put(text, "\"]}\n");
    } else {
        text_put(text, "\"rows\":null}\n");
    }
}

void put_case_line(Text *text, Point start, Point goal) {
    text_format(text, "{\"type\":\"case\",\"start\":[%d,%d],\"goal\":[%d,%d]}\n", start.x, start.y,
                goal.x, goal.y);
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

static bool read_path(const cJSON *path, Point start, Point goal, Point **points, Answer *answer,
                      Error *error) {
    if (!cJSON_IsArray(path)) {
        return cJSON_IsNull(path) ||
               FAIL_INPUT(error, "\"path\" is neither a list of points nor null");
    }
    free(*points);
    *points = allocate((size_t)cJSON_GetArraySize(path), sizeof(Point));
    size_t length = 0;
    for (const cJSON *item = path->child; item; item = item->next) {
        if (!json_read_point(item, &(*points)[length++])) {
            return FAIL_INPUT(error, "point %zu of the path is not [x,y] in whole numbers", length);
        }
    }
    if (length == 0 && point_equal(start, goal)) {
        (*points)[length++] = start;
    }
    answer->outcome = length > 0 ? OUTCOME_PATH : OUTCOME_NO_PATH;
    answer->path = (Path){*points, length};
    return true;
}

static bool read_object(const cJSON *reply, Point start, Point goal, Point **points, Answer *answer,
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
    if (!read_counter(reply, "expanded", &answer->metrics.expanded, error) ||
        !read_counter(reply, "time_ns", &answer->metrics.time_ns, error) ||
        (path && !read_path(path, start, goal, points, answer, error))) {
        return false;
    }
    // Beside "no path", libraries state any cost at all: 0, -1 or infinity.
    if (path && answer->outcome == OUTCOME_NO_PATH) {
        return true;
    }
    const bool good = read_figure(reply, "cost", &answer->stated_cost, error);
    if (!path && !isnan(answer->stated_cost)) {
        answer->outcome = OUTCOME_COST;
    }
    return good;
}

bool read_reply(const char *line, Point start, Point goal, Point **points, Answer *answer,
                Error *error) {
    *answer = (Answer){
        .outcome = OUTCOME_NO_PATH, .foreign = true, .stated_cost = NAN, .metrics = NO_METRICS};
    cJSON *reply = cJSON_ParseWithOpts(line, NULL, true);
    const bool good = cJSON_IsObject(reply) ? read_object(reply, start, goal, points, answer, error)
                                            : FAIL_INPUT(error, "it is not one JSON object");
    cJSON_Delete(reply);
    return good;
}
