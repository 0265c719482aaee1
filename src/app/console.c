#include "app/console.h"

#include "app/escape.h"
#include "base/clock.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

const char *program_name = "pathrace";

void say(const char *format, ...) {
    Text raw = {0};
    Text safe = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&raw, format, arguments);
    va_end(arguments);
    put_terminal(&safe, text_string(&raw));
    fflush(stdout);
    fprintf(stderr, "%s\n", text_string(&safe));
    text_free(&raw);
    text_free(&safe);
}

void print_text(Text *text) {
    fwrite(text_string(text), 1, text->length, stdout);
    text->length = 0;
}

const char *style(Style wanted) {
    static const char *const codes[] = {"\033[0m", "\033[1m", "\033[1;32m", "\033[1;31m"};
    const char *refusal = getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) ? codes[wanted] : "";
}

Progress progress_begin(int64_t total, bool quiet) {
    const int64_t now = clock_ns();
    return (Progress){!quiet && isatty(STDERR_FILENO), GREATEST(total, 1), now, now};
}

void progress_update(Progress *progress, int64_t done) {
    static const char bar[] = "##############################";
    const int64_t now = progress->shown ? clock_ns() : 0;
    if (now - progress->drawn_ns < 100000000) {
        return;
    }
    progress->drawn_ns = now;
    const double share = fmin(1, (double)done / (double)progress->total);
    fprintf(stderr, "\r[%-30.*s] %3.0f%%  %s of %s cases, %.0f s ", (int)(share * 30), bar,
            share * 100, figure_count(done).text, figure_count(progress->total).text,
            (double)(now - progress->began_ns) / 1e9);
}

void progress_note(Progress *progress, const char *note) {
    if (progress->shown) {
        fprintf(stderr, "\r%79s\r%s", "", note);
        progress->drawn_ns = clock_ns();
    }
}

void progress_end(const Progress *progress) {
    if (progress->drawn_ns != progress->began_ns) {
        fprintf(stderr, "\r%79s\r", "");
    }
}

Figure figure_count(int64_t count) {
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    Figure figure = {{0}};
    for (int from = 0, to = 0; from < length; from++) {
        if (from > (count < 0) && (length - from) % 3 == 0) {
            figure.text[to++] = ',';
        }
        figure.text[to++] = digits[from];
    }
    return figure;
}

Figure figure_whole(double value) {
    return figure_count(llround(fmin(value, 9e18)));
}

Figure figure_mean(double mean) {
    Figure figure = figure_whole(mean);
    if (mean < 100) {
        snprintf(figure.text, sizeof figure.text, "%.1f", mean);
    }
    return figure;
}

static Figure in_units(double value, const char *const units[4]) {
    size_t unit = 0;
    for (; unit < 3 && value >= 999.5; unit++) {
        value /= 1000;
    }
    Figure figure;
    snprintf(figure.text, sizeof figure.text, "%.*f %s",
             unit == 0 || value >= 99.95 ? 0
             : value >= 9.995            ? 1
                                         : 2,
             value, units[unit]);
    return figure;
}

Figure figure_time(double nanoseconds) {
    return in_units(nanoseconds, (const char *const[]){"ns", "µs", "ms", "s"});
}

Figure figure_bytes(double bytes) {
    return in_units(bytes, (const char *const[]){"B", "kB", "MB", "GB"});
}

Figure figure_ratio(double ratio) {
    Figure figure = figure_whole(ratio);
    if (ratio < 99.95) {
        snprintf(figure.text, sizeof figure.text, "%#.3g", ratio);
    }
    return figure;
}

Figure figure_percent(double share) {
    Figure figure;
    const bool tiny = share != 0 && fabs(share) < 0.0005;
    // Nearly all must not read as all.
    const double percent = share < 1 ? fmin(100 * share, 99.9) : 100 * share;
    snprintf(figure.text, sizeof figure.text, tiny || share > 1e6 ? "%.1g%%" : "%.1f%%", percent);
    return figure;
}

void progress_of_table(const char *table, double share) {
    if (!isatty(STDERR_FILENO)) {
        return;
    }
    fputs("\r\033[K", stderr);
    if (share < 1) {
        fprintf(stderr, "Preparing %s: %.0f%%", table, 100 * share);
    }
}
