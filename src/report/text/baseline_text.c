#include "report/text/baseline_text.h"

#include "app/console.h"
#include "store/manifest.h"

#include <math.h>

enum { MOST_SINGLE_CASES = 20 };

static void put_change(Text *text, const Difference *change) {
    const Record *record = change->now ? change->now : change->before;
    const Figure cases = figure_count(change->cases);
    const double *expanded = change->expanded;
    if (change->kind <= DIFFERENCE_TRUTH || change->kind == DIFFERENCE_VANISHED) {
        put_record_name(text, record);
    } else {
        text_format(text, "%s under %s", record->solver, record->moves);
    }
    switch (change->kind) {
    case DIFFERENCE_ANSWER:
        text_put(text, ": was ");
        put_record_answer(text, change->before);
        text_put(text, ", and is now ");
        put_record_answer(text, change->now);
        break;
    case DIFFERENCE_TRUTH:
        text_format(text, ": the ground truth changed; it was %s",
                    change->before->optimal == ABSENT ? "no path" : "");
        put_ticks(text, change->before->optimal);
        text_format(text, ", and is now %s", record->optimal == ABSENT ? "no path" : "");
        put_ticks(text, record->optimal);
        break;
    case DIFFERENCE_EXPANSIONS:
        text_format(text, ": expansions %s from %s to %s (%s)",
                    expanded[1] > expanded[0] ? "rose" : "fell", figure_whole(expanded[0]).text,
                    figure_whole(expanded[1]).text,
                    figure_percent(fabs(expanded[1] - expanded[0]) / fmax(expanded[0], 1)).text);
        if (expanded[1] > expanded[0] && !change->worse) {
            text_put(text, ", as version 1.0.0 broke ties otherwise");
        }
        break;
    default:
        text_format(text,
                    change->kind == DIFFERENCE_VANISHED
                        ? ": vanished from the run; %s case%s in all for this solver and rule"
                    : change->kind == DIFFERENCE_UNCOUNTED
                        ? ": its count of expansions has vanished from %s case%s"
                        : ": %s new case%s",
                    cases.text, plural(change->cases));
    }
}

void note_baseline_change(void *context, const Difference *change) {
    BaselineCheck *check = context;
    int64_t *count = change->worse ? &check->regressions : &check->improvements;
    if (change->kind > DIFFERENCE_TRUTH || *count < MOST_SINGLE_CASES) {
        Text sentence = {0};
        put_change(&sentence, change);
        names_take(change->worse ? &check->worse : &check->better, text_string(&sentence));
    }
    *count += change->kind == DIFFERENCE_UNCOUNTED ? 1 : change->cases;
}
