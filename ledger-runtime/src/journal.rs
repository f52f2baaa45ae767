//! The record of what happened, for floating numbers, sounds and combat logs.

use alloc::vec::{Drain, Vec};

use crate::catalog::{Catalog, Named};
use crate::values::{Entity, Num, Outcome, Tags, Ticks, Used};

/// One thing that happened. Entries are in the order in which they began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<C: Catalog> {
    /// Counts from 1 since the world was made or loaded.
    pub id: u64,
    /// The entry of the happening that set this one off.
    pub parent: Option<u64>,
    /// The world's time.
    pub tick: Ticks<C>,
    /// What it was.
    pub what: What<C>,
    /// Who did it.
    pub actor: Entity,
    /// To whom.
    pub target: Entity,
    /// The ability that it belongs to, or whose body set it off.
    pub ability: Option<C::Ability>,
    /// Its tags, with those that rules added.
    pub tags: Tags<C>,
    /// Its amount before any rule. A duration is a number of ticks.
    pub original: Num,
    /// Its amount after the `before` rules.
    pub adjusted: Num,
    /// What really changed.
    pub amount: Num,
    /// The rest: overkill, overheal, or all of it if it was prevented.
    pub excess: Num,
    /// A rule prevented it, or its target died before the change was made.
    pub prevented: bool,
    pub(crate) used: Used<C>,
}

impl<C: Catalog> Entry<C> {
    /// The thing whose `use` its ability is.
    pub fn thing(&self) -> Option<Entity> {
        self.used.get().unless_nobody()
    }
}

/// A kind of happening with what it is about, or another change that an interface must follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum What<C: Catalog> {
    /// An ability was used. Its costs, its cooldown and what its body does are its children.
    Activate(C::Ability),
    /// A price was paid.
    Cost(C::Pool),
    /// An ability's own cooldown started.
    Cooldown(C::Ability),
    /// An ability struck one target.
    Hit(C::Ability),
    /// Damage was dealt. Each pool that it reached has a `Drain` as a child.
    Damage,
    /// One pool took its part of a Damage.
    Drain(C::Pool),
    /// The life pool was healed.
    Heal,
    /// A pool was added to, or refilled.
    Gain(C::Pool),
    /// A pool was taken from.
    Lose(C::Pool),
    /// An effect was applied, perhaps again.
    Apply(C::Effect),
    /// An instance was removed, or ran out.
    Remove(C::Effect),
    /// A cast or a channel was cut short.
    Interrupt(C::Ability),
    /// An entity was made.
    Make(C::Archetype),
    /// An entity died.
    Death,
    /// A happening of the game's own.
    Event(C::Event),
    /// The target was moved from one pile, or from none, into another, or into none.
    Move(Option<C::Pile>, Option<C::Pile>),

    /// An aura began to give the target an effect. No rule hears this, or any kind below.
    AuraGained(C::Effect),
    /// The last aura that gave the target an effect went.
    AuraLost(C::Effect),
    /// An instance ended because its holder died.
    Ended(C::Effect),
    /// An instance lost `amount` stacks, and has some left.
    StacksLost(C::Effect),
    /// A cast or a channel began, and takes `amount` ticks.
    CastStarted(C::Ability),
    /// A channel ran to its end.
    ChannelEnded(C::Ability),
    /// An ability's own cooldown was reset or hastened, and has `amount` ticks left.
    CooldownCut(C::Ability),
    /// A stat's base was set to `amount`.
    SetBase(C::Stat),
    /// A pool was set to `amount`.
    SetPool(C::Pool),
    /// The target's team was set to `amount`.
    SetTeam,
    /// A count of draws was set to `amount`.
    SetDrawCount(C::Draw),
    /// A trader's experience was set to `amount`.
    SetXp,
    /// The target was revived.
    Revived,
    /// The target left the world. Each departure has one, also that of a thing with its owner.
    Left,
    /// A draw gave an outcome, or nothing.
    Drew(C::Draw, Option<Outcome<C>>),
    /// The actor bought from the target. Its costs and gains are its children.
    Traded(C::Offer),
    /// A trader reached the level `amount`.
    LevelGained,
    /// A trader restocked.
    Restocked,
    /// The actor became the target's owner, with no Move. It may be [`Entity::NOBODY`].
    SetOwner,
    /// The target's pile was shuffled.
    Shuffled(C::Pile),
    /// The actor began to lend the target a worn effect.
    Lent(C::Effect),
    /// The actor ceased to.
    TakenBack(C::Effect),
    /// An ability's own cooldown was delayed, and has `amount` ticks left.
    CooldownDelayed(C::Ability),
    /// A rule placed the target. The game's own placing is not listed.
    Placed,
    /// A rule took the target's position away.
    Unplaced,
}

