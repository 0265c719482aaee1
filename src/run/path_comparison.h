// A solver's path beside the best path that stays with it longest, so that where the two part is
// where the solver went wrong, and not where it broke a tie in another way.
#ifndef PATHRACE_RUN_PATH_COMPARISON_H
#define PATHRACE_RUN_PATH_COMPARISON_H

#include "judge/segments.h"
#include "run/case_runner.h"
#include "store/picture.h"

typedef struct {
    Path own;  // with the steps of its runs filled in
    Path best; // empty if there is none, or it would take long to find
    bool has_fault;
    size_t fault_from; // in `own`: the first illegal move, or twice the same for a wrong end
    size_t fault_to;
    Obstacle obstacle; // under any-angle
} PathComparison;

// `path` may be empty. It searches, so the runner's last answer is lost; `path` may be that one's.
PathComparison compare_with_best(CaseRunner *runner, const Task *task, const Truth *truth,
                                 Path path);
// The same for a wrong answer. Any other gets no best path.
PathComparison comparison_for_verdict(CaseRunner *runner, const Task *task, const Truth *truth,
                                      Path path, Verdict verdict);
void comparison_free(PathComparison *comparison);

// The ends and both paths.
Bounds comparison_bounds(const PathComparison *comparison, const Task *task);
// As much as a close-up holds of the fault, or else of the stretch in which the paths are apart.
Bounds comparison_focus(const PathComparison *comparison, const Task *task);
// Adds both paths and the fault to a picture with that frame.
void comparison_draw(const PathComparison *comparison, const Frame *frame, cJSON *picture);
// A new picture of the board with those.
cJSON *comparison_picture(const PathComparison *comparison, const Task *task, const Frame *frame);

#endif
