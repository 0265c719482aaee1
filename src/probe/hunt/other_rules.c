#include "probe/hunt/other_rules.h"

#include "app/interrupt.h"

// A trial is part of the time that the user gave.
static const double TRIAL_SHARE = 0.25;

static bool has_wrong_answer(const HuntResult *result) {
    int64_t hangs = 0;
    for (CaseKind kind = 0; kind < KIND_COUNT; kind++) {
        hangs += finding_exists(&result->kinds[kind].findings[FINDING_HANG])
                     ? result->kinds[kind].hangs
                     : 0;
    }
    return result->failed > hangs;
}

static Hints all_hints(const HuntResult *result) {
    Hints hints = 0;
    for (CaseKind kind = 0; kind < KIND_COUNT; kind++) {
        hints |= result->kinds[kind].findings[FINDING_WRONG].hints;
    }
    return hints;
}

bool try_hinted_rules(const SolverList *solvers, size_t solver, const HuntPlan *plan,
                      HuntResult *result, Error *error) {
    HuntPlan trial = *plan;
    trial.stops_at_failure = trial.quiet = true;
    trial.rival_count = 0;
    trial.seconds *= TRIAL_SHARE;
    bool good = true;
    bool has_rule = false;
    for (Hints left = all_hints(result); good && left; left &= left - 1) {
        const Hints hint = left & ~(left - 1);
        if (!hint_rule(hint, &plan->limits.rule.name, &trial.limits.rule)) {
            continue;
        }
        // One rule that holds is answer enough, and each trial that it passes is a whole hunt.
        bool holds = !has_rule && !interrupted();
        if (holds) {
            HuntResult tried = {0};
            good = hunt_solver(solvers, solver, &trial, &tried, error);
            has_rule = holds = tried.failed == 0;
            hunt_result_free(&tried);
        }
        for (CaseKind kind = 0; !holds && kind < KIND_COUNT; kind++) {
            result->kinds[kind].findings[FINDING_WRONG].hints &= ~hint;
        }
    }
    return good;
}

bool hunt_among_rivals(const SolverList *solvers, size_t solver, HuntPlan *plan, HuntResult *result,
                       Error *error) {
    HuntPlan trial = *plan;
    trial.stops_at_failure = true;
    bool hangs = false;
    for (size_t i = 0; plan->rival_count > 1 && i < plan->rival_count && !hangs; i++) {
        if (plan->rivals[i].failed) {
            continue;
        }
        trial.limits.rule = plan->rivals[i].rule;
        trial.rivals = plan->rivals + i + 1;
        trial.rival_count = plan->rival_count - i - 1;
        if (!hunt_solver(solvers, solver, &trial, result, error)) {
            return false;
        }
        if (result->failed == 0) {
            plan->limits.rule = trial.limits.rule;
            return true;
        }
        plan->rivals[i].failed = true;
        // No rule allows a hang.
        hangs = !has_wrong_answer(result);
        hunt_result_free(result);
    }
    trial = *plan;
    trial.rival_count = 0;
    plan->limits.rule = trial.limits.rule = plan->rivals[0].rule;
    const bool good = hunt_solver(solvers, solver, &trial, result, error);
    for (size_t i = 0; i < plan->rival_count; i++) {
        plan->rivals[i].failed = i > 0 || result->failed > 0;
    }
    return good;
}