impl<C: Catalog> What<C> {
    /// The word for its kind, such as `Cost`. An event's is its own name.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// The name of the pool, effect, ability or other thing that it is about.
    pub fn about(self) -> Option<&'static str> {
        self.words().1
    }

    fn words(self) -> (&'static str, Option<&'static str>) {
        let (kind, about) = match self {
            Self::Activate(ability) => ("Activate", ability.name()),
            Self::Cost(pool) => ("Cost", pool.name()),
            Self::Cooldown(ability) => ("Cooldown", ability.name()),
            Self::Hit(ability) => ("Hit", ability.name()),
            Self::Damage => ("Damage", ""),
            Self::Drain(pool) => ("Drain", pool.name()),
            Self::Heal => ("Heal", ""),
            Self::Gain(pool) => ("Gain", pool.name()),
            Self::Lose(pool) => ("Lose", pool.name()),
            Self::Apply(effect) => ("Apply", effect.name()),
            Self::Remove(effect) => ("Remove", effect.name()),
            Self::Interrupt(ability) => ("Interrupt", ability.name()),
            Self::Make(archetype) => ("Make", archetype.name()),
            Self::Death => ("Death", ""),
            Self::Event(event) => (event.name(), ""),
            Self::AuraGained(effect) => ("AuraGained", effect.name()),
            Self::AuraLost(effect) => ("AuraLost", effect.name()),
            Self::Ended(effect) => ("Ended", effect.name()),
            Self::StacksLost(effect) => ("StacksLost", effect.name()),
            Self::CastStarted(ability) => ("CastStarted", ability.name()),
            Self::ChannelEnded(ability) => ("ChannelEnded", ability.name()),
            Self::CooldownCut(ability) => ("CooldownCut", ability.name()),
            Self::SetBase(stat) => ("SetBase", stat.name()),
            Self::SetPool(pool) => ("SetPool", pool.name()),
            Self::SetTeam => ("SetTeam", ""),
            Self::SetDrawCount(draw) => ("SetDrawCount", draw.name()),
            Self::SetXp => ("SetXp", ""),
            Self::Revived => ("Revived", ""),
            Self::Left => ("Left", ""),
            Self::Drew(_, outcome) => ("Drew", outcome.map_or("nothing", Outcome::name)),
            Self::Traded(offer) => ("Traded", offer.name()),
            Self::LevelGained => ("LevelGained", ""),
            Self::Restocked => ("Restocked", ""),
            Self::Move(_, into) => ("Move", into.map_or("", Named::name)),
            Self::SetOwner => ("SetOwner", ""),
            Self::Shuffled(pile) => ("Shuffled", pile.name()),
            Self::Lent(effect) => ("Lent", effect.name()),
            Self::TakenBack(effect) => ("TakenBack", effect.name()),
            Self::CooldownDelayed(ability) => ("CooldownDelayed", ability.name()),
            Self::Placed => ("Placed", ""),
            Self::Unplaced => ("Unplaced", ""),
        };
        (kind, Some(about).filter(|about| !about.is_empty()))
    }
}

pub(crate) struct Journal<C: Catalog> {
    pub(crate) is_on: bool,
    /// Those beyond `room` are left out. They lie here until it is full, so that writing has one test.
    entries: Vec<Entry<C>>,
    /// The id of the first of those entries.
    first_id: u64,
    /// The entry of the happening under way.
    pub(crate) parent: Option<u64>,
    limit: usize,
    /// The limit that holds until the next drain. An entry's id gives its place, so there is no gap.
    room: usize,
    /// How many more were left out.
    dropped: u64,
}

impl<C: Catalog> Journal<C> {
    pub(crate) const fn new() -> Self {
        Self::of(Vec::new(), false)
    }

    pub(crate) const fn of(entries: Vec<Entry<C>>, is_on: bool) -> Self {
        Self {
            is_on,
            entries,
            first_id: 1,
            parent: None,
            limit: usize::MAX,
            room: usize::MAX,
            dropped: 0,
        }
    }

    pub(crate) fn entries(&self) -> &[Entry<C>] {
        &self.entries[..self.entries.len().min(self.room)]
    }

    pub(crate) fn left_out(&self) -> u64 {
        self.dropped + self.entries.len().saturating_sub(self.room) as u64
    }

    /// Goes back to so many entries, and so many left out.
    pub(crate) fn go_back(&mut self, len: usize, left_out: u64) {
        self.entries.truncate(len);
        self.dropped = left_out;
    }

    pub(crate) fn set_limit(&mut self, limit: usize) {
        let len = self.entries().len();
        self.go_back(len, self.left_out());
        (self.limit, self.room) = (limit, if self.dropped == 0 { limit.max(len) } else { len });
    }

    /// Lists an entry under the happening that is under way, and returns its id.
    #[inline(always)]
    pub(crate) fn write(&mut self, entry: Entry<C>) -> u64 {
        while self.entries.len() == self.entries.capacity() {
            self.make_room();
        }
        let id = self.first_id + self.entries.len() as u64;
        self.entries.push(Entry { id, parent: self.parent, ..entry });
        id
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self) {
        self.go_back(self.room, self.left_out());
        self.entries.reserve(1);
    }

    /// The entry of the happening under way.
    pub(crate) fn current(&mut self) -> Option<&mut Entry<C>> {
        self.entries.get_mut(self.parent?.checked_sub(self.first_id)? as usize)
    }

    pub(crate) fn drain(&mut self) -> Drain<'_, Entry<C>> {
        self.first_id += self.entries.len() as u64 + self.dropped;
        self.go_back(self.room, 0);
        self.room = self.limit;
        self.entries.drain(..)
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.entries.clone_from(&other.entries);
        (self.is_on, self.first_id) = (other.is_on, other.first_id);
        (self.limit, self.room, self.dropped) = (other.limit, other.room, other.dropped);
    }
}
