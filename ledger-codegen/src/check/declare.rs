//! Giving every declaration its id, and every `extend` its declaration.

use std::collections::HashMap;

use super::names::Named;
use super::report::loop_text;
use super::scope::HAPPENINGS;
use super::{Checker, graph, limits, lists};
use crate::diagnostic::Diagnostic;
use crate::model::*;
use crate::source::Span;
use crate::symbols::{Definition, Kind};
use crate::syntax::ast::{self, BlockKind, Declaration, ItemKind, MemberKind};

/// The text of each declaration, in the order of the catalog's lists.
#[derive(Default)]
pub struct Written<'a> {
    pub consts: Vec<&'a ast::Expr>,
    pub formulas: Vec<(&'a [ast::Name], &'a ast::Expr)>,
    pub tables: Vec<&'a ast::Table>,
    pub stats: Vec<&'a ast::Stat>,
    pub pools: Vec<&'a Declaration>,
    pub piles: Vec<&'a ast::Pile>,
    pub routines: Vec<(&'a [ast::RoutineParameter], &'a [ast::Statement])>,
    /// For each effect, its `keep` lines.
    pub keeps: Vec<Vec<(&'a ast::Expr, &'a Line)>>,
    /// Things are among the archetypes.
    pub blocks: HashMap<Kind, Vec<Parts<'a>>>,
}

/// A declaration that holds lines, and its extensions.
#[derive(Clone)]
pub struct Parts<'a> {
    pub name: &'a ast::Name,
    pub like: Option<&'a ast::Name>,
    /// Its own lines, then those of each extension.
    pub parts: Vec<&'a [ast::Member]>,
    pub broken: bool,
}

impl<'a> Written<'a> {
    pub fn blocks(&self, kind: Kind) -> Vec<Parts<'a>> {
        self.blocks.get(&kind).cloned().unwrap_or_default()
    }

    pub fn block(&self, kind: Kind, index: usize) -> Parts<'a> {
        self.blocks[&kind][index].clone()
    }
}

impl<'a> Parts<'a> {
    pub fn members(&self) -> impl Iterator<Item = &'a ast::Member> {
        self.parts.iter().copied().flatten()
    }

    /// The statements that stand directly under it.
    pub fn statements(&self) -> impl Iterator<Item = &'a ast::Statement> {
        self.members().filter_map(|member| match &member.kind {
            MemberKind::Statement(statement) => Some(&**statement),
            _ => None,
        })
    }
}

impl<'a> Checker<'a> {
    pub fn declare_names(&mut self) {
        let reading = self.reading;
        for item in reading.items() {
            self.declare_item(item);
        }
        self.declare_extended_thing_parts();
        self.extend_choices();
        let (mut rate, mut space, mut damage) = (None, None, None);
        let mut parents = vec![Vec::new(); self.catalog.tags.len()];
        for item in reading.items() {
            match &item.kind {
                ItemKind::Rate(ticks) if self.is_first("rate", item, &mut rate) => self.rate(ticks),
                // A broken line stands for the space that refuses the least.
                ItemKind::Space(kind) if self.is_first("space", item, &mut space) => {
                    self.catalog.space = kind.or(Some(Space::Volume));
                }
                ItemKind::Damage(pools) if self.is_first("damage", item, &mut damage) => {
                    self.damage(pools);
                }
                ItemKind::Tags { names, under: Some(parent) } => {
                    self.adopt_tags(names, parent, &mut parents);
                }
                ItemKind::Extend { kind, name, members } => self.extend(item, *kind, name, members),
                _ => {}
            }
        }
        for steps in graph::order(&parents).loops {
            let path = loop_text(&steps, |(tag, _)| self.catalog.tags[*tag].head.name.clone());
            let name = &self.catalog.tags[steps[0].0].head.name;
            let error =
                Diagnostic::error(steps[0].1, format!("the tag `{name}` is under itself: {path}"));
            self.report.add(error.hint("declare the parent on a `tags` line of its own"));
        }
        self.settle_old_names();
    }

