// Every option of every command, with its help.
#ifndef PATHRACE_CLI_OPTION_TABLE_H
#define PATHRACE_CLI_OPTION_TABLE_H

#include <stdbool.h>

typedef enum {
    OPTION_END,  // ends a command's list
    OPTION_MORE, // in a command's list, follows the common ones
    OPTION_MOVES,
    OPTION_SOLVERS,
    OPTION_SOLVER,
    OPTION_ORIGIN,
    OPTION_ENCODING,
    OPTION_QUIET,
    OPTION_HELP,
    LAST_SHARED_OPTION = OPTION_HELP,
    OPTION_OUT,
    OPTION_JOBS,
    OPTION_REPEAT,
    OPTION_TRUTH,
    OPTION_STRICT,
    OPTION_NO_PLOTS,
    OPTION_BASELINE,
    OPTION_SAVE_BASELINE,
    OPTION_TOLERANCE,
    OPTION_MAX_EXPANSIONS,
    OPTION_MAX_MEMORY,
    OPTION_SHARD,
    OPTION_RESUME,
    OPTION_HEURISTIC,
    OPTION_PLUGIN,
    OPTION_PROGRAM,
    OPTION_TIMEOUT,
    OPTION_BLOCKED_ENDS,
    OPTION_BOARD,
    OPTION_MAP,
    OPTION_GRID,
    OPTION_FROM,
    OPTION_TO,
    OPTION_JSON,
    OPTION_DRAW,
    OPTION_SVG,
    OPTION_MAX_PATH,
    OPTION_COUNT,
    OPTION_SEED,
    OPTION_KIND,
    OPTION_WALL_PERCENT,
    OPTION_WALLS,
    OPTION_SIGHT,
    OPTION_FLIPS,
    OPTION_REACHABLE,
    OPTION_EXPECTED,
    OPTION_NO_HEADER,
    OPTION_ONLY,
    OPTION_GOALS,
    OPTION_CASES,
    OPTION_SECONDS,
    OPTION_MIN_SIZE,
    OPTION_MAX_SIZE,
    OPTION_LEGEND,
    OPTION_LAYER,
    OPTION_MAP_FOLDER,
    OPTION_COSTS,
    OPTION_PREPARE_TIMEOUT,
    OPTION_EVERY,
    OPTION_REFERENCE,
    OPTION_PLOT_FORMAT,
    OPTION_LATEX,
    OPTION_TRACE,
    OPTION_DETAILS,
    OPTION_LEVEL,
    OPTION_HEADINGS,
    OPTION_FORCE,
    OPTION_STRICT_TIMEOUT,
    OPTION_FUNCTION,
    OPTION_READING,
    OPTION_TEMPLATE,
    OPTION_ANSWER,
    OPTION_NO_PATH,
    OPTION_SQUARE,
    OPTION_CORNERS,
    OPTION_RUBRIC,
    OPTION_CASE_FILE,
    OPTION_GRADESCOPE,
    OPTION_CLASSROOM,
    OPTION_TOTAL
} OptionId;

// The headings of a command's help, in their order.
typedef enum {
    TOPIC_BOARD,
    TOPIC_SOLVERS,
    TOPIC_CODE,
    TOPIC_CASES,
    TOPIC_TIMING,
    TOPIC_BASELINE,
    TOPIC_OUTPUT,
    TOPIC_COUNT
} Topic;

typedef struct {
    Topic topic;
    const char *name;
    const char *value; // NULL for a flag
    const char *help;
    const char *former_name; // is still accepted, but not shown
} OptionDefinition;

extern const OptionDefinition option_table[OPTION_TOTAL];

// The options up to OPTION_MORE come first, and then the rest of the list under their topics.
void print_options(const OptionId *options);

#endif
