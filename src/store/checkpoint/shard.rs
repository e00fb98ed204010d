use std::{fmt, str::FromStr};

use crate::Error;

/// One of the equal parts that a count is cut into, numbered from 0.
///
/// ```
/// use chessqueens::checkpoint::Shard;
///
/// assert_eq!("3/16".parse(), Shard::new(3, 16));
/// assert!("16/16".parse::<Shard>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u64,
    shards: u64,
}

impl Shard {
    /// All of a count: shard 0 of 1.
    pub const WHOLE: Self = Self { index: 0, shards: 1 };

    /// The shard with this number, of so many.
    ///
    /// # Errors
    ///
    /// Unless `index` is less than `shards`.
    pub fn new(index: u64, shards: u64) -> Result<Self, Error> {
        match shards.checked_sub(1) {
            None => Err(Error::Invalid("a count needs at least one shard".into())),
            Some(last) if index > last => Err(Error::Invalid(format!(
                "there is no shard {index}/{shards}: they are numbered from 0 to {last}"
            ))),
            Some(_) => Ok(Self { index, shards }),
        }
    }

    /// Its number, from 0.
    pub const fn index(self) -> u64 {
        self.index
    }

    /// How many shards the count is cut into.
    pub const fn shards(self) -> u64 {
        self.shards
    }

    /// How many of a count's `units` fall to this shard.
    pub(super) fn steps(self, units: u64) -> u64 {
        units.saturating_sub(self.index).div_ceil(self.shards)
    }

    /// The unit that this shard counts at `step`.
    pub(super) fn unit_at(self, step: u64) -> u64 {
        self.index + step * self.shards
    }

    /// The step at which this shard counts `unit`.
    pub(super) fn step_of(self, unit: u64) -> u64 {
        unit / self.shards
    }
}

/// Reads `3/16`.
impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text.split_once('/').and_then(|(index, shards)| {
            Some((index.trim().parse().ok()?, shards.trim().parse().ok()?))
        });
        let (index, shards) = numbers.ok_or_else(|| {
            Error::Invalid(format!("{text:?} is not a shard: expected I/N, such as 0/16"))
        })?;
        Self::new(index, shards)
    }
}

/// Writes `3/16`.
impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.shards)
    }
}

/// What one shard adds to a count: a whole number, and sometimes a fraction.
///
/// Where symmetry is used, the solutions of one class may fall to different shards, and each is
/// credited with its part of the class. The fractions of all shards add up to a whole number, and
/// [`Shard::WHOLE`] never has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Share {
    pub(super) sum: u128,
    pub(super) divisor: u128,
}

impl Share {
    /// The share, rounded down.
    pub const fn whole(self) -> u128 {
        self.sum / self.divisor
    }

    /// The numerator and denominator of what [`whole`](Self::whole) leaves out, if anything.
    pub const fn fraction(self) -> Option<(u128, u128)> {
        match self.sum % self.divisor {
            0 => None,
            numerator => Some((numerator, self.divisor)),
        }
    }
}

/// Writes the exact share, as in `92` or `11 + 3/8`.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.whole())?;
        self.fraction().map_or(Ok(()), |(over, under)| write!(f, " + {over}/{under}"))
    }
}
