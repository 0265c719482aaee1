// Numbers, sizes and squares as people and spreadsheets write them. A message quotes the value;
// the caller says where it stood.
#ifndef PATHRACE_INPUT_VALUES_H
#define PATHRACE_INPUT_VALUES_H

#include "board/board.h"

// What `1,234` or `1.234`, a mark before exactly three digits, is taken for.
typedef enum {
    MARKS_AMBIGUOUS, // either could group thousands
    MARKS_POINT,     // a point is a decimal mark
    MARKS_POINT_OR_COMMA
} DecimalMarks;

// Finite. Takes exponents, a decimal comma, and thousands grouped beyond doubt.
bool read_number(const char *text, DecimalMarks marks, double *value, Error *error);
// Also as `8.0` or `1e3`.
bool read_whole(const char *text, int64_t least, int64_t most, int64_t *value, Error *error);
// One side of an open board; `inf` gives 0.
bool read_side(const char *text, int32_t *side, Error *error);
// "WxH" or "inf".
bool read_board_size(const char *text, Shape *shape, Error *error);
// One coordinate, which the user counts from `origin`, along a side that is 0 on the plane.
bool read_coordinate(const char *text, int32_t side, int32_t origin, int32_t *coordinate,
                     Error *error);
// A chess square that is on the board.
bool read_square_on(const char *text, const Shape *shape, Point *point, Error *error);

#endif
