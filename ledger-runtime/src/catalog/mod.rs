//! What a compiled catalog tells the runtime.

mod info;
mod moment;
mod named;
mod tags;

use core::fmt::Debug;
use core::hash::Hash;

pub use info::*;
pub use moment::*;
pub use named::{Name, Named, UnknownName, find_named};
pub use tags::{Tags, first_word, tag_words};

use crate::Num;
use crate::engine::{Act, Context, Flow, Happening, Held, Sum, Who};
use crate::probe::Probe;

/// A compiled catalog. Generated code implements it for the type `Catalog`, and nothing else may.
///
/// A game needs it only to write code that works with any catalog.
pub trait Catalog: Copy + Debug + Eq + Ord + Hash + Send + Sync + 'static {
    /// Ticks a second.
    const RATE: u32;

    /// The enum of abilities.
    type Ability: Named;
    /// The enum of archetypes.
    type Archetype: Named;
    /// The enum of draws.
    type Draw: Named;
    /// The enum of effects.
    type Effect: Named;
    /// The enum of the game's own happenings.
    type Event: Named;
    /// The enum of the names of offers.
    type Offer: Named;
    /// The enum of pools, with items and coins last.
    type Pool: Named;
    /// The enum of professions.
    type Profession: Named;
    /// The enum of the names after `else` and `refuse`.
    type Reason: Named;
    /// The enum of stats.
    type Stat: Named;
    /// The enum of tags.
    type Tag: Named;

    #[doc(hidden)]
    type Rivalry: Named;
    #[doc(hidden)]
    type SharedCooldown: Named;
    #[doc(hidden)]
    type Stage: Named;
    #[doc(hidden)]
    type Probe: Probe;

    #[doc(hidden)]
    type StatCount: Length;
    /// How many pools have a field in each entity: all but items and coins.
    #[doc(hidden)]
    type PoolCount: Length;
    /// Enough to reach the last pool that `grows` or `keeps ratio`.
    #[doc(hidden)]
    type MaxCount: Length;
    /// Enough to reach the last pool that refills.
    #[doc(hidden)]
    type RefillCount: Length;
    /// The most costs of one ability or offer.
    #[doc(hidden)]
    type CostCount: Length;
    /// The most parameters of one ability or effect.
    #[doc(hidden)]
    type ParameterCount: Length;
    #[doc(hidden)]
    type TagWords: Length;
    /// How many moments are heard.
    #[doc(hidden)]
    type MomentCount: Length;

    #[doc(hidden)]
    const SOURCE_LINES: &'static str;
    #[doc(hidden)]
    const USES: Uses;
    #[doc(hidden)]
    const DAMAGE: &'static [Self::Pool] = &[];
    /// What reads `is` or a team, live.
    #[doc(hidden)]
    const STATUS_READERS: &'static [Reader<Self>] = &[];

    #[doc(hidden)]
    fn ability(ability: Self::Ability) -> &'static AbilityInfo<Self>;
    #[doc(hidden)]
    fn archetype(archetype: Self::Archetype) -> &'static ArchetypeInfo<Self>;
    #[doc(hidden)]
    fn draw(draw: Self::Draw) -> &'static DrawInfo<Self>;
    #[doc(hidden)]
    fn effect(effect: Self::Effect) -> &'static EffectInfo<Self>;
    #[doc(hidden)]
    fn pool(pool: Self::Pool) -> &'static PoolInfo<Self>;
    #[doc(hidden)]
    fn profession(profession: Self::Profession) -> &'static ProfessionInfo<Self>;
    #[doc(hidden)]
    fn stat(stat: Self::Stat) -> &'static StatInfo<Self>;

    #[doc(hidden)]
    fn parent(_: Self::Tag) -> Option<Self::Tag> {
        None
    }

    /// The base of a stat that was never `set`.
    #[doc(hidden)]
    fn base(_: &Context<'_, Self>, _: Who, _: Self::Stat) -> Num {
        Num::ZERO
    }

    /// Adds an instance's modifiers of one stat to a sum.
    #[doc(hidden)]
    fn modify(
        _: &Context<'_, Self>,
        _: Held,
        _: Self::Effect,
        _: Self::Stat,
        _: &mut Sum<'_, Self>,
    ) {
    }

    /// Applies a stat's `min`, `max` and `round`.
    #[doc(hidden)]
    fn limit(_: &Context<'_, Self>, _: Who, _: Self::Stat, value: Num) -> Num {
        value
    }

    #[doc(hidden)]
    fn pool_min(_: &Context<'_, Self>, _: Who, _: Self::Pool) -> Num {
        Num::ZERO
    }

    #[doc(hidden)]
    fn pool_max(_: &Context<'_, Self>, _: Who, _: Self::Pool) -> Option<Num> {
        None
    }

    #[doc(hidden)]
    fn body(_: &mut Context<'_, Self>, _: &Act<Self>) -> Flow {
        Ok(())
    }

    #[doc(hidden)]
    fn on_hit(_: &mut Context<'_, Self>, _: &Act<Self>) -> Flow {
        Ok(())
    }

    #[doc(hidden)]
    fn hook(_: &mut Context<'_, Self>, _: Held, _: Self::Effect, _: Hook) -> Flow {
        Ok(())
    }

    /// Runs one of an effect's `every` blocks.
    #[doc(hidden)]
    fn beat(_: &mut Context<'_, Self>, _: Held, _: Self::Effect, _: usize) -> Flow {
        Ok(())
    }

    /// Runs an instance's rules for one moment and stage.
    #[doc(hidden)]
    fn hear(
        _: &mut Context<'_, Self>,
        _: Moment,
        _: Held,
        _: (Self::Effect, Option<Self::Stage>),
        _: &mut Happening<Self>,
    ) -> Flow {
        Ok(())
    }

    /// Counts a happening towards each of an instance's limits that it matches.
    #[doc(hidden)]
    fn count(_: &mut Context<'_, Self>, _: Held, _: Self::Effect, _: &Happening<Self>) -> Flow {
        Ok(())
    }
}

