/// Gives a set the operators `&`, `|`, `^` and `-`, their assigning forms, and `!`, which is the
/// complement within `$all`. The set converts with `bits` and `from_bits`.
macro_rules! set_operators {
    ($set:ty, $all:expr) => {
        set_operators!($set, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        set_operators!($set, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        set_operators!($set, BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
        set_operators!($set, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

        impl core::ops::Not for $set {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                $all - self
            }
        }
    };
    ($set:ty, $Op:ident::$op:ident, $Assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl core::ops::$Op for $set {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.bits(), other.bits());
                Self::from_bits($bits)
            }
        }

        impl core::ops::$Assign for $set {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = core::ops::$Op::$op(*self, other);
            }
        }
    };
}

pub(crate) use set_operators;
