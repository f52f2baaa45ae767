//! A catalog file and its declarations.

use super::*;
use crate::diagnostic::Diagnostic;
use crate::source::FileId;

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub file: FileId,
    /// The comment that opens the file, without its `#` marks.
    pub doc: String,
    pub items: Vec<Item>,
    /// The file, or the rest of it, was refused whole, so it may have declared anything.
    pub unreadable: bool,
}

/// A line that is not indented, with the lines under it.
#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    /// The `label` and `text` lines under a `stat`, `pool`, `item` or `pile`.
    pub texts: Vec<Member>,
    /// The comment directly above, without its `#` marks. Lines are joined by `\n`.
    pub doc: String,
    pub line: Line,
    /// From its first line to its last.
    pub span: Span,
    /// One of its lines could not be read, so it may be missing parts.
    pub broken: bool,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every item is a declaration")]
pub enum ItemKind {
    Include(Text),
    Rate(Expr),
    /// `None` if the rest of the line could not be read.
    Space(Option<Space>),
    Damage(Vec<Name>),
    Stages(Vec<Declared>),
    Tags {
        names: Vec<Declared>,
        under: Option<Name>,
    },
    Declaration(Declared, Declaration),
    Extend {
        kind: BlockKind,
        name: Name,
        members: Vec<Member>,
    },
    ExtendChoice(Name, Vec<Declared>),
    Rows(Rows),
    /// A line of no known kind. Each of these names may be one that it meant to declare.
    Error(Vec<Name>),
    /// An `include` or a `rows` that could not be read, so any name may be one that it meant to bring.
    BrokenInclude,
}

/// A name where it is declared.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: Name,
    pub was: Option<Name>,
}

#[derive(Clone, Debug)]
pub enum Declaration {
    Const(Expr),
    Formula {
        parameters: Vec<Name>,
        body: Expr,
    },
    Table(Table),
    Choice(Vec<Declared>),
    Stat(Stat),
    Pool(Pool),
    Pile(Pile),
    Event,
    Item {
        stack: Option<Expr>,
    },
    /// Each coin with its worth, as written.
    Coins(Vec<(Name, Expr)>),
    Routine {
        parameters: Vec<RoutineParameter>,
        body: Vec<Statement>,
    },
    /// Only an archetype or a thing has a `like`.
    Block {
        kind: BlockKind,
        like: Option<Name>,
        members: Vec<Member>,
    },
}

/// The declarations that hold members, and so can be extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Archetype,
    Thing,
    Ability,
    Effect,
    Draw,
    Species,
    Profession,
    /// In an `extend` only. Its members are statements.
    Routine,
}

#[derive(Clone, Debug, Default)]
pub struct Stat {
    pub base: Option<Expr>,
    pub choice: Option<Name>,
    pub min: Option<Expr>,
    pub max: Option<Expr>,
    pub rounding: Option<Rounding>,
}

#[derive(Clone, Debug, Default)]
pub struct Pool {
    pub min: Option<Expr>,
    pub max: Option<Expr>,
    pub whole: bool,
    pub follows: Option<Follows>,
    /// The amount and the period.
    pub refill: Option<(Expr, Expr)>,
    pub carrying: Option<Span>,
    pub with_coins: Option<Box<PoolWithCoins>>,
}

/// A `pool` line as it reads if a `follows` or `carrying` after a number is a coin, which only the
/// checker knows.
#[derive(Clone, Debug)]
pub struct PoolWithCoins {
    pub coins: Vec<Name>,
    pub pool: Pool,
    /// What is wrong with the line if they are keywords.
    pub mistake: Option<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct RoutineParameter {
    pub name: Name,
    /// A number, a duration or an entity.
    pub ty: crate::model::Type,
}

/// One of the names after `takes`.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub is_entity: bool,
    pub default: Option<Expr>,
}

/// A line of a declaration, with the lines that it owns.
#[derive(Clone, Debug)]
pub struct Member {
    pub kind: MemberKind,
    /// The comment directly above.
    pub doc: String,
    pub line: Line,
}

#[derive(Clone, Debug)]
pub enum MemberKind {
    /// In an archetype, ability, effect or profession.
    Tags(Vec<Name>),
    /// In an archetype or effect. With arguments, there is one ability.
    Grants(Vec<Name>, Vec<Argument>),
    /// In an ability or effect.
    Takes(Vec<Parameter>),
    /// These two are in an archetype, ability or effect.
    Text(TextPart, TextPattern),
    Show(Name, Expr),

