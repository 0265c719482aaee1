#include "report/text/compare_text.h"

#include "app/escape.h"
#include "app/json.h"
#include "app/memory.h"
#include "report/text/terminal.h"

#include <math.h>
#include <stdlib.h>

static const char *time_verdict(const Ratios *ratios) {
    return ratios->time_low > 1 ? "slower" : ratios->time_high < 1 ? "faster" : "same";
}

static Names list_changes(const Comparison *comparison) {
    Names sentences = {0};
    for (size_t i = 0; i < comparison->change_count; i++) {
        const Record *both = comparison->changes[i];
        Text sentence = {0};
        put_record_name(&sentence, &both[1]);
        text_put(&sentence, ": ");
        put_record_answer(&sentence, &both[1]);
        text_format(&sentence, comparison->within_run ? "; %s is " : "; it was ", both[0].solver);
        put_record_answer(&sentence, &both[0]);
        names_take(&sentences, text_string(&sentence));
    }
    return sentences;
}

static Names list_notes(const Comparison *comparison) {
    Names notes = {0};
    for (size_t side = 0; side < COUNT_OF(comparison->unmatched); side++) {
        const int64_t count = (int64_t)comparison->unmatched[side];
        if (count > 0) {
            names_take(&notes,
                       format_string("%s answer%s only in the %s run.", figure_count(count).text,
                                     count == 1 ? " is" : "s are", side ? "new" : "old"));
        }
    }
    if (comparison->processors_differ) {
        names_add(
            &notes,
            "Warning: the runs come from different processors, so their times do not compare.");
    } else if (comparison->speeds_differ) {
        names_add(&notes,
                  "Warning: the machine's speed differed between the runs, which widens the "
                  "intervals. Close other programs, and run both with --jobs 1 and --repeat 5.");
    }
    return notes;
}

static void add_match(cJSON *object, const Match *match) {
    const Ratios *ratios = &match->ratios;
    const Ratio *time = &ratios->of[MEASURE_TIME];
    json_add_text(object, "moves", match->moves);
    json_add_text(object, "solver", match->solver);
    json_add_text(object, "against", match->against);
    json_add_integer(object, "cases", match->solved);
    json_add_integer(object, "changed", match->changed);
    json_add_number(object, "expanded_ratio",
                    match->pair.sums[MEASURE_NODES].other > 0 ? ratios->of[MEASURE_NODES].total
                                                              : (double)NAN);
    json_add_integer(object, "timed", time->cases);
    if (time->cases > 0) {
        json_add_number(object, "time_ratio", time->typical);
        json_add_number(object, "time_low", ratios->time_low);
        json_add_number(object, "time_high", ratios->time_high);
        json_add_text(object, "time", time_verdict(ratios));
    }
    cJSON_AddBoolToObject(object, "own_figures", (ratios->timers & 1U << TIMED_BY_PROGRAM) != 0);
    json_add_number(object, "expanded_ratio_typical", ratios->of[MEASURE_NODES].typical);
    json_add_number(object, "time_ratio_total", time->total);
}

void put_comparison_json(Text *text, const Comparison *comparison) {
    cJSON *json = cJSON_CreateObject();
    cJSON *matches = cJSON_AddArrayToObject(json, "comparisons");
    for (size_t i = 0; i < comparison->count; i++) {
        add_match(json_append_object(matches), &comparison->matches[i]);
    }
    Names lists[] = {list_changes(comparison), list_notes(comparison)};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_add_names(json, i == 0 ? "changes" : "notes", &lists[i]);
        names_free(&lists[i]);
    }
    put_json(text, json, true);
    cJSON_Delete(json);
}

static void put_rule(Text *text, const Comparison *comparison, const Match *first) {
    static const Column columns[] = {{"", "cases", figure_whole},
                                     {"", "changed", figure_whole},
                                     RATIO_COLUMNS,
                                     {"time", "95% interval", figure_ratio}};
    FigureTable table = {
        columns, COUNT_OF(columns),
        .title = format_string("%s, against %s", first->moves,
                               comparison->within_run ? first->against : "the old run")};
    for (const Match *match = first; match < comparison->matches + comparison->count; match++) {
        const Ratios *ratios = &match->ratios;
        if (match->moves != first->moves) {
            continue;
        }
        FigureRow *row =
            table_add_row(&table, (SolverLabel){.solver = match->solver, .timers = ratios->timers},
                          (const double[]){(double)match->solved, (double)match->changed,
                                           RATIO_VALUES(*ratios), NAN});
        row_set_interval(row, COUNT_OF(columns) - 1, ratios);
        snprintf(row->remark, sizeof row->remark, "%s",
                 ratios->of[MEASURE_TIME].cases == 0             ? "no times that compare"
                 : ratios->time_high < 1 || ratios->time_low > 1 ? time_verdict(ratios)
                                                                 : "within noise");
    }
    put_terminal_table(text, &table, true);
    text_char(text, '\n');
    figure_table_free(&table);
}

void put_comparison(Text *text, const Comparison *comparison) {
    Names rules = {0};
    for (const Match *match = comparison->matches; match < comparison->matches + comparison->count;
         match++) {
        if (!names_has(&rules, match->moves)) {
            names_add(&rules, match->moves);
            put_rule(text, comparison, match);
        }
    }
    put_wrapped(text, "",
                rules.count > 0 ? RATIO_KEY
                    " The interval, and the word after it, are of the typical time."
                                : "Nothing to compare: no case was solved by both sides.");
    names_free(&rules);
    Names lists[] = {list_changes(comparison), list_notes(comparison)};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        put_terminal_list(text, i == 0 ? "changed: " : "", &lists[i]);
        names_free(&lists[i]);
    }
}
