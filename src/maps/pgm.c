// PGM images, in bytes (P5) or in text (P2).
#include "maps/pixels.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LEVEL = 65535 };

bool starts_pgm(const char *bytes) {
    return bytes[0] == 'P' && (bytes[1] == '2' || bytes[1] == '5') && isspace((uint8_t)bytes[2]);
}

// The next whole number, past spaces and comments; -1 if there is none.
static int64_t take_number(const char **next) {
    while (isspace((uint8_t) * *next) || **next == '#') {
        *next += **next == '#' ? strcspn(*next, "\r\n") : 1;
    }
    char *end = NULL;
    const int64_t number = isdigit((uint8_t) * *next) ? strtoll(*next, &end, 10) : -1;
    *next = end ? end : *next;
    return number;
}

typedef struct {
    int64_t width;
    int64_t height;
    int64_t white;
    bool is_text;
    size_t bytes;
} Header;

static bool read_header(const MapBuilder *builder, const char *start, Header *header,
                        Error *error) {
    const char *next = start + 2;
    header->is_text = start[1] == '2';
    header->width = take_number(&next);
    header->height = take_number(&next);
    header->white = take_number(&next);
    header->bytes = (size_t)(next - start) + 1;
    if (header->white < 1 || header->white > MOST_LEVEL || !isspace((uint8_t)*next)) {
        return FAIL_IN_MAP(builder, error,
                           "a PGM image starts with its width, its height and its white, which is "
                           "from 1 to %d",
                           MOST_LEVEL);
    }
    return builder_check_size(builder, (double)header->width, (double)header->height, error);
}

static int64_t take_level(const Header *header, const char **next, const char *end) {
    if (header->is_text) {
        return take_number(next);
    }
    const ptrdiff_t size = header->white > UINT8_MAX ? 2 : 1;
    const uint8_t *bytes = (const uint8_t *)*next;
    if (end - *next < size) {
        return -1;
    }
    *next += size;
    return size == 2 ? bytes[0] << 8 | bytes[1] : bytes[0];
}

static bool add_pixels(const PixelSink *sink, const Header *header, const char *next,
                       const char *end, Error *error) {
    MapBuilder *builder = sink->builder;
    for (int64_t pixel = 0; pixel < header->width * header->height; pixel++) {
        const int64_t level = take_level(header, &next, end);
        if (level < 0 || level > header->white) {
            return FAIL_IN_MAP(
                builder, error, "pixel (%d,%d) is %s", builder->filled, builder->height,
                level < 0 ? "missing: the image is cut short" : "brighter than white");
        }
        const int32_t grey = (int32_t)((level * 255 + header->white / 2) / header->white);
        if (!sink->add(sink->context, (Pixel){grey, grey, grey, UINT8_MAX}, error) ||
            (builder->filled == header->width && !builder_end_row(builder, error))) {
            return false;
        }
    }

    return !header->is_text || take_number(&next) < 0 ||
           FAIL_IN_MAP(builder, error, "the image has more pixels than its header says");
}

bool read_pgm(const PixelSink *sink, LineReader *file, Error *error) {
    Header header;
    size_t length = 0;
    char *bytes = read_header(sink->builder, file->buffer + file->next, &header, error)
                      ? lines_take_rest(file, MOST_IMAGE_BYTES, &length, error)
                      : NULL;
    const bool good =
        bytes && add_pixels(sink, &header, bytes + header.bytes, bytes + length, error);
    free(bytes);
    return good;
}
