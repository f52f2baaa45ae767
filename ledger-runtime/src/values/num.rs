//! Decimal fixed point: the one kind of number that rules compute with.

use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};

use super::saturation::saturated_if;

pub(super) const SCALE: i64 = 1_000_000;

/// A number as a designer writes it: an `i64` of millionths.
///
/// `*` and `/` round to the nearest millionth, halves away from zero. Overflow saturates, and
/// dividing by zero gives zero, so no operation panics and every machine gets the same result.
///
/// ```
/// use ledger_runtime::Num;
///
/// let cut: Num = "30%".parse()?;
/// assert_eq!((Num::from(40) * (Num::ONE - cut)).to_string(), "28");
/// # Ok::<(), ledger_runtime::ParseNumError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Num(pub(super) i64);

impl Num {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(SCALE);
    /// The least number, about -9.2 trillion.
    pub const MIN: Self = Self(i64::MIN);
    /// The greatest number, about 9.2 trillion.
    pub const MAX: Self = Self(i64::MAX);

    /// A whole number. It saturates.
    #[inline]
    pub const fn new(whole: i64) -> Self {
        Self(whole.saturating_mul(SCALE))
    }

    /// The number that is so many millionths.
    #[inline]
    pub const fn from_millionths(millionths: i64) -> Self {
        Self(millionths)
    }

    /// The exact value, in millionths.
    #[inline]
    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// The value rounded down to a whole number.
    #[inline]
    pub const fn to_i64(self) -> i64 {
        self.0.div_euclid(SCALE)
    }

    /// Whether it has no fraction.
    #[inline]
    pub const fn is_whole(self) -> bool {
        self.0 % SCALE == 0
    }

    /// The value without its sign.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// Rounds down.
    #[inline]
    #[must_use]
    pub const fn floor(self) -> Self {
        Self::new(self.to_i64())
    }

    /// Rounds up.
    #[inline]
    #[must_use]
    pub const fn ceil(self) -> Self {
        Self::new(self.to_i64() + !self.is_whole() as i64)
    }

    /// Rounds to the nearest whole number, halves away from zero.
    #[inline]
    #[must_use]
    pub const fn round(self) -> Self {
        Self::new(self.0 / SCALE + self.0 % SCALE / (SCALE / 2))
    }

    /// Holds it between two bounds. Where they cross, `max` wins.
    #[inline]
    #[must_use]
    pub fn clamp(self, min: Self, max: Self) -> Self {
        self.max(min).min(max)
    }

