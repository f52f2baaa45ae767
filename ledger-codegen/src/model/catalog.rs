//! A catalog and its declarations.

use std::collections::BTreeMap;

use super::*;

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// The file that was named, before its includes.
    pub file: crate::source::FileId,
    /// The comment that opens that file.
    pub doc: String,
    pub rate: u32,
    pub space: Option<Space>,
    pub consts: Vec<Const>,
    pub formulas: Vec<Formula>,
    pub tables: Vec<Table>,
    pub choices: Vec<Choice>,
    pub stats: Vec<Stat>,
    /// Items and coins too.
    pub pools: Vec<Pool>,
    pub damage: Vec<PoolId>,
    pub stages: Vec<Head>,
    pub tags: Vec<Tag>,
    pub events: Vec<Head>,
    pub piles: Vec<Pile>,
    /// Things too. A thing's `use` and `worn` are an ability and an effect of the same name.
    pub archetypes: Vec<Archetype>,
    pub abilities: Vec<Ability>,
    pub effects: Vec<Effect>,
    pub routines: Vec<Routine>,
    pub draws: Vec<Draw>,
    pub species: Vec<Species>,
    pub professions: Vec<Profession>,
    /// The names after `else` and `refuse`.
    pub reasons: Vec<String>,
    /// The names after `shared`.
    pub shared_cooldowns: Vec<String>,
    /// The names after `strongest`.
    pub rivalries: Vec<String>,
    /// In the order of their keys.
    pub texts: Vec<Text>,
    pub constants_in_texts: Vec<ConstId>,
    pub dependencies: Dependencies,
    /// Some line counts, or goes through, a group other than `targets` and the piles.
    pub reads_groups: bool,
    /// Some line has to do with owners, piles, things, leaving, or entities as values.
    pub uses_owners: bool,
    /// Some block has an `ask`.
    pub has_questions: bool,
}

#[derive(Clone, Debug)]
pub struct Const {
    pub head: Head,
    /// A number or a duration.
    pub ty: Type,
    pub value: Num,
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub head: Head,
    /// The body reads them as `Local`s.
    pub locals: Vec<Local>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub head: Head,
    /// A number or a duration.
    pub ty: Type,
    /// Never empty. A two-way table has its default first, and then each of its rows.
    pub values: Vec<Num>,
    /// The rows and the columns of a two-way table.
    pub size: Option<[usize; 2]>,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub head: Head,
    /// Never empty. The first stands for 1.
    pub members: Vec<String>,
    /// For each member, the name after its `was`, unless that is still declared.
    pub old_names: Vec<Option<String>>,
}

#[derive(Clone, Debug)]
pub struct Tag {
    pub head: Head,
    /// Parents form no loop.
    pub parent: Option<TagId>,
}

#[derive(Clone, Debug, Default)]
pub struct Stat {
    pub head: Head,
    pub base: Option<Expr>,
    pub choice: Option<ChoiceId>,
    pub min: Option<Expr>,
    pub max: Option<Expr>,
    pub rounding: Option<Rounding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Down,
    Up,
    Nearest,
}

#[derive(Clone, Debug, Default)]
pub struct Pool {
    pub head: Head,
    pub kind: PoolKind,
    pub min: Option<Expr>,
    pub max: Option<Expr>,
    /// True for items and coins.
    pub whole: bool,
    pub follows: Follows,
    pub refill: Option<Refill>,
}

#[derive(Clone, Debug, Default)]
pub enum PoolKind {
    #[default]
    Plain,
    Item {
        stack: u64,
    },
    /// Largest first. The last is worth 1.
    Coins(Vec<Coin>),
}

/// What a pool's value does when its max moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Follows {
    #[default]
    Stays,
    Grows,
    KeepsRatio,
    /// `follows`.
    UpAndDown,
}

#[derive(Clone, Debug)]
pub struct Refill {
    pub amount: Expr,
    pub period: Expr,
    pub carrying: bool,
}

