#include "input/values.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NUMBER = 64 };

#define DIGITS "0123456789"

// The bytes of a mark that may part thousands, or 0.
static size_t mark_length(const char *text) {
    static const char *const marks[] = {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (strncmp(text, marks[i], strlen(marks[i])) == 0) {
            return strlen(marks[i]);
        }
    }
    return 0;
}

// Copies the digits before the decimal mark, without the marks that group them, and returns the
// rest; NULL if that is a matter of opinion.
static const char *ungroup(const char *text, DecimalMarks marks, char *digits) {
    const size_t lead = strspn(text, DIGITS);
    const char *first_mark = text + lead;
    const size_t width = lead >= 1 && lead <= 3 && text[0] != '0' ? mark_length(first_mark) : 0;
    const char *rest = first_mark;
    size_t length = lead;
    memcpy(digits, text, lead);
    for (; width > 0 && strncmp(rest, first_mark, width) == 0 && strspn(rest + width, DIGITS) == 3;
         rest += width + 3) {
        memcpy(digits + length, rest + width, 3);
        length += 3;
    }
    if (length == lead + 3 && strchr(".,", *first_mark) && *rest != '.' && *rest != ',') {
        if (!*rest && marks < (*first_mark == '.' ? MARKS_POINT : MARKS_POINT_OR_COMMA)) {
            return NULL;
        }
        length = lead;
        rest = first_mark;
    }
    digits[length] = '\0';
    return rest;
}

bool read_number(const char *text, DecimalMarks marks, double *value, Error *error) {
    if (*text == '\0' || strlen(text) > LONGEST_NUMBER) {
        return *text ? FAIL_INPUT(error, "'%.40s...' is too long for a number", text)
                     : FAIL_INPUT(error, "the value is missing");
    }
    const bool long_minus = strncmp(text, "\u2212", 3) == 0;
    const char *magnitude = text + (long_minus ? 3 : *text == '-' || *text == '+');
    char plain[LONGEST_NUMBER + 1];
    const char *rest = ungroup(magnitude, marks, plain);
    if (!rest) {
        return FAIL_INPUT(
            error,
            "'%s' is ambiguous: the mark may part thousands or decimals; write the number without "
            "a thousands separator, and a whole number without decimals",
            text);
    }
    char *tail = plain + strlen(plain);
    memcpy(tail, rest, strlen(rest) + 1);
    if (*tail == ',') {
        *tail = '.';
    }
    char *end = NULL;
    *value = strtod(plain, &end) * (long_minus || *text == '-' ? -1 : 1);
    const bool decimal = (isdigit((uint8_t)*plain) || *plain == '.') && !strpbrk(plain, "xX");
    return (decimal && end != plain && *end == '\0' && isfinite(*value)) ||
           FAIL_INPUT(error, "'%s' is not a number", text);
}

bool read_whole(const char *text, int64_t least, int64_t most, int64_t *value, Error *error) {
    size_t length = 0;
    int64_t whole = 0;
    for (; length < 18 && text[length] >= '0' && text[length] <= '9'; length++) {
        whole = 10 * whole + (text[length] - '0');
    }
    bool fits = true;
    if (length == 0 || text[length] != '\0') {
        double number = 0;
        if (!read_number(text, MARKS_AMBIGUOUS, &number, error)) {
            return false;
        }
        if (number != floor(number)) {
            return FAIL_INPUT(error, "'%s' is not a whole number", text);
        }
        fits = fabs(number) < 0x1p63;
        whole = fits ? (int64_t)number : 0;
    }
    *value = whole;
    return (fits && whole >= least && whole <= most) ||
           FAIL_INPUT(error, "'%s' is outside the limits, %" PRId64 " to %" PRId64, text, least,
                      most);
}

bool read_side(const char *text, int32_t *side, Error *error) {
    int64_t value = 0;
    const bool endless = !isdigit((uint8_t)*text) && strcasecmp(text, "inf") == 0;
    const bool good = endless || read_whole(text, 1, MAX_OPEN_SIDE, &value, error);
    *side = good ? (int32_t)value : 0;
    return good;
}

bool read_board_size(const char *text, Shape *shape, Error *error) {
    *shape = (Shape){0};
    if (strcasecmp(text, "inf") == 0) {
        return true;
    }
    const char *cross = strstr(text, "×");
    const size_t split = cross ? (size_t)(cross - text) : strcspn(text, "xX");
    char width[LONGEST_NUMBER + 1] = {0};
    if (text[split] == '\0' || split > LONGEST_NUMBER) {
        return FAIL_INPUT(error, "'%.60s' is not WIDTHxHEIGHT or inf", text);
    }
    memcpy(width, text, split);
    return read_side(width, &shape->width, error) &&
           read_side(text + split + (cross ? 2 : 1), &shape->height, error) &&
           ((shape->width == 0) == (shape->height == 0) ||
            FAIL_INPUT(error, "'%.60s': both sides are inf, or neither", text));
}

bool read_square_on(const char *text, const Shape *shape, Point *point, Error *error) {
    const int file = tolower((uint8_t)text[0]);
    const size_t digits = file >= 'a' && file <= 'z' ? strspn(text + 1, DIGITS) : 0;
    if (digits == 0 || digits > 9 || text[1 + digits] != '\0') {
        return FAIL_INPUT(error, "'%.60s' is not a chess square, such as e4", text);
    }
    *point = (Point){file - 'a', (int32_t)strtol(text + 1, NULL, 10) - 1};
    return shape_contains(shape, point->x, point->y) ||
           FAIL_INPUT(error, "'%s' is outside the %dx%d board", text, shape->width, shape->height);
}

bool read_coordinate(const char *text, int32_t side, int32_t origin, int32_t *coordinate,
                     Error *error) {
    int64_t value = 0;
    if (!read_whole(text, origin - MAX_OPEN_SIDE, origin + MAX_OPEN_SIDE, &value, error)) {
        return false;
    }
    *coordinate = (int32_t)(value - origin);
    if (side == 0 || (*coordinate >= 0 && *coordinate < side)) {
        return true;
    }
    const char *hint = origin == 0 && value == side ? "; if you count from 1, pass --origin 1"
                       : origin == 1 && value == 0  ? "; --origin 1 counts from 1"
                                                    : "";
    return FAIL_INPUT(error, "'%s' is outside the board, which runs from %d to %d%s", text, origin,
                      side - 1 + origin, hint);
}
