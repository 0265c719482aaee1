#include "probe/inference/scoring.h"

#include <math.h>
#include <stdlib.h>

#include "app/memory.h"
#include "app/pattern.h"

// A path says far more than a number, so it counts for more.
enum {
    POINTS_OF_COST = 1,
    POINTS_OF_LEGAL_PATH = 2,
    POINTS_OF_BEST_PATH = 3,
    MOST_READINGS = 64,
    MOST_MENTIONED = 3
};

// It frees the name.
static void add_rule(RuleSet *set, char *name) {
    Rule *rule = &set->rules[set->count];
    bool is_new = set->count < MOST_RULES && rule_parse(name, rule, &(Error){0});
    for (size_t i = 0; is_new && i < set->count; i++) {
        is_new = strcmp(set->rules[i].name.text, rule->name.text) != 0;
    }
    set->count += is_new;
    free(name);
}

// One that is √2 to seven digits is that.
static void add_diagonal(RuleSet *set, double length) {
    for (size_t i = 0;
         i < rule_family_count && length >= 1 && length <= 2 && fabs(length - M_SQRT2) > 1e-7;
         i++) {
        const bool is_king = length == 1 && strcmp(rule_families[i].name, "octile-squeeze") == 0;
        if (rule_families[i].takes & TAKES_DIAGONAL && !is_king) {
            add_rule(set, format_string("%s:diagonal=%.9f", rule_families[i].name, length));
        }
    }
}

void rule_set_init(RuleSet *set, const Rule *first, const char *source) {
    static const char *const likeliest[] = {"grid4", "octile", "octile-cut", "octile-squeeze",
                                            "king"};
    static const double diagonals[] = {1, 1.4, 1.41, 1.414, 1.5, 2};
    add_rule(set, copy_string(first ? first->name.text : ""));
    for (size_t i = 0; i < COUNT_OF(likeliest); i++) {
        add_rule(set, copy_string(likeliest[i]));
    }
    for (size_t i = 0; i < rule_family_count; i++) {
        add_rule(set,
                 copy_string(rule_families[i].takes & TAKES_ANGLES ? "" : rule_families[i].name));
    }
    for (size_t i = 0; i < COUNT_OF(diagonals); i++) {
        add_diagonal(set, diagonals[i]);
    }
    Match match = {0};
    for (size_t most = set->count + 3 * (size_t)MOST_MENTIONED;
         set->count < most &&
         pattern_next(pattern_of("(?<![\\w.])1\\.\\d+"), source, strlen(source), &match);) {
        add_diagonal(set, strtod(source + match.start, NULL));
    }
    set->judge.limits = limits_default();
}

bool rules_move_alike(const Rule *first, const Rule *second) {
    if (rule_is_any_angle(first) || rule_is_any_angle(second)) {
        return first->family == second->family;
    }
    if (first->family->tiling != TILING_SQUARES || second->family->tiling != TILING_SQUARES) {
        return first->family->tiling != TILING_SQUARES && second->family->tiling != TILING_SQUARES;
    }
    bool alike = first->move_count == second->move_count;
    for (int32_t move = 0; move < first->move_count; move++) {
        alike &= rule_find_move(second, first->moves[move].offset) >= 0;
    }
    return alike;
}

// Whether a path has a leg that no grid rule allows, or a cost is that of such a leg.
static bool leaves_grid(const Task *task, const Part *part) {
    const double across = fabs((double)task->goal.x - task->start.x);
    const double down = fabs((double)task->goal.y - task->start.y);
    if (part->kind == PART_NUMBER) {
        return across * down * (across - down) != 0 &&
               fabs(part->number - hypot(across, down)) < 0.01 &&
               part->number != floor(part->number);
    }
    bool leaves = false;
    for (size_t i = 0; part->kind == PART_PATH && i < part->length; i++) {
        // A path may lack its start.
        const RealPoint step = i == 0
                                   ? (RealPoint){across, down}
                                   : (RealPoint){fabs(part->points[i].x - part->points[i - 1].x),
                                                 fabs(part->points[i].y - part->points[i - 1].y)};
        leaves |= (i > 0 || part->length == 1) && step.x * step.y * (step.x - step.y) != 0;
    }
    return leaves;
}

