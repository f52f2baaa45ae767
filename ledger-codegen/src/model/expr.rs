//! Typed expressions.

use super::*;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    /// A number of ticks, which may have a fraction.
    Duration,
    Condition,
    Entity,
    Ability,
    /// In a play, what `let name = apply …` gives.
    Instance,
}

/// Expressions are kept as written, not folded, so that generated code reads like its content.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

impl Expr {
    pub fn number(value: Num, span: Span) -> Self {
        Self { kind: ExprKind::Literal(value), ty: Type::Number, span }
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A number, an amount of coins, or a duration in ticks.
    Literal(Num),
    Truth(bool),
    Const(ConstId),
    /// A choice's member, by its index from 0.
    Member(ChoiceId, usize),
    Local(LocalId),
    /// Of the enclosing ability or effect, by index.
    Parameter(usize),
    /// Of the enclosing effect, by index.
    Kept(usize),

    /// `self`; `actor` outside a rule; `holder`; the entity of a `stat`, `pool` or archetype line.
    Subject,
    Source,
    /// The happening's, in a rule or a counted limit.
    Actor,
    /// The happening's there too; otherwise the ability's.
    Target,

    Nobody,
    /// The one being used: of the enclosing ability, of a rule's happening, or of a routine's caller.
    Thing,
    PileMember {
        of: Box<Expr>,
        pile: PileId,
        place: Box<Expr>,
    },

    /// Of the enclosing effect's instance.
    Stacks,
    Remaining,

    Amount,
    Excess,
    Original,
    Count,
    Paid(PoolId),

    /// An ability's name, or `none`.
    AbilityName(Option<AbilityId>),
    /// The word `ability`.
    CurrentAbility,
    Tagged(TagId),
    /// The world's latest draw gave an outcome of this name, or with `None`, nothing.
    Drew(Option<String>),
    /// The world's time, in a play.
    Now,

    /// Something about an entity.
    Read(Box<Expr>, Reading),
    GroupCount(Members),
    Distance(Box<Expr>, Box<Spot>),

    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Function(Function, Vec<Expr>),
    Formula(FormulaId, Vec<Expr>),
    Table(TableId, Box<Expr>),
    /// A routine that gives a value. One that changes the world is only ever a whole `let`.
    Routine(RoutineId, Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    Stat(StatId),
    StatBase(StatId),
    StatTagged(StatId),
    Pool(PoolId),
    PoolMax(PoolId),
    /// The time to its next refill.
    Refill(PoolId),
    Stacks(EffectId),
    Remaining(EffectId),
    /// `who.Effect.Name`: an index into the effect's parameters followed by its kept values.
    Value(EffectId, usize),
    Cooldown(AbilityId),
    /// At least one is given, and either will do. `lacks` is `Not` of this.
    Has(Option<EffectId>, Option<TagId>),
    Alive,
    Dead,
    Busy,
    Team,
    Owner,
    /// Of the oldest instance.
    SourceOf(EffectId),
    /// Whether it is of this archetype's [family](Catalog::family).
    IsOf(ArchetypeId),
    IsIn(PileId),
    Place,
    /// From 0, which is `x`.
    Coordinate(usize),
    Placed,
    PileCount(PileId),
    DrawCount(DrawId),
    Level,
    Xp,
    XpMin,
    XpMax,
    /// Offers are local to their professions, so the name is matched for each trader.
    Offer(String, OfferReading),
    /// In a play only.
    Price(AbilityId, PoolId),
    /// In a play only: of a thing's `use`, to its owner.
    ThingPrice(PoolId),
    /// In a play only: an index into the `shows` of an ability or an effect.
    Shown {
        of: Showing,
        index: usize,
        high: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferReading {
    Uses,
    Demand,
    Price,
}

#[derive(Clone, Debug)]
pub enum Members {
    /// The enclosing ability's.
    Targets,
    All,
    /// Never `Group::All`.
    Of(Group, Box<Expr>),
    Pile(PileId, Box<Expr>),
    Near(Box<Near>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Allies,
    Team,
    Enemies,
    All,
    Minions,
    Fallen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Mod,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Min,
    Max,
    Clamp,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Pow,
    Power,
    Log,
    Chance,
    Roll,
    Dice,
    /// The place of a row and a column in a two-way table of this size.
    TwoWay([usize; 2]),
}
