#include "report/compare.h"

#include "report/interval.h"
#include "store/answer_index.h"
#include "store/finished_run.h"
#include "support/console.h"
#include "support/escape.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CHANGES = 10 };

typedef struct {
    Manifest manifest;
    AnswerIndex answers;
} Side;

// One solver under one rule, against its counterpart.
typedef struct {
    const char *moves;
    const char *solver;
    const char *against;
    int64_t solved;
    int64_t changed;
    double expanded[2];
    double *logarithms;
    size_t timed;
    bool has_own_figures; // a program's
} Match;

typedef struct {
    const Side *earlier;
    const Side *later;
    Drift drift;
    Match *matches;
    size_t count;
    Lookup lookup;
    cJSON *result;
} Comparer;

static bool load_side(Side *side, const char *folder, Error *error) {
    Summary summary = {0};
    const bool good = finished_run_open(folder, &side->manifest, error) &&
                      finished_run_replay(folder, &side->manifest, &summary,
                                          &(RowSink){answer_index_take, &side->answers}, error);
    summary_free(&summary);
    return good;
}

// Within one run a solver meets the reference, or else the first solver under its rule.
static const char *opponent_of(const Comparer *comparer, const Record *record,
                               const char *reference) {
    if (comparer->earlier != comparer->later) {
        return record->solver;
    }
    for (size_t i = 0; !reference && i < comparer->count; i++) {
        if (comparer->matches[i].moves == record->moves) {
            return comparer->matches[i].solver;
        }
    }
    return reference ? reference : record->solver;
}

static Match *match_of(Comparer *comparer, const Record *record, const char *reference) {
    const size_t index =
        lookup_add(&comparer->lookup, key_of_names(NULL, record->moves, record->solver));
    if (index == comparer->count) {
        const char *against = opponent_of(comparer, record, reference);
        APPEND(comparer->matches, comparer->count,
               (Match){.moves = record->moves, .solver = record->solver, .against = against});
    }
    return &comparer->matches[index];
}

static void note_change(Comparer *comparer, const Record *earlier, const Record *later) {
    cJSON *changes = json_get(comparer->result, "changes");
    if (cJSON_GetArraySize(changes) == MOST_CHANGES) {
        return;
    }
    Text sentence = {0};
    put_record_name(&sentence, later);
    text_put(&sentence, ": ");
    put_record_answer(&sentence, later);
    text_format(&sentence, comparer->earlier == comparer->later ? "; %s is " : "; it was ",
                earlier->solver);
    put_record_answer(&sentence, earlier);
    cJSON_AddItemToArray(changes, json_text(text_string(&sentence)));
    text_free(&sentence);
}

// The search's own time, or 0 if the clock's cost drowns it.
static double net_time(const Side *side, const Record *record) {
    const double clock_ns =
        record->timed_by == TIMED_BY_PATHRACE ? (double)side->manifest.timing.clock_ns : 0;
    return record->timed_by != TIMED_BY_NOBODY && record->time_ns > 2 * clock_ns
               ? record->time_ns - clock_ns
               : 0;
}

static void add_pair(Comparer *comparer, Match *match, const Record *earlier, const Record *later) {
    const bool changed = earlier->verdict != later->verdict ||
                         (later->verdict == VERDICT_SUBOPTIMAL ? earlier->cost != later->cost
                                                               : truths_differ(earlier, later));
    if (changed && (comparer->earlier != comparer->later ||
                    (earlier->verdict != VERDICT_SKIPPED && later->verdict != VERDICT_SKIPPED))) {
        match->changed++;
        note_change(comparer, earlier, later);
    }
    if (earlier->verdict > VERDICT_SUBOPTIMAL || later->verdict > VERDICT_SUBOPTIMAL) {
        return;
    }
    match->solved++;
    if (earlier->expanded != ABSENT && later->expanded != ABSENT) {
        match->expanded[0] += (double)earlier->expanded;
        match->expanded[1] += (double)later->expanded;
    }
    match->has_own_figures |=
        earlier->timed_by == TIMED_BY_PROGRAM || later->timed_by == TIMED_BY_PROGRAM;
    if ((earlier->timed_by == TIMED_BY_ROUND_TRIP) == (later->timed_by == TIMED_BY_ROUND_TRIP) &&
        net_time(comparer->earlier, earlier) > 0 && net_time(comparer->later, later) > 0) {
        APPEND(match->logarithms, match->timed,
               log(net_time(comparer->later, later) / net_time(comparer->earlier, earlier)));
    }
}

