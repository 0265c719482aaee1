// The person at the terminal: messages, colour, progress and figures rounded for reading.
#ifndef PATHRACE_APP_CONSOLE_H
#define PATHRACE_APP_CONSOLE_H

#include "app/text.h"

#include <stdio.h>

// As the user typed it, for the commands that are printed for them to run.
extern const char *program_name;

// One line on standard error, with control characters spelt out.
void say(const char *format, ...) PRINTF_LIKE(1);
// Writes the text to standard output and empties it.
void print_text(Text *text);

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_GOOD, STYLE_BAD } Style;

// The code that switches style; "" unless standard output is a terminal and NO_COLOR is unset.
const char *style(Style wanted);

// A bar on standard error, shown only on a terminal.
typedef struct {
    bool shown;
    int64_t total;
    int64_t began_ns;
    int64_t drawn_ns;
} Progress;

Progress progress_begin(int64_t total, bool quiet);
void progress_update(Progress *progress, int64_t done);
// Stands in the bar's place until its next update.
void progress_note(Progress *progress, const char *note);
void progress_end(const Progress *progress);
// Of a table that takes long to build. A share of 1 wipes the line.
void progress_of_table(const char *table, double share);

typedef struct {
    char text[40];
} Figure;

// "12,345".
Figure figure_count(int64_t count);
// Rounded to a count.
Figure figure_whole(double value);
// As a count, with a decimal below 100.
Figure figure_mean(double mean);
// "1.23 ms".
Figure figure_time(double nanoseconds);
Figure figure_bytes(double bytes);
// To three digits, as "1.50".
Figure figure_ratio(double ratio);
// A share, as "12.3%".
Figure figure_percent(double share);

static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

#endif
