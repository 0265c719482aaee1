#include "input/case.h"

#include "board/answer.h"

// Seven bits to a byte, with the sign in the lowest, since most numbers in a case are small.
static void put_number(FILE *spool, int64_t value) {
    uint64_t bits = value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
    for (; bits >= 0x80; bits >>= 7) {
        putc_unlocked((int)(bits & 0x7f) | 0x80, spool);
    }
    putc_unlocked((int)bits, spool);
}

static int64_t take_number(FILE *spool) {
    uint64_t bits = 0;
    for (int shift = 0, byte = 0x80; byte >= 0x80 && shift < 64; shift += 7) {
        byte = getc_unlocked(spool);
        bits |= (uint64_t)(byte & 0x7f) << shift;
    }
    return (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
}

enum {
    FOLLOWS = 1,
    HAS_BUCKET = 2,
    HAS_EXPECTED = 4,
    HAS_STRINGS = 8,
    KEEPS_BOARD = 16,
    HAS_CHANGES = 32,
    CHESS = 64
};

void case_write(FILE *spool, const Case *each) {
    const int flags = (each->follows ? FOLLOWS : 0) | (each->bucket != ABSENT ? HAS_BUCKET : 0) |
                      (isnan(each->expected) ? 0 : HAS_EXPECTED) |
                      (*each->id || *each->grid ? HAS_STRINGS : 0) |
                      (each->keeps_board ? KEEPS_BOARD : 0) |
                      (each->changes.count > 0 ? HAS_CHANGES : 0) | (each->chess ? CHESS : 0);
    const int64_t numbers[] = {flags,         each->number, each->line,   each->start.x,
                               each->start.y, each->goal.x, each->goal.y, each->width,
                               each->height,  each->source, each->rule,   each->map};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        put_number(spool, numbers[i]);
    }
    if (flags & HAS_BUCKET) {
        put_number(spool, each->bucket);
    }
    if (flags & HAS_EXPECTED) {
        fwrite(&each->expected, sizeof each->expected, 1, spool);
    }
    if (flags & HAS_CHANGES) {
        put_number(spool, (int64_t)each->changes.count);
        fwrite(each->changes.items, sizeof(Change), each->changes.count, spool);
    }
    if (flags & HAS_STRINGS) {
        put_number(spool,
                   (int64_t)(strlen(each->id) + strlen(each->grid) + strlen(each->legend) + 3));
        fwrite(each->id, 1, strlen(each->id) + 1, spool);
        fwrite(each->grid, 1, strlen(each->grid) + 1, spool);
        fwrite(each->legend, 1, strlen(each->legend) + 1, spool);
    }
}

bool case_read(FILE *spool, Case *each, Text *strings, ChangeList *changes) {
    const int64_t flags = take_number(spool);
    if (feof(spool) || ferror(spool)) {
        return false;
    }
    *each = (Case){.bucket = ABSENT,
                   .expected = EXPECTED_UNKNOWN,
                   .follows = flags & FOLLOWS,
                   .keeps_board = flags & KEEPS_BOARD,
                   .chess = flags & CHESS,
                   .id = "",
                   .grid = "",
                   .legend = ""};
    each->number = take_number(spool);
    each->line = take_number(spool);
    int32_t *const fields[] = {&each->start.x, &each->start.y, &each->goal.x,
                               &each->goal.y,  &each->width,   &each->height,
                               &each->source,  &each->rule,    &each->map};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = (int32_t)take_number(spool);
    }
    if (flags & HAS_BUCKET) {
        each->bucket = take_number(spool);
    }
    if (flags & HAS_EXPECTED && fread(&each->expected, sizeof each->expected, 1, spool) != 1) {
        return false;
    }
    changes->count = 0;
    for (int64_t left = flags & HAS_CHANGES ? take_number(spool) : 0; left > 0; left--) {
        Change change;
        if (fread(&change, sizeof change, 1, spool) != 1) {
            return false;
        }
        change_list_add(changes, change);
    }
    each->changes = changes_in(changes);
    if (flags & HAS_STRINGS) {
        const size_t length = (size_t)take_number(spool);
        if (fread(text_room(strings, length), 1, length, spool) != length) {
            return false;
        }
        each->id = strings->data;
        each->grid = each->id + strlen(each->id) + 1;
        each->legend = each->grid + strlen(each->grid) + 1;
    }
    return !ferror(spool);
}
