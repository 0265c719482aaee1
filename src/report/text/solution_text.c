#include "report/text/solution_text.h"

#include "app/console.h"
#include "app/escape.h"
#include "app/json.h"
#include "app/notation.h"
#include "store/fields.h"

#include <inttypes.h>

enum { SIDE_DRAWN_UNASKED = 40, SIDE_DRAWN = 2048 };

const char *verdict_of(const SolvedAnswer *answer) {
    return answer->unchecked ? "unchecked" : verdict_names[answer->row.verdict];
}

static void add_ticks(cJSON *object, const char *key, Ticks ticks) {
    char digits[NUMBER_BYTES];
    *format_ticks(digits, ticks) = '\0';
    cJSON_AddRawToObject(object, key, ticks == ABSENT ? "null" : digits);
}

static cJSON *squares_to_json(Path path, Notation notation) {
    cJSON *squares = path.length > 0 ? cJSON_CreateArray() : cJSON_CreateNull();
    for (size_t i = 0; i < path.length; i++) {
        cJSON_AddItemToArray(squares, json_text(point_name(path_point(path, i), notation).text));
    }
    return squares;
}

static void add_answer(cJSON *list, const Solution *solution, const SolvedAnswer *answer,
                       SolutionStyle style) {
    const Row *row = &answer->row;
    const Metrics *metrics = &row->metrics;
    const bool too_long = row->steps > solution->most_steps;
    cJSON *object = json_append_object(list);
    json_add_text(object, "solver", row->solver);
    json_add_text(object, "verdict", verdict_of(answer));
    cJSON_AddBoolToObject(object, "failed", row->failed);
    add_ticks(object, "cost", row->cost);
    add_ticks(object, "optimal", solution->truth.ticks);
    json_add_integer(object, "steps", row->steps);
    cJSON *path = answer->path.length == 0 || too_long ? cJSON_AddNullToObject(object, "path")
                                                       : cJSON_AddArrayToObject(object, "path");
    for (size_t i = 0; !too_long && i < answer->path.length; i++) {
        cJSON_AddItemToArray(path,
                             json_real_point(path_point(answer->path, i), style.notation.origin));
    }
    cJSON_AddBoolToObject(object, "path_omitted", too_long);
    json_add_integer(object, "expanded", metrics->expanded);
    json_add_integer(object, "generated", metrics->generated);
    json_add_integer(object, "reopened", metrics->reopened);
    json_add_integer(object, "necessary", metrics->necessary);
    add_ticks(object, "h_start", metrics->h_start);
    json_add_integer(object, "time_ns", metrics->time_ns);
    json_add_text(object, "reason", answer->reason);
    Names causes = hint_causes(answer->hints);
    cJSON *hints = cJSON_AddArrayToObject(object, "hints");
    for (size_t i = 0; i < causes.count; i++) {
        cJSON_AddItemToArray(hints, json_text(causes.items[i]));
    }
    names_free(&causes);
    if (style.notation.chess) {
        const Path none = {0};
        const Path shown = too_long ? none : answer->path;
        cJSON_AddItemToObject(object, "squares", squares_to_json(shown, style.notation));
    }
}

void put_solution_json(Text *text, const Solution *solution, SolutionStyle style) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < solution->count; i++) {
        add_answer(list, solution, &solution->answers[i], style);
    }
    put_json(text, solution->count > 1 ? list : list->child, false);
    cJSON_Delete(list);
}

void put_headline(Text *text, const Graph *graph, const Row *row) {
    if (row->cost == ABSENT) {
        text_put(text, row->verdict == VERDICT_NO_PATH || row->verdict == VERDICT_MISSED
                           ? "no path"
                           : "no answer");
    } else if (row->steps == ABSENT || !has_traits(graph->traits, TRAIT_UNIT_COSTS)) {
        text_put(text, "cost ");
        put_ticks(text, row->cost);
        text_put(text, row->steps == ABSENT ? "" : " in ");
    }
    if (row->steps != ABSENT) {
        text_format(text, "%" PRId64 " %s%s", row->steps,
                    rule_is_any_angle(&graph->rule) ? "segment" : "move", plural(row->steps));
    }
}

static void put_judgement(Text *text, const SolvedAnswer *answer) {
    const Metrics *metrics = &answer->row.metrics;
    put_terminal(text, answer->row.solver);
    text_format(text, ": %s", verdict_of(answer));
    if (*answer->reason) {
        text_put(text, " (");
        put_terminal_lines(text, answer->reason);
        text_char(text, ')');
    }
    if (metrics->expanded != ABSENT) {
        text_format(text, ", %s expanded", figure_count(metrics->expanded).text);
    }
    if (metrics->time_ns != ABSENT) {
        text_format(text, ", %s", figure_time((double)metrics->time_ns).text);
    }
    Names causes = hint_causes(answer->hints);
    put_causes(text, "\nProbably ", &causes);
    names_free(&causes);
    text_char(text, '\n');
}

static void put_answer(Text *text, const Solution *solution, const SolvedAnswer *answer,
                       SolutionStyle style) {
    put_headline(text, solution->task.graph, &answer->row);
    text_char(text, '\n');
    if (!style.quiet && answer->row.steps > solution->most_steps) {
        text_format(text, "The path is not printed, as it has more than %s steps (--max-path).\n",
                    figure_count(solution->most_steps).text);
    } else if (!style.quiet && answer->path.length > 0) {
        put_points(text, answer->path, style.notation.origin);
        for (size_t i = 0; style.notation.chess && i < answer->path.length; i++) {
            text_format(text, "%c%s", i == 0 ? '\n' : ' ',
                        point_name(path_point(answer->path, i), style.notation).text);
        }
        text_char(text, '\n');
    }
    if (style.drawing != DRAW_NONE && (style.asked_to_draw || !style.quiet) &&
        !put_drawing(text, &solution->task, &(Panel){NULL, answer->path}, 1, style.drawing,
                     style.asked_to_draw ? SIDE_DRAWN : SIDE_DRAWN_UNASKED) &&
        style.asked_to_draw) {
        say("The board is not drawn, as the path spans more than %d cells; --svg draws any size.",
            SIDE_DRAWN);
    }
    if (!style.quiet || answer->row.failed || solution->count > 1) {
        put_judgement(text, answer);
    }
}

// In a drawing, S and G hide what is under them.
static void note_blocked_ends(const Task *task) {
    const bool is_start_free = board_is_free(task->graph->board, task->start.x, task->start.y);
    const bool is_goal_free = board_is_free(task->graph->board, task->goal.x, task->goal.y);
    if (!is_start_free || !is_goal_free) {
        say("note: %s", is_start_free  ? "the goal is on a wall"
                        : is_goal_free ? "the start is on a wall"
                                       : "the start and the goal are on walls");
    }
}

void put_solution(Text *text, const Solution *solution, SolutionStyle style) {
    if (!style.quiet) {
        note_blocked_ends(&solution->task);
    }
    for (size_t i = 0; i < solution->count; i++) {
        text_put(text, i > 0 ? "\n" : "");
        put_answer(text, solution, &solution->answers[i], style);
    }
}
