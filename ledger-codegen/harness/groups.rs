//! The groups that a play loops over or counts. Each is settled when its loop starts.

use std::collections::{BTreeSet, VecDeque};

use ledger_runtime::{Catalog, Entity, Group, Num, Point, rules};

use super::reads::Reads;
use super::stage::{Stage, roll};

/// The members that a loop has yet to visit.
pub struct Members<C: Catalog> {
    left: VecDeque<Entity>,
    source: Source<C>,
}

#[derive(Clone, Copy)]
enum Source<C: Catalog> {
    All,
    Group(Group, Entity),
    Pile(C::Pile, Entity),
}

pub fn members<C: Catalog>(stage: &Stage<C>, group: Group, of: Entity) -> Members<C> {
    Members { left: stage.world.group(of, group).into(), source: Source::Group(group, of) }
}

pub fn living<C: Catalog>(stage: &Stage<C>) -> Members<C> {
    let mut left = VecDeque::new();
    _ = stage.world.with_rules(|world| {
        rules::living(world).keep(world, |_, member| {
            left.push_back(member);
            Ok(false)
        })
    });
    Members { left, source: Source::All }
}

pub fn pile<C: Catalog>(world: &impl Reads<C>, pile: C::Pile, of: Entity) -> Members<C> {
    Members { left: world.view().pile(of, pile).collect(), source: Source::Pile(pile, of) }
}

pub fn near<C: Catalog>(
    world: &impl Reads<C>,
    group: Group,
    of: Entity,
    centre: Option<Point>,
    radius: Num,
) -> Members<C> {
    let mut left = Vec::new();
    if let Some(centre) = centre {
        world.view().near_point_into(of, group, centre, radius, &mut left);
    }
    let source = if group == Group::All { Source::All } else { Source::Group(group, of) };
    Members { left: left.into(), source }
}

impl<C: Catalog> Members<C> {
    /// One that is no longer what the group was chosen for loses its turn.
    pub fn next(&mut self, Stage { world, .. }: &Stage<C>) -> Option<Entity> {
        std::iter::from_fn(|| self.left.pop_front()).find(|&it| match self.source {
            Source::Group(Group::Fallen, _) => world.contains(it) && !world.is_alive(it),
            Source::All | Source::Group(..) => world.is_alive(it),
            Source::Pile(pile, of) => {
                world.pile_of(it) == Some(pile) && world.owner(it) == Some(of)
            }
        })
    }

    pub fn within(mut self, world: &impl Reads<C>, centre: Option<Point>, radius: Num) -> Self {
        let is_near = |it| world.is_placed(it) && world.distance_to(it, centre) <= radius;
        self.left.retain(|&member| centre.is_some() && is_near(member));
        self
    }

    pub fn count(self, _: &impl Reads<C>) -> Num {
        self.left.len().into()
    }

    pub fn keep(&mut self, stage: &mut Stage<C>, passes: impl Fn(&mut Stage<C>, Entity) -> bool) {
        self.left.retain(|&member| passes(stage, member));
    }

    /// Ties keep their order.
    pub fn lowest(&mut self, stage: &mut Stage<C>, key: impl Fn(&mut Stage<C>, Entity) -> Num) {
        let mut keyed: Vec<_> = self.left.iter().map(|&it| (key(stage, it), it)).collect();
        keyed.sort_by_key(|&(key, _)| key);
        self.left = keyed.into_iter().map(|(_, member)| member).collect();
    }

    pub fn highest(&mut self, stage: &mut Stage<C>, key: impl Fn(&mut Stage<C>, Entity) -> Num) {
        // Flipping the bits reverses the order, and cannot saturate.
        self.lowest(stage, |stage, it| Num::from_millionths(!key(stage, it).millionths()));
    }

    /// The runtime does it, so that the order is the one that a catalog's loop would get.
    pub fn shuffle(&mut self, stage: &mut Stage<C>) {
        if self.left.is_empty() {
            return;
        }
        let kept: BTreeSet<_> = self.left.drain(..).collect();
        stage.run(|world| {
            let mut all = match self.source {
                Source::All => rules::living(world),
                Source::Group(group, of) => rules::members(world, group, of),
                Source::Pile(pile, of) => rules::pile(world, pile, of),
            };
            _ = all.keep(world, |_, member| Ok(kept.contains(&member)));
            all.shuffle(world);
            self.left.extend(std::iter::from_fn(|| all.next(world).ok()?));
        });
    }

    pub fn up_to(&mut self, most: Num) {
        self.left.truncate(most.to_i64().max(0) as usize);
    }

    /// Leaves one, by a roll.
    pub fn pick(&mut self, stage: &mut Stage<C>) {
        if !self.left.is_empty() {
            let place = roll(Num::ONE, self.left.len().into(), stage).to_i64() as usize;
            self.left = [self.left[place - 1]].into();
        }
    }
}
