//! Blocks and statements.

use super::*;

/// The statements of a body, a rule, a hook, a beat, a routine or an entry.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// Every `let` and loop name in it. One that hides another is a local of its own.
    pub locals: Vec<Local>,
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: String,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// The `when` of a one-line statement.
    pub when: Option<Expr>,
    pub line: Line,
}

/// The values after `with`, as written, each with the index of its parameter.
pub type Arguments = Vec<(usize, Expr)>;

/// An omitted `to`, `from`, `of`, `at` or `for` is filled in with the subject. An omitted `by` is
/// `None`, since in a routine it is the caller's.
#[derive(Clone, Debug)]
pub enum StatementKind {
    /// `deal`, `heal`, `gain`, `lose` or `raise`.
    Change {
        change: Change,
        amount: Expr,
        target: Expr,
        by: Option<Expr>,
        tags: Tagging,
        result: Option<LocalId>,
    },
    Apply {
        effect: EffectId,
        target: Expr,
        by: Option<Expr>,
        duration: Option<Expr>,
        stacks: Option<Expr>,
        with: Arguments,
        /// In a play only.
        result: Option<LocalId>,
    },
    /// `remove self`, or so many stacks of it.
    RemoveSelf {
        stacks: Option<Expr>,
    },
    Remove {
        effect: EffectId,
        target: Expr,
        stacks: Option<Expr>,
    },
    RemoveHaving {
        /// It takes `permanent` and `has` effects too.
        all: bool,
        having: Having,
        target: Expr,
        up_to: Option<Expr>,
    },
    /// `copy`, or with `passes`, `pass`.
    Copy {
        passes: bool,
        which: Which,
        from: Expr,
        to: Expr,
        up_to: Option<Expr>,
    },
    /// In a play only.
    RemoveInstance(LocalId),
    /// With arguments, `ability` is an `AbilityName`.
    Trigger {
        ability: Expr,
        target: Expr,
        with: Arguments,
    },
    /// Only in an Activate or Hit rule. With no `at`, it has the happening's targets.
    TriggerSame(Option<Expr>),
    /// In a catalog only: a play has a step of its own.
    Act {
        doing: Doing,
        at: Aimed,
        result: Option<LocalId>,
    },
    /// In a catalog only, likewise.
    Restock(Expr),
    Interrupt(Expr),
    Reset(AbilityId, Expr),
    Restart(AbilityId, Expr),
    RestartRefill(PoolId, Expr),
    /// `hasten`, or with `delays`, `delay`.
    HastenCooldown {
        delays: bool,
        ability: AbilityId,
        target: Expr,
        by: Expr,
    },
    HastenRefill {
        delays: bool,
        pool: PoolId,
        target: Expr,
        by: Expr,
    },
    Make {
        making: Making,
        result: Option<LocalId>,
    },
    Kill {
        target: Expr,
        by: Option<Expr>,
        tags: Tagging,
    },
    /// In a catalog only: a play has a step of its own.
    Leave(Expr),
    Move {
        target: Expr,
        /// `None` is `out`.
        into: Option<Destination>,
        by: Option<Expr>,
        tags: Tagging,
        result: Option<LocalId>,
    },
    Swap {
        one: Expr,
        other: Expr,
        by: Option<Expr>,
        tags: Tagging,
        result: Option<LocalId>,
    },
    Shuffle(PileId, Expr),
    /// Never empty.
    Place(Vec<(Expr, Point)>),
    Unplace(Expr),
    TriggerUse {
        thing: Expr,
        target: Expr,
        with: NamedArguments,
    },
    /// It always has a result.
    AskChoice {
        choice: ChoiceId,
        question: Question,
        result: Option<LocalId>,
    },
    Revive {
        target: Expr,
        life: Expr,
    },
    Draw(DrawId, Expr),
    Let(LocalId, Expr),
    Set(Place, Expr),
    /// A routine as a statement. Its value, if any, is dropped.
    Call(RoutineId, Vec<Expr>),
    Return(Option<Expr>),

    /// The `if` and each `else if`, then the `else`.
    If {
        branches: Vec<Stated<(Expr, Vec<Statement>)>>,
        otherwise: Option<Stated<Vec<Statement>>>,
    },
    Repeat {
        times: Expr,
        body: Vec<Statement>,
    },
    For {
        one: bool,
        name: LocalId,
        members: Members,
        /// A `for one` has neither of these two, and `up_to` does not read `name`.
        sorting: Option<Sorting>,
        up_to: Option<Expr>,
        when: Option<Expr>,
        body: Vec<Statement>,
    },
    /// Only `when` and the body read `name`.
    Ask {
        name: LocalId,
        members: Members,
        how_many: Option<HowMany>,
        question: Question,
        when: Option<Expr>,
        body: Vec<Statement>,
    },
    Together(Vec<Statement>),
    /// Its `let` names are among the locals of the block in which it stands.
    Afterwards(Vec<Statement>),

    Scale(Expr),
    Reduce(Expr),
    Add(Expr),
    Tag(Vec<TagId>),
    Untag(Vec<TagId>),
    Prevent,
    Refuse(ReasonId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Deal,
    Heal,
    Gain(PoolId),
    Lose(PoolId),
    Raise(EventId),
}

/// What follows `as`.
#[derive(Clone, Debug, Default)]
pub struct Tagging {
    pub added: Vec<TagId>,
    /// `as same`, with the tags after its `without`.
    pub same: Option<Vec<TagId>>,
}

/// The instances that a `copy` or a `pass` takes.
#[derive(Clone, Debug)]
pub enum Which {
    Effect(EffectId),
    Having(Having),
}

/// What a catalog's `act` or `use` acts with, and the values after `with`.
#[derive(Clone, Debug)]
pub enum Doing {
    /// With arguments, it is an `AbilityName`.
    Ability(Expr, Arguments),
    Thing(Expr, NamedArguments),
}

/// What follows their `at`.
#[derive(Clone, Debug)]
pub enum Aimed {
    /// Empty with no `at`.
    Each(Vec<Expr>),
    Group(Members),
}

/// What `set` can change.
#[derive(Clone, Debug)]
pub enum Place {
    Local(LocalId),
    Kept(usize),
    Amount,
    Count,
    StatBase(Expr, StatId),
    Pool(Expr, PoolId),
    Team(Expr),
    Owner(Expr),
    DrawCount(Expr, DrawId),
    Xp(Expr),
}