static void describe(const Comparer *comparer, const Match *match) {
    cJSON *object = json_append_object(json_get(comparer->result, "comparisons"));
    json_add_text(object, "moves", match->moves);
    json_add_text(object, "solver", match->solver);
    json_add_text(object, "against", match->against);
    json_add_integer(object, "cases", match->solved);
    json_add_integer(object, "changed", match->changed);
    json_set(object, "expanded_ratio",
             match->expanded[0] > 0 ? cJSON_CreateNumber(match->expanded[1] / match->expanded[0])
                                    : cJSON_CreateNull());
    json_add_integer(object, "timed", (int64_t)match->timed);
    if (match->timed > 0) {
        const Interval interval = interval_of(match->logarithms, match->timed, comparer->drift);
        cJSON_AddNumberToObject(object, "time_ratio", interval.ratio);
        cJSON_AddNumberToObject(object, "time_low", interval.low);
        cJSON_AddNumberToObject(object, "time_high", interval.high);
        json_add_text(object, "time",
                      interval.low > 1    ? "slower"
                      : interval.high < 1 ? "faster"
                                          : "same");
    }
    cJSON_AddBoolToObject(object, "own_figures", match->has_own_figures);
}

static void add_note(cJSON *result, const char *note) {
    cJSON_AddItemToArray(json_get(result, "notes"), json_text(note));
}

static void note_unmatched(cJSON *result, const char *side, size_t count) {
    if (count > 0) {
        char *note =
            format_string("%s answer%s only in the %s run.", figure_count((int64_t)count).text,
                          count == 1 ? " is" : "s are", side);
        add_note(result, note);
        free(note);
    }
}

static cJSON *compare_sides(const Side *earlier, const Side *later, const char *reference,
                            const Names *only) {
    Comparer comparer = {.earlier = earlier,
                         .later = later,
                         .drift = drift_between(&earlier->manifest.timing, &later->manifest.timing),
                         .result = cJSON_Parse("{\"comparisons\":[],\"changes\":[],\"notes\":[]}")};
    size_t matched = 0;
    for (size_t i = 0; i < later->answers.count; i++) {
        const Record *record = &later->answers.records[i];
        Match *match = match_of(&comparer, record, reference);
        const Record *counterpart = answer_index_find(&earlier->answers, record, match->against);
        matched += counterpart != NULL;
        if (counterpart && counterpart != record && (!only || names_has(only, record->solver))) {
            add_pair(&comparer, match, counterpart, record);
        }
    }
    for (size_t i = 0; i < comparer.count; i++) {
        if (comparer.matches[i].solved + comparer.matches[i].changed > 0) {
            describe(&comparer, &comparer.matches[i]);
        }
        free(comparer.matches[i].logarithms);
    }
    if (earlier != later) {
        note_unmatched(comparer.result, "old", earlier->answers.count - matched);
        note_unmatched(comparer.result, "new", later->answers.count - matched);
    }
    if (strcmp(earlier->manifest.processor, later->manifest.processor) != 0) {
        add_note(
            comparer.result,
            "Warning: the runs come from different processors, so their times do not compare.");
    } else if (fabs(comparer.drift.moved) > 0.1) {
        add_note(comparer.result,
                 "Warning: the machine's speed differed between the runs, which widens the "
                 "intervals. Close other programs, and run both with --jobs 1 and --repeat 5.");
    }
    free(comparer.matches);
    lookup_free(&comparer.lookup);
    return comparer.result;
}