    /// The place of this row and a column in a two-way table, which has its default first.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn two_way(self, column: Self, [rows, columns]: [usize; 2]) -> Self {
        let (row, column, columns) = (self.to_i64(), column.to_i64(), columns as i64);
        let is_inside = (1..=rows as i64).contains(&row) && (1..=columns).contains(&column);
        Self::new(1 + if is_inside { (row - 1) * columns + column } else { 0 })
    }

    /// The quotient, or `None` if `divisor` is zero.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        self.checked_mul_div(Self::ONE, divisor)
    }

    /// The remainder, with the sign of `divisor`, or `None` if that is zero.
    #[inline]
    pub fn checked_rem(self, divisor: Self) -> Option<Self> {
        if divisor.0 == 0 {
            return None;
        }
        let rest = self.0.wrapping_rem(divisor.0);
        let crosses = rest != 0 && (rest < 0) != (divisor.0 < 0);
        Some(Self(if crosses { rest + divisor.0 } else { rest }))
    }

    /// The square root, rounded down to a millionth, or `None` below zero.
    pub fn checked_sqrt(self) -> Option<Self> {
        let scaled = u128::try_from(self.0).ok()? * SCALE as u128;
        Some(Self::saturating(scaled.isqrt() as i128))
    }

    /// 1 multiplied by it `floor(exponent)` times, rounding each product. A negative exponent
    /// gives 1 divided by that, or `None` if that is zero.
    pub fn checked_pow(self, exponent: Self) -> Option<Self> {
        self.counted_pow(exponent).0
    }

    /// The same, and how many multiplications it took.
    pub(crate) fn counted_pow(self, exponent: Self) -> (Option<Self>, u64) {
        let times = exponent.to_i64();
        let (power, done) = self.repeated_product(times.unsigned_abs());
        (if times < 0 { Self::ONE.checked_div(power) } else { Some(power) }, done)
    }

    /// `self × factor ÷ divisor` with one rounding, or `None` if `divisor` is zero.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn checked_mul_div(self, factor: Self, divisor: Self) -> Option<Self> {
        if divisor.0 == 0 {
            return None;
        }
        Some(match self.0.checked_mul(factor.0) {
            Some(product) if product.unsigned_abs() < 1 << 62 => {
                let half = (divisor.0 / 2).abs();
                Self((if product < 0 { product - half } else { product + half }) / divisor.0)
            }
            _ => self.wide_mul_div(factor, divisor),
        })
    }

    /// The product with a whole number, which needs no rounding.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn times(self, whole: Self) -> Self {
        self.0.checked_mul(whole.0 / SCALE).map_or_else(|| self.signed_product(whole), Self)
    }

    /// How far it lies above a number that is no greater.
    #[inline(always)]
    pub(crate) fn above(self, lower: Self) -> Self {
        Self((self.0.wrapping_sub(lower.0) as u64).min(i64::MAX as u64) as i64)
    }

    /// A sum that the caller knows cannot saturate.
    #[inline(always)]
    pub(crate) fn plus_within_bounds(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    pub(crate) fn minus_within_bounds(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    /// `floor`, for a number that is not negative.
    #[inline(always)]
    pub(crate) fn floor_of_amount(self) -> Self {
        Self(self.0 - (self.0 as u64 % SCALE as u64) as i64)
    }

    /// A number of ticks that has come from a number, and so fits.
    #[inline(always)]
    pub(crate) fn from_ticks(ticks: u64) -> Self {
        Self(ticks as i64 * SCALE)
    }

    /// Rounded down, and at least 1.
    #[inline(always)]
    pub(crate) fn to_count(self) -> i64 {
        if self.0 < 2 * SCALE { 1 } else { (self.0 as u64 / SCALE as u64) as i64 }
    }

    /// The nearest number to so many millionths.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn saturating(millionths: i128) -> Self {
        saturated_if(i64::try_from(millionths).is_err());
        Self(millionths.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    /// Where a sum or a difference saturates. A branch to this costs less than saturating in place.
    #[cold]
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn limit_on_side_of(first: i64) -> Self {
        saturated_if(true);
        if first < 0 { Self::MIN } else { Self::MAX }
    }

    #[inline(never)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn signed_product(self, other: Self) -> Self {
        self.checked_mul_div(other, Self::ONE).unwrap_or_default()
    }

    #[cold]
    #[cfg_attr(debug_assertions, track_caller)]
    fn wide_mul_div(self, factor: Self, divisor: Self) -> Self {
        let product = i128::from(self.0) * i128::from(factor.0);
        let half = i128::from(divisor.0 / 2).abs();
        Self::saturating((product + half * product.signum()) / i128::from(divisor.0))
    }

    /// The size of the product settles (at zero, at saturation, or where rounding holds it) within
    /// some 30 million turns, so a huge count ends early and only its sign is left to work out.
    fn repeated_product(self, times: u64) -> (Self, u64) {
        let mut power = Self::ONE;
        for done in 1..=times {
            let next = power * self;
            if next.abs() == power.abs() {
                return (if (times - done).is_multiple_of(2) { next } else { next * self }, done);
            }
            power = next;
        }
        (power, times)
    }
}

impl Add for Num {
    type Output = Self;
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn add(self, other: Self) -> Self {
        if let Some(sum) = self.0.checked_add(other.0) {
            Self(sum)
        } else {
            Self::limit_on_side_of(self.0)
        }
    }
}

impl Sub for Num {
    type Output = Self;
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn sub(self, other: Self) -> Self {
        if let Some(rest) = self.0.checked_sub(other.0) {
            Self(rest)
        } else {
            Self::limit_on_side_of(self.0)
        }
    }
}

impl Mul for Num {
    type Output = Self;
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn mul(self, other: Self) -> Self {
        match self.0.checked_mul(other.0).unwrap_or(-1) {
            product @ 0.. => Self(((product as u64 + SCALE as u64 / 2) / SCALE as u64) as i64),
            _ => self.signed_product(other),
        }
    }
}

impl Div for Num {
    type Output = Self;
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn div(self, other: Self) -> Self {
        self.checked_div(other).unwrap_or_default()
    }
}

/// The language's `mod`: the result has the sign of the right side.
impl Rem for Num {
    type Output = Self;
    #[inline]
    fn rem(self, other: Self) -> Self {
        self.checked_rem(other).unwrap_or_default()
    }
}

impl Neg for Num {
    type Output = Self;
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn neg(self) -> Self {
        saturated_if(self == Self::MIN);
        Self(self.0.saturating_neg())
    }
}

impl AddAssign for Num {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Num {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Num {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, Add::add)
    }
}
