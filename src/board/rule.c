#include "board/rule.h"

#include "base/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ANY_LEAPER "leaper:A:B"

// clang-format off
const RuleDefinition rule_definitions[] = {
    {"knight", "the chess knight; leaps over walls",
     "knight-admissible", 2, 1, 0, 1, NEEDS_NOTHING},
    {"horse", "the xiangqi horse: a knight that a wall beside it can block",
     "knight-admissible", 2, 1, 0, 1, NEEDS_LEG},
    {ANY_LEAPER, "leaps A cells one way and B the other",
     "leaper-bound", 3, 2, 0, 1, NEEDS_NOTHING},
    {"grid4", "four neighbours",
     "manhattan", 0, 0, 0, 1, NEEDS_NOTHING},
    {"king", "eight neighbours at cost 1; no corner check",
     "chebyshev", 0, 0, COST_STRAIGHT, 1, NEEDS_NOTHING},
    {"octile", "eight at 1 and sqrt 2; a diagonal needs both sides free",
     "octile", 0, 0, COST_ROOT_TWO, 1, NEEDS_BOTH_SIDES},
    {"octile-cut", "eight at 1 and sqrt 2; a diagonal needs one side free",
     "octile", 0, 0, COST_ROOT_TWO, 1, NEEDS_ONE_SIDE},
    {"octile-squeeze", "eight at 1 and sqrt 2; no corner check",
     "octile", 0, 0, COST_ROOT_TWO, 1, NEEDS_NOTHING},
    {"octile-10-14", "eight at 10 and 14; no corner check",
     "octile", 0, 0, COST_FOURTEEN_TENTHS, 10, NEEDS_NOTHING},
};
// clang-format on
const size_t rule_definition_count = COUNT_OF(rule_definitions);

static void list_moves(Rule *rule) {
    const int32_t a = rule->is.long_leg;
    const int32_t b = rule->is.short_leg;
    const Point leaps[] = {{a, b}, {a, -b}, {b, -a}, {-b, -a}, {-a, -b}, {-a, b}, {-b, a}, {b, a}};
    const Point steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    const bool leaper = rule_leaps(rule);
    for (int32_t i = 0; i < (leaper || rule->is.diagonal ? 8 : 4); i++) {
        const Point move = leaper ? leaps[i] : steps[i];
        bool repeated = false;
        for (int32_t j = 0; j < rule->move_count; j++) {
            repeated |= point_equal(move, rule->moves[j]);
        }
        if (!repeated) {
            rule->moves[rule->move_count] = move;
            rule->costs[rule->move_count++] = leaper || i < 4 ? COST_STRAIGHT : rule->is.diagonal;
        }
    }
}

// Reads ":NUMBER" and moves past it; -1 if something else is there.
static int64_t read_leg(const char **text) {
    if ((*text)[0] != ':' || !isdigit((unsigned char)(*text)[1])) {
        return -1;
    }
    char *end = NULL;
    const int64_t leg = strtoll(*text + 1, &end, 10);
    *text = end;
    return leg;
}

static bool read_legs(const char *text, Rule *rule, Error *error) {
    const char *rest = text + strlen("leaper");
    const int64_t a = read_leg(&rest);
    const int64_t b = read_leg(&rest);
    if (*rest || LEAST(a, b) < 0 || GREATEST(a, b) < 1 || GREATEST(a, b) > MAX_LEAP) {
        return FAIL_INPUT(error,
                          "'%.60s' is no leaper; write " ANY_LEAPER
                          " with whole numbers from 0 to %d, not both 0",
                          text, MAX_LEAP);
    }
    rule->is.long_leg = (int32_t)GREATEST(a, b);
    rule->is.short_leg = (int32_t)LEAST(a, b);
    snprintf(rule->name, sizeof rule->name, "leaper:%d:%d", (int32_t)a, (int32_t)b);
    return true;
}

bool rule_parse(const char *text, Rule *rule, Error *error) {
    const bool leaper = strncasecmp(text, "leaper", strlen("leaper")) == 0;
    Spelling spelling = {.typed = text};
    for (size_t i = 0; i < rule_definition_count; i++) {
        const RuleDefinition *definition = &rule_definitions[i];
        if (strcasecmp(leaper ? ANY_LEAPER : text, definition->name) == 0) {
            *rule = (Rule){.is = *definition};
            snprintf(rule->name, sizeof rule->name, "%s", definition->name);
            if (leaper && !read_legs(text, rule, error)) {
                return false;
            }
            list_moves(rule);
            return true;
        }
        spelling_offer(&spelling, definition->name);
    }
    error_set(error, STATUS_BAD_INPUT, "unknown move rule '%.60s'", text);
    spelling_advise(&spelling, "`pathrace list` shows the rules", error);
    return false;
}

void rule_canonical_name(const Rule *rule, char name[RULE_NAME_SIZE]) {
    if (strcmp(rule->is.name, ANY_LEAPER) == 0) {
        snprintf(name, RULE_NAME_SIZE, "leaper:%d:%d", rule->is.short_leg, rule->is.long_leg);
    } else {
        memcpy(name, rule->name, RULE_NAME_SIZE);
    }
}

bool rule_excludes(const Rule *rule, Point start, Point goal) {
    if (!rule_leaps(rule)) {
        return false;
    }
    int64_t divisor = rule->is.long_leg;
    for (int64_t other = rule->is.short_leg; other != 0;) {
        const int64_t remainder = divisor % other;
        divisor = other;
        other = remainder;
    }
    const int64_t dx = (int64_t)goal.x - start.x;
    const int64_t dy = (int64_t)goal.y - start.y;
    const bool keeps_colour = (rule->is.long_leg + rule->is.short_leg) / divisor % 2 == 0;
    return dx % divisor != 0 || dy % divisor != 0 || (keeps_colour && (dx + dy) / divisor % 2 != 0);
}
