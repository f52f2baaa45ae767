//! The Move happening: `move` and `swap`. Each returns whether it was done.

use super::frames::Cause;
use super::happening::{Happening, after, amend, close, enter, open};
use super::hearing::{Audience, Relation, Step, hear, is_heard_at};
use super::kinds::{Happens, Kind, Move};
use super::owning::{self, BOTTOM, Passage, Spot, is_plain};
use super::{Engine, aura};
use crate::catalog::Catalog;
use crate::journal::What;
use crate::probe::{Note, note};
use crate::state::State;
use crate::store::{EntityRow, Status, Ties};
use crate::values::{Entity, Num, Tags};

/// Where in a pile an entity is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum At {
    /// At place 1.
    Top,
    /// After all the others.
    Bottom,
    /// Anywhere, by the generator that shuffles.
    Random,
    /// At this place from 1, rounded down and held within the pile.
    Place(Num),
}

#[inline(never)]
pub fn move_into<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    who: Entity,
    pile: C::Pile,
    of: Entity,
    at: At,
) -> bool {
    let spot = || Spot { who, owner: of, pile: Some(pile), place: BOTTOM };
    let target = &world.entities[who];
    if at == At::Bottom
        && let Some(passage) = passage_to(world, spot(), target)
    {
        let it = happening(world, cause, spot(), target);
        return take_steps(world, it, spot(), at, Some(passage));
    }
    move_to(world, cause, spot(), at)
}

#[inline(never)]
pub fn move_out<C: Catalog>(world: &mut Engine<'_, C>, cause: Cause<C>, who: Entity) -> bool {
    world.ties(who).pile.is_some()
        && move_to(world, cause, Spot::loose(who, Entity::NOBODY), At::Bottom)
}

/// If the pile is full, it is a swap with the top member.
pub fn move_swapping<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    who: Entity,
    pile: C::Pile,
    of: Entity,
    at: At,
) -> bool {
    match is_full(world, who, of, pile) {
        true => swap(world, cause, who, world.member(of, pile, Num::ONE)),
        false => move_into(world, cause, who, pile, of, at),
    }
}

#[inline(never)]
fn move_to<C: Catalog>(world: &mut Engine<'_, C>, cause: Cause<C>, spot: Spot<C>, at: At) -> bool {
    can_go(world, spot) && {
        let it = happening(world, cause, spot, &world.entities[spot.who]);
        take_steps(world, it, spot, at, None)
    }
}

/// Steps 2 to 4. A `passage` holds until a rule has run.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take_steps<C: Catalog>(
    world: &mut Engine<'_, C>,
    mut it: Happening<C, Move>,
    spot: Spot<C>,
    at: At,
    mut passage: Option<Passage<C>>,
) -> bool {
    if !world.limits.descend::<C>() {
        return false;
    }
    let (outer, mut is_stopped) = (open(world, |world| it.entry(world)), false);
    let hearing = <Move as Happens<C>>::HEARING;
    if hearing.is_heard_before && is_heard_at::<C, Move>(world, it.cause(), it.target) {
        hear_before(world, &mut it);
        passage = passage.and_then(|_| passage_to(world, spot, &world.entities[spot.who]));
        is_stopped = is_overtaken(world, &it)
            || (!it.prevented && passage.is_none() && !can_go(world, spot));
        it.prevented |= is_stopped;
        amend(world, &it, Num::ZERO);
    }
    it.settle(Num::ZERO);
    match passage {
        _ if it.prevented => {}
        Some(passage) => owning::pass_on(world, spot, passage),
        None => put(world, spot, at),
    }
    if hearing.is_heard_after && !is_stopped {
        if passage.is_some() && !hearing.is_counted && is_private(world, &it) {
            let audience = Audience::of(world, &it);
            Move::hear(Step::After, world, &mut { it }, &audience);
        } else if is_heard_at::<C, Move>(world, it.cause(), it.target) {
            hear_after(world, it);
        }
    }
    close(world, outer);
    world.limits.ascend();
    !it.prevented
}

#[inline(never)]
fn hear_before<C: Catalog>(world: &mut Engine<'_, C>, it: &mut Happening<C, Move>) {
    let audience = Audience::of(world, it);
    match is_private(world, it) {
        true => Move::hear(Step::Before, world, it, &audience),
        false => hear(Step::Before, world, it, &audience),
    }
}

