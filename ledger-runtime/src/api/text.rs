//! A label or a text with its values, and how those are written.

use alloc::vec::Vec;
use core::fmt::{self, Alignment, Display, Write};

use super::{Tooltip, Value};
use crate::catalog::Catalog;
use crate::values::{Num, PatternError, Piece, pieces};

/// A label or a text, with the values that it names as they stood when it was asked for.
///
/// It prints with those filled in, and printing allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text<C: Catalog> {
    pub(super) key: Option<&'static str>,
    pub(super) pattern: &'static str,
    pub(super) values: Vec<Tooltip<C>>,
}

impl<C: Catalog> Text<C> {
    /// Its key, such as `ability.Fireball.text`, or `None` if the catalog has no such line.
    pub fn key(&self) -> Option<&'static str> {
        self.key
    }

    /// What it says, with `{Name}` for each value, and `{{` and `}}` for braces.
    pub fn pattern(&self) -> &'static str {
        self.pattern
    }

    /// The values that its pattern names, each once.
    pub fn values(&self) -> &[Tooltip<C>] {
        &self.values
    }

    /// Another pattern, such as a translation, with the same values filled in.
    pub fn fill<'t>(&'t self, pattern: &'t str) -> Result<impl Display + 't, PatternError> {
        for (_, piece) in pieces(pattern) {
            match piece {
                Piece::Plain(_) => {}
                Piece::LoneBrace => return Err(PatternError::LoneBrace),
                Piece::Value { name, is_percent } => {
                    let value =
                        self.value(name).ok_or_else(|| PatternError::UnknownName(name.into()))?;
                    if is_percent && value.low.duration().is_some() {
                        return Err(PatternError::PercentOfDuration(name.into()));
                    }
                }
            }
        }
        Ok(fmt::from_fn(move |formatter| self.pad(pattern, formatter)))
    }

    fn value(&self, name: &str) -> Option<&Tooltip<C>> {
        self.values.iter().find(|value| value.name == name)
    }

    /// `Formatter::pad` takes only a whole `str`, so the letters are counted in a first pass.
    fn pad(&self, pattern: &str, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(width) = formatter.width() else { return self.write(pattern, formatter) };
        let mut room = Room(width);
        self.write(pattern, &mut room)?;
        let before = match formatter.align() {
            Some(Alignment::Right) => room.0,
            Some(Alignment::Center) => room.0 / 2,
            Some(Alignment::Left) | None => 0,
        };
        (0..before).try_for_each(|_| formatter.write_char(formatter.fill()))?;
        self.write(pattern, formatter)?;
        (before..room.0).try_for_each(|_| formatter.write_char(formatter.fill()))
    }

    fn write(&self, pattern: &str, out: &mut dyn Write) -> fmt::Result {
        for (_, piece) in pieces(pattern) {
            if let Piece::Plain(words) = piece {
                out.write_str(words)?;
            } else if let Piece::Value { name, is_percent } = piece
                && let Some(value) = self.value(name)
            {
                let [low, high] = [value.low, value.high].map(|end| Figure::of(end, is_percent));
                if low == high { write!(out, "{low}")? } else { write!(out, "{low}–{high}")? }
            }
        }
        Ok(())
    }
}

impl<C: Catalog> Display for Text<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pad(self.pattern, formatter)
    }
}

/// What is left of a width.
struct Room(usize);

impl Write for Room {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.saturating_sub(text.chars().count());
        Ok(())
    }
}

/// A value as it is written.
#[derive(PartialEq)]
struct Figure {
    hundredths: i64,
    unit: &'static str,
}

impl Figure {
    fn of<C: Catalog>(value: Value<C>, is_percent: bool) -> Self {
        // One division from the exact value, so that nothing is rounded twice.
        let (number, hundredth, unit) = match (value.duration(), value.number()) {
            (Some(time), _) => (time.to_num(), 10_000 * i64::from(C::RATE), "s"),
            (None, number) if is_percent => (number.unwrap_or(Num::ZERO), 100, "%"),
            (None, number) => (number.unwrap_or(Num::ZERO), 10_000, ""),
        };
        let (whole, rest) = (number.millionths() / hundredth, number.millionths() % hundredth);
        Self { hundredths: whole + rest * 2 / hundredth, unit }
    }
}

impl Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.hundredths < 0 { "-" } else { "" }, self.hundredths.abs());
        write!(formatter, "{sign}{}", size / 100)?;
        match size % 100 {
            0 => {}
            rest if rest % 10 == 0 => write!(formatter, ".{}", rest / 10)?,
            rest => write!(formatter, ".{rest:02}")?,
        }
        formatter.write_str(self.unit)
    }
}