/// With the lines of the archetype that it is `like`, which come first.
#[derive(Clone, Debug, Default)]
pub struct Archetype {
    pub head: Head,
    pub is_thing: bool,
    /// It is a thing if this one is. These form no loop.
    pub like: Option<ArchetypeId>,
    pub uses: Option<Use>,
    pub tags: Vec<TagId>,
    /// One for each stat at most.
    pub bases: Vec<Stated<(StatId, Expr)>>,
    /// One for each pool at most, each after the pools that its `start` or its bounds read, also
    /// through stats. `None` is `full`.
    pub pools: Vec<Stated<(PoolId, Option<Expr>)>>,
    pub has: Vec<EffectId>,
    /// One for each ability at most: the last stated.
    pub grants: Vec<Stated<Grant>>,
    pub trades: Option<(SpeciesId, ProfessionId)>,
    pub shows: Vec<Stated<(String, Expr)>>,
    /// Those of a thing's `worn` effects that have `show` lines, nearest first.
    pub showing_worn: Vec<EffectId>,
}

#[derive(Clone, Debug)]
pub struct Grant {
    pub ability: AbilityId,
    pub with: Arguments,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// A number, a duration or an entity.
    pub ty: Type,
    /// For an entity 0, which is `nobody`.
    pub default: Num,
    /// Its default is a member of this, so it is saved by name.
    pub choice: Option<ChoiceId>,
    pub line: Line,
}

#[derive(Clone, Debug, Default)]
pub struct Ability {
    pub head: Head,
    pub tags: Vec<TagId>,
    pub parameters: Vec<Parameter>,
    pub aim: Aim,
    pub range: Option<Stated<Expr>>,
    pub costs: Vec<Stated<(PoolId, Expr)>>,
    pub cooldown: Option<Stated<Expr>>,
    pub shared_cooldowns: Vec<Stated<(SharedCooldownId, Expr)>>,
    pub timing: Option<Stated<Timing>>,
    pub while_busy: bool,
    pub travels: bool,
    /// `None` is `Unmet`.
    pub requires: Vec<Stated<(Expr, Option<ReasonId>)>>,
    pub shows: Vec<Stated<(String, Expr)>>,
    pub body: Block,
    pub on_hit: Option<Block>,
}

/// An ability's `target` line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    #[default]
    Own,
    One {
        side: Side,
        dead: bool,
        optional: bool,
    },
    Many {
        side: Side,
        dead: bool,
        up_to: Option<u32>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Any,
    Ally,
    Enemy,
    /// A thing that the actor owns.
    Thing,
}

#[derive(Clone, Debug)]
pub enum Timing {
    Cast(Expr),
    Channel { length: Expr, period: Expr },
}

#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub head: Head,
    pub tags: Vec<TagId>,
    pub parameters: Vec<Parameter>,
    pub keeps: Vec<Keep>,
    pub shows: Vec<Stated<(String, Expr)>>,
    /// Each `lasts D`. The shortest counts.
    pub durations: Vec<Stated<Expr>>,
    pub counted_limits: Vec<Stated<CountedLimit>>,
    /// `None` is a limit of 1, and `Some(None)` is `stacks any`.
    pub stacks: Option<Stated<Option<Expr>>>,
    pub permanent: bool,
    pub fades: bool,
    pub per_source: bool,
    /// It has no counted limit.
    pub worn: bool,
    /// `separate`, with its `up to`.
    pub separate: Option<Stated<Option<Expr>>>,
    /// `None` is `again refresh`.
    pub again: Option<Stated<Again>>,
    /// One for each ability at most: the last stated.
    pub grants: Vec<Stated<Grant>>,
    pub auras: Vec<Stated<Aura>>,
    /// An effect is idle if its tags pass any of these.
    pub suppresses: Vec<Stated<Having>>,
    /// A number or a duration.
    pub strongest: Option<Stated<Expr>>,
    pub modifiers: Vec<Stated<Modifier>>,
    /// The `on` blocks, top to bottom. A moment may have several.
    pub hooks: Vec<Stated<(Hook, Block)>>,
    /// The `every` blocks, each with its period.
    pub beats: Vec<Stated<(Expr, Block)>>,
    pub rules: Vec<Stated<Rule>>,
}

