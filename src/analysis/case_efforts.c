#include "analysis/case_efforts.h"

#include "app/memory.h"

void case_efforts_fill(CaseEfforts *each, const char *reference, const CaseFacts *facts,
                       const Row *rows, size_t count) {
    Effort *efforts =
        count > each->capacity ? reallocate(each->efforts, count, sizeof *efforts) : each->efforts;
    *each = (CaseEfforts){facts, rows, efforts, count, GREATEST(count, each->capacity), NULL};
    for (const Row *row = rows; row < rows + count; row++) {
        const Metrics metrics = row_is_counted(row) ? row->metrics : NO_METRICS;
        efforts[row - rows] =
            effort_of(metrics.expanded, (double)metrics_whole_ns(&metrics), metrics.timed_by);
        if (!each->reference && (!reference || row->solver == reference)) {
            each->reference = row;
        }
    }
}