    // An archetype's.
    Base(Name, Expr),
    Full(Vec<Name>),
    Start(Name, Expr),
    Has(Vec<Name>),
    Trades {
        species: Name,
        profession: Name,
    },

    // A thing's, which has an archetype's too.
    Use(Use),
    /// `worn`, with the lines under it.
    Wearing(Vec<Member>),

    // An ability's.
    Target(Aim),
    Range(Expr),
    Cost(Name, Expr),
    Cooldown {
        length: Expr,
        shared: Option<Name>,
    },
    Cast(Expr),
    Channel {
        length: Expr,
        period: Expr,
    },
    Requires {
        condition: Expr,
        reason: Option<Name>,
    },
    WhileBusy,
    Travels,
    /// One statement of the body.
    Statement(Box<Statement>),
    OnHit(Vec<Statement>),

    // An effect's.
    Lasts(Expr),
    /// `lasts N HAPPENING`, or with no count, `ends on HAPPENING`.
    Limit {
        count: Option<Expr>,
        pattern: Pattern,
    },
    /// `None` is `stacks any`.
    Stacks(Option<Expr>),
    Permanent,
    Fades,
    PerSource,
    Worn,
    Separate {
        up_to: Option<Expr>,
    },
    Again(Again),
    Aura {
        effect: Name,
        group: Group,
        radius: Option<Expr>,
    },
    Suppresses(Having),
    Strongest(Expr),
    Keep(Name, Expr),
    Modifier(Modifier),
    Hook(Hook, Vec<Statement>),
    Every(Expr, Vec<Statement>),
    Rule(Rule),

    // A draw's.
    Entry(Entry),

    // A species's. A profession may have `Offers` too.
    Offers(Expr),
    Levels(Vec<Expr>),
    Restocks {
        count: Expr,
        day: Expr,
        gap: Option<Expr>,
    },

    // A profession's.
    Offer(Offer),

    /// In an extension of a draw or profession.
    Drop(Name),
    /// Each of these names may be one that the line meant to declare.
    Error(Vec<Name>),
}

#[derive(Clone, Debug)]
pub enum Aim {
    Own,
    One { side: Side, dead: bool, optional: bool },
    Many { side: Side, dead: bool, up_to: Option<Expr> },
}

#[derive(Clone, Debug)]
pub enum Again {
    Refresh,
    Restart,
    Extend { up_to: Option<Expr> },
    Continue,
    Ignore,
}

/// The parser has refused a bare sum after `-` or `*`.
#[derive(Clone, Debug)]
pub struct Modifier {
    pub stat: Name,
    pub operator: Operator,
    pub value: Expr,
    pub having: Option<Having>,
    pub strongest: Option<Name>,
    pub when: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub before: bool,
    pub pattern: Pattern,
    pub stage: Option<Name>,
    pub chains: bool,
    pub body: Vec<Statement>,
}

/// It may have neither `by` nor `to`, which is the checker's to report.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    /// A built-in happening or an event.
    pub happening: Name,
    /// The ability, pool or effect after it.
    pub name: Option<Name>,
    /// The piles of a `Move`.
    pub from: Option<Name>,
    pub into: Option<Name>,
    pub by: Option<Spanned<Party>>,
    /// `to` or `of`.
    pub to: Option<Spanned<Party>>,
    pub having: Option<Having>,
    pub without: Vec<Name>,
    pub prevented: Option<Span>,
    pub when: Option<Expr>,
}

/// The parser has refused `first` with `weight`.
#[derive(Clone, Debug)]
pub struct Entry {
    pub declared: Declared,
    pub first: bool,
    pub weight: Option<Expr>,
    pub chance: Option<Expr>,
    pub floor: Option<Expr>,
    pub ceiling: Option<Expr>,
    pub repeats: Repeats,
    pub when: Option<Expr>,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub declared: Declared,
    pub level: Option<Expr>,
    pub uses: Option<Expr>,
    pub xp: Option<Expr>,
    pub demand: Option<Expr>,
    pub costs: Vec<Goods>,
    pub gives: Vec<Goods>,
}

/// An offer's `cost` or `gives` line.
#[derive(Clone, Debug)]
pub struct Goods {
    pub pool: Name,
    pub amount: Expr,
    pub line: Line,
}
