//! Effects.

use super::*;
use crate::check::scope::{Instance, Owner, Part, optional};
use crate::check::{limits, lists};
use crate::symbols::Kind;

impl Checker<'_> {
    pub fn check_effects(&mut self) {
        let blocks = self.written.blocks(Kind::Effect);
        for (index, block) in blocks.iter().enumerate() {
            self.warn_of_repeats(block);
            self.effect(EffectId(index), block);
        }
        self.check_auras();
        self.report_untyped_keeps();
    }

    fn effect(&mut self, id: EffectId, block: &Parts) {
        let mut effect =
            Effect { keeps: self.keeps(id), worn: self.catalog[id].worn, ..Effect::default() };
        for part in &block.parts {
            // An extension's `lasts D` replaces those before it.
            if part.iter().any(|member| matches!(member.kind, MemberKind::Lasts(_))) {
                effect.durations.clear();
            }
            for member in *part {
                self.effect_property(id, &mut effect, member);
                self.effect_block(id, &mut effect, member);
            }
        }
        for limit in effect.counted_limits.iter().filter(|_| effect.worn) {
            let message =
                format!("`{}` is `worn`, so it cannot have a counted limit", block.name.text);
            let hint = "keep its charges in a pool of the thing, or spend them with `remove 1 stack of self`";
            self.report.add(Diagnostic::error(limit.line.span, message).hint(hint));
        }
        effect.tags = lists::unique(effect.tags);
        effect.shows = lists::last_of_each(effect.shows, |show| show.value.0.clone());
        effect.grants = lists::last_of_each(effect.grants, |grant| grant.value.ability);
        effect.auras = lists::last_of_each(effect.auras, |aura| {
            let Aura { effect, group, radius } = &aura.value;
            (*effect, *group as u8, radius.as_ref().map(|_| aura.line.text.clone()))
        });
        self.limit_lines(&effect.counted_limits, limits::PARTS, "counted limits");
        self.limit_lines(&effect.beats, limits::PARTS, "`every` blocks");
        self.limit_lines(&effect.auras, limits::PARTS, "auras");
        self.limit_lines(&effect.rules, limits::RULES, "rules");
        let Effect { head, parameters, .. } = std::mem::take(&mut self.catalog[id]);
        self.catalog[id] = Effect { head, parameters, ..effect };
    }

    fn effect_property(
        &mut self,
        id: EffectId,
        effect: &mut Effect,
        member: &ast::Member,
    ) -> Option<()> {
        let line = &member.line;
        let on_applying =
            |what| Context { instance: Instance::Absent, ..Context::effect(id, what) };
        match &member.kind {
            MemberKind::Tags(tags) => effect.tags.extend(self.resolver().tags(tags)?),
            MemberKind::Permanent => effect.permanent = true,
            MemberKind::Fades => effect.fades = true,
            MemberKind::Worn => effect.worn = true,
            MemberKind::PerSource => effect.per_source = true,
            MemberKind::Lasts(length) => {
                effect.durations.push(stated(
                    self.scope(on_applying("a `lasts` line")).duration(length)?,
                    line,
                ));
            }
            MemberKind::Limit { count, pattern } => {
                let count = optional(count, |count| {
                    self.scope(on_applying("a `lasts` line")).number(count)
                });
                let pattern = self
                    .scope(Context::effect(id, "a counted limit"))
                    .pattern(pattern, false, line)?;
                let count = count?;
                effect.counted_limits.push(stated(CountedLimit { count, pattern }, line));
            }
            MemberKind::Stacks(limit) => {
                let limit = optional(limit, |limit| {
                    self.scope(on_applying("a `stacks` line")).number(limit)
                })?;
                effect.stacks = Some(stated(limit, line));
            }
            MemberKind::Separate { up_to } => {
                let up_to = optional(up_to, |limit| {
                    self.scope(on_applying("a `separate` line")).number(limit)
                })?;
                effect.separate = Some(stated(up_to, line));
            }
            MemberKind::Again(again) => {
                let again = match again {
                    ast::Again::Refresh => Again::Refresh,
                    ast::Again::Restart => Again::Restart,
                    ast::Again::Continue => Again::Continue,
                    ast::Again::Ignore => Again::Ignore,
                    ast::Again::Extend { up_to } => {
                        let mut scope = self.scope(on_applying("an `again` line"));
                        Again::Extend { up_to: optional(up_to, |limit| scope.duration(limit))? }
                    }
                };
                effect.again = Some(stated(again, line));
            }
            MemberKind::Grants(names, with) => {
                let context = Context::without_dice(Owner::Effect(id), "a grant's `with`");
                effect.grants.extend(self.grants(names, with, line, context));
            }
            MemberKind::Aura { effect: given, group, radius } => {
                let mut scope =
                    self.scope(Context { dice: false, ..after_keeps(id, "an aura's radius") });
                let radius = optional(radius, |radius| {
                    scope.needs_space("within", line.span)?;
                    scope.number(radius)
                });
                let aura = Aura { effect: scope.resolve(given)?, group: *group, radius: radius? };
                effect.auras.push(stated(aura, line));
            }
            MemberKind::Show(..) => {
                let context = Context { part: Part::Show, ..after_keeps(id, "a `show` line") };
                effect.shows.push(self.show((Kind::Effect, id.0), context, member)?);
            }
            MemberKind::Suppresses(tags) => {
                effect.suppresses.push(stated(self.resolver().having(tags)?, line));
            }
            MemberKind::Strongest(strength) => {
                effect.strongest = Some(self.strength(id, strength, line)?)
            }
            MemberKind::Modifier(modifier) => {
                match self.resolver().strongest_like_a_modifier(modifier) {
                    Some(strength) => effect.strongest = Some(self.strength(id, &strength, line)?),
                    None => effect.modifiers.push(stated(self.modifier(id, modifier)?, line)),
                }
            }
            _ => {}
        }
        Some(())
    }

    fn effect_block(
        &mut self,
        id: EffectId,
        effect: &mut Effect,
        member: &ast::Member,
    ) -> Option<()> {
        let line = &member.line;
        match &member.kind {
            MemberKind::Hook(hook, body) => {
                let body = self.scope(Context::effect(id, "an `on` block")).block(body);
                effect.hooks.push(stated((*hook, body), line));
            }
            MemberKind::Every(period, body) => {
                let mut scope = self.scope(Context::effect(id, "an `every` block"));
                let (period, body) = (scope.duration(period), scope.block(body));
                effect.beats.push(stated((period?, body), line));
            }
            MemberKind::Rule(ast::Rule { before, pattern, stage, chains, body }) => {
                self.intern_refusals(body);
                let mut scope = self.scope(Context::effect(id, "a rule"));
                let pattern = scope.pattern(pattern, *before, line);
                let (stage, body) =
                    (optional(stage, |stage| scope.resolve(stage)), scope.block(body));
                let rule = Rule {
                    before: *before,
                    pattern: pattern?,
                    stage: stage?,
                    chains: *chains,
                    body,
                };
                effect.rules.push(stated(rule, line));
            }
            _ => {}
        }
        Some(())
    }

    fn strength(&mut self, id: EffectId, written: &ast::Expr, line: &Line) -> Option<Stated<Expr>> {
        Some(stated(self.scope(after_keeps(id, "a `strongest` line")).quantity(written)?, line))
    }

    fn modifier(&mut self, id: EffectId, written: &ast::Modifier) -> Option<Modifier> {
        let strongest =
            written.strongest.as_ref().map(|name| RivalryId(self.intern(name, Kind::Rivalry)));
        let mut scope = self.scope(Context::live(Owner::Effect(id), "a modifier"));
        if let Some((kind, ..)) = scope.own_value(&written.stat.text) {
            let message = format!("`{}` is {}, not a stat", written.stat.text, kind.described());
            return scope.error(
                written.stat.span,
                message,
                "a modifier changes a stat; `set`, in a block, changes a kept value",
            );
        }
        let (stat, value) = (scope.resolve(&written.stat), scope.number(&written.value));
        let having = optional(&written.having, |having| scope.having(having));
        let when = optional(&written.when, |when| scope.condition(when));
        if let (Some(stat), Some(value), Operator::Override) = (stat, &value, written.operator) {
            scope.give_to_stat(stat, value);
        }
        Some(Modifier {
            stat: stat?,
            operator: written.operator,
            value: value?,
            having: having?,
            strongest,
            when: when?,
        })
    }

    fn intern_refusals(&mut self, statements: &[ast::Statement]) {
        for statement in statements {
            match &statement.kind {
                ast::StatementKind::Refuse(reason) => _ = self.intern(reason, Kind::Reason),
                ast::StatementKind::If { branches, otherwise } => {
                    for branch in branches.iter().map(|(_, branch)| branch).chain(otherwise) {
                        self.intern_refusals(&branch.body);
                    }
                }
                _ => {}
            }
        }
    }

    fn limit_lines<T>(&mut self, lines: &[Stated<T>], limit: usize, things: &str) {
        if let Some(extra) = lines.get(limit) {
            self.report.add(limits::exceeded(extra.line.span, "an effect", limit, things));
        }
    }

    fn check_auras(&mut self) {
        for aura in self.catalog.effects.iter().flat_map(|effect| &effect.auras) {
            let given = &self.catalog[aura.value.effect];
            let limit = given
                .durations
                .first()
                .map(|each| &each.line)
                .or(given.counted_limits.first().map(|each| &each.line));
            let (fault, line, hint) = match (limit, given.auras.first()) {
                (Some(line), _) => (
                    "a limit",
                    line,
                    "it stays for as long as the aura does: put the limit on the effect that has the `aura` line",
                ),
                (_, Some(inner)) => (
                    "an aura of its own",
                    &inner.line,
                    "give the first effect an `aura` line for each",
                ),
                _ => continue,
            };
            let message =
                format!("`{}` is given by an aura, so it cannot have {fault}", given.head.name);
            let error = Diagnostic::error(aura.line.span, message);
            self.report.add(error.label(line.span, format!("it says `{}`", line.text)).hint(hint));
        }
    }
}

/// A line that reads what a `keep` line below all the others could.
fn after_keeps(id: EffectId, what: &'static str) -> Context {
    Context { instance: Instance::Keeping(usize::MAX), ..Context::effect(id, what) }
}
