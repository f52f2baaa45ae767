//! Amounts of money, shown and read as coins.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::Num;

/// The coins of one `coins` line. Amounts are counted in the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coins(&'static [(&'static str, u64)]);

/// Why a text is no amount of money.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseCoinsError {
    /// This stands where a whole number should.
    BadCount(String),
    /// No coin follows this number.
    MissingCoin(String),
    /// This word is none of the coins.
    UnknownCoin(String),
    /// This coin is named twice.
    RepeatedCoin(&'static str),
    /// The amount is more than a number holds.
    TooLarge,
}

impl Coins {
    #[doc(hidden)]
    pub const fn new(largest_first: &'static [(&'static str, u64)]) -> Self {
        Self(largest_first)
    }

    /// Each coin's name and worth, largest first.
    pub fn kinds(self) -> &'static [(&'static str, u64)] {
        self.0
    }

    /// How many of each coin make an amount, largest first, zeros included. A fraction is rounded
    /// down first, and the sign is left out.
    pub fn parts(self, amount: Num) -> impl Iterator<Item = (&'static str, u64)> {
        let mut left = amount.to_i64().unsigned_abs();
        self.0.iter().map(move |&(name, worth)| {
            let count = left / worth;
            left %= worth;
            (name, count)
        })
    }

    /// An amount as text, such as `4 gold 56 copper`. `None` is the empty text.
    pub fn show(self, amount: impl Into<Option<Num>>) -> String {
        let Some(amount) = amount.into() else { return String::new() };
        let shown = self
            .parts(amount)
            .enumerate()
            .filter(|&(place, (_, count))| count != 0 || (place == 0 && amount.to_i64() == 0));
        let words: Vec<_> = shown.map(|(_, (name, count))| format!("{count} {name}")).collect();
        format!("{}{}", if amount < Num::ZERO { "-" } else { "" }, words.join(" "))
    }

    /// Reads what [`show`](Self::show) writes, so a blank text is `None`. Letter case, extra spaces
    /// and thousands separators (`1,200`, `1.200`, `1 200`, `1'200`, `1_200`) are accepted.
    pub fn parse(self, text: &str) -> Result<Option<Num>, ParseCoinsError> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(None);
        }
        let unsigned = text.strip_prefix(['-', '\u{2212}']);
        let mut rest = unsigned.unwrap_or(text).trim_start();
        let (mut total, mut seen) = (0_i128, Vec::new());
        loop {
            let (count, after) = split_count(rest)?;
            let (word, after) = after.split_at(after.find(ends_word).unwrap_or(after.len()));
            if word.is_empty() {
                return Err(ParseCoinsError::MissingCoin(count.to_string()));
            }
            let (name, worth) = self.coin(word)?;
            if seen.contains(&name) {
                return Err(ParseCoinsError::RepeatedCoin(name));
            }
            seen.push(name);
            total = total.saturating_add(i128::from(count).saturating_mul(worth.into()));
            rest = after.trim_start_matches(ends_word);
            if rest.is_empty() {
                break;
            }
        }
        let total = if unsigned.is_some() { -total } else { total };
        // The least number has a fraction, and so is shown one coin further down.
        let range = i128::from(Num::MIN.to_i64())..=i128::from(Num::MAX.to_i64());
        range
            .contains(&total)
            .then(|| Some(Num::new(total as i64)))
            .ok_or(ParseCoinsError::TooLarge)
    }

    fn coin(self, word: &str) -> Result<(&'static str, u64), ParseCoinsError> {
        let exact = self.0.iter().find(|(name, _)| *name == word);
        let lower = word.to_lowercase();
        let found = exact.or_else(|| self.0.iter().find(|(name, _)| name.to_lowercase() == lower));
        found.copied().ok_or_else(|| ParseCoinsError::UnknownCoin(word.into()))
    }
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '.' | '_' | '\'' | '\u{2019}')
}

/// Splits off a whole number. A separator counts only before exactly three digits, so that `1.5`
/// is an error and never 15.
fn split_count(text: &str) -> Result<(u64, &str), ParseCoinsError> {
    let end = text.find(|letter: char| !letter.is_ascii_digit() && !is_separator(letter));
    let (number, rest) = text.split_at(end.unwrap_or(text.len()));
    let number = number.trim_end();
    let groups: Vec<_> = number.split(is_separator).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    if number.is_empty() || (groups.len() > 1 && !is_grouped) {
        let word = if number.is_empty() { text.split(ends_word).next() } else { Some(number) };
        return Err(ParseCoinsError::BadCount(word.unwrap_or_default().into()));
    }
    Ok((groups.concat().parse().map_err(|_| ParseCoinsError::TooLarge)?, rest))
}

impl fmt::Display for ParseCoinsError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadCount(text) => {
                write!(formatter, "expected a whole number of coins, found {text:?}")
            }
            Self::MissingCoin(count) => write!(formatter, "no coin is named after {count}"),
            Self::UnknownCoin(word) => write!(formatter, "there is no coin named {word:?}"),
            Self::RepeatedCoin(name) => write!(formatter, "{name} is given twice"),
            Self::TooLarge => formatter.write_str("the amount is too large"),
        }
    }
}

impl core::error::Error for ParseCoinsError {}
