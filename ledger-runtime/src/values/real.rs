//! Real powers and logarithms, in integers, so that every machine gets the same result.
//!
//! The working has 100 binary places. That leaves an error far under half a millionth in the
//! largest result, so a result that is a whole number is exact.

use super::num::{Num, SCALE};

const PLACES: u32 = 100;
const ONE: u128 = 1 << PLACES;
const LN_2: i128 = ln_of_ratio(2, 1);
/// `e` to this power is past the greatest number, and its inverse rounds to 0.
const FAR: i128 = 31 << PLACES;

/// `None` for a base of 0 or below with a fraction in the exponent, and for a division by zero.
pub(crate) fn power(base: Num, exponent: Num) -> Option<Num> {
    if base.0 <= 0 && !exponent.is_whole() || base.0 == 0 && exponent.0 < 0 {
        return None;
    }
    if base.0 == 0 {
        return Some(if exponent.0 == 0 { Num::ONE } else { Num::ZERO });
    }
    let ln = ln(base);
    let (whole, part) = (i128::from(exponent.0 / SCALE), i128::from(exponent.0 % SCALE));
    let ln = ln.saturating_mul(whole).saturating_add(ln * part / i128::from(SCALE));
    let size = exp_in_millionths(ln.clamp(-FAR, FAR));
    Some(Num::saturating(if base.0 < 0 && whole % 2 != 0 { -size } else { size }))
}

/// `None` unless both are above 0, and the base is not 1.
pub(crate) fn log(number: Num, base: Num) -> Option<Num> {
    if number.0 <= 0 || base.0 <= 0 || base == Num::ONE {
        return None;
    }
    let (above, below) = (ln(number) * i128::from(SCALE), ln(base));
    Some(Num::saturating((above + below.abs() / 2 * above.signum()) / below))
}

/// The natural logarithm of a number's size, which is not 0.
fn ln(number: Num) -> i128 {
    let (above, below) = (u128::from(number.0.unsigned_abs()), SCALE as u128);
    let doublings = above.ilog2() as i32 - below.ilog2() as i32;
    let rest = ln_of_ratio(above << (-doublings).max(0), below << doublings.max(0));
    rest + LN_2 * i128::from(doublings)
}

/// For a ratio from a half to 2: twice `z + z³/3 + z⁵/5 + …`, where `z` is at most a third.
const fn ln_of_ratio(above: u128, below: u128) -> i128 {
    const HALF: u32 = PLACES / 2;
    let (gap, sum) = (above.abs_diff(below) << HALF, above + below);
    let mut term = ((gap / sum) << HALF) + ((gap % sum) << HALF) / sum;
    let (square, mut total, mut odd) = (product(term, term), 0, 1);
    while term > 0 {
        total += (term / odd) as i128;
        (term, odd) = (product(term, square), odd + 2);
    }
    if above < below { -2 * total } else { 2 * total }
}

fn exp_in_millionths(exponent: i128) -> i128 {
    let (doublings, rest) = (exponent.div_euclid(LN_2), exponent.rem_euclid(LN_2) as u128);
    let (mut term, mut total, mut turn) = (ONE, 0, 1);
    while term > 0 {
        total += term;
        (term, turn) = (product(term, rest) / turn, turn + 1);
    }
    let halves = (total * SCALE as u128).checked_shr((i128::from(PLACES) - 1 - doublings) as u32);
    halves.unwrap_or(0).div_ceil(2) as i128
}

/// Of two numbers that are at most 1.
const fn product(a: u128, b: u128) -> u128 {
    const LOW: u128 = u64::MAX as u128;
    let middle = (a >> 64) * (b & LOW) + (a & LOW) * (b >> 64) + (((a & LOW) * (b & LOW)) >> 64);
    (((a >> 64) * (b >> 64)) << (128 - PLACES)) + (middle >> (PLACES - 64))
}