    fn declare_item(&mut self, item: &'a ast::Item) {
        match &item.kind {
            ItemKind::Declaration(declared, declaration) => {
                self.declaration(item, declared, declaration);
            }
            ItemKind::Stages(stages) => {
                for stage in stages {
                    let head = self.declare(item, stage, Kind::Stage, self.catalog.stages.len());
                    self.catalog.stages.push(head);
                }
            }
            ItemKind::Tags { names, .. } => {
                for tag in names {
                    let head = self.declare(item, tag, Kind::Tag, self.catalog.tags.len());
                    self.catalog.tags.push(Tag { head, parent: None });
                }
            }
            ItemKind::Error(names) => self.doubt(names),
            _ => {}
        }
    }

    fn declaration(
        &mut self,
        item: &'a ast::Item,
        declared: &'a ast::Declared,
        what: &'a Declaration,
    ) {
        let name = &declared.name;
        // Adds an empty declaration to one of the catalog's lists, for a later pass to fill in.
        macro_rules! add {
            ($kind:expr, $list:ident, |$head:ident| $empty:expr) => {{
                let $head = self.declare(item, declared, $kind, self.catalog.$list.len());
                self.catalog.$list.push($empty);
            }};
        }
        match what {
            Declaration::Const(value) => {
                add!(Kind::Const, consts, |head| Const {
                    head,
                    ty: Type::Number,
                    value: Num::ZERO
                });
                self.written.consts.push(value);
            }
            Declaration::Formula { parameters, body } => {
                let zero = Expr::number(Num::ZERO, body.span);
                add!(Kind::Formula, formulas, |head| Formula {
                    head,
                    locals: Vec::new(),
                    body: zero
                });
                self.written.formulas.push((parameters, body));
            }
            Declaration::Table(table) => {
                add!(Kind::Table, tables, |head| Table {
                    head,
                    ty: Type::Number,
                    values: Vec::new(),
                    size: None
                });
                self.written.tables.push(table);
            }
            Declaration::Choice(names) => {
                let (members, old_names) = (Vec::new(), Vec::new());
                add!(Kind::Choice, choices, |head| Choice { head, members, old_names });
                for member in names {
                    self.add_member(self.catalog.choices.len() - 1, name.span, &member.name);
                }
            }
            Declaration::Stat(stat) => {
                add!(Kind::Stat, stats, |head| Stat { head, ..Stat::default() });
                self.written.stats.push(stat);
            }
            Declaration::Pool(_) | Declaration::Item { .. } | Declaration::Coins(_) => {
                let kind = match what {
                    Declaration::Coins(coins) => {
                        for (member, (coin, _)) in coins.iter().enumerate() {
                            let (kind, index) = (Kind::Coin, self.catalog.pools.len());
                            self.declare_part(
                                coin,
                                Named { kind, index, member, span: coin.span },
                                name.span,
                            );
                        }
                        Kind::Coins
                    }
                    Declaration::Item { .. } => Kind::Item,
                    _ => Kind::Pool,
                };
                let whole = kind != Kind::Pool;
                add!(kind, pools, |head| Pool { head, whole, ..Pool::default() });
                self.written.pools.push(what);
                let bounded = matches!(what, Declaration::Pool(pool) if pool.max.is_some());
                self.names.bounded.push(bounded || item.broken);
            }
            Declaration::Pile(pile) => {
                add!(Kind::Pile, piles, |head| Pile { head, ..Pile::default() });
                self.written.piles.push(pile);
            }
            Declaration::Event => {
                let text = name.text.as_str();
                if HAPPENINGS.contains(&text) && !matches!(text, "Move" | "Leave") {
                    let message = format!("`{}` is a built-in happening", name.text);
                    self.report.add(
                        Diagnostic::error(name.span, message).hint("give the event another name"),
                    );
                }
                add!(Kind::Event, events, |head| head);
            }
            Declaration::Routine { parameters, body } => {
                add!(Kind::Routine, routines, |head| Routine { head, ..Routine::default() });
                self.written.routines.push((parameters, body));
                self.add_parts(item, Kind::Routine, name, None, &[]);
            }
            Declaration::Block { kind: BlockKind::Thing, like, members } => {
                let thing = self.catalog.archetypes.len();
                add!(Kind::Thing, archetypes, |head| Archetype {
                    head,
                    is_thing: true,
                    ..Archetype::default()
                });
                self.add_parts(item, Kind::Archetype, name, like.as_ref(), members);
                self.declare_thing_parts(thing, members);
                self.add_thing_parts(item, thing, members);
            }
            Declaration::Block { kind, like, members } => {
                let kind = kind_of(*kind);
                match kind {
                    Kind::Archetype => {
                        add!(kind, archetypes, |head| Archetype { head, ..Archetype::default() })
                    }
                    Kind::Ability => {
                        add!(kind, abilities, |head| Ability { head, ..Ability::default() })
                    }
                    Kind::Effect => {
                        add!(kind, effects, |head| Effect { head, ..Effect::default() })
                    }
                    Kind::Draw => add!(kind, draws, |head| Draw { head, entries: Vec::new() }),
                    Kind::Species => {
                        add!(kind, species, |head| Species { head, ..Species::default() })
                    }
                    _ => {
                        add!(kind, professions, |head| Profession { head, ..Profession::default() })
                    }
                }
                self.add_parts(item, kind, name, like.as_ref(), members);
            }
        }
    }

