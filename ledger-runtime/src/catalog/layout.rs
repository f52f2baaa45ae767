//! How much each row holds, and which features there are, as the compiler planned them.

pub trait Layout {
    type StatCount: Length;
    /// The running sums of modifiers.
    type SumCount: Length;
    /// The pools that have a field in each entity: all but items and coins.
    type PoolCount: Length;
    /// What pools remember of their bounds.
    type MemoryCount: Length;
    type RefillCount: Length;
    /// An entity's lists of instances.
    type ListCount: Length;
    /// The first so many lists can grow long, and so know their ends.
    type TailCount: Length;
    /// The most lists that one instance is on.
    type LinkCount: Length;
    type TagWords: Length;
    /// 0 with no space.
    type Dimensions: Length;

    // The most of each that one declaration has.
    type BeatCount: Length;
    type CostCount: Length;
    type LimitCount: Length;
    type ParameterCount: Length;
    type ValueCount: Length;

    // Each is 1 if the catalog needs that field, and otherwise 0.
    type HasCasts: Length;
    type HasCooldowns: Length;
    type HasExtras: Length;
    /// Some rule about Damage to its holder needs a tag.
    type HasGuards: Length;
    type HasOwners: Length;
    /// Some rule has a `trigger same`.
    type HasRepeats: Length;
    type HasSpace: Length;
    type HasStacks: Length;
    /// Some thing has a `use`.
    type HasUses: Length;
    /// Some effect is `worn`.
    type HasWearing: Length;

    const USES: Uses;
    /// The lists that are the home of some effect.
    const HOMES: &'static [List];
    /// Those of them for an effect that has an `every` block, and for one that has an aura.
    const BEATING: &'static [List];
    const GIVING: &'static [List];
    /// The list of the instances that have live modifiers.
    const LIVE: Option<List>;
    /// The list of the instances that suppress.
    const SUPPRESSORS: Option<List>;
    const METRIC: Metric;
}

/// How distance is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Straight,
    Squares,
    Taxicab,
    Hexes,
}

/// Some of an entity's instances, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct List {
    pub index: u16,
    /// Which of an instance's links leads to the next.
    pub link: u16,
}

/// The features that a catalog uses. The steps of the rest compile to nothing.
#[derive(Clone, Copy, Debug)]
pub struct Uses {
    /// Some statement is an `act` or a `use`.
    pub acting: bool,
    pub afterwards: bool,
    pub auras: bool,
    /// Some counted limit has a `when`.
    pub conditional_limits: bool,
    pub fading: bool,
    pub granting_effects: bool,
    pub groups: bool,
    pub hits: bool,
    pub hooks: bool,
    /// Some effect has `suppresses` or `strongest`.
    pub idling: bool,
    pub items: bool,
    /// Some stat or bound reads something that can change.
    pub live_values: bool,
    /// Some modifier reads its source.
    pub live_sources: bool,
    /// So many statements deal damage that they share their code.
    pub many_deals: bool,
    /// Some rule hears happenings that its holder has no part in.
    pub overhearing: bool,
    /// Some line reads a `place`.
    pub places: bool,
    pub questions: bool,
    /// Some aura has a radius.
    pub radii: bool,
    pub requirements: bool,
    pub together: bool,
}

/// The length of an array, as a type, since an associated constant cannot size a generic one.
pub trait Length: Copy + 'static {
    const LEN: usize;
    type Array<T: Copy + Send + Sync>: Copy + Send + Sync + AsRef<[T]> + AsMut<[T]>;
    const ZEROS: Self::Array<u64>;

    fn filled<T: Copy + Send + Sync>(value: T) -> Self::Array<T>;
}

#[derive(Clone, Copy, Debug)]
pub struct Len<const N: usize>;

impl<const N: usize> Length for Len<N> {
    const LEN: usize = N;
    type Array<T: Copy + Send + Sync> = [T; N];
    const ZEROS: [u64; N] = [0; N];

    #[inline]
    fn filled<T: Copy + Send + Sync>(value: T) -> [T; N] {
        [value; N]
    }
}

pub type ArrayOf<L, T> = <L as Length>::Array<T>;
