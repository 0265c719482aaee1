// The user's own code, as descriptors that a catalog can hold.
#ifndef PATHRACE_EXTEND_EXTENSIONS_H
#define PATHRACE_EXTEND_EXTENSIONS_H

#include "search/solver.h"

typedef struct {
    double timeout_seconds;
    double start_up_seconds; // added to a program's first answer
    bool blocked_ends;       // programs also get the cases that start or end on a wall
    bool persistent;         // never give a program up: a hunt expects it to fail
} ExtensionOptions;

typedef struct {
    const char *name;
    const Algorithm *algorithm; // one of these two is set
    const Heuristic *heuristic;
    const char *option; // the command-line words that bring it in
} Extension;

// Descriptors point at `options`, which may change between searches, and last until the program
// exits.
typedef struct {
    ExtensionOptions options;
    Extension *items;
    size_t count;
    const Algorithm **algorithms;
    const Heuristic **heuristics;
    uint64_t checksum; // of the plug-ins' files
} Extensions;

// Each takes the option's value: NAME=EXPRESSION, FILE, NAME=COMMAND.
bool extensions_add_expression(Extensions *extensions, const char *definition, Error *error);
bool extensions_add_plugin(Extensions *extensions, const char *path, Error *error);
bool extensions_add_program(Extensions *extensions, const char *definition, Error *error);

Catalog extensions_catalog(const Extensions *extensions);
// NULL for a solver that is all built in.
const Extension *extensions_behind(const Extensions *extensions, const Solver *solver);

// For the three kinds.

// Splits NAME=VALUE. Returns the interned name, or NULL.
const char *split_definition(const char *definition, const char *example, const char **value,
                             Error *error);
bool extensions_register(Extensions *extensions, Extension extension, const char *flag,
                         const char *value, Error *error);
// Turns a user's estimate into units, or sets the estimator's fault.
Cost checked_estimate(const Estimator *estimator, Point from, double value);
// Sets the estimator's fault to "heuristic NAME `what` at (x,y) ...".
void estimate_failed(const Estimator *estimator, Point from, const char *what);

#endif
