#include "report/text/mark_text.h"

#include "app/console.h"
#include "app/escape.h"
#include "report/text/finding_text.h"
#include "report/text/terminal.h"

void put_calling(Text *text, const Inference *inference, const HuntView *view) {
    const HuntLimits *limits = &view->plan->limits;
    const Function *function = &inference->function;
    Shape only;
    for (size_t i = 0; i < inference->notes.count; i++) {
        put_terminal(text, inference->notes.items[i]);
        text_char(text, '\n');
    }
    const bool is_fixed = convention_fixes_board(&function->convention, &only);
    const struct {
        bool holds;
        const char *what;
    } confines[] = {
        {is_fixed, is_fixed && shape_is_plane(&only) ? "the unbounded plane" : "one size of board"},
        {convention_says(&function->convention, KEY_BOARD, "square"), "square boards"},
        {!function->inputs.ends, "ways from corner to corner"},
        {!function->inputs.walls || convention_says(&function->convention, KEY_WALL, "none"),
         "boards without walls"}};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(confines); i++) {
        if (confines[i].holds) {
            text_format(text, count++ > 0 ? ", and %s" : "It can take only %s", confines[i].what);
        }
    }
    text_put(text, count > 0 ? ".\n" : "");
    if (is_fixed && !shape_is_plane(&only)) {
        text_format(text,
                    "That size is %dx%d. If it is meant for another, name that with --board.\n",
                    only.width, only.height);
    }
    text_put(
        text,
        "It was called and read as this command says. If that is wrong, edit it and run it:\n  ");
    put_shell(text, program_name);
    text_put(text, " check ");
    put_function_word(text, "", function);
    text_format(text, " --moves %s", limits->rule.name.text);
    put_function_options(text, function);
    if (is_fixed) {
        text_format(text, " --board %s", function->convention.values[KEY_BOARD]);
    }
    if (is_fixed && shape_is_plane(&only) && limits->longest.x < MAX_OPEN_SIDE) {
        text_format(text, " --max-size %d", limits->longest.x);
    }
    text_format(text, "%s%s%s%s\n\n", limits->square ? " --square" : "",
                limits->corners ? " --corners" : "",
                limits->walls || limits->plane ? "" : " --walls none", view->hunt_options);
}

// An unusual diagonal is named once, and not for each family.
void put_rivals(Text *text, const HuntPlan *plan) {
    Names usual = {0};
    Names diagonals = {0};
    Text line = {0};
    for (const Rival *rival = plan->rivals; rival < plan->rivals + plan->rival_count; rival++) {
        const char *diagonal = strstr(rival->rule.name.text, ":diagonal=");
        names_add(diagonal ? &diagonals : &usual,
                  diagonal ? strchr(diagonal, '=') + 1 : rival->rule.name.text);
    }
    for (size_t i = 0; i < usual.count + diagonals.count; i++) {
        text_put(&line, i == 0             ? "By its moves, its answers were judged under "
                        : i == usual.count ? ", and under the octile ones with a diagonal of "
                                           : ", ");
        text_put(&line, i < usual.count ? usual.items[i] : diagonals.items[i - usual.count]);
    }
    size_t passed = 0;
    for (const Rival *rival = plan->rivals; rival < plan->rivals + plan->rival_count; rival++) {
        if (!rival->failed) {
            text_format(&line, "%s%s", passed++ > 0 ? ", " : ". It passed under ",
                        rival->rule.name.text);
        }
    }
    text_put(&line, passed > 0              ? "."
                    : plan->rival_count > 1 ? ". It is wrong under every one."
                                            : ". It is wrong under that.");
    put_wrapped(text, "", text_string(&line));
    text_char(text, '\n');
    names_free(&usual);
    names_free(&diagonals);
    text_free(&line);
}

