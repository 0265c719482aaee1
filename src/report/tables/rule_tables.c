// The tables of one rule: its ratios over all files, and its counts in each.
#include "report/tables/sections.h"

#include "store/file_names.h"

static FigureRow *add_row(FigureTable *table, const Report *report, const RuleResult *rule,
                          const Group *group, const double *values) {
    const Totals *totals = &group->totals;
    FigureRow *row = table_add_row(
        table,
        (SolverLabel){group->solver, totals->timers,
                      names_has(&report->manifest.expression_solvers, group->solver), false,
                      totals->broken > 0, totals_answered(totals), rule->cases},
        values);
    // The mean time comes last in both tables.
    Figure *time = &row->figures[table->column_count - 1];
    if (2 * totals->below_clock > totals->timed) {
        snprintf(time->text, sizeof time->text, "~%.30s", figure_time(totals_mean_ns(totals)).text);
    }
    return row;
}

static bool has_broken_promise(const RuleResult *rule) {
    bool broken = false;
    for (size_t i = 0; i < rule->count; i++) {
        broken |= rule->groups[i].totals.broken > 0;
    }
    return broken;
}

void put_rule_table(Text *text, const Report *report, const RuleResult *rule, bool is_first,
                    TableWriter *write) {
    static const Column columns[] = {{"", "right", figure_percent},
                                     {"too long", "at worst", figure_percent},
                                     RATIO_COLUMNS,
                                     {"time", "mean", figure_time}};
    // At any angle nearly every inexact path is too long, so what matters is by how much.
    static const Column angle_columns[] = {{"too long", "by mean", figure_percent},
                                           {"too long", "at worst", figure_percent},
                                           RATIO_COLUMNS,
                                           {"time", "mean", figure_time}};
    const bool shows_mean = result_is_any_angle(rule) && !has_broken_promise(rule);
    FigureTable table = {shows_mean ? angle_columns : columns, COUNT_OF(columns),
                         .title = format_string("%s, %s case%s%s%s", rule->moves,
                                                figure_count(rule->cases).text, plural(rule->cases),
                                                rule->reference ? ", against " : "",
                                                rule->reference ? rule->reference : "")};
    for (const Group *group = rule->groups; group < rule->groups + rule->count; group++) {
        const Totals *totals = &group->totals;
        const Ratios ratios = ratios_to_reference(report, rule, group);
        add_row(&table, report, rule, group,
                (const double[]){
                    (shows_mean ? above_zero(totals->excess) : (double)totals_right(totals)) /
                        (double)totals_answered(totals),
                    above_zero(totals->worst_excess), RATIO_VALUES(ratios),
                    totals_mean_ns(totals)});
    }
    write(text, &table, is_first);
    figure_table_free(&table);
}

static size_t put_other_rules(Text *text, const Report *report, size_t most, TableWriter *write) {
    RuleResults rules = rule_results(report, false);
    for (size_t i = 1; i < rules.count && i <= most; i++) {
        put_rule_table(text, report, &rules.items[i], i == 1, write);
    }
    rule_results_free(&rules);
    return GREATEST(rules.count, 1) - 1;
}

const TableSection rule_section = {"The other rules", RATIO_KEY, TABLE_FILE, put_other_rules};

static void add_counts(FigureTable *table, const Report *report, const RuleResult *rule,
                       const Group *group) {
    const Totals *totals = &group->totals;
    const double too_long = above_zero((double)totals->verdicts[VERDICT_SUBOPTIMAL]);
    FigureRow *row =
        add_row(table, report, rule, group,
                (const double[]){(double)totals->verdicts[VERDICT_OPTIMAL],
                                 above_zero((double)totals->verdicts[VERDICT_NO_PATH]), too_long,
                                 totals->excess / too_long, above_zero(totals->worst_excess),
                                 above_zero((double)totals->broken),
                                 (double)totals->expanded / above_zero((double)totals->counted),
                                 totals_mean_ns(totals)});
    for (Verdict verdict = VERDICT_SKIPPED; verdict < VERDICT_COUNT; verdict++) {
        const size_t used = strlen(row->remark);
        if (totals->verdicts[verdict] > 0) {
            snprintf(row->remark + used, sizeof row->remark - used, "%s%s %s", used > 0 ? ", " : "",
                     figure_count(totals->verdicts[verdict]).text, verdict_names[verdict]);
        }
    }
}

static size_t put_counts(Text *text, const Report *report, size_t most, TableWriter *write) {
    static const Column columns[] = {{"", "optimal", figure_whole},
                                     {"", "no path", figure_whole},
                                     {"too long", "cases", figure_whole},
                                     {"too long", "by mean", figure_percent},
                                     {"too long", "by worst", figure_percent},
                                     {"", "failed", figure_whole},
                                     {"mean", "nodes", figure_mean},
                                     {"mean", "time", figure_time}};
    RuleResults rules = rule_results(report, true);
    for (const RuleResult *rule = rules.items; rule < rules.items + LEAST(rules.count, most);
         rule++) {
        FigureTable table = {columns, COUNT_OF(columns),
                             .title = format_string("%s: %s, %s case%s", rule->source, rule->moves,
                                                    figure_count(rule->cases).text,
                                                    plural(rule->cases))};
        for (size_t i = 0; i < rule->count; i++) {
            add_counts(&table, report, rule, &rule->groups[i]);
        }
        write(text, &table, rule == rules.items);
        figure_table_free(&table);
    }
    rule_results_free(&rules);
    return rules.count;
}

const TableSection count_section = {
    "Counts and means, by file",
    "'by mean' and 'by worst' say how much too long the too-long paths were. ~ marks searches that "
    "were mostly too short for the clock to measure well.",
    TABLE_FILE, put_counts};
