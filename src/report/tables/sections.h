// A run's tables, in sections of one kind each.
#ifndef PATHRACE_REPORT_TABLES_SECTIONS_H
#define PATHRACE_REPORT_TABLES_SECTIONS_H

#include "analysis/rule_results.h"
#include "report/tables/figure_table.h"

// `is_first` is for the first table of its section.
typedef void TableWriter(Text *text, const FigureTable *table, bool is_first);

typedef struct {
    const char *heading;
    const char *key;    // what its columns mean
    const char *all_in; // the file that has the figures of the tables that are left out
    // Writes the first `most` tables, and gives how many there are in all.
    size_t (*put)(Text *text, const Report *report, size_t most, TableWriter *write);
} TableSection;

extern const TableSection rule_section, map_section, count_section, set_section;

// The table that opens every summary. The section of rules has those of the other rules.
void put_rule_table(Text *text, const Report *report, const RuleResult *rule, bool is_first,
                    TableWriter *write);

static inline SolverLabel label_of_statistic(const Statistic *statistic, int64_t cases) {
    return (SolverLabel){
        statistic->solver,     statistic->timers,   false, statistic->any_too_long > 0,
        statistic->broken > 0, statistic->answered, cases};
}

static inline double above_zero(double value) {
    return value > 0 ? value : (double)NAN;
}

#endif
