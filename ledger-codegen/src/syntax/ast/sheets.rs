//! The lines that name a sheet.

use super::*;
pub use crate::syntax::text::Role;

/// `"path" [sheet "Name"] [decimal comma]`.
#[derive(Clone, Debug, Default)]
pub struct SheetName {
    pub path: Text,
    pub sheet: Option<Text>,
    pub decimal_comma: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub sheet: SheetName,
    pub filters: Vec<Filter>,
    /// The declarations under it, in which each placeholder is a name.
    pub items: Vec<Item>,
    /// The same, as the text that each row fills in.
    pub lines: Vec<BlockLine>,
}

/// `{Column} = "text"`, after `where`.
#[derive(Clone, Debug)]
pub struct Filter {
    /// Without its braces.
    pub column: Name,
    pub test: Test,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Equal,
    NotEqual,
    Has,
}

#[derive(Clone, Debug)]
pub struct BlockLine {
    /// A declaration's first line has 0.
    pub depth: usize,
    pub doc: String,
    pub words: Vec<Word>,
}

/// A token, and what the grammar found it to be.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
    pub role: Role,
    pub after_space: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Those of a sheet are put here when it is read.
    pub values: Vec<Expr>,
    pub from: Option<Box<(SheetName, Part)>>,
}

/// What a table takes of its sheet.
#[derive(Clone, Debug)]
pub enum Part {
    Column(Text),
    TwoWay {
        choices: [Name; 2],
        default: Option<Expr>,
        /// For each value, its row and column among the choices' members, from 0.
        places: Vec<[usize; 2]>,
    },
}
