#include "report/text/hunt_text.h"

#include <stdlib.h>

#include "app/console.h"
#include "app/escape.h"
#include "app/interrupt.h"
#include "app/names.h"
#include "report/text/finding_text.h"
#include "run/case_snapshot.h"
#include "store/failures.h"
#include "store/file_names.h"

bool put_finding_command(Text *text, const HuntView *view, const SolverEntry *entry,
                         const Finding *finding, Error *error) {
    if (finding->sequence.count > 1 || !finding->repeatable) {
        return true;
    }
    const Task *task = sequence_last(&finding->sequence);
    char *options =
        options_for_answer(view->repeated_options, finding->hung && entry->extension &&
                                                       !entry->extension->counts_processor_time);
    const Repeat repeat = {task, entry, NULL, options};
    FilePath name = {""};
    const bool good = !repeat_needs_board_file(&repeat) ||
                      board_file_save(view->folder, task->graph->board, &name, error);
    put_solve_command(text, &repeat, path_join(view->folder, name.text).text);
    free(options);
    return good;
}

static bool put_smallest(Text *text, const HuntView *view, const SolverEntry *entry,
                         const Finding *finding, Error *error) {
    if (!finding_exists(finding)) {
        return true;
    }
    Text command = {0};
    put_finding(text, finding, view->plan->checks.notation.origin);
    const bool good = put_finding_command(&command, view, entry, finding, error);
    text_format(text, command.length > 0 ? "    %s\n\n" : "%s\n", text_string(&command));
    text_free(&command);
    return good;
}

static void put_untried(Text *text, const HuntLimits *limits) {
    const struct {
        bool untried;
        const char *what;
    } parts[] = {{limits->plane, "bounded boards and walls (leave out --board inf)"},
                 {limits->costs.count == 0, "costs (--costs 0.5,1,3)"},
                 {!limits->blocked_ends, "ends on walls (--blocked-ends)"},
                 {!limits->plane, "the plane (--board inf)"}};
    text_put(text, "  not tried:");
    for (size_t i = 0, count = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].untried) {
            text_format(text, "%s %s", count++ > 0 ? "," : "", parts[i].what);
        }
    }
    text_char(text, '\n');
}

static void put_scope(Text *text, const HuntLimits *limits, Point most) {
    if (limits->plane) {
        text_put(text, "  on the plane\n");
        return;
    }
    text_format(text, "  on %s%sboards of %dx%d", limits->walls ? "" : "open ",
                limits->square ? "square " : "", limits->least.x, limits->least.y);
    if (!point_equal(limits->least, most)) {
        text_format(text, " to %dx%d", most.x, most.y);
    }
    text_format(text, "%s%s\n", limits->corners ? ", from corner to corner" : "",
                !point_equal(most, limits->most)
                    ? ", as it was too slow for larger ones; see --timeout"
                : point_equal(most, limits->longest) ? ""
                : limits->square                     ? ", and a few beyond; --max-size tries larger"
                                 : ", and a few long ones; --max-size tries larger");
}

static void put_kind(Text *text, CaseKind kind, const KindResult *result) {
    text_format(text, "  %s: %s of %s failed", kind_names[kind], figure_count(result->failed).text,
                figure_count(result->tried).text);
    if (result->skipped > 0) {
        text_format(text, ", and it skipped %s", figure_count(result->skipped).text);
    }
    text_put(text, result->retired ? "; no more of these were tried\n"
                   : kind == KIND_ORDINARY && finding_exists(&result->findings[FINDING_HANG])
                       ? "; after a hang, smaller boards were tried\n"
                       : "\n");
    if (result->excused > 0) {
        text_format(text,
                    "    note: on %s of them it met a limit of time or size; that is no "
                    "finding, as such a search may be long\n",
                    figure_count(result->excused).text);
    }
}

bool put_hunt(Text *text, const HuntView *view, const SolverEntry *entry, const HuntResult *result,
              Error *error) {
    const bool failed = result->failed > 0;
    put_terminal(text, entry->solver.name);
    text_format(text, " under %s: %s%s%s in %s cases", view->plan->limits.rule.name.text,
                style(failed                 ? STYLE_BAD
                      : hunt_is_thin(result) ? STYLE_BOLD
                                             : STYLE_GOOD),
                failed ? "FAILS" : "no failure", style(STYLE_PLAIN),
                figure_count(result->tried).text);
    if (result->skipped > 0) {
        text_format(text, "; it skipped %s more", figure_count(result->skipped).text);
    }
    text_put(text, interrupted() ? ", when it was interrupted\n" : "\n");
    if (!failed && hunt_is_thin(result)) {
        text_put(text, "  Too few cases were left for that to mean much. Confine the hunt to what "
                       "the code takes,\n"
                       "  with --board, --square, --corners, --walls none or the size options.\n");
    }
    bool good = true;
    for (CaseKind kind = 0; good && kind < KIND_COUNT; kind++) {
        const Finding *findings = result->kinds[kind].findings;
        put_kind(text, kind, &result->kinds[kind]);
        good = put_smallest(text, view, entry, &findings[FINDING_WRONG], error) &&
               put_smallest(text, view, entry, &findings[FINDING_HANG], error);
    }
    if (!failed && result->ran_out_of_time && view->plan->patient) {
        text_format(text, "  it stopped after %g s; --cases or --seconds tries more\n",
                    view->plan->seconds);
    }
    if (!failed) {
        put_scope(text, &view->plan->limits, result->most);
        put_untried(text, &view->plan->limits);
    }
    return good;
}

void put_hunt_replay(Text *text, const HuntView *view, const SolverList *solvers) {
    text_put(text, "To run these cases again:\n  ");
    put_shell(text, program_name);
    text_put(text, " run ");
    put_shell_path(text, path_join(view->folder, FAILURES_FILE).text);
    Names given = {0};
    for (const SolverEntry *entry = solvers->entries; entry < solvers->entries + solvers->count;
         entry++) {
        text_put(text, " --solver ");
        put_shell(text, entry->solver.name);
        if (entry->extension && !names_has(&given, entry->extension->option)) {
            text_format(text, " %s", entry->extension->option);
            names_add(&given, entry->extension->option);
        }
    }
    names_free(&given);
    text_format(text, "%s --out ", view->repeated_options);
    put_shell_path(text, path_join(view->folder, "replay").text);
    text_char(text, '\n');
}
