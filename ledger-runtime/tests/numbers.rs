//! Arithmetic, and numbers as text.

use ledger_runtime::rules::real;
use ledger_runtime::{Num, ParseNumError};

fn num(text: &str) -> Num {
    text.parse().unwrap()
}

#[test]
fn products_and_quotients_round_halves_away_from_zero() {
    assert_eq!(num("0.000001") * num("0.5"), num("0.000001"));
    assert_eq!(num("-0.000001") * num("0.5"), num("-0.000001"));
    assert_eq!(num("0.000001") * num("0.499999"), Num::ZERO);
    assert_eq!(num("2") / num("-3"), num("-0.666667"));
    assert_eq!(num("9000000000000") / num("3000000"), num("3000000"));
}

#[test]
fn the_extremes_saturate() {
    assert_eq!(Num::MAX * Num::MAX, Num::MAX);
    assert_eq!(Num::MIN * Num::MAX, Num::MIN);
    assert_eq!(Num::MIN / num("-1"), Num::MAX);
    assert_eq!(Num::MIN % Num::from_millionths(-1), Num::ZERO);
    assert_eq!((-Num::MIN, Num::MAX.ceil(), Num::MIN.floor()), (Num::MAX, Num::MAX, Num::MIN));
}

#[test]
fn the_remainder_has_the_sign_of_the_divisor() {
    assert_eq!(num("-7") % num("3"), num("2"));
    assert_eq!(num("7") % num("-3"), num("-2"));
    assert_eq!(num("7").checked_rem(Num::ZERO), None);
}

#[test]
fn a_power_rounds_each_product_and_ends_for_any_exponent() {
    assert_eq!(num("0.5").checked_pow(num("8")), Some(num("0.003907")));
    assert_eq!(num("2").checked_pow(num("-0.5")), Some(num("0.5")));
    assert_eq!(num("-1").checked_pow(num("9000000000001")), Some(num("-1")));
    assert_eq!(num("-2").checked_pow(num("9000000000000")), Some(Num::MAX));
    assert_eq!(Num::ZERO.checked_pow(num("-1")), None);
}

#[test]
fn numbers_print_as_they_are_written() {
    for text in ["0", "40", "100", "-0.3", "0.000001", "9223372036854.775807"] {
        assert_eq!(text.parse::<Num>().unwrap().to_string(), text);
    }
    let number = Num::from_millionths(-2_555_000);
    assert_eq!(format!("{number:.2} {number:.0} {number:>7}"), "-2.56 -3  -2.555");
}

#[test]
fn percentages_separators_and_long_fractions_are_read() {
    assert_eq!("33.3%".parse(), Ok(Num::from_millionths(333_000)));
    assert_eq!("1_000".parse(), Ok(Num::new(1000)));
    assert_eq!("0.0000016".parse(), Ok(Num::from_millionths(2)));
    assert_eq!("0,5".parse::<Num>(), Err(ParseNumError::Malformed));
    assert_eq!("9223372036855".parse::<Num>(), Err(ParseNumError::OutOfRange));
}

#[test]
fn floats_round_and_what_is_not_finite_is_refused() {
    assert_eq!(Num::from_f32(0.3), Some(Num::from_millionths(300_000)));
    assert_eq!(Num::from_f64(-1e300), Some(Num::MIN));
    assert_eq!((Num::from_f64(f64::NAN), Num::from_f32(f32::INFINITY)), (None, None));
}

/// Floats are right to some 13 digits here, which is ample for what is promised.
#[test]
fn powers_and_logarithms_agree_with_floats() {
    let mut bits = 1_u64;
    let mut next = |width: u64| {
        bits = bits.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (bits >> (64 - 1 - (bits >> 20) % width)) as i64 + 1
    };
    let is_near = |got: Num, exact: f64| {
        (got.to_f64() - exact.min(Num::MAX.to_f64())).abs() <= (exact.abs() * 1e-9).max(1e-6)
    };
    let mut fitted = 0;
    for turn in 0..20_000 {
        let x = if turn % 3 == 0 { 1_000_000 + next(12) } else { next(62) };
        let (y, base) = (next(45) * if turn % 2 == 0 { 1 } else { -1 }, next(62));
        let ln = |millionths: i64| ((millionths - 1_000_000) as f64 / 1e6).ln_1p();
        let (power, log) = ((ln(x) * y as f64 / 1e6).exp(), ln(x) / ln(base));
        let [x, y, base] = [x, y, base].map(Num::from_millionths);
        assert!(is_near(real::power(x, y).value, power), "power({x}, {y})");
        assert!(is_near(real::log(x, base).value, log), "log({x}, {base})");
        fitted += u32::from((1e-6..9e12).contains(&power));
    }
    assert!(fitted > 10_000, "{fitted}");
}

#[test]
fn whole_powers_and_logarithms_are_exact() {
    for base in (2..300).chain([30_000, 3_037_000, 9_223_372_036_854]) {
        let powers = (1..).map_while(|n| Some((n, i64::checked_pow(base, n)?)));
        for (n, power) in powers.take_while(|it| it.1 <= Num::MAX.to_i64()) {
            let (base, n, power) = (Num::new(base), Num::from(n), Num::new(power));
            assert_eq!(real::power(base, n).value, power);
            assert_eq!(real::power(-base, n).value.abs(), power);
            assert_eq!(real::log(power, base).value, n);
            if base * base < Num::MAX {
                assert_eq!(real::power(base * base, n / Num::new(2)).value, power);
            }
        }
    }
    assert_eq!(real::power(Num::MIN, num("3")).value, Num::MIN);
    assert_eq!(real::power(Num::MAX, Num::MIN).value, Num::ZERO);
    assert_eq!(real::power(num("-1"), num("9000000000001")).value, num("-1"));
}
