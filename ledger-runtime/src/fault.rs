//! What went wrong in content as it ran.

use core::fmt;

use crate::engine::Site;

/// A mistake that content made as it ran. The world is valid all the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fault {
    pub(crate) kind: FaultKind,
    pub(crate) site: Site,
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
}

impl Fault {
    /// What went wrong.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The declaration that it went wrong in.
    pub fn declaration(&self) -> &'static str {
        self.site.0
    }

    /// The file of the line at fault.
    pub fn file(&self) -> &'static str {
        self.site.line_in(self.source_lines).file
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> u32 {
        self.site.line_in(self.source_lines).line
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::DivisionByZero => "division by zero",
            Self::NegativeRoot => "the root of a negative number",
            Self::TooDeep => "happenings are nested deeper than 64",
            Self::TooLong => "more than 1,000,000 statements and loop turns ran at once",
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SourceLine { file, line, .. } = self.site.line_in(self.source_lines);
        write!(formatter, "{file}:{line}: {}, in {}", self.kind, self.declaration())
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl core::error::Error for Fault {}

/// Where a site is written.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SourceLine {
    pub file: &'static str,
    pub line: u32,
    pub text: &'static str,
}

impl Site {
    /// Looks the site up in a catalog's table of source lines.
    ///
    /// The table is text, which costs a build next to nothing. A declaration is its name on a line
    /// of its own, then its sites in order, each as a tab, the line's number, a tab, the file, a
    /// tab and the line's text.
    pub fn line_in(self, source_lines: &'static str) -> SourceLine {
        let mut lines = Self::lines_of(self.0, source_lines);
        lines.nth((self.1 as usize).wrapping_sub(1)).unwrap_or_default()
    }

    /// Each site of a declaration, in order.
    pub(crate) fn lines_of(
        declaration: &str,
        source_lines: &'static str,
    ) -> impl Iterator<Item = SourceLine> {
        let rows = source_lines.lines().skip_while(move |row| *row != declaration).skip(1);
        rows.map_while(|row| {
            let mut fields = row.strip_prefix('\t')?.splitn(3, '\t');
            let mut field = || fields.next().unwrap_or_default();
            Some(SourceLine {
                line: field().parse().unwrap_or_default(),
                file: field(),
                text: field(),
            })
        })
    }
}
