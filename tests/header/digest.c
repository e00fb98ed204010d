/* Prints a digest of every function's answers, which must be the same on AVR as on the host. */
#include "chessqueens.h"

#include "sample.h"

#ifdef __AVR__
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

static void put(char letter) {
    UCSR0B = 1 << TXEN0;
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)letter;
}

/* simavr ends when the chip sleeps with interrupts off. */
static void stop(void) {
    cli();
    sleep_mode();
}
#else
#include <stdio.h>

static void put(char letter) { putchar(letter); }
static void stop(void) {}
#endif

/* In other_unit.c. */
int count_elsewhere(uint64_t board);

static uint32_t digest;

static void add(uint64_t answer) {
    digest = (digest * 31 + (uint32_t)(answer >> 32)) * 31 + (uint32_t)answer;
}

static void add_set(chessqueens_set set, int code) {
    uint8_t counts[64];
    chessqueens_counts(set, counts);
    for (int square = 0; square < 64; square++) add(counts[square]);
    add(chessqueens_forced(set));
    add(chessqueens_dead(set));
    add(chessqueens_get(set, code));
    add((uint64_t)chessqueens_count(chessqueens_with_queen(set, code)));
    while (chessqueens_count(set) > 0) add(chessqueens_next(&set));
}

int main(void) {
    for (uint32_t number = 0; number < 200; number++) {
        const uint64_t board = sample_board(number);
        const int code = (int)(number % 67) - 1;
        uint8_t count;
        chessqueens_count_each(&board, &count, 1);
        add(count);
        add((uint64_t)count_elsewhere(board));
        add(chessqueens_attacking_pair(board));
        add_set(chessqueens_completions(board), code);
        add_set(chessqueens_nearest(board), code);
        add_set(chessqueens_with_blocked(chessqueens_completions(0), board), code);
    }
    for (int digit = 0; digit < 10; digit++, digest /= 10) put((char)('0' + digest % 10));
    put('\n');
    stop();
    return 0;
}
