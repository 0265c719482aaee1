#include "base/number.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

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
