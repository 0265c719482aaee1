#include "report/text/catalog_text.h"

#include "app/escape.h"
#include "app/memory.h"

#include <stdlib.h>

typedef struct {
    Rule *rules;
    size_t count;
} RuleList;

static void put_entry(Text *text, const char *name, const char *summary) {
    char *line = format_string("  %-19s %s", name, summary);
    put_terminal(text, line);
    text_char(text, '\n');
    free(line);
}

static int width_of(const Rule *rule) {
    return (int)GREATEST(strlen(rule->name.text), 4) + 1;
}

static void put_promises(Text *text, RuleList list, const Algorithm *algorithm,
                         const Heuristic *heuristic) {
    static const Shape board = {.width = 8, .height = 8};
    Solver solver = solver_plain(algorithm);
    solver.heuristic = heuristic;
    char *name = format_string("%s%s%s", algorithm->name, heuristic ? ":" : "",
                               heuristic ? heuristic->name : "");
    text_format(text, "  %-23s", name);
    free(name);
    for (const Rule *rule = list.rules; rule < list.rules + list.count; rule++) {
        text_format(text, "%*s", width_of(rule),
                    !solver_applies(&solver, rule, &board)                     ? "-"
                    : solver_promise(&solver, rule, &board) == PROMISE_OPTIMAL ? "yes"
                                                                               : "no");
    }
    text_char(text, '\n');
}

static void put_promise_table(Text *text, RuleList list) {
    text_format(text, "\nWho promises an optimal path (- where the solver does not apply)\n%25s",
                "");
    for (size_t i = 0; i < list.count; i++) {
        text_format(text, "%*s", width_of(&list.rules[i]), list.rules[i].name.text);
    }
    text_char(text, '\n');
    for (const Algorithm *const *each = built_in_algorithms; *each; each++) {
        put_promises(text, list, *each, NULL);
    }
    for (const Heuristic *const *each = built_in_heuristics; *each; each++) {
        put_promises(text, list, &algorithm_astar, *each);
    }
}

static void put_rules(Text *text, RuleList list) {
    text_put(text, "Move rules (--moves), each with its own heuristic\n");
    for (size_t i = 0; i < list.count; i++) {
        const RuleFamily *family = list.rules[i].family;
        char *name = format_string("%s%s", family->name, family->takes & TAKES_LEGS ? ":A:B" : "");
        text_format(text, "  %-19s %s (%s)\n", name, family->summary, family->own_heuristic);
        free(name);
    }
}

static void put_solvers(Text *text, const Extensions *extensions) {
    text_put(text, "\nAlgorithms. A solver is ALGORITHM[:HEURISTIC][:OPTION=VALUE]...\n");
    for (const Algorithm *const *each = built_in_algorithms; *each; each++) {
        put_entry(text, (*each)->name, (*each)->summary);
    }
    text_put(text,
             "  astar takes ties=lifo|fifo|deep, weight=W, reopen=yes|no and queue=auto|heap.\n"
             "  Every solver takes promise=optimal|none|FACTOR.\n\nHeuristics, for astar and "
             "greedy; without one they use the rule's own\n");
    for (const Heuristic *const *each = built_in_heuristics; *each; each++) {
        put_entry(text, (*each)->name, (*each)->summary);
    }
    if (extensions->count > 0) {
        text_put(text,
                 "\nYour code, which promises an optimal path unless promise= says otherwise\n");
    }
    for (size_t i = 0; i < extensions->count; i++) {
        put_entry(text, extensions->items[i]->name, extensions->items[i]->option);
    }
}

static Rule example_of(const RuleFamily *family) {
    char *name = format_string("%s%s", family->name, family->takes & TAKES_LEGS ? ":2:3" : "");
    Rule rule;
    rule_parse(name, &rule, &(Error){0});
    free(name);
    return rule;
}

void put_catalog(Text *text, const Extensions *extensions, const Rule *only) {
    RuleList list = {allocate(rule_family_count, sizeof(Rule)), only ? 1 : rule_family_count};
    for (size_t i = 0; i < list.count; i++) {
        list.rules[i] = only ? *only : example_of(&rule_families[i]);
    }
    put_rules(text, list);
    put_solvers(text, extensions);
    put_promise_table(text, list);
    free(list.rules);
}