    fn declare(
        &mut self,
        item: &ast::Item,
        declared: &ast::Declared,
        kind: Kind,
        index: usize,
    ) -> Head {
        let name = &declared.name;
        let limit = match kind {
            Kind::Tag => limits::TAGS,
            Kind::Stage => limits::STAGES,
            _ => limits::DECLARATIONS,
        };
        if index == limit {
            let things = match kind {
                Kind::Tag => "tags",
                Kind::Stage => "stages",
                Kind::Pool | Kind::Item | Kind::Coins => "pools, items and coins",
                _ => "declarations of one kind",
            };
            self.report.add(limits::exceeded(name.span, "a catalog", limit, things));
        }
        self.name(name, Named { kind, index, member: 0, span: name.span });
        self.report
            .define(Definition { doc: item.doc.clone(), ..Definition::new(name, kind, item.span) });
        Head { name: name.text.clone(), was: None, doc: item.doc.clone(), line: item.line.clone() }
    }

    /// Declares a choice's member, or a purse's coin.
    pub(super) fn declare_part(&mut self, name: &ast::Name, named: Named, owner: Span) {
        self.name(name, named);
        self.report.define(Definition {
            owner: Some(owner),
            ..Definition::new(name, named.kind, name.span)
        });
    }

    fn name(&mut self, name: &ast::Name, named: Named) {
        let first = *self.names.namespace_mut(named.kind).entry(name.text.clone()).or_insert(named);
        if first.span == named.span {
            return;
        }
        self.names.doubted.insert(name.text.clone());
        let hint = match named.kind {
            Kind::Archetype
            | Kind::Thing
            | Kind::Ability
            | Kind::Effect
            | Kind::Draw
            | Kind::Species
            | Kind::Profession
                if first.kind == named.kind =>
            {
                format!(
                    "to add lines to the first, write `extend {} {}`",
                    named.kind.noun(),
                    name.text
                )
            }
            _ if first.kind == named.kind => "rename one of them, or take it out".to_owned(),
            _ => "rename one of them: all declarations but tags and stages share one namespace"
                .to_owned(),
        };
        let error = Diagnostic::error(name.span, format!("`{}` is already declared", name.text));
        let first_is = format!("first declared here, as {}", first.kind.described());
        self.report.add(error.label(first.span, first_is).hint(hint));
    }

