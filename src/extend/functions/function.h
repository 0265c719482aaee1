/* The user's code as it stands: a function in a file, or a program that reads one case. */
#ifndef PATHRACE_EXTEND_FUNCTIONS_FUNCTION_H
#define PATHRACE_EXTEND_FUNCTIONS_FUNCTION_H

#include "app/files.h"
#include "extend/extensions.h"
#include "extend/functions/convention.h"
#include "extend/functions/template.h"

// What the code is shown of a case, as its call or template says.
typedef struct {
    bool walls;
    bool ends; // or else it goes from corner to corner
    bool width;
    bool height;
} Inputs;

// Its strings are interned.
typedef struct {
    const char *source; // a file or a student's folder, as it was given
    const char *file;   // of a function
    const char *call;   // an expression; NULL until it is known
    Convention convention;
    Inputs inputs;
    const char *interpreter;

    // Of a program that reads one case.
    const Template *template;
    const char *command;
} Function;

// Also works out `inputs`.
void function_set_call(Function *function, const char *call);
// Has its call use `fenced_walls` for `walls`.
void function_fence_walls(Function *function);
void function_set_template(Function *function, const Template *template);
// Why the code cannot be asked about that case, or NULL.
const char *function_declines(const Function *function, const Board *board, Point start,
                              Point goal);

// "FILE:CALL", as one word of a command after the prefix.
void put_function_word(Text *text, const char *prefix, const Function *function);
// The options that state the rest, each after a space.
void put_function_options(Text *text, const Function *function);
// As a solver. Nothing of it may be left to work out.
bool extensions_add_function(Extensions *extensions, const char *name, const Function *function,
                             Error *error);
// NULL for code of another kind.
const Function *function_of_extension(const Extension *extension);

#endif
