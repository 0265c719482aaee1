// Opens a file that the user named as UTF-8 text.
#ifndef PATHRACE_INPUT_TEXT_FILE_H
#define PATHRACE_INPUT_TEXT_FILE_H

#include "maps/text/map_file.h"

// What messages and results call standard input.
#define STANDARD_INPUT_NAME "stdin"

// "-" is standard input. With an `encoding`, the text is converted first. The caller closes it.
FILE *text_file_open(const char *path, const char *encoding, Error *error);
const char *text_file_name(const char *path);
bool text_file_load_map(const char *path, const char *encoding, const MapOptions *options, Map *map,
                        Error *error);
// Of a map on which both ends of most cases lie on a 1.
void warn_that_one_may_be_free(const char *name);

#endif
