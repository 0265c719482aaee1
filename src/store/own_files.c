#include "store/own_files.h"

#include <inttypes.h>
#include <stdlib.h>

#include "app/files.h"
#include "base/hash.h"

#define LIST_FILE ".pathrace-written"

static char *line_for(const char *name, Text *text) {
    return format_string("%016" PRIx64 "\n",
                         hash_bytes(hash_text(0, name), text_string(text), text->length));
}

bool own_file_is_unedited(const char *folder, const char *name) {
    const FilePath path = path_join(folder, name);
    Text text = {0};
    Text list = {0};
    const bool was_read = file_load(path.text, &text, &(Error){0});
    file_load(path_join(folder, LIST_FILE).text, &list, &(Error){0});
    char *line = line_for(name, &text);
    const bool is_ours =
        was_read ? text.length == 0 || strstr(text_string(&list), line) : !path_exists(path.text);
    free(line);
    text_free(&text);
    text_free(&list);
    return is_ours;
}

// The hash goes first, so that a kill leaves no file that seems edited.
bool own_file_save(const char *folder, const char *name, Text *text, Error *error) {
    const FilePath list = path_join(folder, LIST_FILE);
    const FilePath path = path_join(folder, name);
    FILE *file = fopen(list.text, "ae");
    if (!file) {
        return FAIL_WRITE(error, list.text);
    }
    char *line = line_for(name, text);
    fputs(line, file);
    free(line);
    return file_close(file, list.text, error) &&
           folder_create(path_folder(path.text).text, error) && file_save(path.text, text, error);
}
