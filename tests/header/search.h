/* A plain search that shares nothing with chessqueens.h, in the common part of C99 and C++98. */
#ifndef SEARCH_H
#define SEARCH_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                  \
    do {                                                                  \
        if (!(condition)) {                                               \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition); \
            exit(1);                                                      \
        }                                                                 \
    } while (0)

/* The positions in which no two queens attack each other: the sum of row 8 of OEIS A348129. */
enum { LEGAL_POSITIONS = 118969 };

typedef struct {
    int count;
    short codes[64];
} Queens;

typedef struct {
    int count;
    uint64_t boards[92];
} Found;

static inline uint64_t board_of(const Queens *queens) {
    uint64_t board = 0;
    for (int i = 0; i < queens->count; i++) board |= (uint64_t)1 << queens->codes[i];
    return board;
}

static inline int is_safe(const Queens *queens, int code) {
    for (int i = 0; i < queens->count; i++) {
        const int ranks = abs(queens->codes[i] / 8 - code / 8);
        const int files = abs(queens->codes[i] % 8 - code % 8);
        if (ranks == 0 || files == 0 || ranks == files) return 0;
    }
    return 1;
}

/* Fills the open ranks from `rank` down. */
static inline void fill(Queens *queens, int rank, Found *found) {
    if (rank < 0) {
        found->boards[found->count++] = board_of(queens);
    } else if (board_of(queens) >> 8 * rank & 0xff) {
        fill(queens, rank - 1, found);
    } else {
        for (int code = 8 * rank; code < 8 * rank + 8; code++) {
            if (!is_safe(queens, code)) continue;
            queens->codes[queens->count++] = (short)code;
            fill(queens, rank - 1, found);
            queens->count--;
        }
    }
}

/* The completions of any board, ordered by column list. */
static inline Found search(uint64_t board) {
    Queens queens = {0, {0}};
    Found found = {0, {0}};
    for (short code = 0; code < 64; code++) {
        if (!(board >> code & 1)) continue;
        if (!is_safe(&queens, code)) return found;
        queens.codes[queens.count++] = code;
    }
    fill(&queens, 7, &found);
    return found;
}

/* Visits `queens` and every legal position that adds codes from `first` up. Returns how many. */
static inline long extend(Queens *queens, short first, void (*visit)(uint64_t)) {
    long visited = 1;
    visit(board_of(queens));
    for (short code = first; code < 64; code++) {
        if (!is_safe(queens, code)) continue;
        queens->codes[queens->count++] = code;
        visited += extend(queens, code, visit);
        queens->count--;
    }
    return visited;
}

static inline void for_each_legal_position(void (*visit)(uint64_t)) {
    Queens none = {0, {0}};
    CHECK(extend(&none, 0, visit) == LEGAL_POSITIONS);
}

/* Mostly attacking queens: every possible rank, every pair of squares, and the full board. */
static inline void for_each_awkward_board(void (*visit)(uint64_t)) {
    const uint64_t a1 = 1;
    for (int rank = 0; rank < 8; rank++) {
        for (uint64_t byte = 0; byte < 256; byte++) visit(byte << 8 * rank);
    }
    for (int first = 0; first < 64; first++) {
        for (int second = 0; second < first; second++) visit(a1 << first | a1 << second);
    }
    visit(~(uint64_t)0);
}

#endif
