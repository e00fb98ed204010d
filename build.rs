//! Enumerates the 92 solutions and derives every table of `src/table` from them.
//!
//! A mask has bit `8 * rank + file` set for each queen. Nothing here depends on the host, so the
//! output is the same on every build.

use std::{env, fs, io, path::PathBuf};

/// The queen's column in each row, from the top.
type Columns = [u32; 8];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let masks: Vec<u64> = solutions().into_iter().map(mask).collect();

    fs::write(out.join("masks.rs"), format!("{masks:?}"))?;
    fs::write(out.join("codes.rs"), codes(&masks))?;
    fs::write(out.join("by_rank_byte.rs"), by_rank_byte(&masks))?;
    fs::write(out.join("rank_states.rs"), rank_states())?;
    fs::write(out.join("by_rank_state.rs"), by_rank_state(&masks))?;
    fs::write(out.join("identities.rs"), identities(&masks))
}

/// Every solution, ordered by column list.
fn solutions() -> Vec<Columns> {
    let mut partial = vec![Columns::default()];
    for row in 0..8 {
        let mut longer = Vec::new();
        for mut columns in partial {
            for column in 0..8 {
                columns[row] = column;
                let is_safe = (0..row).all(|above| {
                    let apart = columns[above].abs_diff(column) as usize;
                    apart != 0 && apart != row - above
                });
                if is_safe {
                    longer.push(columns);
                }
            }
        }
        partial = longer;
    }
    partial
}

fn mask(columns: Columns) -> u64 {
    u64::from_be_bytes(columns.map(|column| 1 << column))
}

/// The contest code of each queen, ascending.
fn queens(mask: u64) -> impl Iterator<Item = u32> {
    (0..64).filter(move |bit| mask >> bit & 1 == 1)
}

fn codes(masks: &[u64]) -> String {
    format!("{:?}", masks.iter().map(|&mask| queens(mask).collect()).collect::<Vec<Vec<_>>>())
}

/// The subset filter: bit `i` tells whether solution `i` has all the queens of `byte` on `rank`.
fn containing(masks: &[u64], rank: u32, byte: u8) -> u128 {
    let board = u64::from(byte) << (8 * rank);
    let matching = masks.iter().enumerate().filter(|&(_, mask)| mask & board == board);
    matching.map(|(index, _)| 1 << index).sum()
}

fn by_rank_byte(masks: &[u64]) -> String {
    let halves = |set: u128| [set as u64, (set >> 64) as u64];
    let ranks = |byte| (0..8).map(|rank| halves(containing(masks, rank, byte))).collect();
    format!("{:?}", (0..=u8::MAX).map(ranks).collect::<Vec<Vec<_>>>())
}

/// One byte for each state of a rank: a queen on one of the files, none, or too many.
const STATE_BYTES: [u8; 10] = [1, 2, 4, 8, 16, 32, 64, 128, 0, u8::MAX];

fn rank_states() -> String {
    let too_many = STATE_BYTES.len() - 1;
    let state = |byte| STATE_BYTES.iter().position(|&known| known == byte).unwrap_or(too_many);
    let names: Vec<_> =
        (0..=u8::MAX).map(|byte| format!("State::{}", STATE_NAMES[state(byte)])).collect();
    format!("[{}]", names.join(", "))
}

const STATE_NAMES: [&str; 10] = ["A", "B", "C", "D", "E", "F", "G", "H", "Empty", "Crowded"];

fn by_rank_state(masks: &[u64]) -> String {
    let thirds = |set: u128| [set as u32, (set >> 32) as u32, (set >> 64) as u32];
    let states = |rank| STATE_BYTES.map(|byte| thirds(containing(masks, rank, byte)));
    format!("{:?}", (0..8).map(states).collect::<Vec<_>>())
}

/// Where a symmetry takes a square, as (file, rank).
type Motion = fn(u32, u32) -> (u32, u32);

const SYMMETRIES: [(&str, Motion); 8] = [
    ("Identity", |file, rank| (file, rank)),
    ("Rotate90", |file, rank| (rank, 7 - file)),
    ("Rotate180", |file, rank| (7 - file, 7 - rank)),
    ("Rotate270", |file, rank| (7 - rank, file)),
    ("FlipFiles", |file, rank| (7 - file, rank)),
    ("FlipRanks", |file, rank| (file, 7 - rank)),
    ("FlipDiagonal", |file, rank| (rank, file)),
    ("FlipAntidiagonal", |file, rank| (7 - rank, 7 - file)),
];

fn moved(mask: u64, motion: Motion) -> u64 {
    let images = queens(mask).map(|bit| motion(bit % 8, bit / 8));
    images.map(|(file, rank)| 1 << (8 * rank + file)).sum()
}

/// The perfect hash map from a full board to its index, its class and its symmetry.
fn identities(masks: &[u64]) -> String {
    let mut map = phf_codegen::Map::new();
    let mut representatives: Vec<usize> = Vec::new();
    for (index, &mask) in masks.iter().enumerate() {
        let symmetry_from = |first: usize| {
            SYMMETRIES.iter().find(|(_, motion)| moved(masks[first], *motion) == mask)
        };
        if representatives.iter().all(|&first| symmetry_from(first).is_none()) {
            representatives.push(index);
        }
        for (class, &first) in representatives.iter().enumerate() {
            if let Some((symmetry, _)) = symmetry_from(first) {
                map.entry(
                    mask,
                    format!("Identity::new({index}, {class}, {first}, Symmetry::{symmetry})"),
                );
            }
        }
    }
    map.build().to_string()
}
