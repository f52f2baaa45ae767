//! Who can hear what: an entity's lists of instances, and the rounds that walk them.

use std::collections::{BTreeMap, BTreeSet};

use super::is_live;
use crate::lower::Kind;
use crate::model::*;
use crate::source::Sources;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Before,
    After,
    Count,
}

/// How a rule's holder is found, where its header does not name `holder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    BySource,
    ToSource,
    ByAlly,
    ToAlly,
    ByEnemy,
    ToEnemy,
    ByOwner,
    ToOwner,
    ByOwned,
    ToOwned,
    Anyone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct List {
    pub index: usize,
    /// Lists that share an effect have different links.
    pub link: usize,
}

pub type RoundKey = (Kind, Step, Option<StageId>);

/// The rules, or the counted limits, of one kind, step and stage.
#[derive(Default)]
pub struct Round {
    /// Each effect's, by index.
    pub parts: BTreeMap<EffectId, Vec<usize>>,
    /// How many of those effects are rows, whose rules are found through a table of their own.
    pub rows: usize,
    /// The list to walk for the actor, and for the target.
    pub lists: [Option<List>; 2],
    /// For each of those, the bits of tags of which every header on it needs one.
    pub needs: [u32; 2],
    pub is_overheard: bool,
}

impl Round {
    /// Its rules are compiled into the walk along its lists.
    pub fn is_small(&self) -> bool {
        self.parts.len() - self.rows <= 4
    }
}

pub struct Lists {
    /// In the order in which they run.
    pub rounds: BTreeMap<RoundKey, Round>,
    /// For each effect, the lists that it is on. It is looked for on the first.
    pub of_effects: Vec<Vec<List>>,
    pub overhears: Vec<BTreeSet<(Kind, Relation)>>,
    /// For each effect, the bits of the tags that it needs of a Damage, as its target's.
    pub guards: Vec<u32>,
    /// The list of instances with live modifiers.
    pub live: Option<List>,
    pub suppressors: Option<List>,
    pub count: usize,
    /// So many of the first can grow long.
    pub long_count: usize,
    pub link_count: usize,
}

/// Which party to a happening a rule's holder must be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Actor,
    Target,
    Either,
}

impl Lists {
    pub fn new(catalog: &Catalog, sources: &Sources) -> Self {
        let mut rounds = BTreeMap::<_, Round>::new();
        let mut sides = BTreeMap::<_, BTreeMap<EffectId, Side>>::new();
        let mut overhears = vec![BTreeSet::new(); catalog.effects.len()];
        for (id, effect) in ids(catalog) {
            for (index, step, stage, pattern) in headers(effect) {
                let (key, relation) = ((Kind::of(pattern), step, stage), relation(pattern));
                let round = rounds.entry(key).or_default();
                let is_row = sources.row(effect.head.line.span).is_some();
                round.rows += usize::from(is_row && !round.parts.contains_key(&id));
                round.parts.entry(id).or_default().push(index);
                round.is_overheard |= relation.is_some();
                overhears[id.0].extend(relation.map(|relation| (key.0, relation)));
                let side = match relation {
                    // The actor of these is their target too.
                    _ if matches!(key.0, Kind::Cost | Kind::Cooldown) => Side::Actor,
                    Some(_) => Side::Either,
                    None if pattern.by == Some(Party::Holder) => Side::Actor,
                    None => Side::Target,
                };
                let known = sides.entry(key).or_default().entry(id).or_insert(side);
                *known = if *known == side { side } else { Side::Either };
            }
        }

        let mut members = Members(Vec::new());
        let places: Vec<_> = sides.values().map(|sides| members.add_round(sides)).collect();
        let live = members.add(
            ids(catalog)
                .filter(|(_, it)| it.modifiers.iter().any(|it| is_live(&it.value)))
                .map(|it| it.0),
        );
        let suppressors =
            members.add(ids(catalog).filter(|(_, it)| !it.suppresses.is_empty()).map(|it| it.0));
        let worn = members.add(ids(catalog).filter(|(_, it)| it.worn).map(|it| it.0));
        let listed: BTreeSet<_> = members.0.iter().flatten().copied().collect();
        let given: BTreeSet<_> =
            catalog.effects.iter().flat_map(|it| &it.auras).map(|it| it.value.effect).collect();
        // The rest need a list all the same. A few kinds are kept apart, to keep searches short.
        let mut rest = BTreeMap::<_, Vec<_>>::new();
        for (id, effect) in ids(catalog).filter(|it| !listed.contains(&it.0)) {
            let kinds = [given.contains(&id), !effect.auras.is_empty(), !effect.beats.is_empty()];
            rest.entry(kinds.iter().position(|&it| it)).or_default().push(id);
        }
        rest.into_values().for_each(|effects| _ = members.add(effects.into_iter()));

        let is_long = |place: &usize| {
            members.0[*place].iter().any(|&id| {
                catalog[id].separate.is_some() || catalog[id].per_source || catalog[id].worn
            })
        };
        let (long, short): (Vec<_>, Vec<_>) = (0..members.0.len()).partition(is_long);
        let mut lists = vec![List::default(); members.0.len()];
        let mut of_effects = vec![Vec::<List>::new(); catalog.effects.len()];
        for (index, &place) in long.iter().chain(&short).enumerate() {
            let taken: BTreeSet<_> = members.0[place]
                .iter()
                .flat_map(|id| &of_effects[id.0])
                .map(|it| it.link)
                .collect();
            lists[place] =
                List { index, link: (0..).find(|link| !taken.contains(link)).unwrap_or(0) };
            members.0[place].iter().for_each(|id| of_effects[id.0].push(lists[place]));
        }
        // A worn effect's own instances are on that list alone, which no round walks.
        for id in worn.iter().flat_map(|&place| &members.0[place]) {
            of_effects[id.0].sort_by_key(|list| Some(*list) != worn.map(|place| lists[place]));
        }
        let mut guards = vec![0; catalog.effects.len()];
        for ((&key, round), places) in rounds.iter_mut().zip(places) {
            for (side, place) in places.into_iter().enumerate() {
                for &id in place.iter().flat_map(|&place| &members.0[place]) {
                    let bits = needed_bits(&catalog[id], key);
                    round.needs[side] |= bits;
                    guards[id.0] |= if (key.0, side) == (Kind::Damage, 1) { bits } else { 0 };
                }
            }
            round.lists = places.map(|place| place.map(|place| lists[place]));
        }
        let link_count = lists.iter().map(|list| list.link + 1).max().unwrap_or(1);
        let [live, suppressors] = [live, suppressors].map(|it| it.map(|place| lists[place]));
        let (count, long_count) = (lists.len(), long.len());
        Self {
            rounds,
            of_effects,
            overhears,
            guards,
            live,
            suppressors,
            count,
            long_count,
            link_count,
        }
    }
}