// The cost of one diagonal step, a leap that no rule has yet, or any angle.
static void add_implied_rules(RuleSet *set, const Task *task, const Part *part) {
    static const char *const angle_options[] = {"", ":squeeze=yes", ":ends=corner",
                                                ":ends=corner:squeeze=yes"};
    for (size_t i = 0; i < COUNT_OF(angle_options) && leaves_grid(task, part); i++) {
        add_rule(set, format_string("any-angle%s", angle_options[i]));
    }
    if (part->kind == PART_NUMBER && !part->is_printed && task->goal.x - task->start.x == 1 &&
        task->goal.y - task->start.y == 1) {
        add_diagonal(set, part->number > 2 ? part->number / 10 : part->number);
    }
    if (part->kind == PART_PATH && part->length > 2 && strcmp(part->name, "whole") == 0) {
        double legs[2][2];
        for (size_t i = 0; i < 2; i++) {
            const double across = fabs(part->points[i + 1].x - part->points[i].x);
            const double down = fabs(part->points[i + 1].y - part->points[i].y);
            legs[i][0] = fmin(across, down);
            legs[i][1] = fmax(across, down);
        }
        if (legs[0][0] == legs[1][0] && legs[0][1] == legs[1][1] && legs[0][0] > 0 &&
            legs[0][1] > 2) {
            add_rule(set, format_string("leaper:%g:%g", legs[0][0], legs[0][1]));
        }
    }
}

static void add_reading(Scorecard *card, const Convention *called, const Part *part,
                        const char *answer, const char *path, const char *unit) {
    Convention convention = *called;
    const struct {
        ConventionKey key;
        const char *value;
    } choices[] = {
        {KEY_ANSWER, answer}, {KEY_PART, part->name}, {KEY_PATH, path}, {KEY_UNIT, unit}};
    bool is_new = card->readings < MOST_READINGS;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        is_new &= !choices[i].value || convention_allows(called, choices[i].key, choices[i].value);
        convention.values[choices[i].key] =
            called->values[choices[i].key] ? called->values[choices[i].key] : choices[i].value;
    }
    for (size_t i = 0; is_new && i < card->readings; i++) {
        is_new =
            memcmp(&card->scores[i * MOST_RULES].convention, &convention, sizeof convention) != 0;
    }
    if (is_new) {
        card->scores = reallocate(card->scores, ++card->readings * MOST_RULES, sizeof(Score));
        for (size_t rule = 0; rule < MOST_RULES; rule++) {
            card->scores[(card->readings - 1) * MOST_RULES + rule] =
                (Score){.convention = convention, .rule = rule};
        }
    }
}

static void add_readings(Scorecard *card, const Convention *called, const Part *part) {
    for (const char *const *form = path_forms; part->length > 0 && *form; form++) {
        add_reading(card, called, part, part->is_printed ? "printed" : "path", *form, NULL);
    }
    if (part->kind == PART_NUMBER) {
        add_reading(card, called, part, "cost", NULL, NULL);
        add_reading(card, called, part, "cells", NULL, NULL);
        add_reading(card, called, part, "cost", NULL, "10");
    }
}

static void score_answer(Score *score, RuleSet *set, Probe *probe, const Answer *answer) {
    Query query = query_of(&probe->task);
    query.rule = &set->rules[score->rule].name;
    Truth *truth = &probe->truths[score->rule];
    if (truth->source == TRUTH_UNKNOWN) {
        judge_find_truth(&set->judge, &query, truth, NULL, &(Error){0});
    }
    Judgement judgement;
    judge_answer(&set->judge, &query, truth, answer, PROMISE_NONE, &judgement);
    const bool is_best =
        judgement.verdict == VERDICT_OPTIMAL || judgement.verdict == VERDICT_NO_PATH;
    const bool is_path = answer->outcome == OUTCOME_PATH;
    const bool is_explained = judgement.verdict == VERDICT_OPTIMAL ||
                              (is_path && judgement.verdict == VERDICT_SUBOPTIMAL);
    score->explained[probe->sort] += is_explained;
    score->has_inner_point |= is_explained && answer->path.length > 2;
    score->best[probe->sort] +=
        is_best || (is_explained && rule_is_any_angle(&set->rules[score->rule]));
    score->points += !is_explained ? is_best
                     : !is_path    ? POINTS_OF_COST
                     : is_best     ? POINTS_OF_BEST_PATH
                                   : POINTS_OF_LEGAL_PATH;
}

