// A cell as its file has it, before the legend gives it a meaning.
#ifndef PATHRACE_MAPS_TEXT_SYMBOL_H
#define PATHRACE_MAPS_TEXT_SYMBOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NO_COLOUR = -1 };
// A matrix's NaN is held as a character, since it is equal to no number.
#define NAN_NAME "nan"

// A digit is both a character and a number, and a pixel both a number
// and a colour.
typedef struct {
    char character[5]; // UTF-8; "" for none
    double number;     // NaN for none
    int32_t colour;    // 0xrrggbb
    int32_t named_by;  // from legend_find_name, where its file gives it a name too
} Symbol;

// With a point or a comma, or infinite.
bool parse_cell_number(const char *text, size_t length, double *number);
// The first character of the text, which is valid UTF-8.
Symbol symbol_of_character(const char *text);
Symbol symbol_of_number(double number);
// Tiled keeps a tile's flips in the top four of its 32 bits.
Symbol symbol_of_tile(int64_t tile);
// A character, a number or both. False if the text is neither. A comma in a number is its point.
// True and false are 1 and 0.
bool symbol_parse(const char *text, size_t length, Symbol *symbol);
// As a legend would name it.
enum { SYMBOL_NAME_SIZE = 32 };
void symbol_name(const Symbol *symbol, char name[SYMBOL_NAME_SIZE]);

#endif
