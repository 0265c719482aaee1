#include "report/columns.h"

#include <inttypes.h>

const char *const column_titles[] = {"optimal",  "no path",  "too long", "by mean",
                                     "by worst", "expanded", "time",     "failed"};

bool group_is_shown(const Group *group) {
    return totals_answered(&group->totals) > 0 || group->totals.failed > 0;
}

bool solver_is_interpreted(const Report *report, const char *solver) {
    return names_has(&report->manifest.expression_solvers, solver);
}

static void write_remark(Cells *cells, const Report *report, const Group *group) {
    const Totals *totals = &group->totals;
    Text remark = {0};
    for (Verdict verdict = VERDICT_SKIPPED; verdict < VERDICT_COUNT; verdict++) {
        if (totals->verdicts[verdict] > 0) {
            text_format(&remark, ", %s %s", figure_count(totals->verdicts[verdict]).text,
                        verdict_names[verdict]);
        }
    }
    if (totals->timers & ~(1U << TIMED_BY_PATHRACE)) {
        text_format(&remark, ", %s time", totals_timed_by(totals));
    } else if (solver_is_interpreted(report, group->solver)) {
        text_put(&remark, ", expression time");
    }
    snprintf(cells->remark, sizeof cells->remark, "%s",
             text_string(&remark) + (remark.length > 0 ? 2 : 0));
    text_free(&remark);
}

static Figure figure_in(size_t column, double value) {
    switch (column) {
    case FIGURE_TIME:
        return figure_time(value);
    case FIGURE_EXPANDED:
        return figure_mean(value);
    case FIGURE_MEAN_EXCESS:
    case FIGURE_WORST_EXCESS:
        return figure_percent(value);
    default:
        return figure_count((int64_t)value);
    }
}

Cells group_cells(const Report *report, const Group *group) {
    static const Figure nothing = {"-"};
    const Totals *totals = &group->totals;
    const int64_t too_long = totals->verdicts[VERDICT_SUBOPTIMAL];
    Cells cells = {.values = {(double)totals->verdicts[VERDICT_OPTIMAL],
                              (double)totals->verdicts[VERDICT_NO_PATH], (double)too_long,
                              totals->excess / (double)GREATEST(too_long, 1), totals->worst_excess,
                              (double)totals->expanded / (double)GREATEST(totals->counted, 1),
                              (double)totals->time_ns / (double)GREATEST(totals->timed, 1),
                              (double)totals->failed}};
    for (size_t column = 0; column < FIGURE_COLUMNS; column++) {
        const double value = cells.values[column];
        const bool present =
            column == FIGURE_EXPANDED ? totals->counted > 0 : column == FIGURE_OPTIMAL || value > 0;
        cells.figures[column] = present ? figure_in(column, value) : nothing;
    }
    if (2 * totals->below_clock > totals->timed) {
        const Figure time = cells.figures[FIGURE_TIME];
        snprintf(cells.figures[FIGURE_TIME].text, sizeof time.text, "~%.30s", time.text);
    }
    write_remark(&cells, report, group);
    return cells;
}

void put_column_key(Text *text, const Report *report) {
    text_format(
        text,
        "'by mean' and 'by worst' say how much too long the too-long paths were.\n"
        "Expansions and time are means per case. Each time includes %s for reading the clock;\n"
        "~ marks searches mostly too short for it to measure well.",
        figure_time((double)report->summary.clock_ns).text);
}

void put_preparation(Text *text, const Report *report) {
    for (size_t i = 0; i < report->manifest.preparation_count; i++) {
        const Preparation *each = &report->manifest.preparations[i];
        text_format(text, "%s%s %s in all for %s board%s, up to %s each", i > 0 ? "; " : "",
                    each->table, figure_time((double)each->time_ns).text,
                    figure_count(each->boards).text, plural(each->boards),
                    figure_bytes((double)each->most_bytes).text);
    }
}

void put_snapshot_title(Text *text, const cJSON *snapshot) {
    const char *id = json_string(snapshot, "id");
    const char *solver = json_string(snapshot, "solver");
    const char *board = json_string(snapshot, "board");
    text_format(text, "%s:%" PRId64 ": %s%s", json_string(snapshot, "source"),
                json_integer(snapshot, "line"), id, *id ? ": " : "");
    text_format(text, "%s on %.*s", json_string(snapshot, "moves"), (int)strcspn(board, ":"),
                board);
    if (*solver) {
        text_format(text, ": %s: %s", solver, json_string(snapshot, "verdict"));
    }
}
