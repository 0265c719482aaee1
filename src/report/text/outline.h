// The parts that the terminal, the Markdown and the page share, in one order for all.
#ifndef PATHRACE_REPORT_TEXT_OUTLINE_H
#define PATHRACE_REPORT_TEXT_OUTLINE_H

#include "report/tables/sections.h"

// How one of them writes each kind of thing. Each function escapes its text.
typedef struct {
    void (*heading)(Text *text, const char *heading);
    void (*note)(Text *text, const char *sentences);
    void (*list)(Text *text, const Names *sentences);
    TableWriter *table;
    size_t most_tables; // in a section
    size_t line_width;
} Medium;

// The main rule's table and findings, and a line for each other rule.
void put_findings(Text *text, const Report *report, const Medium *medium);
// Regressions, hints and remarks.
void put_advice(Text *text, const Report *report, const Medium *medium);
void put_sections(Text *text, const Report *report, const Medium *medium);

#endif