void put_inference_failure(Text *text, const Inference *inference, const char *reason) {
    const char *source = inference->function.source;
    const char *base = path_base(source);
    if (strncmp(reason, source, strlen(source)) != 0 && strncmp(reason, base, strlen(base)) != 0) {
        put_terminal(text, source);
        text_put(text, ": ");
    }
    put_terminal_lines(text, reason);
    text_put(text, ".\n");
    if (inference->edit) {
        text_put(text, "Edit this call. It can use grid (a list of rows), start, goal, width, "
                       "height and the file's own names:\n  ");
        put_shell(text, program_name);
        text_put(text, " check ");
        put_shell_path(text, inference->edit);
        text_char(text, '\n');
    }
}

void put_part_feedback(Text *text, const Assignment *assignment, const EntryMark *mark,
                       size_t part) {
    const PartMark *own = &mark->parts[part];
    const Finding *finding =
        finding_exists(&own->finding) ? &own->finding : &mark->parts[PART_LEGAL].finding;
    if (!own->was_asked) {
        text_put(text, "    The entry could be asked no case of this kind, so the part is left out "
                       "of the total.\n");
    } else if (!own->is_earned && finding != &own->finding) {
        text_put(text, "    This part needs a legal path in every ordinary case first.\n");
    }
    const bool is_shown_elsewhere =
        finding != &own->finding && assignment->rubric->parts[PART_LEGAL].is_listed;
    if (own->was_asked && !own->is_earned && !is_shown_elsewhere && finding_exists(finding)) {
        put_finding(text, finding, assignment->plan.checks.notation.origin);
    }
}

void put_feedback(Text *text, const Assignment *assignment, const EntryMark *mark,
                  const HuntView *view) {
    const Rubric *rubric = assignment->rubric;
    put_terminal(text, path_base(mark->path));
    if (!has_score(mark)) {
        text_put(text, " has no score, as it could not be called.\n\n");
        put_inference_failure(text, &mark->inference, mark->problem.message);
        return;
    }
    text_format(text, ": %g%%, under the rule %s\n\n", score_of(mark),
                assignment->plan.limits.rule.name.text);
    for (size_t i = 0; i < rubric->count; i++) {
        if (rubric->parts[i].is_listed) {
            put_terminal(text, rubric->parts[i].name);
            text_format(text, mark->parts[i].was_asked ? ": %g of %g\n" : ":\n",
                        mark->parts[i].is_earned ? rubric->parts[i].points : 0,
                        rubric->parts[i].points);
            put_part_feedback(text, assignment, mark, i);
        }
    }
    HuntPlan plan = assignment->plan;
    HuntView own_view = *view;
    confine_to_function(&plan.limits, &mark->inference.function, &(Error){0});
    own_view.plan = &plan;
    text_char(text, '\n');
    put_calling(text, &mark->inference, &own_view);
    text->length--;
}

const Finding *first_finding(const Rubric *rubric, const EntryMark *mark) {
    for (size_t i = 0; i < rubric->count; i++) {
        if ((rubric->parts[i].is_listed || i == PART_LEGAL) &&
            finding_exists(&mark->parts[i].finding)) {
            return &mark->parts[i].finding;
        }
    }
    return NULL;
}

void put_mark_line(Text *text, const Rubric *rubric, const EntryMark *mark) {
    text_format(text, has_score(mark) ? "%5.1f  " : "    -  ",
                has_score(mark) ? score_of(mark) : 0);
    put_terminal(text, path_base(mark->path));
    if (!has_score(mark)) {
        text_put(text, ": ");
        put_terminal(text, mark->problem.message);
    }
    for (size_t i = 0, lost = 0; has_score(mark) && i < rubric->count; i++) {
        if (rubric->parts[i].is_listed && mark->parts[i].was_asked && !mark->parts[i].is_earned) {
            text_put(text, lost++ > 0 ? ", " : ": lost ");
            put_terminal(text, rubric->parts[i].name);
        }
    }
    text_char(text, '\n');
}
