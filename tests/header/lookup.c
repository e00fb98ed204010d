/* Holds every function on masks to the search. */
#include "chessqueens.h"

#include <limits.h>

#include "sample.h"
#include "search.h"

/* In other_unit.c. */
int count_elsewhere(uint64_t board);

static const uint64_t a1 = 1;

/* The completions of the empty board. */
static Found all;

static void check_members(chessqueens_set set, const Found *expected) {
    CHECK(chessqueens_get(set, -1) == 0 && chessqueens_get(set, INT_MIN) == 0);
    CHECK(chessqueens_get(set, expected->count) == 0 && chessqueens_get(set, INT_MAX) == 0);
    for (int i = 0; i < expected->count; i++) CHECK(chessqueens_get(set, i) == expected->boards[i]);
    for (int i = 0; i < expected->count; i++) {
        CHECK(chessqueens_count(set) == expected->count - i);
        CHECK(chessqueens_next(&set) == expected->boards[i]);
    }
    CHECK(chessqueens_next(&set) == 0);
    CHECK(chessqueens_count(set) == 0);
}

static void check_squares(chessqueens_set set, const Found *expected) {
    const uint64_t forced = chessqueens_forced(set), dead = chessqueens_dead(set);
    uint8_t counts[64];
    chessqueens_counts(set, counts);
    for (int code = 0; code < 64; code++) {
        int uses = 0;
        for (int i = 0; i < expected->count; i++) uses += (int)(expected->boards[i] >> code & 1);
        CHECK(counts[code] == uses && chessqueens_count_using(set, code) == uses);
        CHECK((forced >> code & 1) == (uses > 0 && uses == expected->count));
        CHECK((dead >> code & 1) == (uses == 0));
    }
}

static void check_one_queen_at_a_time(uint64_t board, const Found *expected) {
    chessqueens_set set = chessqueens_completions(0);
    for (int code = 0; code < 64; code++) {
        if (board >> code & 1) set = chessqueens_with_queen(set, code);
    }
    check_members(set, expected);
}

static void check_blocked(chessqueens_set set, const Found *members, uint64_t blocked) {
    Found expected = {0, {0}};
    for (int i = 0; i < members->count; i++) {
        if (!(members->boards[i] & blocked)) expected.boards[expected.count++] = members->boards[i];
    }
    check_members(chessqueens_with_blocked(set, blocked), &expected);
}

static void check_nearest(uint64_t board) {
    Found expected = {0, {0}};
    int most = 0;
    for (int i = 0; i < all.count; i++) {
        int kept = 0;
        for (uint64_t rest = all.boards[i] & board; rest != 0; rest &= rest - 1) kept++;
        if (kept > most) most = kept, expected.count = 0;
        if (kept == most) expected.boards[expected.count++] = all.boards[i];
    }
    check_members(chessqueens_nearest(board), &expected);
}

static uint64_t first_attacking_pair(uint64_t board) {
    for (short first = 0; first < 64; first++) {
        if (!(board >> first & 1)) continue;
        const Queens alone = {1, {first}};
        for (int second = first + 1; second < 64; second++) {
            if (board >> second & 1 && !is_safe(&alone, second)) return a1 << first | a1 << second;
        }
    }
    return 0;
}

static void check(uint64_t board) {
    const Found expected = search(board);
    const chessqueens_set found = chessqueens_completions(board);
    const uint64_t boards[2] = {0, board};
    uint8_t counts[3] = {255, 255, 255};
    chessqueens_count_each(boards, counts, 2);
    CHECK(counts[0] == 92 && counts[1] == expected.count && counts[2] == 255);
    CHECK(count_elsewhere(board) == expected.count);
    check_members(found, &expected);
    check_squares(found, &expected);
    check_one_queen_at_a_time(board, &expected);
    check_blocked(chessqueens_completions(0), &all, board);
    check_blocked(found, &expected, board << 10 | board >> 54);
    check_nearest(board);
    CHECK(chessqueens_attacking_pair(board) == first_attacking_pair(board));
}

int main(void) {
    const int bad_codes[] = {INT_MIN, -64, -1, 64, 256, INT_MAX};
    all = search(0);
    for_each_legal_position(check);
    for_each_awkward_board(check);
    for (uint32_t number = 0; number < 20000; number++) check(sample_board(number));
    for (size_t i = 0; i < sizeof bad_codes / sizeof *bad_codes; i++) {
        CHECK(chessqueens_count_using(chessqueens_completions(0), bad_codes[i]) == 0);
    }
    printf("the lookups agree with the search on %d positions\n", LEGAL_POSITIONS);
    return 0;
}
