#include "extend/functions/entry_files.h"

#include <stdlib.h>

#include "app/files.h"
#include "app/pattern.h"

bool is_clutter(const char *path) {
    return matches("^(\\.|(__MACOSX|__pycache__|CMakeFiles|node_modules|venv)$)", path_base(path));
}

bool is_python(const char *path) {
    return matches("\\.(py|ipynb)\\z", path);
}

bool entry_files(const char *entry, Names *files, Error *error) {
    if (path_is_folder(entry)) {
        return folder_list(entry, is_clutter, files, error);
    }
    names_add(files, entry);
    return path_exists(entry) || FAIL_READ(error, entry);
}

Names files_matching(const Names *files, const char *pattern) {
    Names found = {0};
    for (size_t i = 0; i < files->count; i++) {
        if (matches(pattern, files->items[i])) {
            names_add(&found, files->items[i]);
        }
    }
    return found;
}

bool file_matches(const char *path, const char *pattern) {
    Text text = {0};
    const bool found =
        file_load(path, &text, &(Error){0}) &&
        pattern_next(pattern_of(pattern), text_string(&text), text.length, &(Match){0});
    text_free(&text);
    return found;
}

static bool is_imported(const Names *scripts, const char *script) {
    const char *base = path_base(script);
    char *pattern = format_string("(\\bimport\\b|\\bfrom\\b|\\brequire\\().*\\b\\Q%.*s\\E\\b",
                                  (int)strcspn(base, ".\\"), base);
    bool imported = false;
    for (size_t i = 0; i < scripts->count; i++) {
        imported |= scripts->items[i] != script && file_matches(scripts->items[i], pattern);
    }
    free(pattern);
    return imported;
}

Names rank_scripts(const Names *files, size_t *leading) {
    enum { MAIN, UNIMPORTED, IMPORTED, SUPPORTING };
    Names scripts = files_matching(files, SCRIPT_PATTERN);
    Names ranked = {0};
    *leading = 0;
    for (int32_t rank = MAIN; rank <= SUPPORTING; rank++) {
        for (size_t i = 0; i < scripts.count && (rank < SUPPORTING || *leading == 0); i++) {
            const char *base = path_base(scripts.items[i]);
            const int32_t own =
                matches("^tests?[_.]|[._](test|spec|config)\\.|^(conftest|setup|__init__)\\.", base)
                    ? SUPPORTING
                : matches("^(main|__main__|index)\\.", base) ? MAIN
                : is_imported(&scripts, scripts.items[i])    ? IMPORTED
                                                             : UNIMPORTED;
            if (own == rank) {
                names_add(&ranked, scripts.items[i]);
            }
        }
        *leading = *leading > 0 ? *leading : ranked.count;
    }
    names_free(&scripts);
    return ranked;
}
