//! The tables that describe a catalog's declarations.
//!
//! Each has a plain value that generated code starts from, so that it states only what the
//! declaration says.

use super::{Catalog, Ear, Earshot, Hook, Hooks, Length, Moment, Tags};
use crate::engine::{Act, Applying, Arguments, Context, Flow, Held, Who};
use crate::store::InstanceRow;
use crate::{Group, Num};

/// A number that a line gives: a constant, or a function of the `F` that the line is read in.
pub enum Given<C: Catalog, F> {
    Fixed(Num),
    Worked(fn(&mut Context<'_, C>, &F) -> Num),
}

impl<C: Catalog, F> Given<C, F> {
    #[inline(always)]
    pub(crate) fn get(&self, cx: &mut Context<'_, C>, frame: &F) -> Num {
        match *self {
            Self::Fixed(value) => value,
            Self::Worked(work) => work(cx, frame),
        }
    }
}

pub type OfAct<C> = Given<C, Act<C>>;

pub type Condition<C, F> = fn(&mut Context<'_, C>, &F) -> bool;

/// A value that is kept current.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Derived<C: Catalog> {
    Stat(C::Stat),
    Base(C::Stat),
    /// The bounds of a pool.
    Pool(C::Pool),
}

/// What must be worked out again when something of an entity's changes.
#[derive(Clone, Copy, Debug)]
pub enum Reader<C: Catalog> {
    Own(Derived<C>),
    /// A stat of each holder of this effect whose source the entity is.
    Sourced(C::Effect, C::Stat),
}

pub struct StatInfo<C: Catalog> {
    pub readers: &'static [Reader<C>],
    pub base_readers: &'static [Reader<C>],
    /// Values are worked out in order of depth, so each sees its inputs current.
    pub depth: u32,
    pub base_depth: u32,
    pub modified: bool,
    /// Some modifier of it multiplies, overrides, or has rivals.
    pub deferring: bool,
}

impl<C: Catalog> StatInfo<C> {
    pub const PLAIN: Self = Self {
        readers: &[],
        base_readers: &[],
        depth: 0,
        base_depth: 0,
        modified: false,
        deferring: false,
    };
}

pub struct PoolInfo<C: Catalog> {
    pub readers: &'static [Reader<C>],
    pub depth: u32,
    pub whole: bool,
    pub follows: Follows,
    pub refill: Option<Refill<C>>,
    /// An item's stack size.
    pub stack: Option<Num>,
}

impl<C: Catalog> PoolInfo<C> {
    pub const PLAIN: Self = Self {
        readers: &[],
        depth: 0,
        whole: false,
        follows: Follows::Stays,
        refill: None,
        stack: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follows {
    Stays,
    Grows,
    KeepsRatio,
}

pub struct Refill<C: Catalog> {
    pub amount: Given<C, Who>,
    pub period: Given<C, Who>,
}

pub struct ArchetypeInfo<C: Catalog> {
    pub tags: Tags<C>,
    /// In the order in which they are filled.
    pub pools: &'static [(C::Pool, Start<C>)],
    pub has: &'static [C::Effect],
    /// In the enum's order.
    pub grants: &'static [Grant<C, Who>],
    pub trades: Option<(&'static SpeciesInfo, C::Profession)>,
}

impl<C: Catalog> ArchetypeInfo<C> {
    pub const fn plain(tags: Tags<C>) -> Self {
        Self { tags, pools: &[], has: &[], grants: &[], trades: None }
    }
}

pub enum Start<C: Catalog> {
    Full,
    At(Given<C, Who>),
}

pub struct Grant<C: Catalog, F: 'static> {
    pub ability: C::Ability,
    /// Each with the index of its parameter.
    pub with: &'static [(usize, Given<C, F>)],
}

impl<C: Catalog, F> Grant<C, F> {
    pub const fn of(ability: C::Ability) -> Self {
        Self { ability, with: &[] }
    }

    pub(crate) fn fill(&self, cx: &mut Context<'_, C>, frame: &F, arguments: &mut Arguments<C>) {
        for (index, given) in self.with {
            if arguments.given(*index).is_none() {
                *arguments = arguments.with(*index, given.get(cx, frame));
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Number,
    Duration,
    Condition,
    Ability,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub ty: ValueType,
    pub default: Num,
}

/// A kept value, or a tooltip's.
pub struct NamedValue<C: Catalog, F> {
    pub name: &'static str,
    pub ty: ValueType,
    pub value: Given<C, F>,
}

pub struct AbilityInfo<C: Catalog> {
    pub tags: Tags<C>,
    pub parameters: &'static [Parameter],
    pub aim: Aim,
    pub costs: &'static [(C::Pool, OfAct<C>)],
    pub cooldown: Option<OfAct<C>>,
    pub shared_cooldowns: &'static [(C::SharedCooldown, OfAct<C>)],
    pub timing: Timing<C>,
    pub while_busy: bool,
    pub requires: &'static [Requirement<C>],
    pub shows: &'static [NamedValue<C, Act<C>>],
    pub hits: Hits,
}

impl<C: Catalog> AbilityInfo<C> {
    pub const fn plain(tags: Tags<C>) -> Self {
        Self {
            tags,
            parameters: &[],
            aim: Aim::OWN,
            costs: &[],
            cooldown: None,
            shared_cooldowns: &[],
            timing: Timing::Instant,
            while_busy: false,
            requires: &[],
            shows: &[],
            hits: Hits::None,
        }
    }
}

/// Whom an ability can be used on: its `target` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aim {
    /// On which side its targets must be.
    pub side: Side,
    /// The most targets that it takes.
    pub most: u32,
    /// It takes only the dead, in place of only the living.
    pub dead: bool,
    /// Its `target` line says `many`.
    pub many: bool,
}

#[doc(hidden)]
impl Aim {
    pub const OWN: Self = Self::one(Side::Own);

    pub const fn one(side: Side) -> Self {
        Self { side, most: 1, dead: false, many: false }
    }

    pub const fn many(side: Side) -> Self {
        Self { side, most: u32::MAX, dead: false, many: true }
    }

    #[must_use]
    pub const fn up_to(self, most: u32) -> Self {
        Self { most, ..self }
    }

    #[must_use]
    pub const fn only_dead(self) -> Self {
        Self { dead: true, ..self }
    }
}

/// The side that a target must be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Side {
    /// The actor alone, who need not be named.
    Own,
    /// Anyone.
    Any,
    /// The actor's team, with the actor.
    Ally,
    /// Anyone else.
    Enemy,
}

pub enum Timing<C: Catalog> {
    Instant,
    Cast(OfAct<C>),
    Channel { length: OfAct<C>, period: OfAct<C> },
}

pub struct Requirement<C: Catalog> {
    pub holds: Condition<C, Act<C>>,
    pub otherwise: Option<C::Reason>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hits {
    None,
    AfterBody,
    OnLanding,
}

pub struct EffectInfo<C: Catalog> {
    pub ears: &'static [Ear<C>],
    pub tags: Tags<C>,
    pub modifies: &'static [C::Stat],
    /// What reads whether it is held, its stacks or its tags.
    pub readers: &'static [Reader<C>],
    pub lasts: Option<Given<C, Applying<C>>>,
    pub stacks: Given<C, Applying<C>>,
    pub again: Again<C>,
    pub per_source: bool,
    pub permanent: bool,
    pub fades: bool,
    /// A modifier of it reads its source.
    pub reads_source: bool,
    pub hooks: Hooks,
    pub parameters: &'static [Parameter],
    pub keeps: &'static [NamedValue<C, Held>],
    /// The count of each counted limit.
    pub limits: &'static [Given<C, Applying<C>>],
    /// The period of each `every` block.
    pub beats: &'static [Given<C, Held>],
    pub overhears: &'static [(Moment, Earshot)],
    pub grants: &'static [Grant<C, Held>],
    pub auras: &'static [(C::Effect, Group)],
}

impl<C: Catalog> EffectInfo<C> {
    pub const fn plain(tags: Tags<C>) -> Self {
        Self {
            ears: &[],
            tags,
            modifies: &[],
            readers: &[],
            lasts: None,
            stacks: Given::Fixed(Num::ONE),
            again: Again::Refresh,
            per_source: false,
            permanent: false,
            fades: false,
            reads_source: false,
            hooks: Hooks::of(&[]),
            parameters: &[],
            keeps: &[],
            limits: &[],
            beats: &[],
            overhears: &[],
            grants: &[],
            auras: &[],
        }
    }

    /// These three repeat what the catalog as a whole rules out, so that it compiles to nothing.
    #[inline(always)]
    pub(crate) fn ears(&self) -> &'static [Ear<C>] {
        if C::MomentCount::LEN > 0 { self.ears } else { &[] }
    }

    #[inline(always)]
    pub(crate) fn limit_count(&self) -> usize {
        if C::USES.counted_limits { self.limits.len() } else { 0 }
    }

    #[inline(always)]
    pub(crate) fn beat_count(&self) -> usize {
        self.beats.len().min(C::USES.most_beats)
    }

    /// An instance's values are its parameters, kept values, counts left and beats' due ticks.
    #[inline(always)]
    pub(crate) fn first_limit(&self) -> usize {
        let kept = if C::USES.kept_values { self.keeps.len() } else { 0 };
        self.parameters.len().min(C::ParameterCount::LEN) + kept
    }

    #[inline(always)]
    pub(crate) fn first_beat(&self) -> usize {
        self.first_limit() + self.limit_count()
    }

    /// Where a beat's due tick is in an instance's block.
    #[inline(always)]
    pub(crate) fn beat_field(&self, beat: usize) -> usize {
        InstanceRow::<C>::VALUES + self.first_beat() + beat
    }

    #[inline(always)]
    pub(crate) fn value_count(&self) -> usize {
        self.first_beat() + self.beat_count()
    }

    /// Whether its running out sets nothing off, and changes nothing else.
    #[inline(always)]
    pub(crate) fn ends_unseen(&self) -> bool {
        !self.fades
            && !self.hooks.has(Hook::Expire)
            && !self.hooks.has(Hook::End)
            && self.modifies.is_empty()
            && self.readers.is_empty()
            && (!C::USES.auras || self.auras.is_empty())
    }

    /// The names and types of its parameters and kept values.
    pub(crate) fn named_values(&self) -> impl Iterator<Item = (&'static str, ValueType)> + use<C> {
        let parameters = self.parameters.iter().map(|parameter| (parameter.name, parameter.ty));
        parameters.chain(self.keeps.iter().map(|keep| (keep.name, keep.ty)))
    }
}

/// What applying an effect does when it is already held.
pub enum Again<C: Catalog> {
    Refresh,
    Restart,
    Extend { up_to: Option<Given<C, Applying<C>>> },
    Continue,
    Ignore,
    Separate { up_to: Option<Given<C, Applying<C>>> },
}

pub struct DrawInfo<C: Catalog> {
    /// The `first` entries, then the weighted ones.
    pub entries: &'static [EntryInfo<C>],
    pub first_count: usize,
    /// Where no weighted entry has more than a constant weight, their running sums.
    pub sums: &'static [i128],
}

pub struct EntryInfo<C: Catalog> {
    pub name: &'static str,
    pub was: &'static str,
    pub nested: Option<C::Draw>,
    pub weight: Given<C, Who>,
    pub chance: Option<Given<C, Who>>,
    pub floor: Given<C, Who>,
    pub ceiling: Option<Given<C, Who>>,
    pub repeats: Repeats,
    pub when: Option<Condition<C, Who>>,
    pub body: Option<fn(&mut Context<'_, C>, Who) -> Flow>,
}

impl<C: Catalog> EntryInfo<C> {
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            was: "",
            nested: None,
            weight: Given::Fixed(Num::ONE),
            chance: None,
            floor: Given::Fixed(Num::ZERO),
            ceiling: None,
            repeats: Repeats::Freely,
            when: None,
            body: None,
        }
    }
}

/// The running sums of the last `N` entries' constant weights, worked out while compiling.
pub const fn running_sums<C: Catalog, const N: usize>(entries: &[EntryInfo<C>]) -> [i128; N] {
    let mut sums = [0; N];
    let (mut index, mut total) = (0, 0);
    while index < N {
        if let Given::Fixed(weight) = entries[entries.len() - N + index].weight
            && weight.millionths() > 0
        {
            total += weight.millionths() as i128;
        }
        sums[index] = total;
        index += 1;
    }
    sums
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    Freely,
    Once,
    Recurring,
}

#[derive(Debug)]
pub struct SpeciesInfo {
    pub offers: Option<u32>,
    pub levels: &'static [i64],
    pub restocks: Option<Restocks>,
}

#[derive(Clone, Copy, Debug)]
pub struct Restocks {
    pub count: u32,
    pub day: u64,
    pub gap: u64,
}

pub struct ProfessionInfo<C: Catalog> {
    pub tags: Tags<C>,
    pub places: Option<u32>,
    /// By level, then in the order of the content.
    pub offers: &'static [Terms<C>],
}

/// An offer as its profession states it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Terms<C: Catalog> {
    /// Its name.
    pub offer: C::Offer,
    /// The level at which a trader may have it.
    pub level: u32,
    /// How often it can be used between restocks.
    pub uses: Option<u32>,
    /// The experience that a trade gives the trader.
    pub xp: i64,
    /// What each step of demand adds to the first cost.
    pub demand: i64,
    /// What the buyer pays, before demand and rules.
    pub costs: &'static [(C::Pool, Num)],
    /// What the buyer gets.
    pub gives: &'static [(C::Pool, Num)],
    pub(crate) was: &'static str,
}

#[doc(hidden)]
impl<C: Catalog> Terms<C> {
    pub const fn new(offer: C::Offer) -> Self {
        Self { offer, level: 1, uses: None, xp: 0, demand: 0, costs: &[], gives: &[], was: "" }
    }

    pub const fn was(self, was: &'static str) -> Self {
        Self { was, ..self }
    }

    pub const fn level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    pub const fn uses(self, uses: u32) -> Self {
        Self { uses: Some(uses), ..self }
    }

    pub const fn xp(self, xp: i64) -> Self {
        Self { xp, ..self }
    }

    pub const fn demand(self, demand: i64) -> Self {
        Self { demand, ..self }
    }

    pub const fn costs(self, costs: &'static [(C::Pool, Num)]) -> Self {
        Self { costs, ..self }
    }

    pub const fn gives(self, gives: &'static [(C::Pool, Num)]) -> Self {
        Self { gives, ..self }
    }
}
