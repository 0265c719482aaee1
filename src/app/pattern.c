#include "app/pattern.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "app/lookup.h"
#include "app/memory.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct Pattern {
    const char *text; // interned
    pcre2_code *code;
    Pattern *next;
};

const Pattern *pattern_compile(const char *text, Error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Pattern *known;
    text = intern(text);
    pthread_mutex_lock(&lock);
    Pattern *pattern = known;
    while (pattern && pattern->text != text) {
        pattern = pattern->next;
    }
    int fault = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code = pattern
                           ? NULL
                           : pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                           PCRE2_CASELESS | PCRE2_MULTILINE, &fault, &offset, NULL);
    if (code) {
        pattern = allocate(1, sizeof *pattern);
        *pattern = (Pattern){text, code, known};
        known = pattern;
    }
    pthread_mutex_unlock(&lock);
    if (!pattern) {
        PCRE2_UCHAR cause[200];
        pcre2_get_error_message(fault, cause, sizeof cause);
        error_set(error, STATUS_BAD_INPUT, "'%.200s' is no regular expression: %s", text,
                  (const char *)cause);
    }
    return pattern;
}

const Pattern *pattern_of(const char *text) {
    const Pattern *pattern = pattern_compile(text, &(Error){0});
    if (!pattern) {
        abort();
    }
    return pattern;
}

bool pattern_next(const Pattern *pattern, const char *subject, size_t length, Match *match) {
    pcre2_match_data *data =
        require_memory(pcre2_match_data_create_from_pattern(pattern->code, NULL));
    const int count = match->next > length ? 0
                                           : pcre2_match(pattern->code, (PCRE2_SPTR)subject, length,
                                                         match->next, 0, data, NULL);
    const PCRE2_SIZE *spans = pcre2_get_ovector_pointer(data);
    if (count > 0) {
        *match = (Match){spans[0], spans[1], spans[0],
                         spans[1], false,    spans[1] + (spans[1] <= spans[0])};
    }
    for (const PCRE2_SIZE *span = spans + 2; count > 0 && span < spans + 2 * (size_t)count;
         span += 2) {
        if (span[0] != PCRE2_UNSET && (!match->has_group || span[0] < match->group_start)) {
            *match = (Match){match->start, match->end, span[0], span[1], true, match->next};
        }
    }
    pcre2_match_data_free(data);
    return count > 0;
}

bool matches(const char *text, const char *subject) {
    return pattern_next(pattern_of(text), subject, strlen(subject), &(Match){0});
}

const char *match_group(const Match *match, const char *subject) {
    char *copy = require_memory(
        strndup(subject + match->group_start, match->group_end - match->group_start));
    const char *group = intern(copy);
    free(copy);
    return group;
}
