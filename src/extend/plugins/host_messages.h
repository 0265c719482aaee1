// A plug-in runs in a host: this same program, started anew. The host loads it and prepares its
// boards, and forks a copy of itself for each worker to search in. These are their messages.
#ifndef PATHRACE_EXTEND_PLUGINS_HOST_MESSAGES_H
#define PATHRACE_EXTEND_PLUGINS_HOST_MESSAGES_H

#include "solver/searcher.h"

#define HOST_ARGUMENT "--plugin-host"

enum {
    HOST_SOCKET = 3, // the host's descriptors
    HOST_ACTIVITY = 4,
    ACTIVITY_SLOTS = 4096, // the host has the first, and each fork another
    MESSAGE_MARK = 0x70617468
};

// Shared memory in which a process shows what it is doing, so that a long search is not a hang.
typedef struct {
    _Alignas(64) volatile uint64_t calls; // odd while it is in the plug-in
    volatile int32_t x;                   // the cell of the latest estimate
    volatile int32_t y;
} Activity;

typedef enum {
    MESSAGE_LOAD,     // the file's path; back come its heuristics and solvers, as LoadedCode
    MESSAGE_BOARD,    // a BoardMessage, the walls and the costs; back comes a Prepared
    MESSAGE_CHANGE,   // a Change for each cell; back comes a Prepared, for taking them in
    MESSAGE_DROP,     // releases the board
    MESSAGE_FORK,     // comes with the fork's socket; back comes its process id
    MESSAGE_REAP,     // kills a fork; back comes its wait status
    MESSAGE_SOLVE,    // a SearchMessage; back come an Answer, its path and its message
    MESSAGE_ESTIMATE, // a SearchMessage and cells; back come their estimates

    MESSAGE_DONE,
    MESSAGE_REFUSED, // a sentence
    MESSAGE_EVENTS   // of a watched search, before it is done
} MessageKind;

typedef struct {
    uint32_t mark;
    MessageKind kind;
    int64_t number; // which heuristic or solver, board, activity slot or process, or a wait status
    uint64_t bytes; // that follow
} Message;

typedef struct {
    char name[256]; // longer than any that is allowed
    bool is_solver;
    bool prepares;
    bool releases;
    bool takes_changes;
} LoadedCode;

typedef struct {
    char rule[RULE_NAME_SIZE];
    Shape shape;
    bool may_change;
} BoardMessage;

typedef struct {
    size_t algorithm; // its place among the built-in ones
    Ordering ordering;
    Limits limits;
    Point start;
    Point goal;
    int32_t origin;
    // The worker waits on this core, and the fork starts its search there, as a built-in solver
    // would: the cores of one machine can differ in speed by a third.
    int32_t core;
    bool watched;
    bool follows;
} SearchMessage;

// A part of a message.
typedef struct {
    const void *data;
    size_t bytes;
} Piece;

// The host's `main`.
_Noreturn void host_main(const char *file_limit);

#endif
