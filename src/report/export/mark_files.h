/* marks.csv, and the results that Gradescope and GitHub Classroom read. */
#ifndef PATHRACE_REPORT_EXPORT_MARK_FILES_H
#define PATHRACE_REPORT_EXPORT_MARK_FILES_H

#include "report/text/mark_text.h"

void put_marks_header(Text *text, const Rubric *rubric);
bool put_marks_row(Text *text, const Assignment *assignment, const EntryMark *mark,
                   const HuntView *view, Error *error);
// In both of these the parts that were asked are scaled to the rubric's total, which the site was
// told.
void put_gradescope(Text *text, const Assignment *assignment, const EntryMark *mark);
void put_classroom(Text *text, const Assignment *assignment, const EntryMark *mark);

#endif
