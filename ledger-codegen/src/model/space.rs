//! Positions, and what is near.

use super::*;

/// How distance is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// `space 2`.
    Plane,
    /// `space 3`.
    Volume,
    Squares,
    Taxicab,
    Hexes,
}

/// Two coordinates, or in a [`Space::Volume`] two or three.
pub type Point = Vec<Expr>;

/// What a distance is measured to.
#[derive(Clone, Debug)]
pub enum Spot {
    Entity(Expr),
    Point(Point),
}

/// `GROUP within radius of centre`.
#[derive(Clone, Debug)]
pub struct Near {
    /// Never `Members::Near`.
    pub members: Members,
    pub radius: Expr,
    /// `None` is the entity [whose](Members::whose) group it is, which is then worked out once.
    pub centre: Option<Spot>,
}

impl Space {
    pub fn dimensions(self) -> usize {
        if self == Self::Volume { 3 } else { 2 }
    }
}

impl Spot {
    pub fn parts(&self) -> &[Expr] {
        match self {
            Self::Entity(who) => std::slice::from_ref(who),
            Self::Point(coordinates) => coordinates,
        }
    }
}
