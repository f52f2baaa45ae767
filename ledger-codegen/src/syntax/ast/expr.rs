//! Expressions.

use super::*;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Never negative. `30%` has the value 0.3.
    Number {
        value: Num,
        percent: bool,
    },
    Duration(Num, Unit),
    /// `3 gold 50 copper`. Any number before a word that has no other meaning there reads so,
    /// `8 s` and `3 seconds` included.
    Coins(Vec<(Num, Name)>),
    Truth(bool),
    /// Any one word, `holder`, `amount`, `none` and their like included.
    Name(Name),
    /// `root.a.b`. There is at least one field, and the root is a `Name`, `Call`, `PileMember` or
    /// `Brackets`.
    Path(Box<Expr>, Vec<Name>),
    /// `who.Pile(…)`.
    PileMember(Box<Expr>, Name, Vec<Expr>),
    /// A function, formula, table or routine, or a pile of the subject's.
    Call(Name, Vec<Expr>),
    Brackets(Box<Expr>),
    /// `(x, y)`: the centre of a group, or the second argument of `distance`.
    Point(Point),
    /// A group with an `of` or a `within`: in brackets, or after the `at` of an act.
    Group(Box<Among>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Spanned<BinaryOp>, Box<Expr>, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `who has X`, or with `lacks`, `who lacks X`.
    Has {
        who: Box<Expr>,
        lacks: bool,
        name: Name,
    },
    Is(Box<Expr>, Status),
    Tagged(Name),
    /// `None` is `drew nothing`.
    Drew(Option<Name>),
    /// In an origin only: `"25% off" [in ROW]`.
    Phrase(Text, Option<Name>),
    /// In an origin only: `count "act a Spark"`.
    Count(Text),
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Ticks,
    Milliseconds,
    Seconds,
    Minutes,
    Hours,
}

/// What follows `is`.
#[derive(Clone, Debug)]
pub enum Status {
    Alive,
    Dead,
    Busy,
    In(Name),
    /// An archetype, or the word `placed`.
    Of(Name),
}

impl Expr {
    /// The expression inside any brackets around it.
    pub fn unbracketed(&self) -> &Expr {
        let mut expr = self;
        while let ExprKind::Brackets(inner) = &expr.kind {
            expr = inner;
        }
        expr
    }
}
