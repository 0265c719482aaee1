/* One failure in words and as a drawing, for a hunt and for a marked entry's feedback. */
#ifndef PATHRACE_REPORT_TEXT_FINDING_TEXT_H
#define PATHRACE_REPORT_TEXT_FINDING_TEXT_H

#include "app/text.h"
#include "probe/hunt/finding.h"

// "3x2 from (0,0) to (2,1)".
void put_task(Text *text, const Task *task, int32_t origin);
// Each line has a margin.
void put_finding(Text *text, const Finding *finding, int32_t origin);

#endif
