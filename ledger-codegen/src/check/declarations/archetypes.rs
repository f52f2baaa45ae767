//! Archetypes, things, and `like`.

use std::collections::HashSet;

use super::*;
use crate::check::names::Signature;
use crate::check::report::loop_text;
use crate::check::scope::{Owner, Part, all, optional};
use crate::check::{graph, limits, lists};
use crate::symbols::Kind;

impl Checker<'_> {
    pub fn check_archetypes(&mut self) {
        let blocks = self.written.blocks(Kind::Archetype);
        let mut likes: graph::Edges = Vec::new();
        // Those that may lack a line because of an error.
        let mut partial = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            self.warn_of_repeats(block);
            let like =
                block.like.map(|name| Some((self.liked(ArchetypeId(index), name)?.0, name.span)));
            likes.push(like.flatten().into_iter().collect());
            let failed = block
                .members()
                .filter(|member| self.archetype_line(ArchetypeId(index), member).is_none())
                .count();
            partial.push(block.broken || failed > 0 || like == Some(None) || self.names.incomplete);
        }
        let order = graph::order(&likes);
        for steps in &order.loops {
            let path = loop_text(steps, |(node, _)| blocks[*node].name.text.clone());
            let message = format!("`{}` is `like` itself: {path}", blocks[steps[0].0].name.text);
            self.report.add(
                Diagnostic::error(steps[0].1, message).hint("one of these must stand on its own"),
            );
            steps.iter().for_each(|(node, _)| partial[*node] = true);
        }
        let (mut inherited, mut reported) = (0, HashSet::new());
        for index in order.nodes {
            let other = likes[index].first().map(|&(other, _)| ArchetypeId(other));
            partial[index] |= other.is_some_and(|other| partial[other.0]);
            inherited += other.map_or(0, |other| lines(&self.catalog[other]));
            if inherited > limits::INHERITED_LINES {
                let span = blocks[index].name.span;
                return self.report.add(limits::exceeded(
                    span,
                    "a catalog",
                    limits::INHERITED_LINES,
                    "lines copied by `like`",
                ));
            }
            self.inherit(ArchetypeId(index), other);
            self.names.archetypes[index].broken |= partial[index];
            if !partial[index] {
                self.check_granted_costs(ArchetypeId(index), &mut reported);
            }
        }
    }

    /// Reports each `one having` that has nothing to pick.
    pub fn check_picks(&mut self) {
        // After an error, an archetype may lack a tag that it was meant to have.
        if self.report.has_errors() || self.names.incomplete {
            return;
        }
        for (having, span) in std::mem::take(&mut self.report.picks) {
            if !self.catalog.candidates(&having).is_empty() {
                continue;
            }
            let tags = self.resolver().quoted(span);
            let error = Diagnostic::error(
                span,
                format!("`one having {tags}` has no archetype or thing to pick"),
            );
            let liked =
                self.catalog.archetypes.iter().find(|it| self.catalog.passes(&it.tags, &having));
            self.report.add(match liked {
                Some(liked) => error
                    .hint(format!("`{}` is left out, since another is `like` it", liked.head.name)),
                None => error
                    .hint("it picks among those whose own `tags` lines, or inherited ones, fit"),
            });
        }
    }

    fn liked(&mut self, id: ArchetypeId, name: &ast::Name) -> Option<ArchetypeId> {
        let other: ArchetypeId = self.resolver().resolve(name)?;
        let (own, liked) = (&self.catalog[id], &self.catalog[other]);
        if own.is_thing == liked.is_thing {
            return Some(other);
        }
        let [own_is, other_is] = [own, liked]
            .map(|it| if it.is_thing { Kind::Thing } else { Kind::Archetype }.described());
        let message = format!(
            "`{}` is {own_is}, so it cannot be `like` `{}`, which is {other_is}",
            own.head.name, name.text
        );
        let error =
            Diagnostic::error(name.span, message).label(liked.head.line.span, "declared here");
        self.report.fail(
            error.hint("to share lines between the two, put them in an effect that both `has`"),
        )
    }

    /// A later `use` adds its piles to those of `from`, and its `into` replaces the earlier one.
    fn use_line(&mut self, id: ArchetypeId, written: &ast::Use) -> Option<()> {
        let ability = AbilityId(*self.names.thing_parts.get(&(id.0, Kind::Ability))?);
        let mut scope = self.resolver();
        let from: Option<Vec<PileId>> = all(written.from.iter().map(|pile| scope.resolve(pile)));
        let into = optional(&written.into, |pile| scope.resolve(pile));
        let own =
            self.catalog[id].uses.get_or_insert(Use { ability, from: Vec::new(), into: None });
        own.from = lists::unique(own.from.iter().copied().chain(from?));
        own.into = into?.or(own.into);
        Some(())
    }

    fn archetype_line(&mut self, id: ArchetypeId, member: &ast::Member) -> Option<()> {
        let line = &member.line;
        match &member.kind {
            MemberKind::Tags(names) => {
                let tags = self.resolver().tags(names)?;
                self.catalog[id].tags.extend(tags);
            }
            MemberKind::Base(stat, value) => {
                let mut scope = self.scope(Context::live(Owner::Entity, "a `base` line"));
                if scope.names.find(&stat.text, Kind::Pool).is_some()
                    && !scope.names.is_in_doubt(&stat.text)
                {
                    let hint = format!("a pool is given by `full {0}` or `start {0} …`", stat.text);
                    return scope.error(
                        stat.span,
                        format!("`{}` is a pool, not a stat", stat.text),
                        hint,
                    );
                }
                let (stat, value) = (scope.resolve(stat), scope.number(value));
                let (stat, value) = (stat?, value?);
                scope.give_to_stat(stat, &value);
                self.catalog[id].bases.push(stated((stat, value), line));
            }
            MemberKind::Full(names) => {
                let mut scope = self.resolver();
                let pools = all(names.iter().map(|name| {
                    let pool = scope.resolve(name)?;
                    scope.bounded(
                        pool,
                        name.span,
                        &format!(
                            "so it cannot be `full`: write `start {} 0`, or give it a max",
                            name.text
                        ),
                    )
                }))?;
                self.catalog[id]
                    .pools
                    .extend(pools.into_iter().map(|pool| stated((pool, None), line)));
            }
            MemberKind::Start(pool, value) => {
                let mut scope = self.scope(Context::live(Owner::Entity, "a `start` line"));
                let (pool, value) = (scope.resolve(pool), scope.number(value));
                self.catalog[id].pools.push(stated((pool?, Some(value?)), line));
            }
            MemberKind::Has(names) => {
                let effects: Vec<EffectId> =
                    names.iter().filter_map(|name| self.resolver().resolve(name)).collect();
                self.catalog[id].has.extend(effects);
            }
            MemberKind::Grants(names, with) => {
                let grants = self.grants(
                    names,
                    with,
                    line,
                    Context::without_dice(Owner::Entity, "a grant's `with`"),
                );
                self.catalog[id].grants.extend(grants);
            }
            MemberKind::Show(..) => {
                let part = if self.catalog[id].is_thing { Part::ShowOfThing } else { Part::Show };
                let context = Context { part, ..Context::of(Owner::Entity, "a `show` line") };
                let show = self.show((Kind::Archetype, id.0), context, member)?;
                self.catalog[id].shows.push(show);
            }
            MemberKind::Use(written) => self.use_line(id, written)?,
            MemberKind::Wearing(_) => {
                let effect = EffectId(*self.names.thing_parts.get(&(id.0, Kind::Effect))?);
                self.catalog[id].has.push(effect);
                let Signature { shows, broken, .. } = &self.names.effects[effect.0];
                if !shows.is_empty() || *broken {
                    self.catalog[id].showing_worn = vec![effect];
                }
            }
            MemberKind::Trades { species, profession } => {
                let (species, profession) =
                    (self.resolver().resolve(species), self.resolver().resolve(profession));
                self.catalog[id].trades = Some((species?, profession?));
            }
            _ => {}
        }
        Some(())
    }

    /// Puts the other's lines before an archetype's own, and takes out what is overridden.
    fn inherit(&mut self, id: ArchetypeId, like: Option<ArchetypeId>) {
        let other = like.map(|other| self.catalog[other].clone()).unwrap_or_default();
        let own = std::mem::take(&mut self.catalog[id]);
        let own_ability = own.uses.as_ref().map(|own| own.ability);
        self.catalog[id] = Archetype {
            head: own.head,
            is_thing: own.is_thing,
            like,
            uses: own.uses.or(other.uses),
            tags: lists::unique(other.tags.into_iter().chain(own.tags)),
            bases: lists::last_of_each(other.bases.into_iter().chain(own.bases), |base| {
                base.value.0
            }),
            pools: lists::last_of_each(other.pools.into_iter().chain(own.pools), |pool| {
                pool.value.0
            }),
            has: lists::unique(other.has.into_iter().chain(own.has)),
            grants: lists::last_of_each(other.grants.into_iter().chain(own.grants), |grant| {
                grant.value.ability
            }),
            trades: own.trades.or(other.trades),
            shows: lists::last_of_each(other.shows.into_iter().chain(own.shows), |show| {
                show.value.0.clone()
            }),
            showing_worn: [own.showing_worn, other.showing_worn].concat(),
        };
        let shows =
            like.into_iter().chain([id]).flat_map(|it| self.names.archetypes[it.0].shows.clone());
        self.names.archetypes[id.0].shows = lists::last_of_each(shows, |show| show.name.clone());
        if let Some(ability) = own_ability {
            let tags = self.catalog[id].tags.iter().chain(&self.catalog[ability].tags);
            self.catalog[ability].tags = lists::unique(tags.copied());
        }
    }

    /// `reported` holds each `grants` line and pool that has had its error, in any archetype.
    fn check_granted_costs(&mut self, id: ArchetypeId, reported: &mut HashSet<(Span, PoolId)>) {
        let Archetype { head, pools, grants, .. } = &self.catalog[id];
        let pools: HashSet<_> = pools.iter().map(|pool| pool.value.0).collect();
        for grant in grants {
            let ability = &self.catalog[grant.value.ability];
            for cost in &ability.costs {
                let (id, pool) = (cost.value.0, &self.catalog[cost.value.0]);
                let is_plain = matches!(self.written.pools[id.0], ast::Declaration::Pool(_));
                if pools.contains(&id) || !is_plain || !reported.insert((grant.line.span, id)) {
                    continue;
                }
                let name = &pool.head.name;
                let message = format!(
                    "`{}` grants `{}`, which costs `{name}`, but lacks that pool",
                    head.name, ability.head.name
                );
                let line = if pool.max.is_some() {
                    format!("`full {name}` or `start {name} 0`")
                } else {
                    format!("`start {name} 0`")
                };
                let error = Diagnostic::error(grant.line.span, message)
                    .label(cost.line.span, "the cost is here");
                self.report.add(error.hint(format!("give it the pool with {line}")));
            }
        }
    }
}

fn lines(Archetype { tags, bases, pools, has, grants, uses, shows, .. }: &Archetype) -> usize {
    uses.as_ref().map_or(0, |it| it.from.len())
        + tags.len()
        + bases.len()
        + pools.len()
        + has.len()
        + grants.len()
        + shows.len()
}
