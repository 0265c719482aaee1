// All that it takes to show one answer later: its facts, a picture, and a command that repeats it.
#ifndef PATHRACE_RUN_CASE_SNAPSHOT_H
#define PATHRACE_RUN_CASE_SNAPSHOT_H

#include "app/json.h"
#include "input/case_set.h"
#include "run/case_runner.h"
#include "store/row.h"

// What a command must say to repeat an answer.
typedef struct {
    const Task *task;
    const SolverEntry *entry; // NULL for the default solvers
    const MapEntry *map;      // NULL unless the board came from a file
    const char *options;      // each after a space
} Repeat;

// The options, and after a time-out the one that keeps a first answer from getting longer. The
// caller frees them.
char *options_for_answer(const char *options, bool hung);
// Whether the board is too large to paste, and has no file of its own.
bool repeat_needs_board_file(const Repeat *repeat);
// `board_file` is used only where one is needed.
void put_solve_command(Text *text, const Repeat *repeat, const char *board_file);
// " --solver NAME", and the option that brings in the user's code.
void put_solver_options(Text *text, const SolverEntry *entry);

cJSON *snapshot_create(const CaseFacts *facts, const char *verdict, const char *reason);
// Files are named from the run folder.
void snapshot_add_solve_command(cJSON *snapshot, const Repeat *repeat, const char *board_file);
void snapshot_add_run_command(cJSON *snapshot, const Repeat *repeat, const char *case_file,
                              const char *more_options);
// Adds "picture", and "close_up" where that is too small to read. It searches for a best path.
void snapshot_add_picture(cJSON *snapshot, CaseRunner *runner, const Task *task, const Truth *truth,
                          Path path, Notation notation);

#endif
