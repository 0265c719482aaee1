#include "extend/functions/template.h"

#include <math.h>
#include <stdlib.h>

#include "app/escape.h"
#include "app/files.h"
#include "app/lookup.h"

enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, START, GOAL, GRID, MATRIX, FIELD_COUNT };

static const char *const fields[FIELD_COUNT] = {"{width}",  "{height}", "{start_x}", "{start_y}",
                                                "{goal_x}", "{goal_y}", "{start}",   "{goal}",
                                                "{grid}",   "{matrix}"};

// "prints -1 if there is no path" is no answer.
static const char NO_PATH[] =
    "^(?:(?!\\bif\\b).)*?\\b(?:no\\s(?:(?:valid|such|possible|legal)\\s)?(?:path|route|solution|"
    "way)"
    "|(?:un|not\\s)reachable|(?:im|not\\s)possible|(?:cannot|can't|could\\snot|failed\\sto)\\s(?:"
    "be\\s)?(?:reach|find)"
    "|path\\s(?:was\\s)?(?:not\\sfound|does\\s?n[o']t\\sexist))|(?<![\\w.])-1\\s*\\z";

static size_t field_at(const char *text) {
    size_t field = 0;
    while (field < FIELD_COUNT && strncmp(text, fields[field], strlen(fields[field])) != 0) {
        field++;
    }
    return field;
}

static bool is_doubled_brace(const char *text) {
    return (*text == '{' || *text == '}') && text[1] == *text;
}

bool template_load(Template *template, Error *error) {
    Text file = {0};
    Text text = {0};
    bool good = file_load(template->path, &file, error) &&
                (!template->answer || pattern_compile(template->answer, error) ||
                 FAIL_WITHIN(error, "--answer: ")) &&
                (!template->no_path || pattern_compile(template->no_path, error) ||
                 FAIL_WITHIN(error, "--no-path: "));
    const char *at = text_string(&file);
    at += strncmp(at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (int32_t line = 1; good && *at; line += *at++ == '\n') {
        if (is_doubled_brace(at)) {
            text_char(&text, *at++);
        } else if (*at == '{' && field_at(at) == FIELD_COUNT) {
            good = FAIL_INPUT(error,
                              "%s:%d: '%.*s' is none of {width} {height} {start_x} {start_y} "
                              "{goal_x} {goal_y} {start} {goal} {grid} {matrix}",
                              template->path, line, (int)LEAST(strcspn(at, " \r\n"), 40), at);
        }
        text_add(&text, at, *at != '\r');
    }
    template->text = intern(text_string(&text));
    text_free(&file);
    text_free(&text);
    return good && (matches("{(goal|grid|matrix|width|height)", template->text) ||
                    FAIL_INPUT(error,
                               "%s: the template shows the program nothing of a case; give it "
                               "fields such as {start_x} and {grid}",
                               template->path));
}

void put_template_options(Text *text, const Template *template) {
    const char *const words[][2] = {
        {"template", template->path}, {"answer", template->answer}, {"no-path", template->no_path}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (words[i][1]) {
            text_format(text, " --%s ", words[i][0]);
            put_shell(text, words[i][1]);
        }
    }
}

static void put_rows(Text *text, const Board *board, bool is_matrix) {
    for (int32_t y = 0; y < board->shape.height; y++) {
        for (int32_t x = 0; x < board->shape.width; x++) {
            text_put(text, x > 0 ? (is_matrix ? " " : "") : y > 0 ? "\n" : "");
            text_char(text, (is_matrix ? "10" : "#.")[board_is_free(board, x, y)]);
        }
    }
}

bool template_fill(Text *text, const Template *template, const Board *board, Point start,
                   Point goal, int32_t origin) {
    const int32_t numbers[] = {board->shape.width, board->shape.height, start.x + origin,
                               start.y + origin,   goal.x + origin,     goal.y + origin};
    for (const char *at = template->text; *at;) {
        const size_t field = field_at(at);
        const Point end = field == START ? start : goal;
        if (field == FIELD_COUNT) {
            text_char(text, *at);
        } else if (field < START) {
            text_format(text, "%d", numbers[field]);
        } else if (field >= GRID) {
            put_rows(text, board, field == MATRIX);
        } else if (end.x >= 0 && end.x <= 'z' - 'a') {
            text_format(text, "%c%d", 'a' + end.x, end.y + 1);
        } else {
            return false;
        }
        at += field < FIELD_COUNT ? strlen(fields[field]) : 1 + (size_t)is_doubled_brace(at);
    }
    return true;
}

bool says_no_path(const char *printed) {
    return matches(NO_PATH, printed);
}

static double number_within(const char *text, size_t from, size_t to, bool takes_first) {
    Match match = {.next = from};
    bool found = false;
    while (!(found && takes_first) && pattern_next(pattern_of(NUMBER_PATTERN), text, to, &match)) {
        found = true;
    }
    return found ? strtod(text + match.start, NULL) : (double)NAN;
}

double last_number(const char *printed) {
    return number_within(printed, 0, strlen(printed), false);
}

bool template_read_cost(const Template *template, const char *printed, double *cost, Error *error) {
    const bool says_none = matches(template->no_path ? template->no_path : NO_PATH, printed);
    if (!template->answer) {
        *cost = says_none ? (double)NAN : last_number(printed);
        return printed[strspn(printed, " \t\r\n")] ||
               FAIL_INPUT(error, "the program printed nothing");
    }
    Match match = {0};
    while (pattern_next(pattern_of(template->answer), printed, strlen(printed), &match)) {
    }
    *cost = number_within(printed, match.group_start, match.end, match.has_group);
    return !isnan(*cost) || says_none ||
           FAIL_INPUT(error, "its output has no answer like %s", template->answer);
}
