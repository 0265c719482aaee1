#include "base/number.h"

#include "base/system.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool parse_decimal(const char *text, double *value) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        return false;
    }
    char *end = NULL;
    *value = strtod_l(text, &end, plain);
    freelocale(plain);
    return end != text && *end == '\0' && isfinite(*value);
}

void format_decimal(double value, char text[DECIMAL_SIZE]) {
    int digits = 15;
    do {
        snprintf(text, DECIMAL_SIZE, "%.*g", digits, value);
    } while (digits++ < 17 && strtod(text, NULL) != value);
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }
}
