//! A play file.

use super::*;
use crate::source::FileId;

#[derive(Clone, Debug, Default)]
pub struct PlayFile {
    pub file: FileId,
    /// The comment that opens the file, without its `#` marks.
    pub doc: String,
    /// The path after `catalog`, which needs no quotes. If there is none, that has been reported.
    pub catalog: Option<Text>,
    pub rows: Vec<Row>,
    pub plays: Vec<Play>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub name: Name,
    pub text: Option<Text>,
    pub declarations: Vec<Name>,
    pub line: Line,
    pub broken: bool,
}

#[derive(Clone, Debug)]
pub struct Play {
    pub rows: Vec<Name>,
    pub title: Text,
    /// `over N seeds`.
    pub seeds: Option<Spanned<u64>>,
    /// With `seed` and `covers`, wherever they stand.
    pub steps: Vec<Step>,
    pub doc: String,
    pub line: Line,
    /// From its first line to its last.
    pub span: Span,
    /// One of its lines could not be read, so it may be missing rows or steps.
    pub broken: bool,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub kind: StepKind,
    /// Its text includes the origin, if it has one.
    pub line: Line,
    /// The steps of the block that it opens.
    pub body: Vec<Step>,
}

impl Play {
    /// In the order of their lines, with those in blocks.
    pub fn all_steps(&self) -> Vec<&Step> {
        fn with_body(step: &Step) -> Vec<&Step> {
            [step].into_iter().chain(step.body.iter().flat_map(with_body)).collect()
        }
        self.steps.iter().flat_map(with_body).collect()
    }
}

#[derive(Clone, Debug)]
pub enum StepKind {
    Seed(u64),
    Covers(String),
    Make {
        name: Option<Name>,
        /// It names its archetype.
        making: Making,
        team: Option<Expr>,
        look: Option<Expr>,
    },
    /// `act` or `use`.
    Act(Act),
    /// Always of an ability.
    Land(Act),
    /// Entities, a choice's member, or `none`.
    Answer(Vec<Expr>),
    Advance(Expr),
    AdvanceUntil {
        condition: Expr,
        most: Expr,
    },
    If(Expr),
    /// It follows an `If`, or an `Else` that has a condition.
    Else(Option<Expr>),
    /// A `Repeat` or a `For`, whose own body is empty.
    Loop(Statement),
    RepeatUntil {
        condition: Expr,
        most: Expr,
    },
    /// An `Act` or a `Trade`.
    Try(Box<StepKind>),
    Report(Name, Expr),
    /// One of a single line that `STEPS` lists. A `LetResult` is never of a `Make`.
    Statement(Statement),
    Leave(Expr),
    Save,
    Reload(Text),
    Trade {
        buyer: Expr,
        trader: Expr,
        offer: Name,
    },
    Restock(Expr),
    /// Only `Holds`, `Preview` and `Coverage` have an origin.
    Expect(Expectation, Option<Origin>),
    /// Each of these names may be one that the line meant to make.
    Error(Vec<Name>),
}

#[derive(Clone, Debug)]
pub struct Act {
    pub actor: Expr,
    pub deed: Deed,
    pub targets: Vec<Expr>,
    pub with: Vec<Argument>,
}

/// What an actor acts with.
#[derive(Clone, Debug)]
pub enum Deed {
    Ability(Name),
    Thing(Expr),
}

#[derive(Clone, Debug)]
pub enum Expectation {
    Holds(Claim),
    Mean { value: Expr, expected: Expr, within: Option<Expr> },
    Done,
    Refused(Name),
    Preview(Box<Act>, Claim),
    PreviewRefused(Box<Act>, Name),
    Asks { who: Expr, among: Option<Vec<Expr>> },
    Coverage(Name, Counter, Expr),
    Dropped(Vec<Name>),
    Fault,
    Shows { coins: Name, amount: Expr, text: Text },
    Text { of: Expr, part: Spanned<TextPart>, text: String },
    Offers { trader: Expr, offers: Vec<Name> },
}

#[derive(Clone, Debug)]
pub enum Claim {
    Condition(Expr),
    Within { actual: Expr, expected: Expr, tolerance: Expr },
}

/// A rule's number is as written, and so may be 0.
#[derive(Clone, Copy, Debug)]
pub enum Counter {
    Heard(Spanned<u64>),
    Fired(Spanned<u64>),
    Used,
    Refused,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub kind: OriginKind,
    /// From the word `from` to the end of the line.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum OriginKind {
    Row(Name, Expr),
    /// The two sides of the text after the last colon, if that reads as `a = b`. Whether they are
    /// constants is the checker's to find.
    Prose(Option<(Expr, Expr)>),
}
