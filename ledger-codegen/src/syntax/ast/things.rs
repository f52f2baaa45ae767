//! Piles, things, and the parts of the statements that make, move and choose among entities.

use super::*;

#[derive(Clone, Debug, Default)]
pub struct Pile {
    pub up_to: Option<Expr>,
    pub holding: Option<TagsThenFlags>,
    pub worn: bool,
    pub away: bool,
}

/// A list of tags that a word such as `worn` may end. Only the checker knows if that is a tag.
#[derive(Clone, Debug)]
pub struct TagsThenFlags {
    pub having: Having,
    /// The words from the first such one on.
    pub rest: Vec<Name>,
}

/// A thing's `use` line, with the lines under it.
#[derive(Clone, Debug, Default)]
pub struct Use {
    pub from: Vec<Name>,
    pub into: Option<Name>,
    pub members: Vec<Member>,
}

/// `Pile [of who]`.
#[derive(Clone, Debug)]
pub struct Whose {
    pub name: Name,
    pub of: Option<Expr>,
}

/// `GROUP [of who] [within e [of centre]]`, where a pile is a group too.
#[derive(Clone, Debug)]
pub struct Among {
    pub name: Name,
    pub of: Option<Expr>,
    pub within: Option<Within>,
}

#[derive(Clone, Debug)]
pub struct Within {
    pub radius: Expr,
    pub centre: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Making {
    pub made: Made,
    pub new: Option<Span>,
    pub into: Option<Whose>,
    pub at: Option<Point>,
    pub with: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub enum Made {
    Archetype(Name),
    CopyOf(Expr),
    OneHaving(TagsThenFlags),
}

/// What follows the `into` of a `move`.
#[derive(Clone, Debug)]
pub struct Destination {
    pub pile: Whose,
    /// `top`, `bottom` and `random` are names here, since the content's own come first.
    pub at: Option<Expr>,
    pub swapping: bool,
}
