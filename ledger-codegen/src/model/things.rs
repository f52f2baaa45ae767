//! Piles, things, and the parts of the statements that make, move and choose among entities.

use std::collections::HashSet;

use super::*;

#[derive(Clone, Debug, Default)]
pub struct Pile {
    pub head: Head,
    pub up_to: Option<Expr>,
    pub holding: Option<Having>,
    pub worn: bool,
    pub away: bool,
}

/// A thing's `use`, its own or inherited.
#[derive(Clone, Debug)]
pub struct Use {
    pub ability: AbilityId,
    /// With none, any pile will do.
    pub from: Vec<PileId>,
    pub into: Option<PileId>,
}

/// The values after the `with` of a `use`. Which thing takes them is known only when it runs.
pub type NamedArguments = Vec<(String, Expr)>;

#[derive(Clone, Debug)]
pub struct Making {
    pub made: Made,
    /// The pile, and whose it is.
    pub into: Option<(PileId, Expr)>,
    pub at: Option<Point>,
    /// One for each stat at most.
    pub with: Vec<(StatId, Expr)>,
}

#[derive(Clone, Debug)]
pub enum Made {
    Archetype(ArchetypeId),
    CopyOf(Expr),
    /// It has at least one of [`Catalog::candidates`], and is `new_only` only with a pile.
    OneHaving {
        having: Having,
        new_only: bool,
    },
}

/// What follows the `into` of a `move`.
#[derive(Clone, Debug)]
pub struct Destination {
    pub pile: PileId,
    pub of: Expr,
    pub at: At,
    pub swapping: bool,
}

#[derive(Clone, Debug)]
pub enum At {
    Top,
    Bottom,
    Random,
    Place(Expr),
}

/// The order of a loop. `T` is an expression, as written or as checked.
#[derive(Clone, Debug)]
pub enum Sorting<T = Expr> {
    Lowest(T),
    Highest(T),
    Shuffled,
}

/// How many an `ask` takes, where that is not one.
#[derive(Clone, Debug)]
pub enum HowMany<T = Expr> {
    Exactly(T),
    UpTo(T),
}

/// Who asks, and whom.
#[derive(Clone, Debug)]
pub struct Question {
    /// The ability, effect, routine or draw in which it stands.
    pub declaration: String,
    /// `None` is the subject.
    pub by: Option<Expr>,
}

impl Making {
    /// The archetype that it names.
    pub fn archetype(&self) -> Option<ArchetypeId> {
        let Made::Archetype(archetype) = self.made else { return None };
        Some(archetype)
    }

    /// The same, if it says nothing else.
    pub fn plain(&self) -> Option<ArchetypeId> {
        self.archetype()
            .filter(|_| self.into.is_none() && self.at.is_none() && self.with.is_empty())
    }
}

impl Catalog {
    /// An archetype and those that are `like` it at any remove, in the order declared.
    pub fn family(&self, head: ArchetypeId) -> Vec<ArchetypeId> {
        let mut children = vec![Vec::new(); self.archetypes.len()];
        for (index, archetype) in self.archetypes.iter().enumerate() {
            archetype.like.iter().for_each(|like| children[like.0].push(ArchetypeId(index)));
        }
        let (mut family, mut waiting) = (Vec::new(), vec![head]);
        while let Some(next) = waiting.pop() {
            family.push(next);
            waiting.append(&mut children[next.0]);
        }
        family.sort();
        family
    }

    /// Those among which `one having` picks, in the order declared.
    pub fn candidates(&self, having: &Having) -> Vec<ArchetypeId> {
        let liked: HashSet<_> = self.archetypes.iter().filter_map(|it| it.like).collect();
        let all = (0..self.archetypes.len()).map(ArchetypeId);
        all.filter(|id| !liked.contains(id) && self.passes(&self[*id].tags, having)).collect()
    }

    /// Whether these tags, with those above them, pass a `having`.
    pub fn passes(&self, tags: &[TagId], having: &Having) -> bool {
        let line = |&tag: &TagId| std::iter::successors(Some(tag), |&tag| self[tag].parent);
        let has = |wanted: &TagId| tags.iter().flat_map(line).any(|tag| tag == *wanted);
        match having {
            Having::All(wanted) => wanted.iter().all(has),
            Having::Any(wanted) => wanted.iter().any(has),
        }
    }
}