    pub(super) fn doubt(&mut self, names: &[ast::Name]) {
        self.names.doubted.extend(names.iter().map(|name| name.text.clone()));
    }

    fn add_parts(
        &mut self,
        item: &ast::Item,
        kind: Kind,
        name: &'a ast::Name,
        like: Option<&'a ast::Name>,
        members: &'a [ast::Member],
    ) {
        let parts = Parts { name, like, parts: vec![members], broken: item.broken };
        self.written.blocks.entry(kind).or_default().push(parts);
    }

    fn extend(
        &mut self,
        item: &ast::Item,
        kind: BlockKind,
        name: &ast::Name,
        members: &'a [ast::Member],
    ) {
        let kind = kind_of(kind);
        let Some(named) = self.resolver().declared(name, kind) else {
            let declared = members.iter().filter_map(|member| match &member.kind {
                MemberKind::Entry(ast::Entry { declared, .. })
                | MemberKind::Offer(ast::Offer { declared, .. }) => {
                    Some(declared.name.text.clone())
                }
                MemberKind::Keep(name, _) => Some(name.text.clone()),
                _ => None,
            });
            return self.names.doubted.extend(declared);
        };
        if kind == Kind::Thing {
            self.add_thing_parts(item, named.index, members);
        }
        let kind = if kind == Kind::Thing { Kind::Archetype } else { kind };
        let extended = &mut self.written.blocks.entry(kind).or_default()[named.index];
        extended.parts.push(members);
        extended.broken |= item.broken;
    }

    fn is_first(&mut self, keyword: &str, item: &ast::Item, first: &mut Option<Span>) -> bool {
        let first = *first.get_or_insert(item.line.span);
        if first != item.line.span {
            let error = Diagnostic::error(
                item.line.span,
                format!("the catalog has a second `{keyword}` line"),
            );
            self.report.add(error.label(first, "the first is here").hint("keep only one of them"));
        }
        first == item.line.span
    }

    fn rate(&mut self, ticks: &ast::Expr) {
        match ticks.kind {
            ast::ExprKind::Error => {}
            ast::ExprKind::Number { value, .. }
                if value.is_whole() && (1..=limits::RATE as i64).contains(&value.to_i64()) =>
            {
                self.catalog.rate = value.to_i64() as u32;
            }
            _ => {
                let most = limits::grouped(limits::RATE);
                let message = format!("`rate` must be a whole number from 1 to {most}, in digits");
                self.report.add(
                    Diagnostic::error(ticks.span, message)
                        .hint("it is the ticks in a second, as in `rate 60`"),
                );
            }
        }
    }

    fn damage(&mut self, names: &[ast::Name]) {
        let pools: Vec<_> = names.iter().filter_map(|name| self.resolver().resolve(name)).collect();
        self.catalog.damage = lists::unique(pools.iter().copied());
        self.names.has_damage_line = true;
        let mut firsts = self.catalog.damage.iter();
        if let Some(twice) = pools.iter().find(|pool| firsts.next() != Some(pool)) {
            let name = &self.catalog[*twice].head.name;
            let span = names.iter().rfind(|each| each.text == *name).unwrap_or(&names[0]).span;
            self.report.add(Diagnostic::error(span, format!("`damage` names `{name}` twice")));
        }
    }

    fn adopt_tags(&mut self, tags: &[ast::Declared], parent: &ast::Name, edges: &mut graph::Edges) {
        let Some(id) = self.resolver().resolve::<TagId>(parent) else { return };
        for tag in tags {
            let named = self.names.tags[&tag.name.text];
            if named.span == tag.name.span {
                self.catalog.tags[named.index].parent = Some(id);
                edges[named.index].push((id.0, parent.span));
            }
        }
    }

