/* How well each way of reading a function's answers, under each rule, explains them. */
#ifndef PATHRACE_PROBE_INFERENCE_SCORING_H
#define PATHRACE_PROBE_INFERENCE_SCORING_H

#include "extend/functions/parts.h"
#include "probe/inference/probes.h"

// The rules that are tried. Start with zeroes.
typedef struct {
    Rule rules[MOST_RULES];
    size_t count;
    Judge judge;
} RuleSet;

// The usual ones, and the diagonals that the source mentions. `first` may be NULL.
void rule_set_init(RuleSet *set, const Rule *first, const char *source);
// Whether code that follows one may just as well follow the other, to judge by its moves.
bool rules_move_alike(const Rule *first, const Rule *second);

// One reading under one rule.
typedef struct {
    Convention convention;
    size_t rule;
    int32_t points;
    int32_t explained[PROBE_SORTS]; // by a legal path or an exact cost
    int32_t best[PROBE_SORTS];      // and at the least cost
    bool has_inner_point;           // some legal path did
} Score;

// Of one way of calling. Start with zeroes.
typedef struct {
    Score *scores; // MOST_RULES for each reading
    size_t readings;
} Scorecard;

// `called` is the convention under which the parts were got; what it leaves open is tried every
// way.
void scorecard_add(Scorecard *card, RuleSet *set, Probe *probe, const Parts *parts,
                   const Convention *called);
// The most points that any reading could have after so many more probes.
int32_t scorecard_reach(const Scorecard *card, size_t probes_left);

typedef enum { FIT_NONE, FIT_OPEN_BOARDS, FIT_WHOLE } Fit;

Fit score_fit(const Score *score, const Probes *probes);
// The best fit, and of those the most points. Zeroes if there is no reading.
Score scorecard_best(const Scorecard *card, const RuleSet *set, const Probes *probes);

#endif
