#include "app/console.h"
#include "app/interrupt.h"
#include "app/json.h"
#include "base/spelling.h"
#include "base/version.h"
#include "cli/options.h"
#include "extend/plugins/host_messages.h"

#include "extend/functions/building.h"
#include <errno.h>
#include <signal.h>
#include <stdio.h>

static const Command *const commands[] = {
    &command_check,  &command_mark,    &command_run,   &command_solve, &command_gen,  &command_list,
    &command_report, &command_compare, &command_audit, &command_hunt,  &command_merge};

static void print_overview(FILE *stream) {
    fputs("pathrace checks and times shortest-path searches on grids, terrain, hexagons and knight "
          "boards.\n\nUsage: pathrace COMMAND [OPTION]...\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(stream, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\nExamples: pathrace check astar.py\n          pathrace solve --board 8x8 --from a1 "
          "--to h8\n`pathrace COMMAND --help` "
          "tells more.\n"
          "Exit status: 0 passed, 1 a check failed, 2 bad usage or input, 3 could not finish.\n",
          stream);
}

static const Command *find_command(const char *name) {
    Spelling spelling = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
        spelling_offer(&spelling, commands[i]->name);
    }
    Error error;
    error_set(&error, STATUS_BAD_INPUT, "unknown command '%.60s'", name);
    spelling_advise(&spelling, "`pathrace --help` lists them", &error);
    usage_error("%s", error.message);
}

static Status dispatch(int count, char **words) {
    // It holds the user's code, which stays loaded to the end.
    static Options options;
    if (count < 2) {
        print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    if (strcmp(words[1], "--version") == 0) {
        puts("pathrace " PATHRACE_VERSION);
    } else if (strcmp(words[1], "help") == 0 && count > 2) {
        options_parse(&options, find_command(words[2]), 3,
                      (char *[]){words[0], words[2], "--help", NULL});
    } else if (strcmp(words[1], "help") == 0 || strcmp(words[1], "--help") == 0 ||
               strcmp(words[1], "-h") == 0) {
        print_overview(stdout);
    } else {
        const Command *command = find_command(words[1]);
        options_parse(&options, command, count, words);
        const Status status = command->run(&options);
        extensions_shut_down(&options.extensions);
        return status;
    }
    return STATUS_OK;
}

int main(int count, char **words) {
    if (count == 3 && strcmp(words[1], HOST_ARGUMENT) == 0) {
        host_main(words[2]);
    }
    program_name = count > 0 ? words[0] : program_name;
    json_init();
    handle_signals();
    const Status status = dispatch(count, words);
    const bool written = fflush(stdout) == 0 && !ferror(stdout);
    builds_remove();
    interrupt_deliver();
    if (written) {
        return (int)status;
    }
    if (errno == EPIPE) {
        return 128 + SIGPIPE;
    }
    say("pathrace: cannot write to standard output: %s", strerror(errno));
    return STATUS_UNFINISHED;
}