static bool check_present(const Side *side, const Names *names, const char *folder, Error *error) {
    for (size_t name = 0; name < names->count; name++) {
        const char *solver = names->items[name];
        size_t i = 0;
        while (i < side->answers.count && side->answers.records[i].solver != solver) {
            i++;
        }
        if (i == side->answers.count) {
            return FAIL_INPUT(error, "%s: the run has no solver '%s'", folder, solver);
        }
    }
    return true;
}

cJSON *compare_runs(const char *old_folder, const char *new_folder, const char *solvers,
                    Error *error) {
    Names names = names_split(solvers);
    Side sides[2] = {0};
    cJSON *result = NULL;
    if (load_side(&sides[0], old_folder, error) &&
        (!new_folder || load_side(&sides[1], new_folder, error)) &&
        check_present(&sides[0], &names, old_folder, error)) {
        // Within a run, one name alone is the reference for all the others.
        const bool picks = names.count > (new_folder ? 0U : 1U);
        result = compare_sides(&sides[0], &sides[new_folder != NULL],
                               names.count > 0 ? names.items[0] : NULL, picks ? &names : NULL);
    }
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        manifest_free(&sides[i].manifest);
        answer_index_free(&sides[i].answers);
    }
    names_free(&names);
    return result;
}

static void put_line(Text *text, const cJSON *line, int name_width) {
    const size_t start = text->length;
    text_format(text, "%-15s ", json_string(line, "moves"));
    put_terminal(text, json_string(line, "solver"));
    if (strcmp(json_string(line, "solver"), json_string(line, "against")) != 0) {
        text_put(text, " / ");
        put_terminal(text, json_string(line, "against"));
    }
    text_format(text, "%*s %9s %8s", GREATEST(16 + name_width - (int)(text->length - start), 0), "",
                figure_count(json_integer(line, "cases")).text,
                figure_count(json_integer(line, "changed")).text);
    text_format(text, cJSON_IsNumber(json_get(line, "expanded_ratio")) ? " %9.3f" : "         -",
                json_number(line, "expanded_ratio"));
    if (json_integer(line, "timed") > 0) {
        const char *verdict = json_string(line, "time");
        text_format(text, " %6.3g (%.3g to %.3g)  %s%s\n", json_number(line, "time_ratio"),
                    json_number(line, "time_low"), json_number(line, "time_high"),
                    strcmp(verdict, "same") == 0 ? "within noise" : verdict,
                    json_flag(line, "own_figures") ? ", by the program's own figures" : "");
    } else {
        text_put(text, "      - (too short for the clock, or a round trip against a search)\n");
    }
}

void put_comparison(Text *text, const cJSON *comparison) {
    const cJSON *lines = json_get(comparison, "comparisons");
    const cJSON *line = NULL;
    int name_width = (int)strlen("solver");
    cJSON_ArrayForEach(line, lines) {
        const char *against = json_string(line, "against");
        const size_t length =
            strlen(json_string(line, "solver")) +
            (strcmp(json_string(line, "solver"), against) == 0 ? 0 : strlen(against) + 3);
        name_width = GREATEST(name_width, (int)length);
    }
    if (lines->child) {
        text_format(text, "%-15s %-*s %9s %8s %9s %6s (95%% interval)\n", "rule", name_width,
                    "solver", "cases", "changed", "expanded", "time");
    }
    cJSON_ArrayForEach(line, lines) {
        put_line(text, line, name_width);
    }
    text_put(text, lines->child ? "\nRatios are new over old, or a solver over its reference, on "
                                  "the cases that both solved.\n"
                                : "Nothing to compare: no case was solved by both sides.\n");
    static const char *const lists[] = {"changes", "notes"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        cJSON_ArrayForEach(line, json_get(comparison, lists[i])) {
            text_put(text, i == 0 ? "changed: " : "");
            put_terminal(text, line->valuestring);
            text_char(text, '\n');
        }
    }
}
