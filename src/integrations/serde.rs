//! Names for formats that people read, numbers for the others. Whatever is read is checked.

use core::{fmt, marker::PhantomData, str::FromStr};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
};

use crate::{
    Board, Completions, Identity, NoCompletion, Solution, Square, SquareError, identify, scan,
};

/// Serialised as its name, `"b4"`, or in binary formats as its code, a `u8`.
impl Serialize for Square {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.collect_str(self) } else { to.serialize_u8(self.code()) }
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            return from.deserialize_str(Names(PhantomData));
        }
        Self::try_from(i16::from(u8::deserialize(from)?)).map_err(D::Error::custom)
    }
}

/// Serialised as its names, `"b4 d5"`, or in binary formats as its mask, a `u64`.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.collect_str(self) } else { to.serialize_u64(self.bits()) }
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            return from.deserialize_str(Names(PhantomData));
        }
        u64::deserialize(from).map(Self::from_bits)
    }
}

struct Names<T>(PhantomData<T>);

impl<T: FromStr<Err = SquareError>> Visitor<'_> for Names<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string that names squares, such as \"b4\"")
    }

    fn visit_str<E: Error>(self, names: &str) -> Result<T, E> {
        names.parse().map_err(E::custom)
    }
}

/// Serialised as its [`Board`].
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.board().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let board = Board::deserialize(from)?;
        scan(board).find(|found| found.board() == board).ok_or_else(|| not_a_solution(board))
    }
}

/// Serialised as its [`Solution`], from which the rest follows.
impl Serialize for Identity {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.solution().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Identity {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let board = Board::deserialize(from)?;
        identify(board).ok_or_else(|| not_a_solution(board))
    }
}

fn not_a_solution<E: Error>(board: Board) -> E {
    E::custom(format_args!("\"{board}\" is not a solution of eight queens"))
}

/// Serialised as a sequence of [`Solution`]s.
impl Serialize for Completions {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(*self)
    }
}

impl<'de> Deserialize<'de> for Completions {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(SolutionList)
    }
}

struct SolutionList;

impl<'de> Visitor<'de> for SolutionList {
    type Value = Completions;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of solutions")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Completions, A::Error> {
        let mut found = Completions::EMPTY;
        while let Some(solution) = list.next_element::<Solution>()? {
            found.extend([solution]);
        }
        Ok(found)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "NoCompletion", rename = "NoCompletion")]
enum UncheckedReason {
    Attack(Square, Square),
    DeadEnd,
}

impl Serialize for NoCompletion {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        UncheckedReason::serialize(self, to)
    }
}

impl<'de> Deserialize<'de> for NoCompletion {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match UncheckedReason::deserialize(from)? {
            Self::Attack(first, second) if !first.attacks(second) => {
                Err(D::Error::custom(format_args!("{first} does not attack {second}")))
            }
            reason => Ok(reason),
        }
    }
}
