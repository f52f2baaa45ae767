//! The tables that describe a catalog's declarations.
//!
//! Generated code starts from the plan for a declaration, and states only what that says.

use super::Engine;
use super::frames::{Act, Applying};
use super::hearing::Relation;
use super::kinds::Kind;
use super::limits::Flow;
use crate::catalog::{Catalog, Length, List};
use crate::state::{Constant, Given, Group, Live, Modifier, Reader, Start};
use crate::store::Held;
use crate::values::{Entity, Num, Tags};

/// A line that may read anything, in the frame `F`.
pub type Line<C, F> = Given<C, fn(&mut Engine<'_, C>, &F) -> Num>;
pub type Condition<C, F> = fn(&mut Engine<'_, C>, &F) -> bool;
pub type Block<C, F> = fn(&mut Engine<'_, C>, &F) -> Flow;
pub(crate) type HeldBlock<C> = Block<C, Held<C>>;

impl<C: Catalog, F: Copy> Line<C, F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn get(&self, world: &mut Engine<'_, C>, frame: &F) -> Num {
        match *self {
            Self::Fixed(value, place) => world.number(value, place),
            // It gets a copy, so that the frame need not be in memory until now.
            Self::Worked(work) => work(world, &{ *frame }),
        }
    }
}

#[derive(Clone, Copy)]
pub struct ArchetypeInfo<C: Catalog> {
    pub row: C::Row,
    pub is_thing: bool,
    pub uses: Option<Use<C>>,
    pub tags: Tags<C>,
    pub bases: &'static [(C::Stat, Live<C, Entity>)],
    /// In the order in which they are filled.
    pub pools: &'static [(C::Pool, Start<C>)],
    pub has: &'static [C::Effect],
    /// In the enum's order.
    pub grants: &'static [C::Ability],
    pub grants_with: &'static [GrantedValue<C, Entity>],
    pub trades: Option<(&'static SpeciesInfo<C>, C::Profession)>,
    pub shows: &'static [NamedValue<C, Entity>],
    /// Those of a thing's `worn` effects that have `show` lines, nearest first.
    pub showing_worn: &'static [C::Effect],
}

impl<C: Catalog> ArchetypeInfo<C> {
    pub const PLAIN: Self = Self {
        row: C::NO_ROW,
        is_thing: false,
        uses: None,
        tags: Tags::none(),
        bases: &[],
        pools: &[],
        has: &[],
        grants: &[],
        grants_with: &[],
        trades: None,
        shows: &[],
        showing_worn: &[],
    };
}

/// A thing's `use`.
#[derive(Clone, Copy)]
pub struct Use<C: Catalog> {
    pub ability: C::Ability,
    /// With none, any pile will do.
    pub from: &'static [C::Pile],
    pub into: Option<C::Pile>,
}

/// A part of a grant's `with`: the ability, the index of its parameter, and the value.
pub type GrantedValue<C, F> = (<C as Catalog>::Ability, usize, Line<C, F>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Number,
    Duration,
    Condition,
    Ability,
    Entity,
}

/// A parameter with its default, a kept value, or a tooltip's.
pub struct NamedValue<C: Catalog, F> {
    pub name: &'static str,
    pub ty: ValueType,
    pub value: Line<C, F>,
}

type ActLine<C> = Line<C, Act<C>>;

#[derive(Clone, Copy)]
pub struct AbilityInfo<C: Catalog> {
    pub row: C::Row,
    pub tags: Tags<C>,
    pub parameters: &'static [NamedValue<C, ()>],
    pub aim: Aim,
    pub range: Option<ActLine<C>>,
    pub costs: &'static [(C::Pool, ActLine<C>)],
    pub cooldown: Option<ActLine<C>>,
    pub shared_cooldowns: &'static [(C::SharedCooldown, ActLine<C>)],
    pub timing: Timing<C>,
    pub while_busy: bool,
    pub travels: bool,
    pub requires: &'static [Requirement<C>],
    pub shows: &'static [NamedValue<C, Act<C>>],
    pub body: Option<Block<C, Act<C>>>,
    pub on_hit: Option<Block<C, Act<C>>>,
}

impl<C: Catalog> AbilityInfo<C> {
    pub const PLAIN: Self = Self {
        row: C::NO_ROW,
        tags: Tags::none(),
        parameters: &[],
        aim: Aim::one(Side::Own),
        range: None,
        costs: &[],
        cooldown: None,
        shared_cooldowns: &[],
        timing: Timing::Instant,
        while_busy: false,
        travels: false,
        requires: &[],
        shows: &[],
        body: None,
        on_hit: None,
    };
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
    /// An act may name no target.
    pub optional: bool,
}

#[doc(hidden)]
impl Aim {
    pub const fn one(side: Side) -> Self {
        Self { side, most: 1, dead: false, many: false, optional: false }
    }

    pub const fn many(side: Side, most: u32) -> Self {
        Self { side, most, dead: false, many: true, optional: false }
    }

    #[must_use]
    pub const fn optional(self) -> Self {
        Self { optional: true, ..self }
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
    /// A thing that the actor owns, or one of its own that is away.
    Thing,
}

#[derive(Clone, Copy)]
pub enum Timing<C: Catalog> {
    Instant,
    Cast(Line<C, Act<C>>),
    Channel { length: Line<C, Act<C>>, period: Line<C, Act<C>> },
}

pub struct Requirement<C: Catalog> {
    pub holds: Condition<C, Act<C>>,
    pub otherwise: Option<C::Reason>,
}

#[derive(Clone, Copy)]
pub struct EffectInfo<C: Catalog> {
    pub row: C::Row,
    pub tags: Tags<C>,
    pub parameters: &'static [NamedValue<C, ()>],
    pub keeps: &'static [NamedValue<C, Held<C>>],
    pub shows: &'static [NamedValue<C, Held<C>>],
    pub lasts: Option<Line<C, Applying<C>>>,
    /// The count of each counted limit. `None` is `ends on`.
    pub limits: &'static [Option<Line<C, Applying<C>>>],
    pub stacks: Stacks<C>,
    pub again: Again<C>,
    pub per_source: bool,
    pub permanent: bool,
    pub fades: bool,
    pub worn: bool,
    pub suppresses: Option<fn(Tags<C>) -> bool>,
    /// The last of `keeps` is its `strongest` line.
    pub strongest: bool,
    /// In the enum's order.
    pub grants: &'static [C::Ability],
    pub grants_with: &'static [GrantedValue<C, Held<C>>],
    pub auras: &'static [Aura<C>],
    pub modifiers: &'static [Modifier<C>],
    pub beats: &'static [Beat<C>],
    pub on_start: &'static [Block<C, Held<C>>],
    pub on_apply: &'static [Block<C, Held<C>>],
    pub on_expire: &'static [Block<C, Held<C>>],
    pub on_end: &'static [Block<C, Held<C>>],
    // The rest is planned.
    /// The lists that its instances are on, and the one of those on which they are looked for.
    pub lists: &'static [List],
    pub home: List,
    /// What reads whether it is held, its stacks or its tags.
    pub readers: &'static [Reader<C>],
    /// What its rules hear that its holder has no part in.
    pub overhears: &'static [(Kind, Relation)],
    /// The bits of the tags that its rules about Damage to its holder need.
    pub guards: u32,
    /// A modifier of it reads its source.
    pub reads_source: bool,
    /// Its ending runs no block, and changes no stat and no aura.
    pub ends_quietly: bool,
    /// Starting it, where no statement applies it, only lists it and adds its modifiers.
    pub is_bare: bool,
}

impl<C: Catalog> EffectInfo<C> {
    pub const PLAIN: Self = Self {
        row: C::NO_ROW,
        tags: Tags::none(),
        parameters: &[],
        keeps: &[],
        shows: &[],
        lasts: None,
        limits: &[],
        stacks: Stacks::One,
        again: Again::Refresh,
        per_source: false,
        permanent: false,
        fades: false,
        worn: false,
        suppresses: None,
        strongest: false,
        grants: &[],
        grants_with: &[],
        auras: &[],
        modifiers: &[],
        beats: &[],
        on_start: &[],
        on_apply: &[],
        on_expire: &[],
        on_end: &[],
        lists: &[],
        home: List { index: 0, link: 0 },
        readers: &[],
        overhears: &[],
        guards: 0,
        reads_source: false,
        ends_quietly: false,
        is_bare: false,
    };

    /// The table of a worn effect for its own holder, to whom it does nothing.
    #[must_use]
    pub const fn unlent(self) -> Self {
        let Self { tags, parameters, keeps, lasts, stacks, again, home, readers, .. } = self;
        let Self { row, per_source, permanent, fades, worn, lists, .. } = self;
        let lists = lists.split_at(1).0;
        Self {
            row,
            tags,
            parameters,
            keeps,
            lasts,
            stacks,
            again,
            per_source,
            permanent,
            fades,
            worn,
            lists,
            home,
            readers,
            ..Self::PLAIN
        }
    }

    /// The same for each worn effect of a table.
    pub const fn all_unlent<const N: usize>(mut table: [Self; N]) -> [Self; N] {
        let mut index = 0;
        while index < N {
            if table[index].worn {
                table[index] = table[index].unlent();
            }
            index += 1;
        }
        table
    }

    /// Whether applying it runs no block.
    #[inline]
    pub(crate) fn starts_quietly(&self) -> bool {
        self.on_start.len() + self.on_apply.len() + self.auras.len() == 0
            && !self.worn
            && !self.switches_auras()
            && !matches!(self.again, Again::Separate { up_to: Some(_) })
    }

    /// Whether its starting and ending can give others an effect, or take it away.
    #[inline]
    pub(crate) fn spreads(&self) -> bool {
        (C::USES.auras && !self.auras.is_empty())
            || (C::HasWearing::LEN > 0 && self.worn)
            || self.switches_auras()
    }

    /// Whether it can make an instance with auras idle.
    #[inline]
    fn switches_auras(&self) -> bool {
        C::USES.idling && C::USES.auras && (self.suppresses.is_some() || self.strongest)
    }

    /// The names and types of its parameters and kept values.
    pub(crate) fn named_values(&self) -> impl Iterator<Item = (&'static str, ValueType)> + use<C> {
        let parameters = self.parameters.iter().map(|parameter| (parameter.name, parameter.ty));
        parameters.chain(self.keeps.iter().map(|keep| (keep.name, keep.ty)))
    }
}

pub struct Aura<C: Catalog> {
    pub effect: C::Effect,
    pub group: Group,
    pub radius: Option<Line<C, Held<C>>>,
}

pub const fn aura<C: Catalog>(effect: C::Effect, group: Group) -> Aura<C> {
    Aura { effect, group, radius: None }
}

impl<C: Catalog> Aura<C> {
    #[must_use]
    pub const fn within(self, radius: Line<C, Held<C>>) -> Self {
        Self { radius: Some(radius), ..self }
    }

    #[inline]
    pub(crate) fn has_radius(&self) -> bool {
        C::USES.radii && self.radius.is_some()
    }
}

#[derive(Clone, Copy)]
pub enum Stacks<C: Catalog> {
    One,
    UpTo(Line<C, Applying<C>>),
    Any,
}

/// What applying an effect does when it is already held.
#[derive(Clone, Copy)]
pub enum Again<C: Catalog> {
    Refresh,
    Restart,
    Extend { up_to: Option<Line<C, Applying<C>>> },
    Continue,
    Ignore,
    Separate { up_to: Option<Line<C, Applying<C>>> },
}

/// An `every` block.
pub struct Beat<C: Catalog> {
    pub period: Line<C, Held<C>>,
    pub block: Block<C, Held<C>>,
}

pub struct DrawInfo<C: Catalog> {
    /// The `first` entries, then the weighted ones.
    pub entries: &'static [EntryInfo<C>],
    pub first_count: usize,
    /// Where no weighted entry has more than a constant weight, their running sums.
    pub sums: &'static [i128],
}

pub struct EntryInfo<C: Catalog> {
    pub row: C::Row,
    pub name: &'static str,
    pub was: &'static str,
    pub nested: Option<C::Draw>,
    pub weight: Option<Line<C, Entity>>,
    pub chance: Option<Line<C, Entity>>,
    pub floor: Option<Line<C, Entity>>,
    pub ceiling: Option<Line<C, Entity>>,
    pub repeats: Repeats,
    pub when: Option<Condition<C, Entity>>,
    pub body: Option<Block<C, Entity>>,
}

pub const fn entry<C: Catalog>(name: &'static str) -> EntryInfo<C> {
    EntryInfo {
        row: C::NO_ROW,
        name,
        was: "",
        nested: None,
        weight: None,
        chance: None,
        floor: None,
        ceiling: None,
        repeats: Repeats::Freely,
        when: None,
        body: None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    Freely,
    Once,
    Recurring,
}

pub struct SpeciesInfo<C: Catalog> {
    pub offers: Option<Constant<C>>,
    pub levels: &'static [Constant<C>],
    pub restocks: Option<Restocks<C>>,
}

#[derive(Clone, Copy)]
pub struct Restocks<C: Catalog> {
    pub count: Constant<C>,
    pub day: Constant<C>,
    pub gap: Constant<C>,
}

pub struct ProfessionInfo<C: Catalog> {
    pub tags: Tags<C>,
    pub places: Option<Constant<C>>,
    /// By level, then in the order of the content.
    pub offers: &'static [Terms<C>],
}

/// An offer as its profession states it, with the numbers that the game was built with.
///
/// [`View::tuned_terms`](crate::View::tuned_terms) gives those that a world runs on.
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
    /// In a tunable build, where its numbers start: `uses`, `xp`, `demand`, `costs` and `gives`.
    pub(crate) first_place: u32,
}

#[doc(hidden)]
impl<C: Catalog> Terms<C> {
    pub const fn new(offer: C::Offer) -> Self {
        Self {
            offer,
            level: 1,
            uses: None,
            xp: 0,
            demand: 0,
            costs: &[],
            gives: &[],
            was: "",
            first_place: 0,
        }
    }

    pub const fn tuned_from(self, first_place: u32) -> Self {
        Self { first_place, ..self }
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
