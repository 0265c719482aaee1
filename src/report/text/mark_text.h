/* What `check` says of how it called the code, and what `mark` tells each student. */
#ifndef PATHRACE_REPORT_TEXT_MARK_TEXT_H
#define PATHRACE_REPORT_TEXT_MARK_TEXT_H

#include "probe/marking/marking.h"
#include "report/text/hunt_text.h"

// The notes, and the `check` that states all that was worked out. The view's plan has the limits
// and the rule.
void put_calling(Text *text, const Inference *inference, const HuntView *view);
// The rules that the answers were judged under, and those under which they were right.
void put_rivals(Text *text, const HuntPlan *plan);
// Why the code could not be called, and a call to edit.
void put_inference_failure(Text *text, const Inference *inference, const char *reason);

// Why a part was lost or left out; nothing for one that was earned.
void put_part_feedback(Text *text, const Assignment *assignment, const EntryMark *mark,
                       size_t part);
void put_feedback(Text *text, const Assignment *assignment, const EntryMark *mark,
                  const HuntView *view);
// The first part that has a failure to show, or NULL.
const Finding *first_finding(const Rubric *rubric, const EntryMark *mark);
// "70  astar.py  lost shortest, large".
void put_mark_line(Text *text, const Rubric *rubric, const EntryMark *mark);

#endif