#[derive(Clone, Debug)]
pub struct Aura {
    pub effect: EffectId,
    pub group: Group,
    pub radius: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Keep {
    pub name: String,
    /// Its type is the kept value's.
    pub value: Expr,
    /// Its line is only a member, a stat or a parameter of this, so it is saved by name.
    pub choice: Option<ChoiceId>,
    pub line: Line,
}

/// `lasts N HAPPENING`, or with no count, `ends on HAPPENING`.
#[derive(Clone, Debug)]
pub struct CountedLimit {
    pub count: Option<Expr>,
    pub pattern: Pattern,
}

#[derive(Clone, Debug)]
pub enum Again {
    Refresh,
    Restart,
    Extend { up_to: Option<Expr> },
    Continue,
    Ignore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hook {
    Start,
    Apply,
    Expire,
    End,
}

#[derive(Clone, Debug)]
pub struct Modifier {
    pub stat: StatId,
    pub operator: Operator,
    pub value: Expr,
    pub having: Option<Having>,
    pub strongest: Option<RivalryId>,
    pub when: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Increase,
    Reduce,
    Multiply,
    Override,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub before: bool,
    pub pattern: Pattern,
    pub stage: Option<StageId>,
    pub chains: bool,
    pub body: Block,
}

/// The happenings that a rule hears or a limit counts.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub happening: Happening,
    pub by: Option<Party>,
    pub to: Option<Party>,
    pub having: Option<Having>,
    pub without: Vec<TagId>,
    pub prevented: bool,
    pub when: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Happening {
    Activate(Option<AbilityId>),
    Cost(PoolId),
    Cooldown(Option<AbilityId>),
    Hit(Option<AbilityId>),
    Damage,
    Drain(PoolId),
    Heal,
    Gain(PoolId),
    Lose(PoolId),
    Apply(Option<EffectId>),
    Remove(Option<EffectId>),
    Interrupt(Option<AbilityId>),
    Make,
    Death,
    Move { from: Option<PileId>, into: Option<PileId> },
    Leave,
    Event(EventId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Holder,
    Source,
    Ally,
    Enemy,
    Owner,
    Owned,
    Anyone,
}

/// Never empty.
#[derive(Clone, Debug)]
pub enum Having {
    All(Vec<TagId>),
    Any(Vec<TagId>),
}

#[derive(Clone, Debug, Default)]
pub struct Routine {
    pub head: Head,
    /// The first so many of the body's locals are the parameters.
    pub parameter_count: usize,
    pub returns: Option<Type>,
    pub body: Block,
    /// These three count the routines that it calls, too.
    pub changes_world: bool,
    pub uses_dice: bool,
    /// It reads its caller's subject (a bare stat or group too), tags or `ability`.
    pub uses_caller: bool,
}

/// What must be worked out again when something changes. Any loop in it passes through an owner,
/// and through no source.
#[derive(Clone, Debug, Default)]
pub struct Dependencies {
    /// Without repeats. What a stat's base reads is an input of both `Base` and `Stat`.
    pub edges: Vec<Dependency>,
    /// Each is deeper than every stat, base and pool that it reads, but for those that it reads
    /// through an owner as part of a loop. One that is absent is at 0.
    pub depths: BTreeMap<Derived, u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dependency {
    pub input: Input,
    pub reader: Derived,
    /// The effect whose modifier reads the input from its `source`. `None`: the entity's own.
    pub source_of: Option<EffectId>,
    /// The steps of `.owner` from that entity to the one whose input is read. There is also an
    /// edge from [`Input::Owner`] for each smaller number.
    pub hops: usize,
    /// A modifier reads it, so it matters only to the holders of that.
    pub is_of_modifier: bool,
}

/// A live value. A pool stands for its bounds, which hold its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Derived {
    Stat(StatId),
    Base(StatId),
    Pool(PoolId),
}

/// What a modifier, a `base`, or a `stat` or `pool` line can read, its instance's own values aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    /// For a pool, its value or its max.
    Derived(Derived),
    /// Whether it is held, or its stacks.
    Effect(EffectId),
    Tag(TagId),
    /// Whether it is alive or busy, or its team.
    Status,
    Owner,
    /// The count of one of its piles.
    Pile(PileId),
    /// The pile that it is in, or its place there.
    Place,
}
