#include "cli/solve_input.h"

#include "app/files.h"
#include "app/memory.h"
#include "base/lines.h"
#include "cli/shared_options.h"
#include "input/case.h"
#include "input/text_file.h"
#include "input/values.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

Point option_end(const Options *options, OptionId option, const Shape *shape, const Point *marked) {
    const char *text = options->values[option];
    if (!text && !marked) {
        usage_error("give --%s X,Y, or mark the %s in the map", option_name(option),
                    option == OPTION_FROM ? "start with S" : "goal with G");
    }
    if (!text) {
        return *marked;
    }
    char *copy = copy_string(text);
    char *y = copy;
    char *x = trim_spaces(strsep(&y, ","));
    Point point = {0};
    Error error;
    const bool good =
        y ? read_coordinate(x, shape->width, options->origin, &point.x, &error) &&
                read_coordinate(trim_spaces(y), shape->height, options->origin, &point.y, &error)
          : (isalpha((uint8_t)*x) || FAIL_INPUT(&error, "'%.60s' is not X,Y", text)) &&
                read_square_on(x, shape, &point, &error);
    free(copy);
    require_option(option, good, &error);
    return point;
}

typedef struct {
    LineReader lines;
    char *rest; // of the current line
} Words;

static const char *take_word(Words *words) {
    const char *word = "";
    while (words->rest && !*word) {
        word = strsep(&words->rest, " \t,;x()");
    }
    return word;
}

static const char *ask(Words *words, const char *prompt, const char *name) {
    const char *word = NULL;
    while (!*(word = take_word(words))) {
        Error error;
        if (isatty(STDIN_FILENO)) {
            fprintf(stderr, "%s: ", prompt);
        }
        const ReadResult result = lines_next(&words->lines, &error);
        require(result == READ_OK ||
                    (result == READ_END && FAIL_AT_LINE(&words->lines, &error,
                                                        "the input ends before the %s; give width, "
                                                        "height, start x and y, and goal x and y",
                                                        name)),
                &error);
        words->rest = words->lines.text;
    }
    return word;
}

static Task ask_for_case(const Options *options) {
    static const char *const names[] = {"width",   "height", "start x",
                                        "start y", "goal x", "goal y"};
    static const char *const prompts[] = {"Board width and height", "Board height",
                                          "Start x and y",          "Start y",
                                          "Goal x and y",           "Goal y"};
    int32_t values[COUNT_OF(names)] = {0};
    Words words = {0};
    Error error;
    require(lines_open(&words.lines, stdin, STANDARD_INPUT_NAME, &error), &error);
    words.lines.line_by_line = true;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *word = ask(&words, prompts[i], names[i]);
        bool good = i < 2
                        ? read_side(word, &values[i], &error)
                        : read_coordinate(word, values[i % 2], options->origin, &values[i], &error);
        good = good && (i != 1 || (values[0] == 0) == (values[1] == 0) ||
                        FAIL_INPUT(&error, "both sides are inf, or neither"));
        if (!good) {
            error_prefix(&error, "%s: ", names[i]);
            lines_locate(&words.lines, &error);
        }
        require(good, &error);
    }
    const char *extra = take_word(&words);
    require(!*extra || FAIL_AT_LINE(&words.lines, &error,
                                    "'%.40s' comes after the six numbers of the case", extra),
            &error);
    lines_close(&words.lines);
    const Map map = map_of_open_board((Shape){.width = values[0], .height = values[1]});
    return (Task){option_graph(options, &map),
                  {values[2], values[3]},
                  {values[4], values[5]},
                  .expected = EXPECTED_UNKNOWN};
}

static void spare_standard_input(const Options *options, OptionId output) {
    if (option_given(options, output) && path_same_file(options->values[output], "/dev/stdin") &&
        !isatty(STDIN_FILENO)) {
        usage_error("--%s would overwrite this command's own input", option_name(output));
    }
}

bool ends_are_squares(const Options *options) {
    const char *const ends[] = {options->values[OPTION_FROM], options->values[OPTION_TO]};
    return (ends[0] && !strchr(ends[0], ',')) || (ends[1] && !strchr(ends[1], ','));
}

Task solve_input(const Options *options) {
    const char *from = options->values[OPTION_FROM];
    Map map = option_map(options);
    if (!map.board && !from && !option_given(options, OPTION_TO)) {
        spare_standard_input(options, OPTION_SVG);
        spare_standard_input(options, OPTION_TRACE);
        return ask_for_case(options);
    }
    if (!map.board && from && isalpha((uint8_t)*from)) {
        map = map_of_open_board((Shape){.width = 8, .height = 8});
    }
    Task task = {.graph = option_graph(options, &map), .expected = EXPECTED_UNKNOWN};
    task.start = option_end(options, OPTION_FROM, &task.graph->board->shape,
                            map.has_start ? &map.start : NULL);
    task.goal =
        option_end(options, OPTION_TO, &task.graph->board->shape, map.has_goal ? &map.goal : NULL);
    if (map.walls_are_ones && !board_is_free(task.graph->board, task.start.x, task.start.y) &&
        !board_is_free(task.graph->board, task.goal.x, task.goal.y)) {
        const char *path = options->values[OPTION_MAP];
        warn_that_one_may_be_free(path ? text_file_name(path) : "--grid");
    }
    return task;
}
