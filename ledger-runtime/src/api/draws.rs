//! Draws, as a game makes and reads them.

use alloc::vec::Vec;

use super::{View, World};
use crate::catalog::Catalog;
use crate::steps::{draw, odds};
use crate::values::{Entity, Gone, Num, Outcome};

/// The enum of a draw's outcomes, in the generated module `draws`. An entry that names another
/// draw is a variant that holds that draw's enum.
pub trait DrawEnum: Copy {
    /// The catalog that declares it.
    type Catalog: Catalog;
    /// Its variant of the untyped enum.
    const DRAW: <Self::Catalog as Catalog>::Draw;

    /// The variant for a chain of entries, outermost first.
    #[doc(hidden)]
    fn from_chain(chain: &[Outcome<Self::Catalog>]) -> Option<Self>;
}

/// Makes one variant of `D` from the rest of a chain.
type Variant<C, D> = fn(&[Outcome<C>]) -> Option<D>;

impl<C: Catalog> Outcome<C> {
    /// Its variant of the enum `D`, if that is the draw that holds it.
    pub fn typed<D: DrawEnum<Catalog = C>>(self) -> Option<D> {
        D::from_chain(&[self]).filter(|_| self.draw == D::DRAW)
    }

    /// The one of `variants` that stands for the first entry of a chain.
    #[doc(hidden)]
    pub fn pick<D>(chain: &[Self], variants: &[Variant<C, D>]) -> Option<D> {
        let (first, rest) = chain.split_first()?;
        variants.get(first.entry as usize)?(rest)
    }

    /// The place of the first entry of a chain, and the rest.
    #[doc(hidden)]
    pub fn split(chain: &[Self]) -> Option<(usize, &[Self])> {
        chain.split_first().map(|(first, rest)| (first.entry as usize, rest))
    }
}

/// The chance of one result of a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds<C: Catalog> {
    /// The outcome, or `None` for nothing.
    pub outcome: Option<Outcome<C>>,
    /// Above 0, and at most 1.
    pub chance: f64,
}

impl<C: Catalog> World<C> {
    /// Makes an entity draw, and runs the statements of the entries taken. `None` is nothing.
    pub fn draw<D: DrawEnum<Catalog = C>>(
        &mut self,
        entity: impl Into<Entity>,
    ) -> Result<Option<D>, Gone> {
        self.change(entity.into(), |world, who| {
            draw::draw_and_read(world, D::DRAW, who, D::from_chain)
        })
    }

    /// The same, for a draw that is chosen as the game runs.
    pub fn draw_untyped(
        &mut self,
        entity: impl Into<Entity>,
        draw: C::Draw,
    ) -> Result<Option<Outcome<C>>, Gone> {
        self.change(entity.into(), |world, who| {
            draw::draw_and_read(world, draw, who, |chain| chain.last().copied())
        })
    }

    /// Sets how often an entity has drawn from a draw.
    pub fn set_draw_count(
        &mut self,
        entity: impl Into<Entity>,
        draw: C::Draw,
        count: impl Into<Num>,
    ) -> Result<(), Gone> {
        self.change(entity.into(), |world, who| {
            draw::set_draw_count(world, who, draw, count.into())
        })
    }
}

impl<C: Catalog> View<'_, C> {
    /// The outcome of the world's latest draw, also one that a rule made.
    pub fn drew(&self) -> Option<Outcome<C>> {
        self.engine.drew
    }

    /// How often an entity has drawn from a draw.
    pub fn draw_count(&self, entity: impl Into<Entity>, draw: C::Draw) -> Option<Num> {
        self.who(entity).map(|who| self.engine.draw_count(who, draw))
    }

    /// The odds of each result that an entity's next draw can have, with nothing last. They add up
    /// to 1. Dice inside an entry's clauses fall as they do in a preview.
    pub fn odds(&self, entity: impl Into<Entity>, draw: C::Draw) -> Vec<Odds<C>> {
        let Some(who) = Some(entity.into()).filter(|&who| self.contains(who)) else {
            return Vec::new();
        };
        let chances = odds::odds(&mut self.engine.overlay(), draw, who);
        let nothing = 1.0 - chances.values().sum::<f64>();
        let outcomes = chances
            .into_iter()
            .map(|(outcome, chance)| Odds { outcome: Some(outcome), chance: chance.min(1.0) });
        outcomes
            .chain((nothing > 1e-10).then_some(Odds { outcome: None, chance: nothing }))
            .collect()
    }
}
