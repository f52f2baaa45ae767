//! What went wrong in content as it ran.

use core::fmt;

/// A mistake that content made as it ran. The world is valid all the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fault {
    pub(crate) kind: FaultKind,
    /// A line of the generated rules.
    pub(crate) site: u32,
    /// That of the row that was running, in case rows share the first.
    pub(crate) row: u32,
    pub(crate) source_lines: &'static str,
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// A division or `mod` by zero gave 0.
    DivisionByZero,
    /// The root of a negative number gave 0.
    NegativeRoot,
    /// A happening or a trigger was nested deeper than 64, and was skipped.
    TooDeep,
    /// An act or a timer ran 1,000,000 statements and loop turns, and the rest was skipped.
    TooLong,
    /// `power` of a number that is 0 or below, with a fraction in the exponent, gave 0.
    UndefinedPower,
    /// `log` of a number or to a base that is 0 or below, or to the base 1, gave 0.
    UndefinedLog,
    /// An `apply` was skipped, since its holder was at [`instance_limit`](crate::View::instance_limit).
    TooManyInstances,
    /// A `make` was skipped, since the world was at [`entity_limit`](crate::View::entity_limit).
    TooManyEntities,
    /// A `set`, `move` or `swap` would have made an entity own itself, and was skipped.
    OwnsItself,
}

impl Fault {
    /// What went wrong.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The declaration that it went wrong in.
    pub fn declaration(&self) -> &'static str {
        self.source().declaration
    }

    /// The file of the line at fault.
    pub fn file(&self) -> &'static str {
        self.source().file
    }

    /// The line at fault, counted from 1. It is 0 for a fault of the game's own call.
    pub fn line(&self) -> u32 {
        self.source().line
    }

    fn source(&self) -> SourceLine {
        let mut all = SourceLine::all(self.source_lines);
        let above = SourceLine::all(self.source_lines).take_while(|line| line.site <= self.site);
        let line = above.last().unwrap_or_default();
        let is_its = |it: &SourceLine| it.site == self.row && it.code == line.site;
        line.is_shared().then(|| all.find(is_its)).flatten().unwrap_or(line)
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::DivisionByZero => "division by zero",
            Self::OwnsItself => "an entity would own itself",
            Self::NegativeRoot => "the root of a negative number",
            Self::TooDeep => {
                "happenings are nested deeper than 64; an `afterwards` block has no depth"
            }
            Self::TooLong => "more than 1,000,000 statements and loop turns ran at once",
            Self::UndefinedPower => "a fractional power of a number that is not above 0",
            Self::UndefinedLog => "a logarithm of a number or to a base that has none",
            Self::TooManyInstances => "the holder has as many instances of effects as it may",
            Self::TooManyEntities => "the world has as many entities as it may",
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SourceLine { file, line, .. } = self.source();
        if line == 0 {
            return write!(formatter, "{}, in the game's own call", self.kind);
        }
        write!(formatter, "{file}:{line}: {}, in {}", self.kind, self.declaration())
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl core::error::Error for Fault {}

/// A line of content, and the line of the generated rules at which its code starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct SourceLine {
    pub site: u32,
    /// For a line of a row whose code is shared, the site of that code. Otherwise 0.
    pub code: u32,
    pub declaration: &'static str,
    /// For a rule's header, the rule's number from 1. Otherwise 0.
    pub rule: u32,
    pub file: &'static str,
    pub line: u32,
    pub text: &'static str,
}

impl SourceLine {
    /// Whether it is a line of a `rows` block, which stands for that of whichever row is running.
    pub fn is_shared(&self) -> bool {
        self.declaration.is_empty() && self.site > 0
    }

    /// Reads a catalog's table of lines, in which each row is the fields above with tabs between.
    /// As text, it costs a build next to nothing.
    pub fn all(table: &'static str) -> impl Iterator<Item = Self> {
        table.lines().filter_map(|row| {
            let mut fields = row.splitn(7, '\t');
            Some(Self {
                site: fields.next()?.parse().ok()?,
                code: fields.next()?.parse().ok()?,
                declaration: fields.next()?,
                rule: fields.next()?.parse().ok()?,
                file: fields.next()?,
                line: fields.next()?.parse().ok()?,
                text: fields.next()?,
            })
        })
    }
}