#[inline(never)]
fn hear_after<C: Catalog>(world: &mut Engine<'_, C>, mut it: Happening<C, Move>) {
    let audience = Audience::of(world, &it);
    after(world, &mut it, &audience);
}

#[inline(never)]
fn put<C: Catalog>(world: &mut Engine<'_, C>, spot: Spot<C>, at: At) {
    let spot = Spot { place: place_for(world, spot, at), ..spot };
    if !owning::move_within(world, spot) {
        change(world, &[spot]);
    }
}

/// No third entity can hear it: an owner moves what it owns, and others listen only as owners.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_private<C: Catalog>(state: &State<'_, C>, it: &Happening<C, Move>) -> bool {
    let relations = state.indexes.overheard[Kind::Move as usize];
    relations == 0
        || relations == 1 << Relation::ToOwned as u8 && it.details.owners == [it.actor; 2]
}

/// Step 1, for a member that can pass to another plain pile of its owner's.
#[cfg_attr(not(debug_assertions), inline(always))]
fn passage_to<C: Catalog>(
    state: &State<'_, C>,
    Spot { owner, pile, .. }: Spot<C>,
    target: &EntityRow<C>,
) -> Option<Passage<C>> {
    let ties = target.ties.as_ref().first()?;
    let (from, into) = (ties.pile?, pile?);
    if ties.owner != owner || from == into || !is_plain::<C>(from) || !is_plain::<C>(into) {
        return None;
    }
    let (row, ends) = state.piles.find(state.ties(owner).piles, into)?;
    let fits = !target.status.has(Status::LEFT)
        && State::<C>::holds(into, target.archetype?)
        && !state.is_too_many(owner, into, || ends.count + 1);
    fits.then_some(Passage { from, into, row })
}

pub fn swap<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    one: Entity,
    other: Entity,
) -> bool {
    if !can_swap(world, one, other) || !world.limits.descend::<C>() {
        return false;
    }
    let mut moves = swapped(world, one, other)
        .map(|spot| (happening(world, cause, spot, &world.entities[spot.who]), None));
    let (mut begun, mut is_stopped) = (0, false);
    while begun < 2 && !is_stopped {
        let (it, id) = &mut moves[begun];
        let (outer, audience) = (open(world, |world| it.entry(world)), Audience::of(world, it));
        hear(Step::Before, world, it, &audience);
        *id = world.journal.parent;
        close(world, outer);
        begun += 1;
        is_stopped =
            moves.iter().any(|(it, _)| is_overtaken(world, it)) || !can_swap(world, one, other);
    }
    let is_done = !is_stopped && moves.iter().all(|(it, _)| !it.prevented);
    if is_done {
        let mut spots = swapped(world, one, other);
        if spots[0].place > spots[1].place && spots[0].pile == spots[1].pile {
            spots.reverse();
        }
        change(world, &spots);
    }
    for (it, id) in &mut moves[..begun] {
        let has_after_rules = is_done || (it.prevented && !is_stopped);
        let outer = enter(world, *id);
        note::<C>(|| Note::Resumed(What::Move(it.subject.0, it.subject.1)));
        it.prevented = !is_done;
        it.settle(Num::ZERO);
        amend(world, it, Num::ZERO);
        if has_after_rules {
            let audience = Audience::of(world, it);
            after(world, it, &audience);
        }
        close(world, outer);
    }
    world.limits.ascend();
    is_done
}

