#include "cli/option_table.h"

#include "base/compiler.h"

#include <stdio.h>

// clang-format off
const OptionDefinition option_table[OPTION_TOTAL] = {
    [OPTION_BOARD] = {TOPIC_BOARD, "board", "WxH", .help = "a board of this size, or inf for the plane"},
    [OPTION_MAP] = {TOPIC_BOARD, "map", "FILE", .help = "a map: text, numbers, an image, Moving AI, Tiled, LDtk or ROS"},
    [OPTION_GRID] = {TOPIC_BOARD, "grid", "ROWS", .help = "a text grid inline, as in '..#/...'"},
    [OPTION_FROM] = {TOPIC_BOARD, "from", "X,Y", .help = "the start, also as a chess square"},
    [OPTION_TO] = {TOPIC_BOARD, "to", "X,Y", .help = "the goal"},
    [OPTION_MOVES] = {TOPIC_BOARD, "moves", "RULE", .help = "the move rule, where the input names none"},
    [OPTION_LEGEND] = {TOPIC_BOARD, "legend", "CELL=MEANING,...", .help = "what a map's cells mean, as in '1=free,0=wall,~=5'"},
    [OPTION_LAYER] = {TOPIC_BOARD, "layer", "NAME", .help = "which layer of a Tiled or LDtk map"},
    [OPTION_LEVEL] = {TOPIC_BOARD, "level", "NAME", .help = "which level of an LDtk project"},
    [OPTION_HEADINGS] = {TOPIC_BOARD, "headings", "none|row|column|both", .help = "whether a matrix starts with labels (default: a guess)"},
    [OPTION_MAP_FOLDER] = {TOPIC_BOARD, "map-folder", "DIR", "where else to look for a scenario's maps", .former_name = "maps"},
    [OPTION_ORIGIN] = {TOPIC_BOARD, "origin", "0|1", .help = "the number of the first row and column (default 0)"},
    [OPTION_ENCODING] = {TOPIC_BOARD, "encoding", "NAME", .help = "of the files named here, if not UTF-8"},
    [OPTION_EVERY] = {TOPIC_BOARD, "every", "N", .help = "take every Nth case of each file, from the first"},

    [OPTION_SOLVERS] = {TOPIC_SOLVERS, "solvers", "A,B,...", .help = "the solvers; 'default' stands for those that run picks"},
    [OPTION_SOLVER] = {TOPIC_SOLVERS, "solver", "S", .help = "the solver; repeat it, or use commas, for several"},
    [OPTION_ONLY] = {TOPIC_SOLVERS, "only", "A,B,...", "the heuristics to audit (default: yours, or else all)", .former_name = "heuristics"},
    [OPTION_STRICT] = {TOPIC_SOLVERS, "strict", NULL, .help = "hold every solver to optimality"},
    [OPTION_TRUTH] = {TOPIC_SOLVERS, "truth", "search|expected", .help = "find the ground truth, or trust the file"},
    [OPTION_MAX_EXPANSIONS] = {TOPIC_SOLVERS, "max-expansions", "N", .help = "per search (default 1e10)"},
    [OPTION_MAX_MEMORY] = {TOPIC_SOLVERS, "max-memory", "SIZE", .help = "per search, as in 500M (default: half the machine's, to 8G)"},

    [OPTION_HEURISTIC] = {TOPIC_CODE, "heuristic", "NAME=EXPRESSION", .help = "your heuristic, used as astar:NAME"},
    [OPTION_PLUGIN] = {TOPIC_CODE, "plugin", "FILE.so", .help = "your heuristics and solvers in C"},
    [OPTION_PROGRAM] = {TOPIC_CODE, "program", "NAME=COMMAND", .help = "your solver, in any language"},
    [OPTION_FUNCTION] = {TOPIC_CODE, "function", "NAME=FILE[:CALL]", .help = "your search in Python or JavaScript, as it stands"},
    [OPTION_READING] = {TOPIC_CODE, "reading", "KEY=VALUE,...", .help = "what its grid and answer mean, as in wall=1,points=xy"},
    [OPTION_TEMPLATE] = {TOPIC_CODE, "template", "FILE", .help = "the input of a program that reads one case and prints its cost"},
    [OPTION_ANSWER] = {TOPIC_CODE, "answer", "PATTERN", .help = "a regular expression for that cost, as in 'Moves: (\\d+)'"},
    [OPTION_NO_PATH] = {TOPIC_CODE, "no-path", "PATTERN", .help = "one for what it prints where there is no path"},
    [OPTION_TIMEOUT] = {TOPIC_CODE, "timeout", "SECONDS", .help = "for each answer from your code (default 10)"},
    [OPTION_STRICT_TIMEOUT] = {TOPIC_CODE, "strict-timeout", NULL, .help = "give a program's first answer no more time than the others"},
    [OPTION_PREPARE_TIMEOUT] = {TOPIC_CODE, "prepare-timeout", "SECONDS", .help = "for your solver to prepare a board (default 600)"},
    [OPTION_BLOCKED_ENDS] = {TOPIC_CODE, "blocked-ends", NULL, .help = "give your solvers the cases that start or end on a wall"},

    [OPTION_COUNT] = {TOPIC_CASES, "count", "N", .help = "how many random cases (default 100) or walks (1)"},
    [OPTION_CASES] = {TOPIC_CASES, "cases", "N", .help = "per solver (default 20000)"},
    [OPTION_SECONDS] = {TOPIC_CASES, "seconds", "S", .help = "hunt this long, shared between the solvers"},
    [OPTION_GOALS] = {TOPIC_CASES, "goals", "N", .help = "sample this many goals"},
    [OPTION_SEED] = {TOPIC_CASES, "seed", "S", .help = "the same seed gives the same result (default 1)"},
    [OPTION_MIN_SIZE] = {TOPIC_CASES, "min-size", "N|WxH", .help = "the smallest board (default 1)"},
    [OPTION_MAX_SIZE] = {TOPIC_CASES, "max-size", "N|WxH", .help = "the largest board (default 40, and a few larger)"},
    [OPTION_KIND] = {TOPIC_CASES, "kind", "random|maze|rooms|fences", .help = "of map (default: random)"},
    [OPTION_WALL_PERCENT] = {TOPIC_CASES, "wall-percent", "PERCENT", "walls among the cells or, for rooms, shut doors (default 20)", .former_name = "walls"},
    [OPTION_WALLS] = {TOPIC_CASES, "walls", "any|none", .help = "whether the boards may have walls (default: any)"},
    [OPTION_COSTS] = {TOPIC_CASES, "costs", "A,B,...", .help = "give the cells these costs, as in 0.5,1,3"},
    [OPTION_SIGHT] = {TOPIC_CASES, "sight", "R", .help = "how far a walk's robot sees (default 3)"},
[OPTION_FLIPS] = {TOPIC_CASES, "flips", "N", .help = "cells that open or close at each step of a walk"},
[OPTION_REACHABLE] = {TOPIC_CASES, "reachable", NULL, .help = "only cases that have a path"},
    [OPTION_SQUARE] = {TOPIC_CASES, "square", NULL, .help = "only square boards"},
    [OPTION_CORNERS] = {TOPIC_CASES, "corners", NULL, .help = "only from the top left to the bottom right"},
    [OPTION_RUBRIC] = {TOPIC_CASES, "rubric", "PART=POINTS,...", .help = "the parts that count, and their points"},
    [OPTION_CASE_FILE] = {TOPIC_CASES, "case-file", "FILE:POINTS", .help = "mark by your own cases; repeat it for each part"},

    [OPTION_JOBS] = {TOPIC_TIMING, "jobs", "N", .help = "worker threads (default: the cores that it may use)"},
    [OPTION_REPEAT] = {TOPIC_TIMING, "repeat", "N", .help = "time each search N times and keep the median"},
    [OPTION_REFERENCE] = {TOPIC_TIMING, "reference", "SOLVER", .help = "the one that the others are compared with (default: the first)"},
    [OPTION_SHARD] = {TOPIC_TIMING, "shard", "I/N", .help = "solve only share I of N, counting from 1"},
    [OPTION_RESUME] = {TOPIC_TIMING, "resume", NULL, .help = "continue the folder's unfinished run"},

    [OPTION_BASELINE] = {TOPIC_BASELINE, "baseline", "FILE", .help = "fail on any regression against this baseline"},
    [OPTION_SAVE_BASELINE] = {TOPIC_BASELINE, "save-baseline", "FILE", .help = "write a baseline, if the run passes"},
    [OPTION_TOLERANCE] = {TOPIC_BASELINE, "tolerance", "PERCENT", .help = "growth in expansions that the baseline allows"},

    [OPTION_OUT] = {TOPIC_OUTPUT, "out", "DIR", .help = "the folder to write"},
    [OPTION_NO_PLOTS] = {TOPIC_OUTPUT, "no-plots", NULL, .help = "leave out the plots"},
    [OPTION_DETAILS] = {TOPIC_OUTPUT, "details", NULL, .help = "print the tables of every rule, file and map"},
    [OPTION_JSON] = {TOPIC_OUTPUT, "json", NULL, .help = "print JSON"},
    [OPTION_DRAW] = {TOPIC_OUTPUT, "draw", "text|matrix|none", .help = "how to draw the path (default: text, if it is small)"},
    [OPTION_SVG] = {TOPIC_OUTPUT, "svg", "FILE", .help = "draw a picture"},
    [OPTION_TRACE] = {TOPIC_OUTPUT, "trace", "FILE", .help = "each step of the search: a page (.html) or rows (.csv)"},
    [OPTION_MAX_PATH] = {TOPIC_OUTPUT, "max-path", "STEPS", .help = "the longest path to print (default 100000)"},
    [OPTION_EXPECTED] = {TOPIC_OUTPUT, "expected", NULL, .help = "add each case's true cost"},
    [OPTION_NO_HEADER] = {TOPIC_OUTPUT, "no-header", NULL, .help = "leave out the header, to append to a file"},
    [OPTION_PLOT_FORMAT] = {TOPIC_OUTPUT, "plot-format", "svg|pdf", .help = "with pdf, write the plots as PDF too"},
    [OPTION_LATEX] = {TOPIC_OUTPUT, "latex", NULL, .help = "write summary.tex, a booktabs table"},
    [OPTION_GRADESCOPE] = {TOPIC_OUTPUT, "gradescope", "FILE", .help = "write one entry's results.json for Gradescope"},
    [OPTION_CLASSROOM] = {TOPIC_OUTPUT, "classroom", NULL, .help = "print one entry's result for GitHub Classroom's reporter"},
    [OPTION_FORCE] = {TOPIC_OUTPUT, "force", NULL, .help = "replace an output file that is not as pathrace wrote it"},
    [OPTION_QUIET] = {TOPIC_OUTPUT, "quiet", NULL, .help = "print only failures and what was asked for"},
    [OPTION_HELP] = {TOPIC_OUTPUT, "help", NULL, .help = "show this help"},
};
// clang-format on

static void print_option(const OptionDefinition *option) {
    const int width = printf("  --%s %s", option->name, option->value ? option->value : "");
    printf("%*s%s\n", GREATEST(31 - width, 1), "", option->help);
}

void print_options(const OptionId *options) {
    static const char *const headings[TOPIC_COUNT] = {"Boards and cases",
                                                      "Solvers and their limits",
                                                      "Your own code",
                                                      "Which cases to make",
                                                      "Timing and long runs",
                                                      "Baselines",
                                                      "Output"};
    const OptionId *more = options;
    while (*more != OPTION_END && *more != OPTION_MORE) {
        more++;
    }
    puts(*more == OPTION_MORE ? "\nCommon options:" : "\nOptions:");
    for (; options < more; options++) {
        print_option(&option_table[*options]);
    }
    for (Topic topic = 0; *more == OPTION_MORE && topic < TOPIC_COUNT; topic++) {
        bool is_first = true;
        for (const OptionId *option = more + 1; *option != OPTION_END; option++) {
            if (option_table[*option].topic == topic) {
                printf(is_first ? "\n%s:\n" : "%.0s", headings[topic]);
                print_option(&option_table[*option]);
                is_first = false;
            }
        }
    }
}
