// What a run found, in sentences. None is escaped, and the caller frees each list and string.
#ifndef PATHRACE_REPORT_TEXT_SENTENCES_H
#define PATHRACE_REPORT_TEXT_SENTENCES_H

#include "analysis/rule_results.h"

// At most three: who was wrong, and of the rest who expanded least and who ran fastest.
Names rule_findings(const Report *report, const RuleResult *rule);
// A line for each of the first few rules after the main one. It leaves out solvers' names to stay
// within that width.
Names other_rule_lines(const Report *report, const RuleResults *rules, size_t width);

// "PASS: ..." or "FAIL: ...", and then who skipped how many cases.
char *describe_verdict(const Report *report);
// What "promise" means in the verdict, and how many answers that lets pass.
char *explain_promises(const Report *report);
// What is probably wrong with the solvers that failed.
Names report_hints(const Report *report);
// How far to trust the times, and the run's own notes.
Names report_remarks(const Report *report);
// "Each time includes ...", and what was spent on preparation apart from that.
char *describe_timing(const Report *report);

#endif
