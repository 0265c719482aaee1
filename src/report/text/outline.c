#include "report/text/outline.h"

#include "report/text/sentences.h"

#include <stdlib.h>

static void put_and_free(Text *text, const Medium *medium, Names sentences) {
    medium->list(text, &sentences);
    names_free(&sentences);
}

void put_findings(Text *text, const Report *report, const Medium *medium) {
    RuleResults rules = rule_results(report, false);
    if (rules.count > 0) {
        put_rule_table(text, report, rules.items, true, medium->table);
        medium->note(text, RATIO_KEY);
        put_and_free(text, medium, rule_findings(report, rules.items));
        if (second_table(&rules) > 0) {
            put_rule_table(text, report, &rules.items[second_table(&rules)], true, medium->table);
            medium->note(text, "");
        }
        put_and_free(text, medium, other_rule_lines(report, &rules, medium->line_width));
    }
    rule_results_free(&rules);
}

void put_advice(Text *text, const Report *report, const Medium *medium) {
    medium->list(text, &report->manifest.baseline.worse);
    put_and_free(text, medium, report_hints(report));
    put_and_free(text, medium, report_remarks(report));
}

void put_sections(Text *text, const Report *report, const Medium *medium) {
    const TableSection *const sections[] = {&rule_section, &map_section, &count_section,
                                            &set_section};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const size_t before = text->length;
        medium->heading(text, sections[i]->heading);
        const size_t count = sections[i]->put(text, report, medium->most_tables, medium->table);
        char *key = format_string(count > medium->most_tables ? "%s The rest is in %s." : "%s",
                                  sections[i]->key, sections[i]->all_in);
        medium->note(text, key);
        free(key);
        text->length = count > 0 ? text->length : before;
    }
    char *timing = describe_timing(report);
    medium->note(text, timing);
    free(timing);
}