/// The features that a catalog uses. The rest compile to nothing.
#[derive(Clone, Copy, Debug)]
pub struct Uses {
    /// The moments that some rule hears, or some limit counts.
    pub heard: Moments,
    /// Those of them that concern other holders than the actor and the target.
    pub overheard: Moments,
    /// Those of them that some rule hears `at` a stage.
    pub staged: Moments,
    /// The first word of the tags that rules may add to a happening.
    pub added_tags: u64,
    /// The most `every` blocks of one effect.
    pub most_beats: usize,
    pub auras: bool,
    pub casts: bool,
    /// Some counted limit has a `when`.
    pub conditional_limits: bool,
    pub cooldowns: bool,
    pub counted_limits: bool,
    pub granting_effects: bool,
    pub groups: bool,
    pub hits: bool,
    pub hooks: bool,
    pub items: bool,
    pub kept_values: bool,
    /// Some live value reads something that can change.
    pub live_values: bool,
    /// Some modifier reads its source.
    pub live_sources: bool,
    pub requirements: bool,
    /// Some effect hears one moment at several stages.
    pub split_hearing: bool,
}

impl Uses {
    pub const NOTHING: Self = Self {
        heard: Moments::NONE,
        overheard: Moments::NONE,
        staged: Moments::NONE,
        added_tags: 0,
        most_beats: 0,
        auras: false,
        casts: false,
        conditional_limits: false,
        cooldowns: false,
        counted_limits: false,
        granting_effects: false,
        groups: false,
        hits: false,
        hooks: false,
        items: false,
        kept_values: false,
        live_values: false,
        live_sources: false,
        requirements: false,
        split_hearing: false,
    };
}

/// The length of an array, as a type, since an associated constant cannot size a generic one.
pub trait Length: Copy + 'static {
    const LEN: usize;
    type Array<T: Copy + Send + Sync>: Copy + Send + Sync + AsRef<[T]> + AsMut<[T]>;
    fn filled<T: Copy + Send + Sync>(value: T) -> Self::Array<T>;
}

#[derive(Clone, Copy, Debug)]
pub struct Len<const N: usize>;

impl<const N: usize> Length for Len<N> {
    const LEN: usize = N;
    type Array<T: Copy + Send + Sync> = [T; N];

    #[inline]
    fn filled<T: Copy + Send + Sync>(value: T) -> [T; N] {
        [value; N]
    }
}

pub type ArrayOf<L, T> = <L as Length>::Array<T>;
