#include "store/row.h"

#include <math.h>

#define MOST_COST INT64_C(90000000000)

const char *const timed_by_names[] = {"", "pathrace", "program", "round-trip"};

int64_t ticks_of_cost(const Rule *rule, Cost cost) {
    // In straight steps first, since division by a constant is fast.
    const Cost scale = (Cost)rule->is.straight_value;
    const Cost whole = cost / COST_STRAIGHT * scale;
    const Cost fraction =
        (cost % COST_STRAIGHT * scale * TICKS_PER_COST + COST_STRAIGHT / 2) / COST_STRAIGHT;
    return (int64_t)(LEAST(whole, (Cost)MOST_COST) * TICKS_PER_COST + fraction);
}

int64_t ticks_of_value(double value) {
    const double bounded = fmax(-MOST_COST, fmin(value, MOST_COST));
    return (int64_t)bounded * TICKS_PER_COST + llround((bounded - trunc(bounded)) * TICKS_PER_COST);
}

char *format_integer(char *out, int64_t value) {
    if (value >= 0 && value < 10) {
        *out = (char)('0' + value);
        return out + 1;
    }
    if (value == ABSENT) {
        return out;
    }
    *out = '-';
    out += value < 0;
    uint64_t left = (uint64_t)(value < 0 ? -value : value);
    size_t length = 1;
    for (uint64_t power = 10; left >= power; power *= 10) {
        length++;
    }
    for (size_t place = length; place > 0; left /= 10) {
        out[--place] = (char)('0' + left % 10);
    }
    return out + length;
}

char *format_ticks(char *out, int64_t ticks) {
    if (ticks == ABSENT) {
        return out;
    }
    *out = '-';
    out += ticks < 0;
    const int64_t size = ticks < 0 ? -ticks : ticks;
    out = format_integer(out, size / TICKS_PER_COST);
    if (size % TICKS_PER_COST != 0) {
        // The added 1 keeps the leading zeroes, and its place becomes the point.
        char *point = out;
        out = format_integer(out, TICKS_PER_COST + size % TICKS_PER_COST);
        *point = '.';
        while (out[-1] == '0') {
            out--;
        }
    }
    return out;
}

void put_ticks(Text *text, int64_t ticks) {
    const char *end = format_ticks(text_room(text, NUMBER_BYTES), ticks);
    text->length = (size_t)(end - text->data);
}

static bool parse_scaled(const char *text, int32_t decimals, int64_t *value) {
    *value = *text ? 0 : ABSENT;
    if (!*text) {
        return true;
    }
    const bool negative = *text == '-';
    bool pointed = false;
    bool good = text[negative] >= '0' && text[negative] <= '9';
    for (text += negative; good && (*text || decimals > 0); text += *text != '\0') {
        if (*text == '.' && !pointed) {
            pointed = true;
            continue;
        }
        const int32_t digit = *text ? *text - '0' : 0;
        decimals -= pointed || !*text;
        good = digit >= 0 && digit <= 9 && decimals >= 0 && *value <= (INT64_MAX - digit) / 10;
        *value = good ? *value * 10 + digit : 0;
    }
    *value = negative ? -*value : *value;
    return good;
}

bool parse_integer(const char *text, int64_t *value) {
    return parse_scaled(text, 0, value);
}

bool parse_ticks(const char *text, int64_t *ticks) {
    return parse_scaled(text, 8, ticks);
}

int32_t name_index(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(names[i], name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}
