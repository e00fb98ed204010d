// Holds solveboard to the search and to the contest's contract.
#include "chessqueens.h"

#include <climits>

#include "search.h"

typedef std::vector<short> Codes;

// In other_unit.c.
int count_elsewhere(uint64_t board);

// Shared by all calls, so each must replace what the one before left.
static std::vector<Codes> solution(100, Codes(20, -7));

static Codes codes_of(uint64_t board) {
    Codes codes;
    for (short code = 0; code < 64; code++) {
        if (board >> code & 1) codes.push_back(code);
    }
    return codes;
}

static void check(uint64_t board) {
    const Found found = search(board);
    std::vector<Codes> expected;
    for (int i = 0; i < found.count; i++) expected.push_back(codes_of(found.boards[i]));

    const Codes given = codes_of(board);
    solveboard(given, solution);
    CHECK(solution == expected);
    CHECK(count_elsewhere(board) == found.count);
    CHECK(chessqueens_count(chessqueens_completions(board)) == found.count);

    Codes twice(given.rbegin(), given.rend());
    twice.insert(twice.end(), given.begin(), given.end());
    solveboard(twice, solution);
    CHECK(solution == expected);
}

// Beside b4 and d5, every bad code gives nothing, even one whose low bits name a fitting square.
static void check_bad_codes() {
    for (int code = SHRT_MIN; code <= SHRT_MAX; code++) {
        if (code >= 0 && code < 64) continue;
        Codes given;
        given.push_back(25);
        given.push_back(35);
        solveboard(given, solution);
        CHECK(solution.size() == 2);
        given.insert(given.begin() + abs(code) % 3, static_cast<short>(code));
        solveboard(given, solution);
        CHECK(solution.empty());
    }
}

static void check_a_solution_as_the_board() {
    solveboard(Codes(), solution);
    const Codes last = solution.back();
    Codes nine = last;
    solveboard(solution.back(), solution);
    CHECK(solution == std::vector<Codes>(1, last));

    nine.push_back(static_cast<short>(last[0] ^ 1));
    solveboard(nine, solution);
    CHECK(solution.empty());
}

int main() {
    for_each_legal_position(check);
    for_each_awkward_board(check);
    check_bad_codes();
    check_a_solution_as_the_board();
    printf("solveboard agrees with the search on %d positions\n", LEGAL_POSITIONS);
}
