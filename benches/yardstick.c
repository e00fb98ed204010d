/* The unit of speed: row-by-row backtracking on three masks, without symmetry or threads.
 * Prints the number of ways to place N queens on an N by N board. */
#include <stdio.h>
#include <stdlib.h>

static unsigned whole_row;

static unsigned long long ways(unsigned taken, unsigned rising, unsigned falling) {
    if (taken == whole_row) return 1;
    unsigned long long found = 0;
    unsigned safe = whole_row & ~(taken | rising | falling);
    while (safe) {
        unsigned queen = safe & -safe;
        safe &= safe - 1;
        found += ways(taken | queen, (rising | queen) << 1, (falling | queen) >> 1);
    }
    return found;
}

int main(int argc, char **argv) {
    int side = argc > 1 ? atoi(argv[1]) : 0;
    if (side < 1 || side > 31) return 2;
    whole_row = ~0u >> (32 - side);
    return printf("%llu\n", ways(0, 0, 0)) < 0;
}
