/* Arbitrary boards, the same on every processor. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include <stdint.h>

/* Mostly a few queens, which may attack each other; one board in eight is crowded. */
static inline uint64_t sample_board(uint32_t number) {
    uint32_t state = number * 2654435761u;
    uint64_t board = 0;
    for (uint32_t queens = number % 8 == 7 ? number % 200 : number % 8; queens > 0; queens--) {
        state = state * 1664525u + 1013904223u;
        board |= (uint64_t)1 << (state >> 26);
    }
    return board;
}

#endif
