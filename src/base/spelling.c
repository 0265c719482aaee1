#include "base/spelling.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST = 40 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Edit distance in which swapping two neighbours counts once.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t table[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            int32_t best = (int32_t)(i + j);
            if (i > 0 && j > 0) {
                best = LEAST(table[i - 1][j], table[i][j - 1]) + 1;
                best = LEAST(best, table[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = LEAST(best, table[i - 2][j - 2] + 1);
            }
            table[i][j] = (uint8_t)best;
        }
    }
    return table[a_length][b_length];
}

void spelling_offer(Spelling *spelling, const char *known) {
    const size_t typed_length = strlen(spelling->typed);
    const size_t known_length = strlen(known);
    if (typed_length > LONGEST || known_length > LONGEST) {
        return;
    }
    const size_t distance = edit_distance(spelling->typed, typed_length, known, known_length);
    const bool begins = typed_length >= 4 && strncmp(spelling->typed, known, typed_length) == 0;
    const bool close = begins || distance <= (known_length + 2) / 3;
    if (close && (!spelling->nearest || distance < spelling->distance)) {
        spelling->nearest = known;
        spelling->distance = distance;
    }
}

int32_t spelling_choose(const char *what, const char *text, const char *const *choices,
                        Error *error) {
    Spelling spelling = {.typed = text};
    for (int32_t i = 0; choices[i]; i++) {
        if (strcasecmp(text, choices[i]) == 0) {
            return i;
        }
        spelling_offer(&spelling, choices[i]);
    }
    error_set(error, STATUS_BAD_INPUT, "unknown %s '%.60s'", what, text);
    spelling_advise(&spelling, "choose from:", error);
    for (size_t i = 0; !spelling.nearest && choices[i]; i++) {
        error_append(error, " %s", choices[i]);
    }
    return -1;
}

void spelling_advise(const Spelling *spelling, const char *otherwise, Error *error) {
    if (spelling->nearest) {
        error_append(error, "; did you mean '%s'?", spelling->nearest);
    } else {
        error_append(error, "; %s", otherwise);
    }
}
