/* Holds the lookup on masks to the search. */
#include "chessqueens.h"

#include "search.h"

/* In other_unit.c. */
int count_elsewhere(uint64_t board);

static void check(uint64_t board) {
    const Found expected = search(board);
    chessqueens_set found = chessqueens_completions(board);
    CHECK(count_elsewhere(board) == expected.count);
    for (int i = 0; i < expected.count; i++) {
        CHECK(chessqueens_count(found) == expected.count - i);
        CHECK(chessqueens_next(&found) == expected.boards[i]);
    }
    CHECK(chessqueens_next(&found) == 0);
    CHECK(chessqueens_count(found) == 0);
}

int main(void) {
    for_each_legal_position(check);
    for_each_awkward_board(check);
    printf("the lookup agrees with the search on %d positions\n", LEGAL_POSITIONS);
    return 0;
}
