// Users' text stays text. Each function appends it in a form that the destination shows and does
// not obey; bytes that are not UTF-8 become U+FFFD.
#ifndef PATHRACE_APP_ESCAPE_H
#define PATHRACE_APP_ESCAPE_H

#include "app/text.h"

// Valid UTF-8 and otherwise unchanged.
void put_valid(Text *text, const char *string);
// On one line, with control characters spelt out.
void put_terminal(Text *text, const char *string);
// The same, but each line end stays one and is followed by a margin.
void put_terminal_lines(Text *text, const char *string);
// For HTML, SVG and XML, as content or inside a quoted attribute.
void put_markup(Text *text, const char *string);
// As content, with its line ends kept.
void put_markup_lines(Text *text, const char *string);
void put_markdown(Text *text, const char *string);
// Each line end starts a quoted line of a list's item.
void put_markdown_lines(Text *text, const char *string);
// One word of a shell command.
void put_shell(Text *text, const char *string);
// The same for /bin/sh alone, and not for the eye: every byte stays as it is.
void put_shell_verbatim(Text *text, const char *string);
// As put_shell, for a path, which must not pass for an option.
void put_shell_path(Text *text, const char *path);
// One CSV cell, quoted where it must be.
void put_csv_verbatim(Text *text, const char *string);
// The same, with an apostrophe before text that a spreadsheet would take for a formula.
void put_csv(Text *text, const char *string);
// Takes that apostrophe off a cell that was read back.
const char *csv_unguard(const char *cell);

#endif
