#include "probe/hunt/finding.h"

#include <stdlib.h>

#include "app/memory.h"
#include "probe/hunt/shrink.h"

void finding_free(Finding *finding) {
    sequence_free(&finding->sequence);
    path_free(finding->path);
    path_free(finding->optimal_path);
    free(finding->printed);
    *finding = (Finding){.hints = finding->hints};
}

void finding_keep(Finding *finding, Tester *tester, const QuerySequence *sequence,
                  bool repeatable) {
    if (finding_exists(finding) &&
        (repeatable != finding->repeatable ? !repeatable
                                           : !sequence_is_smaller(sequence, &finding->sequence))) {
        return;
    }
    const Answer *answer = tester->answer;
    finding_free(finding);
    finding->sequence = sequence_of(sequence->tasks, sequence->count);
    finding->repeatable = repeatable;
    finding->verdict = tester->judgement.verdict;
    finding->reason = tester->judgement.reason;
    finding->truth = tester->truth;
    finding->hung = answer->cause == CAUSE_HANG;
    finding->printed = answer->printed ? copy_string(answer->printed) : NULL;
    finding->path = path_copy(answer->path);
    finding->optimal_path =
        path_copy(runner_optimal_path(&tester->runner, sequence_last(sequence), &finding->truth));
}
