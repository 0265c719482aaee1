#include "maps/forms.h"

#include "app/files.h"
#include "app/lookup.h"

#include <sys/stat.h>

const MapForm program_map_forms[] = {{starts_image, read_image},
                                     {starts_json_map, read_json_map},
                                     {starts_xml, read_tmx},
                                     {starts_ros_map, read_ros_map},
                                     {0}};

bool open_other_file(MapBuilder *builder, const char *name, LineReader *lines, Error *error) {
    const char *path = builder->map->other_file =
        intern(path_join(path_folder(builder->name).text, name).text);
    struct stat status;
    // A device or a pipe might never end.
    const bool good = (stat(path, &status) == 0 || FAIL_READ(error, path)) &&
                      (S_ISREG(status.st_mode) || FAIL_INPUT(error, "%s: not a plain file", path));
    if (!good) {
        builder_locate(builder, error);
    }
    size_t length = 0;
    return good && lines_open(lines, NULL, path, error) && lines_peek(lines, &length);
}
