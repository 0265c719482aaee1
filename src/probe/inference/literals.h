/* What a file's own constants suggest trying. They are only ever candidates: the answers decide. */
#ifndef PATHRACE_PROBE_INFERENCE_LITERALS_H
#define PATHRACE_PROBE_INFERENCE_LITERALS_H

#include "app/names.h"
#include "board/board.h"

// Whether the text starts with rows of cells, and not with a list of moves.
bool is_literal_grid(const char *text);
// Whether some grid in the source is walled all round.
bool has_walled_grid(const char *source);
// The characters and numbers that cells may be compared with, as --reading writes them.
Names literal_symbols(const char *source);
// Pairs that may mark the two ends in a grid, each as two arguments.
Names literal_end_marks(const char *source);
// Sizes that the code may be written for, as "8x8".
Names literal_sizes(const char *code, const char *source);

#endif
