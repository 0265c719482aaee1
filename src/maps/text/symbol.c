#include "maps/text/symbol.h"

#include "base/compiler.h"
#include "base/lines.h"
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NUMBER = 63, EXACT_DIGITS = 15 };

Symbol symbol_of_number(double number) {
    return (Symbol){.number = number, .colour = NO_COLOUR};
}

Symbol symbol_of_tile(int64_t tile) {
    return symbol_of_number((double)(tile & 0x0fffffff));
}

Symbol symbol_of_character(const char *text) {
    Symbol symbol = symbol_of_number(*text >= '0' && *text <= '9' ? *text - '0' : (double)NAN);
    memcpy(symbol.character, text, utf8_length(text));
    return symbol;
}

bool parse_cell_number(const char *text, size_t length, double *number) {
    char copy[LONGEST_NUMBER + 1];
    if (length == 0 || length > LONGEST_NUMBER) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        copy[i] = (char)(text[i] == ',' ? '.' : text[i]);
    }
    copy[length] = '\0';
    if (length <= EXACT_DIGITS && strspn(copy, "0123456789") == length) {
        *number = (double)strtoll(copy, NULL, 10);
        return true;
    }
    *number = INFINITY;
    return strcasecmp(copy, "inf") == 0 || strcasecmp(copy, "infinity") == 0 ||
           (strspn(copy, "0123456789+-.eE") == length && parse_decimal(copy, number));
}

bool symbol_parse(const char *text, size_t length, Symbol *symbol) {
    if (length > 0 && utf8_length(text) == length) {
        *symbol = symbol_of_character(text);
        return true;
    }
    static const struct {
        const char *text;
        Symbol symbol;
    } words[] = {{"false", {"", 0, NO_COLOUR, 0}},
                 {"true", {"", 1, NO_COLOUR, 0}},
                 {"null", {NAN_NAME, NAN, NO_COLOUR, 0}},
                 {"NA", {NAN_NAME, NAN, NO_COLOUR, 0}},
                 {NAN_NAME, {NAN_NAME, NAN, NO_COLOUR, 0}}};
    *symbol = symbol_of_number(NAN);
    if (parse_cell_number(text, length, &symbol->number)) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (length == strlen(words[i].text) && strncasecmp(text, words[i].text, length) == 0) {
            *symbol = words[i].symbol;
            return true;
        }
    }
    return false;
}

void symbol_name(const Symbol *symbol, char name[SYMBOL_NAME_SIZE]) {
    const char first = symbol->character[0];
    if (first) {
        snprintf(name, SYMBOL_NAME_SIZE, "%s",
                 first == ' '   ? "space"
                 : first == ',' ? "comma"
                                : symbol->character);
    } else {
        format_decimal(symbol->number, name);
    }
}
