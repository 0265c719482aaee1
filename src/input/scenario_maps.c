#include "input/scenario_maps.h"

#include "app/memory.h"
#include "base/hash.h"

#include <stdlib.h>

// Published prefixes can name another map of the same name, so only one of the stated size will do.
typedef struct {
    CaseSet *set;
    Point size;
    int32_t found;
    int32_t unfit; // the first that is there, but is bad or of another size
    int32_t rival; // another that would do as well as the one found, and differs from it
} MapSearch;

static void try_path(MapSearch *search, const char *path) {
    if (search->found != NO_MAP || !path_exists(path)) {
        return;
    }
    const int32_t index = case_set_map(search->set, path, "");
    const MapEntry *map = &search->set->maps[index];
    if (!map->problem && map->shape.width == search->size.x &&
        map->shape.height == search->size.y) {
        search->found = index;
    } else if (search->unfit == NO_MAP) {
        search->unfit = index;
    }
}

static void try_folders_above(MapSearch *search, const char *written) {
    FilePath folder = case_set_path(search->set, "");
    for (FilePath below = {""};
         search->found == NO_MAP && path_exists(path_join(folder.text, ".").text) &&
         !path_same_file(below.text, path_join(folder.text, ".").text);
         folder = path_join(folder.text, "..")) {
        try_path(search, path_join(folder.text, written).text);
        below = path_join(folder.text, ".");
    }
}

static void try_map_folder(MapSearch *search, const char *folder, const char *written) {
    try_path(search, path_join(folder, written).text);
    try_path(search, path_join(folder, path_base(written)).text);
    Names files = {0};
    if (search->found == NO_MAP) {
        folder_list(folder, NULL, &files, &(Error){0});
    }
    for (size_t i = 0; i < files.count; i++) {
        if (strcmp(path_base(files.items[i]), path_base(written)) == 0) {
            const int32_t earlier = search->found;
            search->found = NO_MAP;
            try_path(search, files.items[i]);
            const MapEntry *maps = search->set->maps;
            if (earlier != NO_MAP && search->found != NO_MAP &&
                !shape_equal(&maps[earlier].shape, &maps[search->found].shape)) {
                search->rival = search->found;
            }
            search->found = earlier != NO_MAP ? earlier : search->found;
        }
    }
    names_free(&files);
}

static int32_t search_for(CaseSet *set, const char *written, Point size, Error *error) {
    const FilePath beside = case_set_path(set, path_base(written));
    const char *folder = set->options.map_folder;
    MapSearch search = {set, size, NO_MAP, NO_MAP, NO_MAP};
    try_path(&search, beside.text);
    try_folders_above(&search, written);
    if (folder) {
        try_map_folder(&search, folder, written);
    }
    if (search.rival != NO_MAP) {
        error_set(error, STATUS_BAD_INPUT,
                  "column map: %.300s and %.300s differ, and either would fit; give --map-folder a "
                  "folder that has only one",
                  set->maps[search.found].path, set->maps[search.rival].path);
        return NO_MAP;
    }
    if (search.found != NO_MAP) {
        return search.found;
    }
    if (search.unfit == NO_MAP) {
        const int32_t missing = case_set_map(set, beside.text, "");
        if (!case_set_check_map(set, missing, error) && *error->message) {
            error_append(error, "; nor is %.200s in the scenario's folder or any above it%s%.200s",
                         written, folder ? ", or under " : "; --map-folder DIR says where it is",
                         folder ? folder : "");
        }
    } else if (case_set_check_map(set, search.unfit, error)) {
        const MapEntry *map = &set->maps[search.unfit];
        error_set(error, STATUS_BAD_INPUT, "column map: %s is %dx%d, but the row says %dx%d",
                  map->path, map->shape.width, map->shape.height, size.x, size.y);
    }
    return NO_MAP;
}

int32_t map_finder_find(MapFinder *finder, const char *written, Point size, Error *error) {
    const size_t index =
        lookup_add(&finder->asked, hash_text((uint64_t)size.x << 32 | (uint32_t)size.y, written));
    if (index < finder->count) {
        if (finder->answers[index] == NO_MAP) {
            error_set(error, STATUS_BAD_INPUT, "%s", "");
        }
        return finder->answers[index];
    }
    char *name = copy_string(written);
    for (char *each = name; (each = strchr(each, '\\')) != NULL;) {
        *each = '/';
    }
    const int32_t map = search_for(finder->set, name, size, error);
    free(name);
    APPEND(finder->answers, finder->count, map);
    return map;
}

void map_finder_free(MapFinder *finder) {
    lookup_free(&finder->asked);
    free(finder->answers);
}
