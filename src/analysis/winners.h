// Which of the solvers that were always right expanded least, and which ran fastest.
#ifndef PATHRACE_ANALYSIS_WINNERS_H
#define PATHRACE_ANALYSIS_WINNERS_H

#include "analysis/rule_results.h"

typedef enum {
    WINNER_NONE,  // no two compare, or on different cases each beats the next
    WINNER_TIE,   // the two best are about equal, in the typical case and in total
    WINNER_CLEAR, // one beat every other, in both; the second came nearest in the typical case
    WINNER_SPLIT  // the first beat every other in the typical case, and the second in total
} WinnerKind;

typedef struct {
    WinnerKind kind;
    const Group *first;
    const Group *second;
    Ratios lead;       // the second over the first
    bool within_noise; // of the typical time
    size_t ties;       // the others that are about equal to the first
    double prepare_ns; // the first's, for one board; NaN if it prepares nothing
} Winner;

Winner find_winner(const Report *report, const RuleResult *rule, Measure measure);

// Within 5%.
static inline bool is_about_one(double ratio) {
    return ratio < 1.05 && ratio > 1 / 1.05;
}

#endif
