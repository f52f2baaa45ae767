//! The order of things, written once for every catalog. Start at `happening.rs`.
//!
//! Each statement of the language is a function here. Generated rules call those, and they call
//! back through [`Rules`]. The tables and the lists that the compiler planned are constants, so
//! rustc leaves out of each step what nobody in the catalog could notice.
//!
//! Hot steps are inlined by force to that end. A debug build is spared that: it shares no stack
//! slots, and 64 levels of such frames would not fit a thread's stack.

pub(crate) mod act;
pub(crate) mod acting;
pub(crate) mod afterwards;
pub(crate) mod apply;
pub(crate) mod asking;
pub(crate) mod aura;
pub(crate) mod beats;
pub(crate) mod cast;
pub(crate) mod change;
pub(crate) mod cooldown;
pub(crate) mod copying;
pub(crate) mod draw;
pub(crate) mod ending;
pub(crate) mod frames;
pub(crate) mod group;
pub(crate) mod happening;
pub(crate) mod hearing;
pub(crate) mod idle;
pub(crate) mod info;
pub(crate) mod instance;
pub(crate) mod kinds;
pub(crate) mod leaving;
pub(crate) mod lending;
pub(crate) mod life;
pub(crate) mod limits;
pub(crate) mod live;
pub(crate) mod loops;
pub(crate) mod making;
pub(crate) mod moving;
pub(crate) mod odds;
pub(crate) mod owning;
pub(crate) mod placing;
pub(crate) mod price;
pub(crate) mod radius;
mod reading;
pub(crate) mod refills;
pub(crate) mod refusal;
pub(crate) mod rows;
pub(crate) mod tick;
pub(crate) mod together;
pub(crate) mod trade;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Deref;
use core::panic::{RefUnwindSafe, UnwindSafe};

use self::info::{AbilityInfo, ArchetypeInfo, DrawInfo, EffectInfo, NamedValue, ProfessionInfo};
use crate::catalog::Catalog;
use crate::dice::Luck;
use crate::journal::Journal;
use crate::probe::Probe;
use crate::state::{PileInfo, PoolInfo, Reader, StatInfo, State};
use crate::store::Held;
use crate::values::{Choices, Entity, Num, Outcome};

/// What a catalog's generated code gives the steps.
pub trait Rules: kinds::Hears {
    type Probe: Probe;
    /// `rows::Row`, or in a catalog that has none, `()`.
    type Row: Copy + Send + Sync + UnwindSafe + RefUnwindSafe + Unpin;
    const NO_ROW: Self::Row;
    /// In a tunable build, a hash of all its code, which has no numbers.
    const SHAPE: Option<u64>;
    /// Those that it was built with, in eight bytes each. As bytes, they cost a build next to nothing.
    const NUMBERS: &'static [u8];
    const CHOICES: Choices;
    /// For each ability, words with a bit for each archetype that grants it. Empty if they are many.
    const GRANTS: &'static [u8];
    /// See `SourceLine`.
    const SOURCE_LINES: &'static str;
    /// For explanations, rows like those for each stat, constant and table.
    const DECLARED: &'static str;
    /// The file of the glue, beside which the rules lie.
    const GLUE_FILE: &'static str;

    fn ability(ability: Self::Ability) -> &'static AbilityInfo<Self>
    where
        Self: Catalog;
    fn archetype(archetype: Self::Archetype) -> &'static ArchetypeInfo<Self>
    where
        Self: Catalog;
    fn draw(draw: Self::Draw) -> &'static DrawInfo<Self>
    where
        Self: Catalog;
    fn effect(effect: Self::Effect) -> &'static EffectInfo<Self>
    where
        Self: Catalog;
    /// The table of a worn effect where it is lent. `effect` gives that of its holder's own.
    fn lent(effect: Self::Effect) -> &'static EffectInfo<Self>
    where
        Self: Catalog,
    {
        Self::effect(effect)
    }
    #[inline]
    fn info(me: Held<Self>) -> &'static EffectInfo<Self>
    where
        Self: Catalog,
    {
        if me.is_lent() { Self::lent(me.effect) } else { Self::effect(me.effect) }
    }
    fn pile(pile: Self::Pile) -> &'static PileInfo<Self>
    where
        Self: Catalog;
    fn pool(pool: Self::Pool) -> &'static PoolInfo<Self>
    where
        Self: Catalog;
    fn profession(profession: Self::Profession) -> &'static ProfessionInfo<Self>
    where
        Self: Catalog;
    fn stat(stat: Self::Stat) -> &'static StatInfo<Self>
    where
        Self: Catalog;
    /// Each label and text as `key: pattern`, in the order of the keys.
    fn texts() -> &'static [&'static str] {
        &[]
    }
    fn constants_in_texts() -> &'static [NamedValue<Self, ()>]
    where
        Self: Catalog,
    {
        &[]
    }
    /// What reads `is` or a team, live.
    fn status_readers() -> &'static [Reader<Self>]
    where
        Self: Catalog;
    /// What reads through an entity's `owner`.
    fn owner_readers() -> &'static [Reader<Self>]
    where
        Self: Catalog;
    /// What reads its `place`, or `is in`.
    fn place_readers() -> &'static [Reader<Self>]
    where
        Self: Catalog;
}

