#include "input/case.h"

#include "board/answer.h"

// Seven bits to a byte, with the sign in the lowest, since most numbers in a case are small.
static void write_number(FILE *spool, int64_t value) {
    uint64_t bits = value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
    for (; bits >= 0x80; bits >>= 7) {
        putc_unlocked((int)(bits & 0x7f) | 0x80, spool);
    }
    putc_unlocked((int)bits, spool);
}

static int64_t read_number(FILE *spool) {
    uint64_t bits = 0;
    for (int shift = 0, byte = 0x80; byte >= 0x80 && shift < 64; shift += 7) {
        byte = getc_unlocked(spool);
        bits |= (uint64_t)(byte & 0x7f) << shift;
    }
    return (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
}

enum { FOLLOWS = 1, HAS_BUCKET = 2, HAS_EXPECTED = 4, HAS_STRINGS = 8 };

void case_write(FILE *spool, const Case *each) {
    const int flags = (each->follows ? FOLLOWS : 0) | (each->bucket != ABSENT ? HAS_BUCKET : 0) |
                      (isnan(each->expected) ? 0 : HAS_EXPECTED) |
                      (*each->id || *each->grid ? HAS_STRINGS : 0);
    const int64_t numbers[] = {flags,         each->number, each->line,   each->start.x,
                               each->start.y, each->goal.x, each->goal.y, each->width,
                               each->height,  each->source, each->rule,   each->map};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        write_number(spool, numbers[i]);
    }
    if (flags & HAS_BUCKET) {
        write_number(spool, each->bucket);
    }
    if (flags & HAS_EXPECTED) {
        fwrite(&each->expected, sizeof each->expected, 1, spool);
    }
    if (flags & HAS_STRINGS) {
        write_number(spool,
                     (int64_t)(strlen(each->id) + strlen(each->grid) + strlen(each->legend) + 3));
        fwrite(each->id, 1, strlen(each->id) + 1, spool);
        fwrite(each->grid, 1, strlen(each->grid) + 1, spool);
        fwrite(each->legend, 1, strlen(each->legend) + 1, spool);
    }
}

bool case_read(FILE *spool, Case *each, Text *strings) {
    const int64_t flags = read_number(spool);
    if (feof(spool) || ferror(spool)) {
        return false;
    }
    *each = (Case){.bucket = ABSENT,
                   .expected = EXPECTED_UNKNOWN,
                   .follows = flags & FOLLOWS,
                   .id = "",
                   .grid = "",
                   .legend = ""};
    each->number = read_number(spool);
    each->line = read_number(spool);
    int32_t *const fields[] = {&each->start.x, &each->start.y, &each->goal.x,
                               &each->goal.y,  &each->width,   &each->height,
                               &each->source,  &each->rule,    &each->map};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = (int32_t)read_number(spool);
    }
    if (flags & HAS_BUCKET) {
        each->bucket = read_number(spool);
    }
    if (flags & HAS_EXPECTED && fread(&each->expected, sizeof each->expected, 1, spool) != 1) {
        return false;
    }
    if (flags & HAS_STRINGS) {
        const size_t length = (size_t)read_number(spool);
        if (fread(text_room(strings, length), 1, length, spool) != length) {
            return false;
        }
        each->id = strings->data;
        each->grid = each->id + strlen(each->id) + 1;
        each->legend = each->grid + strlen(each->grid) + 1;
    }
    return !ferror(spool);
}