    /// Gives each declaration its `was`, unless the old name is still declared.
    fn settle_old_names(&mut self) {
        let mut claimed = HashMap::new();
        for item in self.reading.items() {
            let (all, namespace) = match &item.kind {
                ItemKind::Declaration(declared, _) => {
                    (std::slice::from_ref(declared), &self.names.shared)
                }
                ItemKind::ExtendChoice(_, members) => (members.as_slice(), &self.names.shared),
                ItemKind::Stages(stages) => (stages.as_slice(), &self.names.stages),
                ItemKind::Tags { names, .. } => (names.as_slice(), &self.names.tags),
                _ => continue,
            };
            let members = match &item.kind {
                ItemKind::Declaration(_, Declaration::Choice(members)) => members.as_slice(),
                _ => &[],
            };
            for declared in all.iter().chain(members) {
                let Some(old) =
                    declared.was.as_ref().filter(|old| !namespace.contains_key(&old.text))
                else {
                    continue;
                };
                let named = namespace.get(&declared.name.text).copied();
                let Some(named) = named.filter(|it| it.span == declared.name.span) else {
                    continue;
                };
                let kind = [Kind::Pool, Kind::Archetype].into_iter().find(|kind| named.is(*kind));
                let parts =
                    [Kind::Ability, Kind::Effect].into_iter().filter(|_| named.kind == Kind::Thing);
                let parts = parts.filter_map(|kind| {
                    Some((kind, *self.names.thing_parts.get(&(named.index, kind))?))
                });
                for (kind, index) in
                    [(kind.unwrap_or(named.kind), named.index)].into_iter().chain(parts)
                {
                    if let Some(first) = claimed.insert((kind, &old.text), old.span) {
                        self.report.add(claimed_twice(old, first));
                    } else if kind == Kind::Member {
                        self.catalog.choices[index].old_names[named.member] =
                            Some(old.text.clone());
                    } else if let Some(head) = head_mut(&mut self.catalog, kind, index) {
                        head.was = Some(old.text.clone());
                    }
                }
            }
        }
    }
}

pub fn claimed_twice(old: &ast::Name, first: Span) -> Diagnostic {
    Diagnostic::error(old.span, format!("two things say `was {}`", old.text))
        .label(first, "the other is here")
        .hint("what a save holds under an old name can go to only one of them")
}

fn head_mut(catalog: &mut Catalog, kind: Kind, index: usize) -> Option<&mut Head> {
    Some(match kind {
        Kind::Const => &mut catalog.consts[index].head,
        Kind::Formula => &mut catalog.formulas[index].head,
        Kind::Table => &mut catalog.tables[index].head,
        Kind::Choice => &mut catalog.choices[index].head,
        Kind::Stat => &mut catalog.stats[index].head,
        Kind::Pool => &mut catalog.pools[index].head,
        Kind::Pile => &mut catalog.piles[index].head,
        Kind::Stage => &mut catalog.stages[index],
        Kind::Tag => &mut catalog.tags[index].head,
        Kind::Event => &mut catalog.events[index],
        Kind::Archetype => &mut catalog.archetypes[index].head,
        Kind::Ability => &mut catalog.abilities[index].head,
        Kind::Effect => &mut catalog.effects[index].head,
        Kind::Routine => &mut catalog.routines[index].head,
        Kind::Draw => &mut catalog.draws[index].head,
        Kind::Species => &mut catalog.species[index].head,
        Kind::Profession => &mut catalog.professions[index].head,
        _ => return None,
    })
}

fn kind_of(kind: BlockKind) -> Kind {
    match kind {
        BlockKind::Archetype => Kind::Archetype,
        BlockKind::Thing => Kind::Thing,
        BlockKind::Ability => Kind::Ability,
        BlockKind::Effect => Kind::Effect,
        BlockKind::Draw => Kind::Draw,
        BlockKind::Species => Kind::Species,
        BlockKind::Profession => Kind::Profession,
        BlockKind::Routine => Kind::Routine,
    }
}
