//! Sets of vertices, as slices of words.

use super::Vertex;

#[inline]
pub fn insert(set: &mut [u64], vertex: Vertex) {
    set[usize::from(vertex / 64)] |= 1 << (vertex % 64);
}

#[inline]
pub fn remove(set: &mut [u64], vertex: Vertex) {
    set[usize::from(vertex / 64)] &= !(1 << (vertex % 64));
}

pub fn contains(set: &[u64], vertex: Vertex) -> bool {
    set[usize::from(vertex / 64)] >> (vertex % 64) & 1 == 1
}

pub fn len(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

#[inline]
pub fn last(set: &[u64]) -> Option<Vertex> {
    let place = set.iter().rposition(|&word| word != 0)?;
    Some((place as u32 * 64 + set[place].ilog2()) as Vertex)
}

#[inline]
pub fn pop_last(set: &mut [u64]) -> Option<Vertex> {
    last(set).inspect(|&vertex| remove(set, vertex))
}

pub fn subtract(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word &= !other);
}