/// A world, or a preview of one, with all that running its rules needs. It reads as its state.
pub struct Engine<'w, C: Catalog> {
    pub(crate) state: State<'w, C>,
    pub(crate) journal: Journal<C>,
    pub(crate) limits: limits::Limits,
    pub(crate) stale: live::Stale<C>,
    pub(crate) scratch: Scratch<C>,
    pub(crate) dialogue: Option<Box<asking::Dialogue<C>>>,
}

/// What one act or timer needs as it runs. The lists are kept between them for their capacity.
pub(crate) struct Scratch<C: Catalog> {
    /// Two stacks. Each user pushes its own, and takes them off again.
    pub(crate) entities: Vec<Entity>,
    pub(crate) held: Vec<Held<C>>,
    /// Counts endings and deaths, so that a walk along a list knows when to look again.
    upsets: u32,
    /// The row and the number of each rule that is running, and has no mark for that.
    running: Vec<(u32, u32)>,
    /// Entities that have left and are no longer named.
    released: Vec<(Entity, leaving::Release)>,
    /// Instances whose counted limits have been reached.
    spent: Vec<Held<C>>,
    /// Instances that auras gave (true) or took, whose blocks have yet to run.
    pub(crate) moved: Vec<(Held<C>, bool)>,
    /// The members of loops that are being sorted, each with its key and its place.
    keyed: Vec<(Num, u32, Entity)>,
    archetypes: Vec<C::Archetype>,
    givers: Vec<aura::Giver<C>>,
    candidates: Vec<(usize, i128)>,
    /// The entries that the draws under way have chosen, outermost first.
    chain: Vec<Outcome<C>>,
    entry: C::Row,
    /// What is due on this tick, for each of its phases.
    agendas: [Vec<tick::Due<C>>; 4],
    afterwards: afterwards::Queue<C>,
    /// How many `together` blocks are open, and the blows whose Deaths those have put off.
    together: u32,
    blows: Vec<(Entity, frames::Cause<C>)>,
    /// The Deaths of such blocks that have ended, each with its entry in the journal.
    dying: Vec<(happening::Happening<C, kinds::Death>, Option<u64>)>,
    /// One for each `copy` or `pass` under way.
    originals: Vec<copying::Original<C>>,
    /// Instances whose auras have gone off or come on, and have yet to be reviewed.
    switched: Vec<Held<C>>,
    pub(crate) placings: Vec<placing::Placing<C>>,
    reached: Vec<radius::Reached<C>>,
}

impl<'w, C: Catalog> Engine<'w, C> {
    pub(crate) fn new(state: State<'w, C>) -> Self {
        let scratch = Scratch {
            entities: Vec::new(),
            held: Vec::new(),
            upsets: 0,
            running: Vec::new(),
            released: Vec::new(),
            spent: Vec::new(),
            moved: Vec::new(),
            keyed: Vec::new(),
            archetypes: Vec::new(),
            givers: Vec::new(),
            candidates: Vec::new(),
            chain: Vec::new(),
            entry: C::NO_ROW,
            agendas: Default::default(),
            afterwards: afterwards::Queue::new(),
            together: 0,
            blows: Vec::new(),
            dying: Vec::new(),
            originals: Vec::new(),
            switched: Vec::new(),
            placings: Vec::new(),
            reached: Vec::new(),
        };
        let (limits, stale) = (limits::Limits::new(), live::Stale::new());
        Self { state, journal: Journal::new(), limits, stale, scratch, dialogue: None }
    }

    /// One that reads as this one does, keeps its writes to itself and rolls no dice.
    pub(crate) fn overlay(&self) -> Engine<'_, C> {
        let mut state = self.state.overlay();
        state.dice.luck = Luck::Middle;
        Engine::new(state)
    }

    /// Ends an act, a timer or a call from the game. Until now no row was used again, so no rule
    /// could meet a row that had been given to something else.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn finish(&mut self) {
        if C::USES.afterwards && !self.scratch.afterwards.is_empty() {
            afterwards::run_queued(self);
        }
        debug_assert!(
            self.scratch.switched.is_empty(),
            "auras are switched only while pools are held"
        );
        if !self.limits.has_halted::<C>() {
            self.limits.renew();
        }
        self.state.instances.reuse_freed();
        if !self.scratch.released.is_empty() {
            leaving::forget_released(self);
        }
    }
}

impl<'w, C: Catalog> Deref for Engine<'w, C> {
    type Target = State<'w, C>;

    #[inline(always)]
    fn deref(&self) -> &State<'w, C> {
        &self.state
    }
}
