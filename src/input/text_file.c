#include "input/text_file.h"

#include "app/console.h"
#include "app/files.h"
#include "maps/forms.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <inttypes.h>
#include <unistd.h>

const char *text_file_name(const char *path) {
    return strcmp(path, "-") == 0 ? STANDARD_INPUT_NAME : path;
}

static bool convert(iconv_t converter, FILE *from, FILE *to, const char *name, const char *encoding,
                    Error *error) {
    char raw[BUFSIZ];
    char converted[8 * BUFSIZ];
    size_t left = 0;
    int64_t line = 1;
    for (bool more = true; more;) {
        const size_t count = fread(raw + left, 1, sizeof raw - left, from);
        char *in = raw;
        char *out = converted;
        size_t room = sizeof converted;
        left += count;
        more = count > 0;
        const bool stuck =
            iconv(converter, &in, &left, &out, &room) == (size_t)-1 && (errno == EILSEQ || !more);
        // Some encodings hold back a letter until they know that no accent follows it.
        if (!more) {
            iconv(converter, NULL, NULL, &out, &room);
        }
        fwrite(converted, 1, sizeof converted - room, to);
        for (const char *each = converted; each < out; each++) {
            line += *each == '\n';
        }
        if (stuck) {
            return FAIL_INPUT(error, "%s:%" PRId64 ": not %s text; check --encoding", name, line,
                              encoding);
        }
        memmove(raw, in, left);
    }
    return (!ferror(from) || FAIL_READ(error, name)) &&
           ((!ferror(to) && fseek(to, 0, SEEK_SET) == 0) || FAIL_WRITE(error, SCRATCH_NAME));
}

static FILE *converted_copy(FILE *file, const char *name, const char *encoding, Error *error) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        error_set(error, STATUS_BAD_INPUT,
                  "--encoding: unknown encoding '%.60s'; `iconv -l` lists them", encoding);
        return NULL;
    }
    FILE *copy = file_scratch(error);
    if (copy && !convert(converter, file, copy, name, encoding, error)) {
        fclose(copy);
        copy = NULL;
    }
    iconv_close(converter);
    return copy;
}

FILE *text_file_open(const char *path, const char *encoding, Error *error) {
    FILE *file = strcmp(path, "-") == 0 ? fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "r")
                                        : fopen(path, "re");
    if (!file) {
        error_from_errno(error, STATUS_BAD_INPUT, text_file_name(path), "read");
        return NULL;
    }
    if (!encoding) {
        return file;
    }
    FILE *copy = converted_copy(file, text_file_name(path), encoding, error);
    fclose(file);
    return copy;
}

void warn_that_one_may_be_free(const char *name) {
    say("%s: warning: the start and the goal lie on a 1, which is read as a wall; if 1 means free "
        "there, give --legend '1=free,0=wall'",
        name);
}

bool text_file_load_map(const char *path, const char *encoding, const MapOptions *options, Map *map,
                        Error *error) {
    FILE *file = text_file_open(path, encoding, error);
    if (!file) {
        return false;
    }
    const bool good = map_read(file, text_file_name(path), options, program_map_forms, map, error);
    fclose(file);
    return good;
}
