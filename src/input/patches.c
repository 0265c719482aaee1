#include "input/patches.h"

#include <stdlib.h>
#include <strings.h>

#include "app/memory.h"
#include "input/text_file.h"

char *read_named_line(LineReader *lines, const char *name, Error *error) {
    const ReadResult result = lines_next_filled(lines, error);
    const size_t length = strlen(name);
    if (result == READ_OK && strncasecmp(lines->text, name, length) == 0 &&
        strchr(" \t", lines->text[length])) {
        return trim_spaces(lines->text + length);
    }
    if (result != READ_FAILED) {
        error_set(error, STATUS_BAD_INPUT,
                  result == READ_END ? "the file ends before its line '%s'"
                                     : "this line should start with '%s'",
                  name);
        lines_locate(lines, error);
    }
    return NULL;
}

bool read_named_number(LineReader *lines, const char *name, int64_t least, int64_t most,
                       int64_t *value, Error *error) {
    const char *text = read_named_line(lines, name, error);
    if (text && !read_whole(text, least, most, value, error)) {
        error_prefix(error, "%s: ", name);
        lines_locate(lines, error);
        return false;
    }
    return text != NULL;
}

static bool read_patch_row(Patches *patches, LineReader *lines, int32_t width, int32_t y,
                           Error *error) {
    const ReadResult result = lines_next_filled(lines, error);
    if (result != READ_OK || strlen(lines->text) != (size_t)width ||
        strspn(lines->text, ".GS@OTW") != (size_t)width) {
        return result != READ_FAILED &&
               FAIL_AT_LINE(lines, error, "row %d of patch %zu should be %d of the cells .GS@OTW",
                            y + 1, patches->count, width);
    }
    for (int32_t x = 0; x < width; x++) {
        change_list_add_cell(&patches->changes, (Point){x, y},
                             strchr(".GS", lines->text[x]) != NULL);
    }
    return true;
}

static bool read_patch(Patches *patches, LineReader *lines, Error *error) {
    const int64_t number = (int64_t)patches->count;
    const size_t first = patches->changes.count;
    int64_t width = 0;
    int64_t height = 0;
    bool good = read_named_number(lines, "patch", number, number, &(int64_t){0}, error) &&
                read_named_number(lines, "height", 1, MAX_MAP_SIDE, &height, error) &&
                read_named_number(lines, "width", 1, MAX_MAP_SIDE, &width, error) &&
                read_named_line(lines, "map", error);
    for (int32_t y = 0; good && y < height; y++) {
        good = read_patch_row(patches, lines, (int32_t)width, y, error);
    }
    APPEND(patches->items, patches->count,
           (Patch){{(int32_t)width, (int32_t)height}, first, patches->changes.count - first});
    return good;
}

bool patches_load(Patches *patches, const char *path, const char *encoding, Error *error) {
    FILE *file = text_file_open(path, encoding, error);
    if (!file) {
        return false;
    }
    LineReader lines;
    int64_t count = 0;
    bool good = lines_open(&lines, file, path, error) &&
                read_named_line(&lines, "type patch", error) &&
                read_named_number(&lines, "patches", 0, INT32_MAX, &count, error);
    while (good && (int64_t)patches->count < count) {
        good = read_patch(patches, &lines, error);
    }
    lines_close(&lines);
    fclose(file);
    return good;
}

void patches_free(Patches *patches) {
    free(patches->items);
    free(patches->changes.items);
}
