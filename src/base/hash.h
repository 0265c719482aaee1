// A 64-bit hash that is the same on every machine. Board names in users' baselines are made with
// it, so hash_mix can never change.
#ifndef PATHRACE_BASE_HASH_H
#define PATHRACE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t hash_mix(uint64_t state, uint64_t value) {
    uint64_t mixed = (state ^ value) + 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31);
}

static inline uint64_t load_little_endian(const void *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

static inline uint64_t hash_bytes(uint64_t state, const void *data, size_t length) {
    const uint8_t *bytes = data;
    for (; length >= 8; length -= 8, bytes += 8) {
        state = hash_mix(state, load_little_endian(bytes));
    }
    uint64_t tail = length;
    for (size_t i = 0; i < length; i++) {
        tail = tail << 8 | bytes[i];
    }
    return hash_mix(state, tail);
}

static inline uint64_t hash_text(uint64_t state, const char *text) {
    return hash_bytes(state, text, strlen(text));
}

#endif