/// The effects on each list.
struct Members(Vec<Vec<EffectId>>);

impl Members {
    fn add(&mut self, effects: impl Iterator<Item = EffectId>) -> Option<usize> {
        let effects: Vec<_> = effects.collect();
        (!effects.is_empty()).then(|| {
            self.0.push(effects);
            self.0.len() - 1
        })
    }

    /// A list for each side, or one for both if some effect hears from either.
    fn add_round(&mut self, sides: &BTreeMap<EffectId, Side>) -> [Option<usize>; 2] {
        if sides.values().any(|&side| side == Side::Either) {
            return [self.add(sides.keys().copied()); 2];
        }
        [Side::Actor, Side::Target]
            .map(|side| self.add(sides.iter().filter(|it| *it.1 == side).map(|it| *it.0)))
    }
}

/// As the runtime's `Tags::bits`, for tags of which each of an effect's headers in a round needs one.
fn needed_bits(effect: &Effect, key: RoundKey) -> u32 {
    let own = headers(effect).filter(|it| (Kind::of(it.3), it.1, it.2) == key);
    own.fold(0, |bits, (.., pattern)| {
        let tags = match &pattern.having {
            Some(Having::All(tags)) if !tags.is_empty() => &tags[..1],
            Some(Having::Any(tags)) => tags,
            Some(Having::All(_)) | None => return u32::MAX,
        };
        tags.iter().fold(bits, |bits, tag| bits | 1 << (tag.0 % 32))
    })
}

fn ids(catalog: &Catalog) -> impl Iterator<Item = (EffectId, &Effect)> {
    catalog.effects.iter().enumerate().map(|(index, effect)| (EffectId(index), effect))
}

/// Each of an effect's rules and counted limits: its index, step, stage and header.
fn headers(effect: &Effect) -> impl Iterator<Item = (usize, Step, Option<StageId>, &Pattern)> {
    let rules = effect.rules.iter().enumerate().map(|(index, Stated { value: rule, .. })| {
        (index, if rule.before { Step::Before } else { Step::After }, rule.stage, &rule.pattern)
    });
    let limits = effect.counted_limits.iter().enumerate();
    rules.chain(limits.map(|(index, limit)| (index, Step::Count, None, &limit.value.pattern)))
}

/// The narrowest party of a header decides where the runtime looks for its holders.
fn relation(pattern: &Pattern) -> Option<Relation> {
    match (pattern.by, pattern.to) {
        (Some(Party::Holder), _) | (_, Some(Party::Holder)) => None,
        (Some(Party::Source), _) => Some(Relation::BySource),
        (_, Some(Party::Source)) => Some(Relation::ToSource),
        (Some(Party::Owner), _) => Some(Relation::ByOwner),
        (_, Some(Party::Owner)) => Some(Relation::ToOwner),
        (Some(Party::Owned), _) => Some(Relation::ByOwned),
        (_, Some(Party::Owned)) => Some(Relation::ToOwned),
        (Some(Party::Ally), _) => Some(Relation::ByAlly),
        (_, Some(Party::Ally)) => Some(Relation::ToAlly),
        (Some(Party::Enemy), _) => Some(Relation::ByEnemy),
        (_, Some(Party::Enemy)) => Some(Relation::ToEnemy),
        (Some(Party::Anyone) | None, Some(Party::Anyone) | None) => Some(Relation::Anyone),
    }
}
