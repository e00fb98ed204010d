/* A second translation unit, in C or C++, which includes the header twice and nothing else. */
#ifdef __cplusplus
extern "C" {
#endif
#include "chessqueens.h"
#ifdef __cplusplus
}
#endif
#include "chessqueens.h"

int count_elsewhere(uint64_t board) {
#ifdef THROUGH_SOLVEBOARD
    std::vector<short> codes;
    std::vector<std::vector<short> > solution;
    for (short code = 0; code < 64; code++) {
        if (board >> code & 1) codes.push_back(code);
    }
    solveboard(codes, solution);
    return static_cast<int>(solution.size());
#else
    return chessqueens_count(chessqueens_completions(board));
#endif
}
