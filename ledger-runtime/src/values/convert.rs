//! Numbers to and from text and Rust's own number types.

use alloc::format;
use core::fmt;
use core::str::FromStr;

use super::num::{Num, SCALE};

/// Why a text is no [`Num`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseNumError {
    /// It is not written like `40`, `-0.3`, `30%` or `1_000`.
    Malformed,
    /// It is beyond [`Num::MIN`] or [`Num::MAX`].
    OutOfRange,
}

impl Num {
    /// The nearest number to a float, or `None` for a NaN or an infinity. It saturates.
    #[inline]
    pub const fn from_f64(value: f64) -> Option<Self> {
        if value.is_finite() { Self::nearest(value) } else { None }
    }

    /// The same, where an infinity saturates too.
    #[inline]
    pub(super) const fn nearest(value: f64) -> Option<Self> {
        let scaled = value * SCALE as f64;
        if value.is_nan() { None } else { Some(Self((scaled + 0.5_f64.copysign(scaled)) as i64)) }
    }

    /// The nearest number to a float, or `None` for a NaN or an infinity. It saturates.
    pub fn from_f32(value: f32) -> Option<Self> {
        Self::from_f64(value.into())
    }

    /// The nearest float, for drawing.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    /// The nearest float, for drawing.
    pub fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        /// It saturates.
        impl From<$integer> for Num {
            #[inline]
            fn from(whole: $integer) -> Self {
                Self::saturating(whole as i128 * SCALE as i128)
            }
        }
    )*};
}
from_integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl From<Num> for f64 {
    fn from(number: Num) -> Self {
        number.to_f64()
    }
}

impl From<Num> for f32 {
    fn from(number: Num) -> Self {
        number.to_f32()
    }
}

/// Reads a number as a catalog writes it. More than six decimals round to the nearest millionth.
impl FromStr for Num {
    type Err = ParseNumError;

    fn from_str(text: &str) -> Result<Self, ParseNumError> {
        let text = text.trim();
        let (negative, text) = text.strip_prefix('-').map_or((false, text), |rest| (true, rest));
        let (places, text) = text.strip_suffix('%').map_or((6, text), |rest| (4, rest));
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let is_digits = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_digit())
                && part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
        };
        if !is_digits(whole) || !is_digits(fraction) {
            return Err(ParseNumError::Malformed);
        }
        let mut decimals = digits(fraction).chain(core::iter::repeat(0));
        let size = digits(whole)
            .chain(decimals.by_ref().take(places))
            .fold(0_i128, |size, digit| size.saturating_mul(10).saturating_add(digit))
            .saturating_add((decimals.next() >= Some(5)).into());
        let millionths = i64::try_from(if negative { -size } else { size });
        millionths.map(Self).map_err(|_| ParseNumError::OutOfRange)
    }
}

fn digits(text: &str) -> impl Iterator<Item = i128> {
    text.bytes().filter(u8::is_ascii_digit).map(|byte| (byte - b'0').into())
}

/// Prints no more decimals than it has (`40`, `0.3`), or as many as a precision asks for.
impl fmt::Display for Num {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = formatter.precision().unwrap_or(6);
        let unit = 10_u64.pow(6 - places.min(6) as u32);
        let size = (self.0.unsigned_abs() + unit / 2) / unit * unit;
        let mut text = format!("{}.{:06}", size / SCALE as u64, size % SCALE as u64);
        if formatter.precision().is_some() {
            text.truncate(text.len() - (6 - places.min(6)));
            text.extend((6..places).map(|_| '0'));
        } else {
            text.truncate(text.trim_end_matches('0').len());
        }
        formatter.pad_integral(self.0 >= 0 || size == 0, "", text.trim_end_matches('.'))
    }
}

impl fmt::Debug for Num {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl fmt::Display for ParseNumError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Malformed => "a number is written like 40, -0.3, 30% or 1_000",
            Self::OutOfRange => "a number can be at most 9223372036854.775807 in size",
        })
    }
}

impl core::error::Error for ParseNumError {}
