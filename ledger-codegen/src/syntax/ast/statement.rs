//! Statements, which catalogs and plays share.

use super::*;

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// The `when` of a one-line statement.
    pub when: Option<Expr>,
    /// For a block, its first line.
    pub line: Line,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// `deal`, `heal`, `gain`, `lose` or `raise`.
    Change {
        change: Change,
        /// Only `raise` can be without one.
        amount: Option<Expr>,
        /// After `to`, `from` or `of`.
        target: Option<Expr>,
        by: Option<Expr>,
        tags: Tagging,
    },
    Apply {
        effect: Name,
        target: Option<Expr>,
        by: Option<Expr>,
        duration: Option<Expr>,
        stacks: Option<Expr>,
        with: Vec<Argument>,
    },
    /// The name is an effect, the word `self`, or in a play an instance.
    Remove {
        name: Name,
        stacks: Option<Expr>,
        target: Option<Expr>,
    },
    RemoveHaving {
        all: bool,
        having: Having,
        target: Option<Expr>,
        up_to: Option<Expr>,
    },
    /// `copy`, or with `passes`, `pass`.
    Copy {
        passes: bool,
        which: Which,
        from: Option<Expr>,
        to: Expr,
        up_to: Option<Expr>,
    },
    /// `act`, or with `uses`, `use`. A target that stands alone may be a group.
    Act {
        uses: bool,
        what: Expr,
        targets: Vec<Expr>,
        with: Vec<Argument>,
    },
    Restock(Expr),
    /// The ability may be the word `same`.
    Trigger {
        ability: Expr,
        target: Option<Expr>,
        with: Vec<Argument>,
    },
    Interrupt(Expr),
    Reset(Name, Option<Expr>),
    /// The name is an ability or a pool.
    Restart(Name, Option<Expr>),
    /// `hasten`, or with `delays`, `delay`. The name is an ability or a pool.
    Hasten {
        delays: bool,
        name: Name,
        target: Option<Expr>,
        by: Expr,
    },
    Make(Making),
    Kill {
        target: Expr,
        by: Option<Expr>,
        tags: Tagging,
    },
    Leave(Expr),
    Move {
        target: Expr,
        /// `None` is `out`.
        into: Option<Destination>,
        by: Option<Expr>,
        tags: Tagging,
    },
    Swap {
        one: Expr,
        other: Expr,
        by: Option<Expr>,
        tags: Tagging,
    },
    Shuffle(Whose),
    Place(Vec<(Expr, Point)>),
    Unplace(Expr),
    TriggerUse {
        thing: Expr,
        target: Option<Expr>,
        with: Vec<Argument>,
    },
    /// Only ever in a `LetResult`.
    AskChoice {
        choice: Name,
        by: Option<Expr>,
    },
    Revive {
        target: Expr,
        life: Expr,
    },
    Draw(Name, Option<Expr>),
    /// `let name = e`, a routine's call included.
    Let(Name, Expr),
    /// `let name = STATEMENT`, where that is a `Change`, `Apply`, `Make`, `Move`, `Swap`,
    /// `Act` or `AskChoice`.
    LetResult(Name, Box<StatementKind>),
    /// The place is a `Name` or a `Path`.
    Set(Expr, Expr),
    Call(Name, Vec<Expr>),
    Return(Option<Expr>),

    /// The `if` and each `else if`, then the `else`.
    If {
        branches: Vec<(Expr, Branch)>,
        otherwise: Option<Branch>,
    },
    Repeat {
        times: Expr,
        body: Vec<Statement>,
    },
    For {
        one: bool,
        name: Name,
        group: Among,
        sorting: Option<Sorting<Expr>>,
        up_to: Option<Expr>,
        when: Option<Expr>,
        body: Vec<Statement>,
    },
    Ask {
        name: Name,
        group: Among,
        how_many: Option<HowMany<Expr>>,
        by: Option<Expr>,
        when: Option<Expr>,
        body: Vec<Statement>,
    },
    Together(Vec<Statement>),
    Afterwards(Vec<Statement>),

    Scale(Expr),
    Reduce(Expr),
    Add(Expr),
    Tag(Vec<Name>),
    Untag(Vec<Name>),
    Prevent,
    Refuse(Name),
    /// It may have been anything, a `return` too. A `let` whose name was read stays a `Let`.
    Error,
}

#[derive(Clone, Debug)]
pub enum Change {
    Deal,
    Heal,
    Gain(Name),
    Lose(Name),
    Raise(Name),
}

#[derive(Clone, Debug)]
pub enum Which {
    Effect(Name),
    Having(Having),
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub line: Line,
    pub body: Vec<Statement>,
}
