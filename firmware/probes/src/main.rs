//! Calls `probe` on boards of every kind, for QEMU to trace.

#![no_std]
#![no_main]

use core::hint::black_box;

use cortex_m_semihosting::debug;

/// One of the solutions.
const FULL: u64 = 0x1040_0108_0280_2004;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut noise = FULL;
    for ranks in 0..=8 {
        let completable = FULL.unbounded_shl(8 * ranks).unbounded_shr(8 * ranks);
        noise = noise.rotate_left(23) ^ noise >> 5;
        for bits in [completable, !completable, noise] {
            probes::probe(black_box(bits));
        }
    }
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}
