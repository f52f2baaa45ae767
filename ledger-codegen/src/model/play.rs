//! Play files.

use std::sync::Arc;

use super::*;

#[derive(Clone, Debug)]
pub struct PlayFile {
    pub file: crate::source::FileId,
    /// The comment that opens the file.
    pub doc: String,
    /// The one that `catalog` names, then each other that a `reload` names.
    pub catalogs: Vec<Arc<Catalog>>,
    pub rows: Vec<Row>,
    pub plays: Vec<Play>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub name: String,
    pub text: Option<String>,
    pub declarations: Vec<String>,
    pub line: Line,
}

#[derive(Clone, Debug)]
pub struct Play {
    pub title: String,
    pub rows: Vec<String>,
    pub line: Line,
    pub seed: u64,
    /// `over N seeds`.
    pub seeds: Option<u64>,
    pub covers: Vec<String>,
    /// The entities that it makes, and its `let` names.
    pub locals: Vec<Local>,
    /// Without `seed` and `covers`.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub kind: StepKind,
    /// Which of the file's catalogs its ids belong to. For a `reload`, the one before it.
    pub catalog: usize,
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
    Make {
        name: Option<LocalId>,
        /// It names its archetype.
        making: Making,
        team: Option<u64>,
        look: Option<u64>,
    },
    /// `act` or `use`.
    Act(Act),
    /// Always of an ability.
    Land(Act),
    /// With one member at most.
    Answer(Reply),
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
    /// A number, a duration or a condition. Those of one name are samples of one figure.
    Report(String, Expr),
    /// As in a catalog, `let` and `draw` included. The default for `by` is the entity acted on.
    Statement(Statement),
    Leave(Expr),
    Save,
    /// With `refused`, the next step expects a refusal, and the play stays in its catalog.
    Reload {
        catalog: usize,
        refused: bool,
    },
    Trade {
        buyer: Expr,
        trader: Expr,
        offer: String,
    },
    Restock(Expr),
    Expect(Expectation),
}

#[derive(Clone, Debug)]
pub struct Act {
    pub actor: Expr,
    pub deed: Deed,
    pub targets: Vec<Expr>,
}

/// What an actor acts with, and the values after `with`.
#[derive(Clone, Debug)]
pub enum Deed {
    Ability(AbilityId, Arguments),
    Thing(Expr, NamedArguments),
}

/// An answer, or the options of a question.
#[derive(Clone, Debug)]
pub enum Reply {
    Entities(Vec<Expr>),
    /// Of a choice. Never empty.
    Members(Vec<String>),
}

/// Origins are checked when the play compiles, and leave nothing here.
#[derive(Clone, Debug)]
pub enum Expectation {
    Holds(Claim),
    /// A condition in `value` is wrapped as `if … then 1 else 0`. `within` is 0 if absent.
    Mean {
        value: Expr,
        expected: Expr,
        within: Expr,
    },
    Done,
    /// A built-in refusal, or one of the catalog's reasons.
    Refused(String),
    Preview(Act, Claim),
    PreviewRefused(Act, String),
    Asks {
        who: Expr,
        among: Option<Reply>,
    },
    Coverage(Counter, Expr),
    Dropped(Vec<String>),
    Fault,
    Shows {
        coins: PoolId,
        amount: Expr,
        text: String,
    },
    /// `.label shows` or `.text shows`.
    Text {
        who: Expr,
        about: About,
        part: TextPart,
        text: String,
        /// What is read, as written.
        span: crate::source::Span,
    },
    Offers {
        trader: Expr,
        offers: Vec<String>,
    },
}

#[derive(Clone, Debug)]
pub enum Claim {
    Condition(Expr),
    Within { actual: Expr, expected: Expr, tolerance: Expr },
}

/// A rule is an index from 0 into its effect's `rules`.
#[derive(Clone, Copy, Debug)]
pub enum Counter {
    Heard(EffectId, usize),
    Fired(EffectId, usize),
    Used(AbilityId),
    Refused(AbilityId),
}
