//! The Rust side of `bench.py`. For each line of standard input, it counts the masks in the file
//! that its argument names, and prints the seconds that took and the sum of the counts.

use std::{env, fs, hint::black_box, io, time::Instant};

use chessqueens::{Board, count_each};

fn main() -> io::Result<()> {
    let bytes = fs::read(env::args().nth(1).expect("bench.py names a file of masks"))?;
    let masks = bytes.as_chunks().0.iter().copied().map(u64::from_ne_bytes);
    let boards: Vec<Board> = masks.map(Board::from_bits).collect();
    let mut counts = vec![0; boards.len()];
    for line in io::stdin().lines() {
        line?;
        // The other process has had the caches.
        count_each(black_box(&boards), black_box(&mut counts));
        let start = Instant::now();
        count_each(black_box(&boards), black_box(&mut counts));
        let seconds = start.elapsed().as_secs_f64();
        println!("{seconds} {}", counts.iter().copied().map(u64::from).sum::<u64>());
    }
    Ok(())
}
