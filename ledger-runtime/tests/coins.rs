//! Amounts of money as text.

use ledger_runtime::ParseCoinsError::*;
use ledger_runtime::{Coins, Num};

const MONEY: Coins = Coins::new(&[("gold", 10_000), ("silver", 100), ("copper", 1)]);

#[test]
fn what_is_shown_is_read_back() {
    for amount in [0, 1, -1, 100, 40_056, -1_234_567, Num::MAX.to_i64()] {
        assert_eq!(MONEY.parse(&MONEY.show(Num::new(amount))), Ok(Some(Num::new(amount))));
    }
    assert_eq!((MONEY.show(None).as_str(), MONEY.parse("  ")), ("", Ok(None)));
    assert_eq!(MONEY.show(Num::from_millionths(900_000)), "0 gold");
    let parts: Vec<_> = MONEY.parts(Num::new(-40_056)).collect();
    assert_eq!(parts, [("gold", 4), ("silver", 0), ("copper", 56)]);
}

#[test]
fn case_spaces_and_separators_are_accepted() {
    for text in ["1,200 GOLD  3 copper", " 1 200gold, 3 Copper ", "3 copper 1.200 gold"] {
        assert_eq!(MONEY.parse(text), Ok(Some(Num::new(12_000_003))), "{text}");
    }
}

#[test]
fn what_is_no_amount_says_why() {
    assert_eq!(MONEY.parse("1.5 gold"), Err(BadCount("1.5".into())));
    assert_eq!(MONEY.parse("0.500 gold"), Err(BadCount("0.500".into())));
    assert_eq!(MONEY.parse("gold"), Err(BadCount("gold".into())));
    assert_eq!(MONEY.parse("-"), Err(BadCount(String::new())));
    assert_eq!(MONEY.parse("3 gold 5"), Err(MissingCoin("5".into())));
    assert_eq!(MONEY.parse("3 glod"), Err(UnknownCoin("glod".into())));
    assert_eq!(MONEY.parse("3 gold 1 Gold"), Err(RepeatedCoin("gold")));
    assert_eq!(MONEY.parse("999999999999 gold"), Err(TooLarge));
}
