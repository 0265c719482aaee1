// PNG images. libpng's simplified interface would apply the file's gamma, so this uses the full
// one.
#include "app/memory.h"
#include "maps/pixels.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, SIZE_OFFSET = 16, HEADER_BYTES = 24 };

typedef struct {
    MapBuilder *builder;
    const char *next;
    size_t left;
    Error *error;
} Source;

bool starts_png(const char *bytes, size_t length) {
    return length >= SIGNATURE_BYTES &&
           png_sig_cmp((png_const_bytep)bytes, 0, SIGNATURE_BYTES) == 0;
}

static void supply(png_structp png, png_bytep bytes, size_t count) {
    Source *source = png_get_io_ptr(png);
    if (count > source->left) {
        png_error(png, "it is cut short");
    }
    memcpy(bytes, source->next, count);
    source->next += count;
    source->left -= count;
}

static void fail(png_structp png, png_const_charp message) {
    const Source *source = png_get_error_ptr(png);
    error_set(source->error, STATUS_BAD_INPUT, "the PNG image is damaged: %s", message);
    builder_locate(source->builder, source->error);
    png_longjmp(png, 1);
}

// Its warnings are of colour profiles and the like, which play no part here.
static void ignore(UNUSED png_structp png, UNUSED png_const_charp message) {
}

static bool decode(png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SCALE_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    return true;
}

static bool add_pixels(const PixelSink *sink, png_structp png, png_infop info, Error *error) {
    const size_t channels = png_get_channels(png, info);
    png_bytepp rows = png_get_rows(png, info);

    bool good = true;
    for (size_t y = 0; good && y < png_get_image_height(png, info); y++) {
        for (size_t x = 0; good && x < png_get_image_width(png, info); x++) {
            const png_byte *pixel = rows[y] + x * channels;
            const int32_t alpha = channels == 4 ? pixel[3] : 255;
            good = sink->add(sink->context, (Pixel){pixel[0], pixel[1], pixel[2], alpha}, error);
        }
        good = good && builder_end_row(sink->builder, error);
    }

    return good;
}

bool read_png(const PixelSink *sink, LineReader *file, Error *error) {
    MapBuilder *builder = sink->builder;
    const png_byte *size = (const png_byte *)file->buffer + file->next + SIZE_OFFSET;
    if (file->end - file->next >= HEADER_BYTES &&
        !builder_check_size(builder, png_get_uint_32(size), png_get_uint_32(size + 4), error)) {
        return false;
    }
    Source source = {.builder = builder, .error = error};
    char *bytes = lines_take_rest(file, MOST_IMAGE_BYTES, &source.left, error);
    source.next = bytes;
    png_structp png =
        require_memory(png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, fail, ignore));
    png_infop info = require_memory(png_create_info_struct(png));
    png_set_user_limits(png, MAX_MAP_SIDE, MAX_MAP_SIDE);
    png_set_read_fn(png, &source, supply);
    const bool good = bytes && decode(png, info) && add_pixels(sink, png, info, error);
    png_destroy_read_struct(&png, &info, NULL);
    free(bytes);
    return good;
}
