/* The input and the output of a program that reads one case and prints its cost. */
#ifndef PATHRACE_EXTEND_FUNCTIONS_TEMPLATE_H
#define PATHRACE_EXTEND_FUNCTIONS_TEMPLATE_H

#include "app/pattern.h"
#include "app/text.h"
#include "board/board.h"

#define NUMBER_PATTERN "-?\\d+(?:\\.\\d+)?(?:e[-+]?\\d+)?"

typedef struct {
    const char *path;
    const char *text;
    const char *answer; // these two are patterns, or NULL
    const char *no_path;
} Template;

// Set the path and the patterns first.
bool template_load(Template *template, Error *error);
// Each after a space.
void put_template_options(Text *text, const Template *template);
// False if the case cannot be written so, as a chess square past the letter z.
bool template_fill(Text *text, const Template *template, const Board *board, Point start,
                   Point goal, int32_t origin);
// NaN for no path. False if the output holds no answer.
bool template_read_cost(const Template *template, const char *printed, double *cost, Error *error);

bool says_no_path(const char *printed);
// NaN if there is none.
double last_number(const char *printed);

#endif
