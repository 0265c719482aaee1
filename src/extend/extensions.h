// The user's own code, as descriptors that a catalog can hold.
#ifndef PATHRACE_EXTEND_EXTENSIONS_H
#define PATHRACE_EXTEND_EXTENSIONS_H

#include "solver/searcher.h"

typedef struct {
    double timeout_seconds;
    double prepare_seconds;  // for a solver's preparation of one board
    double start_up_seconds; // added to a process's first answer
    bool strict_timeout;     // that is only for reading its first board
    bool blocked_ends;       // programs also get the cases that start or end on a wall
    bool passing_boards;     // each board is soon done with, so preparing it is not worth sharing
} ExtensionOptions;

// One search, for another process to make.
typedef struct {
    const Solver *solver;
    Graph *graph;
    Point start;
    Point goal;
    bool follows; // the session's last request
    Limits limits;
    int32_t origin;           // of the coordinates in messages
    const Observer *observer; // optional
    TableListener listener;
} Request;

typedef struct Extension Extension;

// How to reach code that runs in another process. A session is one thread's use of it; whatever
// the code does, an answer comes back, and the next request gets a process that works.
typedef struct {
    void *(*open)(const Extension *extension);
    void (*close)(void *session);
    // The answer lasts until the session's next call.
    void (*solve)(void *session, const Request *request, Answer *answer);

    // The rest is optional.
    // After a stretch of cases: false, with the cause, if the last was answered a second time.
    // With `last`, the process is ended to find that out.
    bool (*check_quiet)(void *session, bool last, Error *cause);
    // A heuristic's values from each of the cells to the request's goal.
    bool (*estimate)(void *session, const Request *request, const Point *cells, size_t count,
                     Cost *estimates, Error *fault);
    // Once no session is left.
    void (*shut_down)(const Extension *extension);
} Delegate;

struct Extension {
    const char *name;
    const Algorithm *algorithm; // one of these two is set
    const Heuristic *heuristic;
    const char *option;       // the command-line words that bring it in
    const char *source;       // the formula, the plug-in's file or the program's command
    const Delegate *delegate; // NULL for code that is safe to run here
    void *context;            // the delegate's
    const ExtensionOptions *options;
    bool interpreted;           // its time says little about the formula
    bool one_of_many;           // its file may offer more than the user wants to run
    bool spared_blocked_ends;   // unless the options ask for them
    bool counts_processor_time; // against --timeout
    bool has_answered;          // it is known to start and to reply
};

// Extensions point at `options`, which may change between searches, and last until the program
// exits.
typedef struct {
    ExtensionOptions options;
    const Extension **items;
    size_t count;
    const Algorithm **algorithms;
    const Heuristic **heuristics;
    uint64_t checksum;       // of the plug-ins' files
    const Extension *broken; // stands for a plug-in that died before it gave its names
} Extensions;

// Each takes the option's value: NAME=EXPRESSION, FILE, NAME=COMMAND.
bool extensions_add_expression(Extensions *extensions, const char *definition, Error *error);
bool extensions_add_plugin(Extensions *extensions, const char *path, Error *error);
bool extensions_add_program(Extensions *extensions, const char *definition, Error *error);
// If a plug-in is broken, takes an unknown heuristic or solver to be one of its own.
void extensions_adopt(Extensions *extensions, const char *name, bool is_solver);
void extensions_shut_down(const Extensions *extensions);

// From the reason for a time-out, where some earlier process of the program did answer.
void drop_advice_on_flushing(char *reason);

Catalog extensions_catalog(const Extensions *extensions);
// NULL for one that is built in.
const Extension *extension_of_solver(const Extensions *extensions, const Solver *solver);
const Extension *extension_of_heuristic(const Extensions *extensions, const Heuristic *heuristic);

// A reply may have this many bytes, and so a path of a sixth as many points.
static inline size_t most_reply_bytes(const Shape *shape) {
    return (1 << 20) + 64 * (size_t)LEAST(shape_area(shape), 1 << 20);
}

// For each kind.

// Splits NAME=VALUE. Returns the interned name, or NULL.
const char *split_definition(const char *definition, const char *example, const char **value,
                             Error *error);
bool extensions_register(Extensions *extensions, Extension extension, const char *flag,
                         const char *value, Error *error);
// Turns a user's estimate into units, or sets the estimator's fault.
Cost checked_estimate(const Estimator *estimator, Point from, double value);
// "heuristic NAME `what` at (x,y) with the goal at (x,y)".
void describe_bad_estimate(const char *name, const char *what, Point from, Point goal,
                           int32_t origin, Error *fault);

#endif