void scorecard_add(Scorecard *card, RuleSet *set, Probe *probe, const Parts *parts,
                   const Convention *called) {
    const Query query = query_of(&probe->task);
    for (size_t i = 0; i < parts->count; i++) {
        add_readings(card, called, &parts->items[i]);
        if (probe->sort == PROBE_OPEN) {
            add_implied_rules(set, &probe->task, &parts->items[i]);
        }
    }
    PartReader reader = {0};
    for (Score *scores = card->scores; scores < card->scores + card->readings * MOST_RULES;
         scores += MOST_RULES) {
        Answer answer;
        read_parts(&reader, parts, &scores->convention, &query, &answer);
        const Path path = answer.path;
        const bool may_be_right = answer.outcome == OUTCOME_PATH
                                      ? point_equal(path.points[0], query.start) &&
                                            point_equal(path.points[path.length - 1], query.goal)
                                      : answer.outcome != OUTCOME_ERROR;
        for (size_t rule = 0; may_be_right && rule < set->count; rule++) {
            score_answer(&scores[rule], set, probe, &answer);
        }
    }
    part_reader_free(&reader);
}

int32_t scorecard_reach(const Scorecard *card, size_t probes_left) {
    int32_t most = 0;
    for (size_t i = 0; i < card->readings * MOST_RULES; i++) {
        const Score *score = &card->scores[i];
        const int32_t each =
            convention_wants_path(&score->convention) ? POINTS_OF_BEST_PATH : POINTS_OF_COST;
        most = GREATEST(most, score->explained[PROBE_OPEN] > 0
                                  ? score->points + each * (int32_t)probes_left
                                  : 0);
    }
    return most;
}

// A legal path round walls hardly comes by chance, but a small number may.
Fit score_fit(const Score *score, const Probes *probes) {
    const bool is_path = convention_wants_path(&score->convention);
    const int32_t share = is_path ? 4 : 2;
    const ProbeSort telling = probes->style.walls ? PROBE_WALLED : PROBE_OPEN;
    // Code that only repeats the two ends gives many a legal path on open boards.
    if (is_path && !score->has_inner_point) {
        return FIT_NONE;
    }
    if (score->explained[PROBE_OPEN] > !is_path &&
        score->explained[telling] * share >= probes->counts[telling]) {
        return FIT_WHOLE;
    }
    return 4 * score->explained[PROBE_OPEN] >= 3 * probes->counts[PROBE_OPEN] ? FIT_OPEN_BOARDS
                                                                              : FIT_NONE;
}

// An unusual diagonal must explain clearly more to be the one that a failure is shown under.
static int32_t merit_of(const Score *score, const RuleSet *set, const Probes *probes) {
    const bool is_usual =
        !set->rules[score->rule].name.diagonal && convention_wants_path(&score->convention);
    // Any path on a grid is one at any angle too, so it must do better than a rule that allows its
    // every leg.
    const bool is_loose = rule_is_any_angle(&set->rules[score->rule]) && score->rule > 0;
    return (int32_t)score_fit(score, probes) * 1000 + score->points + 2 * is_usual - is_loose;
}

Score scorecard_best(const Scorecard *card, const RuleSet *set, const Probes *probes) {
    Score best = {0};
    int32_t most = -1;
    for (const Score *score = card->scores; score < card->scores + card->readings * MOST_RULES;
         score++) {
        const int32_t merit = score->points > 0 ? merit_of(score, set, probes) : -1;
        best = merit > most ? *score : best;
        most = GREATEST(merit, most);
    }
    return best;
}
