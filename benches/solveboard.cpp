// The header's solveboard beside a backtracker, and beside the allocations alone.
// Run it with scripts/bench-header.
#include <algorithm>
#include <chrono>
#include <cstring>
#include <functional>
#include <random>

#include "../tests/header/search.h"
#include "chessqueens.h"

using Codes = std::vector<short>;
using Solutions = std::vector<Codes>;

struct Query {
    Codes codes;
    uint64_t board;
    size_t count;
};

// Too many for the branch predictor to learn.
constexpr size_t POSITIONS = 200000;
constexpr int ROUNDS = 11;

// Non-attacking positions, equally many with each number of queens from 0 to 8.
static std::vector<Query> shuffled_mix() {
    static std::vector<Query> by_queens[9];
    for_each_legal_position([](uint64_t board) {
        Query query{{}, board, size_t(search(board).count)};
        for (uint64_t rest = board; rest; rest &= rest - 1) {
            query.codes.push_back(short(__builtin_ctzll(rest)));
        }
        by_queens[query.codes.size()].push_back(query);
    });
    std::mt19937 random(1850);
    std::vector<Query> mix;
    while (mix.size() < POSITIONS) {
        const std::vector<Query> &some = by_queens[random() % 9];
        mix.push_back(some[random() % some.size()]);
    }
    return mix;
}

// Writes one solution in the fastest way, as solveboard does.
static void put(const short *codes, Codes &out) {
    if (out.size() == 8) {
        std::memcpy(out.data(), codes, 8 * sizeof *codes);
    } else {
        out.assign(codes, codes + 8);
    }
}

// A good bitboard backtracker: it strikes out all that the given queens attack, then fills the
// open ranks, with one table lookup for each queen. It too reuses the caller's vectors.
class Backtracker {
    // For each square, those where another queen may stand.
    uint64_t safe[64] = {};
    short placed[8] = {};
    size_t count = 0;

    void fill(uint64_t open, uint64_t ranks, Solutions &solution) {
        if (!ranks) {
            if (count == solution.size()) solution.emplace_back();
            return put(placed, solution[count++]);
        }
        const uint64_t rank = 0xffull << __builtin_ctzll(ranks);
        for (uint64_t squares = open & rank; squares; squares &= squares - 1) {
            const int code = __builtin_ctzll(squares);
            placed[code / 8] = short(code);
            fill(open & safe[code], ranks & ~rank, solution);
        }
    }

public:
    Backtracker() {
        for (short code = 0; code < 64; code++) {
            const Queens queen = {1, {code}};
            for (int other = 0; other < 64; other++) {
                safe[code] |= uint64_t(is_safe(&queen, other)) << other;
            }
        }
    }

    void solveboard(const Codes &board, Solutions &solution) {
        uint64_t open = ~0ull, ranks = ~0ull, given = 0;
        for (short code : board) {
            if (code < 0 || code > 63 || !((open | given) >> code & 1)) return solution.clear();
            given |= 1ull << code;
            open &= safe[code];
            ranks &= ~(0xffull << (code & 56));
            placed[code / 8] = code;
        }
        count = 0;
        fill(open, ranks, solution);
        solution.resize(count);
    }
};

// The least that the signature forces: told the count, this only makes the vectors.
static void allocate(const Query &query, Solutions &solution) {
    static const short codes[8] = {};
    solution.resize(query.count);
    for (Codes &out : solution) put(codes, out);
}

struct Case {
    const char *name;
    std::function<void()> pass;
    std::vector<double> nanoseconds;
};

// One pass over the mix, which asserts each count.
template <class Count>
static Case counting(const char *name, const std::vector<Query> &mix, Count count) {
    const auto pass = [&mix, count]() mutable {
        for (const Query &query : mix) CHECK(size_t(count(query)) == query.count);
    };
    return {name, pass, {}};
}

// Times the cases in turns, and prints each median with its ratio to the first.
static void report(const char *title, std::vector<Case> cases) {
    using Clock = std::chrono::steady_clock;
    for (int round = 0; round < ROUNDS; round++) {
        for (Case &timed : cases) {
            const Clock::time_point start = Clock::now();
            timed.pass();
            const std::chrono::duration<double, std::nano> time = Clock::now() - start;
            timed.nanoseconds.push_back(time.count() / POSITIONS);
        }
    }
    puts(title);
    for (Case &timed : cases) {
        std::sort(timed.nanoseconds.begin(), timed.nanoseconds.end());
        const double median = timed.nanoseconds[ROUNDS / 2];
        const double ratio = median / cases[0].nanoseconds[ROUNDS / 2];
        printf("  %-20s %8.1f ns %6.2f\n", timed.name, median, ratio);
    }
}

static void report_solveboards(const char *title, const std::vector<Query> &mix, bool is_reused) {
    Backtracker backtracker;
    const auto solving = [&](const char *name, auto solve) {
        return counting(name, mix, [=, kept = Solutions()](const Query &query) mutable {
            Solutions fresh, &solution = is_reused ? kept : fresh;
            solve(query, solution);
            // Keeps the compiler from dropping the writes.
            asm volatile("" : : "r"(solution.data()) : "memory");
            return solution.size();
        });
    };
    const auto table = [](const Query &query, Solutions &out) { solveboard(query.codes, out); };
    const auto search = [&](const Query &query, Solutions &out) {
        backtracker.solveboard(query.codes, out);
    };
    Solutions looked_up, searched;
    for (const Query &query : mix) {
        table(query, looked_up);
        search(query, searched);
        CHECK(std::is_permutation(looked_up.begin(), looked_up.end(), searched.begin(), searched.end()));
    }
    report(title, {solving("solveboard", table), solving("allocations alone", allocate),
                   solving("backtracker", search)});
}

int main() {
    const std::vector<Query> mix = shuffled_mix();
    report_solveboards("a new result for each call", mix, false);
    report_solveboards("one result, reused", mix, true);
    const auto count = [](const Query &query) {
        return chessqueens_count(chessqueens_completions(query.board));
    };
    report("masks", {counting("chessqueens_count", mix, count)});
}
