// The one rule for every file that an option names as an output.
#ifndef PATHRACE_CLI_OUTPUT_FILES_H
#define PATHRACE_CLI_OUTPUT_FILES_H

#include "cli/options.h"

// Before any work, refuses each that is one of the command's inputs or could not be written. Unless
// --force is given, it also refuses one that holds anything but what we write there.
void check_output_files(const Options *options);
// For an input that only another input names. It may be NULL.
void refuse_input_as_output(const Options *options, const char *input);
// Whether --trace names a page, and not rows.
bool trace_is_page(const char *path);

#endif