#[inline(never)]
fn change<C: Catalog>(world: &mut Engine<'_, C>, spots: &[Spot<C>]) {
    let first_moved = world.scratch.moved.len();
    owning::relocate(world, spots, true);
    aura::run_moved_blocks_in_order(world, first_moved);
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn happening<C: Catalog>(
    world: &Engine<'_, C>,
    cause: Cause<C>,
    spot: Spot<C>,
    target: &EntityRow<C>,
) -> Happening<C, Move> {
    let ties = target.ties.as_ref().first().unwrap_or(&Ties::LOOSE);
    let tags = target.archetype.map_or(Tags::none(), |it| C::archetype(it).tags);
    let details = Move { owners: [ties.owner, spot.owner], moves: ties.moves };
    let cause = Cause { tags: tags.and_those_of(cause.tags), ..cause };
    Happening::new(world, details, (ties.pile, spot.pile), cause, spot.who, Num::ZERO)
}

/// Step 1.
#[cfg_attr(not(debug_assertions), inline(always))]
fn can_go<C: Catalog>(world: &mut Engine<'_, C>, Spot { who, owner, pile, .. }: Spot<C>) -> bool {
    !world.has_left(who)
        && pile.is_none_or(|pile| {
            State::<C>::holds(pile, world.archetype(who))
                && !is_full(world, who, owner, pile)
                && (world.ties(who).owner == owner && owner != Entity::NOBODY
                    || !world.has_left(owner) && owning::may_own(world, owner, who))
        })
}

#[inline]
fn is_full<C: Catalog>(state: &State<'_, C>, who: Entity, owner: Entity, pile: C::Pile) -> bool {
    C::pile(pile).up_to.is_some()
        && state.is_pile_full(owner, pile, is_member(state, who, owner, pile).into())
}

#[inline]
fn is_member<C: Catalog>(state: &State<'_, C>, who: Entity, owner: Entity, pile: C::Pile) -> bool {
    state.ties(who).pile == Some(pile) && state.ties(who).owner == owner
}

fn can_swap<C: Catalog>(world: &mut Engine<'_, C>, one: Entity, other: Entity) -> bool {
    let pairs = [(one, other), (other, one)];
    let fits = |&(who, with): &(Entity, Entity)| {
        let pile = world.ties(with).pile.filter(|_| !world.has_left(who));
        pile.is_some_and(|pile| State::<C>::holds(pile, world.archetype(who)))
    };
    one != other
        && pairs.iter().all(fits)
        && pairs.iter().all(|&(who, with)| owning::may_own(world, world.owner(with), who))
}

fn swapped<C: Catalog>(state: &State<'_, C>, one: Entity, other: Entity) -> [Spot<C>; 2] {
    [(one, other), (other, one)].map(|(who, with)| Spot {
        who,
        owner: state.owner(with),
        pile: state.ties(with).pile,
        place: state.place_of(with),
    })
}

/// Its target has been moved since it began, or has left.
#[inline]
fn is_overtaken<C: Catalog>(state: &State<'_, C>, it: &Happening<C, Move>) -> bool {
    state.ties(it.target).moves != it.details.moves || state.has_left(it.target)
}

#[inline]
fn place_for<C: Catalog>(
    world: &mut Engine<'_, C>,
    Spot { who, owner, pile, .. }: Spot<C>,
    at: At,
) -> u32 {
    match (at, pile) {
        (At::Top, _) => 1,
        (At::Bottom, _) | (_, None) => BOTTOM,
        (At::Place(place), _) => place.to_count().min(BOTTOM.into()) as u32,
        (At::Random, Some(pile)) => {
            let others =
                world.count_of(owner, pile) - u32::from(is_member(world, who, owner, pile));
            world.state.dice.place_among(others + 1)
        }
    }
}

impl<C: Catalog> Happening<C, Move> {
    #[inline]
    pub fn is_from(&self, pile: C::Pile) -> bool {
        self.subject.0 == Some(pile)
    }

    #[inline]
    pub fn is_into(&self, pile: C::Pile) -> bool {
        self.subject.1 == Some(pile)
    }
}

/// The parties `owner` and `owned` of a header.
impl<C: Catalog, K: Happens<C>> Happening<C, K> {
    #[inline]
    pub fn by_owner(&self, holder: Entity, state: &State<'_, C>) -> bool {
        self.is_owner(self.actor, holder, state)
    }

    #[inline]
    pub fn to_owner(&self, holder: Entity, state: &State<'_, C>) -> bool {
        self.is_owner(self.target, holder, state)
    }

    #[inline]
    pub fn by_owned(&self, holder: Entity, state: &State<'_, C>) -> bool {
        self.is_owner(holder, self.actor, state)
    }

    #[inline]
    pub fn to_owned(&self, holder: Entity, state: &State<'_, C>) -> bool {
        self.is_owner(holder, self.target, state)
    }

    /// The target of a Move has its old owner and its new. Anyone else has the same one twice.
    #[inline]
    pub(super) fn owners_of(&self, who: Entity, state: &State<'_, C>) -> [Entity; 2] {
        self.details
            .owners()
            .filter(|_| who == self.target)
            .unwrap_or_else(|| [state.owner(who); 2])
    }

    #[inline]
    fn is_owner(&self, owner: Entity, of: Entity, state: &State<'_, C>) -> bool {
        owner != Entity::NOBODY && self.owners_of(of, state).contains(&owner)
    }
}
