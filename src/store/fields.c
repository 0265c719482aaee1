#include "store/fields.h"
#include "base/hash.h"

enum { DIGITS_IN_A_WORD = 18, MOST_TICK_DIGITS = 37 };

static const uint64_t WORD_BASE = 1000000000000000000;

const char *const timed_by_names[] = {"", "pathrace", "program", "round-trip"};

// With leading zeroes up to that many digits.
static NEVER_INLINE char *write_many_digits(char *out, uint64_t value, size_t least_digits) {
    size_t count = 1;
    for (uint64_t power = 10; value >= power; power *= 10) {
        count++;
    }
    count = GREATEST(count, least_digits);
    for (size_t place = count; place > 0; value /= 10) {
        out[--place] = (char)('0' + value % 10);
    }
    return out + count;
}

// As the bytes of a word, first digit lowest, with leading zeroes.
static inline uint64_t eight_digits_of(uint32_t value) {
    const uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007f;
    const uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = pairs * 103 >> 10 & 0x000f000f000f000f;
    return tens | (pairs - 10 * tens) << 8;
}

// Nearly all numbers in a row have up to eight digits. Those are written as one word.
static inline char *write_digits(char *out, uint64_t value, size_t least_digits) {
    if (value >= 100000000 || least_digits > 8) {
        return write_many_digits(out, value, least_digits);
    }
    const uint64_t digits = eight_digits_of((uint32_t)value);
    const uint32_t zeroes =
        (uint32_t)__builtin_ctzll(digits | UINT64_C(1) << 8 * (8 - least_digits)) / 8;
    const uint64_t characters = (digits | 0x3030303030303030) >> 8 * zeroes;
    const uint64_t in_memory = load_little_endian(&characters);
    memcpy(out, &in_memory, sizeof in_memory);
    return out + 8 - zeroes;
}

static char *write_sign(char *out, bool negative) {
    *out = '-';
    return out + negative;
}

char *format_integer(char *out, int64_t value) {
    if (value >= 0 && value < 10) {
        *out = (char)('0' + value);
        return out + 1;
    }
    if (value == ABSENT) {
        return out;
    }
    return write_digits(write_sign(out, value < 0), (uint64_t)(value < 0 ? -value : value), 1);
}

static char *write_decimals(char *out, uint64_t fraction) {
    if (fraction == 0) {
        return out;
    }
    *out = '.';
    out = write_digits(out + 1, fraction, TICK_DECIMALS);
    while (out[-1] == '0') {
        out--;
    }
    return out;
}

char *format_ticks(char *out, Ticks ticks) {
    if (ticks == ABSENT) {
        return out;
    }
    if (ticks >= 0 && ticks <= UINT32_MAX && (uint32_t)ticks % TICKS_PER_COST == 0) {
        return format_integer(out, (uint32_t)ticks / TICKS_PER_COST);
    }
    out = write_sign(out, ticks < 0);
    const Cost size = (Cost)(ticks < 0 ? -ticks : ticks);
    if (size <= UINT64_MAX) {
        out = write_digits(out, (uint64_t)size / TICKS_PER_COST, 1);
        return write_decimals(out, (uint64_t)size % TICKS_PER_COST);
    }
    const Cost whole = size / TICKS_PER_COST;
    if (whole >= WORD_BASE) {
        out = write_digits(out, (uint64_t)(whole / WORD_BASE), 1);
    }
    out =
        write_digits(out, (uint64_t)(whole % WORD_BASE), whole >= WORD_BASE ? DIGITS_IN_A_WORD : 1);
    return write_decimals(out, (uint64_t)(size % TICKS_PER_COST));
}

void put_ticks(Text *text, Ticks ticks) {
    const char *end = format_ticks(text_room(text, NUMBER_BYTES), ticks);
    text->length = (size_t)(end - text->data);
}

// Appends the digits that start the text to the value, but no more than `most`. Returns how many.
static size_t read_digits(const char **text, size_t most, Ticks *value) {
    size_t count = 0;
    for (; count < most && **text >= '0' && **text <= '9'; count++, (*text)++) {
        *value = *value * 10 + (**text - '0');
    }
    return count;
}

// Reads a number with up to that many decimals, as a whole number of the last of them.
static bool parse_scaled(const char *text, size_t decimals, Ticks *value) {
    *value = *text ? 0 : ABSENT;
    if (!*text) {
        return true;
    }
    const bool negative = *text == '-';
    text += negative;
    const bool has_digits = read_digits(&text, MOST_TICK_DIGITS - decimals, value) > 0;
    if (*text == '.') {
        text++;
        decimals -= read_digits(&text, decimals, value);
    }
    for (; decimals > 0; decimals--) {
        *value *= 10;
    }
    *value = negative ? -*value : *value;
    return has_digits && *text == '\0';
}

bool parse_integer(const char *text, int64_t *value) {
    Ticks wide = 0;
    const bool good = parse_scaled(text, 0, &wide) && wide <= INT64_MAX && wide >= INT64_MIN;
    *value = good ? (int64_t)wide : 0;
    return good;
}

bool parse_ticks(const char *text, Ticks *ticks) {
    return parse_scaled(text, TICK_DECIMALS, ticks);
}

int32_t name_index(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(names[i], name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}
