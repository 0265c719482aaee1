/* What the user's code gave back, and the answer that this is under a convention. */
#ifndef PATHRACE_EXTEND_FUNCTIONS_PARTS_H
#define PATHRACE_EXTEND_FUNCTIONS_PARTS_H

#include "app/json.h"
#include "app/path_store.h"
#include "board/answer.h"
#include "extend/functions/convention.h"

typedef enum { PART_NONE, PART_NUMBER, PART_PATH } PartKind;

typedef struct {
    const char *name; // interned
    PartKind kind;
    bool is_printed;
    double number;
    RealPoint *points; // in the code's own coordinates
    size_t length;
} Part;

// Start with zeroes.
typedef struct {
    Part *items;
    size_t count;
    const char *returned; // how a value looks that has no parts
} Parts;

void parts_clear(Parts *parts);
// From a shim's object of them.
void parts_add_returned(Parts *parts, const cJSON *object);
// The paths and the number that the text may hold.
void parts_add_printed(Parts *parts, const char *printed);
// NaN stands for no path.
void parts_add_number(Parts *parts, const char *name, double number);
// The one that the convention means. NULL if there is none.
const Part *parts_choose(const Parts *parts, const Convention *convention);

// Start with zeroes.
typedef struct {
    PathStore path;
    Error fault;
} PartReader;

// The answer lasts until the reader's next.
void read_parts(PartReader *reader, const Parts *parts, const Convention *convention,
                const Query *query, Answer *answer);
void part_reader_free(PartReader *reader);

#endif
