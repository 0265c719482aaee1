// Reads and writes the names of rules.
#include "board/rule.h"

#include "base/number.h"
#include "base/spelling.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_TEXT = 200 };

const char *const charge_names[] = {"enter", "mean", "mean4", NULL};

static void write_name(const RuleName *name, bool with_options, char text[RULE_NAME_SIZE]) {
    int length = snprintf(text, RULE_NAME_SIZE, "%s", name->family);
    if (name->legs[0] || name->legs[1]) {
        length += snprintf(text + length, RULE_NAME_SIZE - (size_t)length, ":%d:%d", name->legs[0],
                           name->legs[1]);
    }
    if (with_options && name->charge != CHARGE_ENTER) {
        length += snprintf(text + length, RULE_NAME_SIZE - (size_t)length, ":charge=%s",
                           charge_names[name->charge]);
    }
    if (with_options) {
        length += snprintf(text + length, RULE_NAME_SIZE - (size_t)length, "%s%s",
                           name->ends_on_corners ? ":ends=corner" : "",
                           name->squeezes ? ":squeeze=yes" : "");
    }
    if (with_options && name->diagonal) {
        length += snprintf(text + length, RULE_NAME_SIZE - (size_t)length,
                           ":diagonal=%" PRIu64 ".%09" PRIu64, name->diagonal / BILLION,
                           name->diagonal % BILLION);
        while (text[length - 1] == '0') {
            length--;
        }
        text[length - (text[length - 1] == '.')] = '\0';
    }
}

void rule_canonical_name(const Rule *rule, char name[RULE_NAME_SIZE]) {
    RuleName sorted = rule->name;
    sorted.legs[0] = LEAST(rule->name.legs[0], rule->name.legs[1]);
    sorted.legs[1] = GREATEST(rule->name.legs[0], rule->name.legs[1]);
    write_name(&sorted, true, name);
}

void rule_bare_name(const Rule *rule, char name[RULE_NAME_SIZE]) {
    write_name(&rule->name, false, name);
}

static const RuleFamily *find_family(const char *name, Error *error) {
    Spelling spelling = {.typed = name};
    for (const RuleFamily *each = rule_families; each < rule_families + rule_family_count; each++) {
        const size_t compared = each->takes & TAKES_LEGS ? strlen(each->name) : SIZE_MAX;
        if (strncasecmp(name, each->name, LEAST(compared, LONGEST_TEXT)) == 0) {
            return each;
        }
        spelling_offer(&spelling, each->name);
    }
    error_set(error, STATUS_BAD_INPUT, "unknown move rule '%.60s'", name);
    spelling_advise(&spelling, "`pathrace list` shows the rules", error);
    return NULL;
}

static bool read_legs(char **rest, int32_t legs[2]) {
    for (size_t i = 0; i < 2; i++) {
        const char *digits = strsep(rest, ":");
        if (!digits || !*digits || digits[strspn(digits, "0123456789")] ||
            strtoll(digits, NULL, 10) > MAX_LEAP) {
            return false;
        }
        legs[i] = (int32_t)strtol(digits, NULL, 10);
    }
    return legs[0] > 0 || legs[1] > 0;
}

static bool read_diagonal(const char *value, Rule *rule, Error *error) {
    double length = 0;
    if (!(rule->family->takes & TAKES_DIAGONAL)) {
        return FAIL_INPUT(error, "diagonal= replaces sqrt 2, which %s does not have",
                          rule->family->name);
    }
    if (!parse_decimal(value, &length) || length < 1 || length > (double)MAX_DIAGONAL) {
        return FAIL_INPUT(error, "diagonal '%.60s' is not a number from 1 to %d", value,
                          MAX_DIAGONAL);
    }
    const int64_t billionths = llround(length * (double)BILLION);
    rule->name.diagonal =
        billionths == llround(M_SQRT2 * (double)BILLION) ? 0 : (uint64_t)billionths;
    return true;
}

static bool read_angle_option(const char *name, const char *value, RuleName *rule, Error *error) {
    static const char *const values[][4] = {{"centre", "corner", "center"}, {"no", "yes"}};
    const int32_t option =
        spelling_choose("option", name, (const char *const[]){"ends", "squeeze", NULL}, error);
    const int32_t choice =
        option < 0 ? option : spelling_choose("value", value, values[option], error);
    *(option == 0 ? &rule->ends_on_corners : &rule->squeezes) = choice == 1;
    return choice >= 0;
}

static bool read_option(char *value, Rule *rule, Error *error) {
    enum { CHARGE, DIAGONAL };
    const char *name = strsep(&value, "=");
    if (!value) {
        return FAIL_INPUT(error, "'%.60s' is not OPTION=VALUE, as in charge=mean", name);
    }
    if (rule_is_any_angle(rule)) {
        return read_angle_option(name, value, &rule->name, error);
    }
    const int32_t option =
        spelling_choose("option", name, (const char *const[]){"charge", "diagonal", NULL}, error);
    if (option != CHARGE) {
        return option == DIAGONAL && read_diagonal(value, rule, error);
    }
    const int32_t charge = spelling_choose("charge", value, charge_names, error);
    rule->name.charge = (Charge)GREATEST(charge, 0);
    return charge >= 0 &&
           (charge != CHARGE_MEAN4 || rule->family->takes & TAKES_MEAN4 ||
            FAIL_INPUT(error, "charge=mean4 needs all four cells of a diagonal to be free, which "
                              "only octile ensures"));
}

bool rule_parse(const char *text, Rule *rule, Error *error) {
    char copy[LONGEST_TEXT + 1];
    if (strlen(text) > LONGEST_TEXT) {
        return FAIL_INPUT(error, "a rule's name is longer than the limit of %d bytes",
                          LONGEST_TEXT);
    }
    char *rest = memcpy(copy, text, strlen(text) + 1);
    const char *first = strsep(&rest, ":");
    const RuleFamily *family = find_family(first, error);
    if (!family) {
        return false;
    }
    *rule = (Rule){.name = {.family = family->name}, .family = family};
    if (family->takes & TAKES_LEGS &&
        (strcasecmp(first, family->name) != 0 || !read_legs(&rest, rule->name.legs))) {
        return FAIL_INPUT(error,
                          "'%.60s' is no %s; write %s:A:B with whole numbers from 0 to %d, not "
                          "both 0",
                          text, family->name, family->name, MAX_LEAP);
    }
    while (rest) {
        if (!read_option(strsep(&rest, ":"), rule, error)) {
            return FAIL_WITHIN(error, "rule '%.100s': ", text);
        }
    }
    write_name(&rule->name, true, rule->name.text);
    rule_derive(rule);
    return true;
}
