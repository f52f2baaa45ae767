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

/// `Pile [of who]`, or in a loop any group.
#[derive(Clone, Debug)]
pub struct Whose {
    pub name: Name,
    pub of: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Making {
    pub made: Made,
    pub new: Option<Span>,
    pub into: Option<Whose>,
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
