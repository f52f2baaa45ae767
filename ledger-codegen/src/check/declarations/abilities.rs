//! Abilities.

use super::*;
use crate::check::lists;
use crate::check::scope::{Owner, Part, optional};
use crate::symbols::Kind;

impl Checker<'_> {
    pub fn check_abilities(&mut self) {
        for (index, block) in self.written.blocks(Kind::Ability).iter().enumerate() {
            self.warn_of_repeats(block);
            self.check_timing(block);
            self.check_costs(block);
            self.ability(AbilityId(index), block);
        }
    }

    fn ability(&mut self, id: AbilityId, block: &Parts) {
        let mut ability = Ability::default();
        for member in block.members() {
            self.ability_line(id, &mut ability, member);
        }
        let owner = Owner::Ability(id);
        let body = Context { part: Part::Body, ..Context::of(owner, "an ability") };
        let mut scope = self.scope(body);
        let statements: Vec<_> =
            block.statements().filter(|it| scope.range_like_a_call(it).is_none()).collect();
        ability.body = scope.block(statements);
        let hits = block.members().filter_map(|member| match &member.kind {
            MemberKind::OnHit(statements) => Some(statements),
            _ => None,
        });
        let mut hits = hits.peekable();
        let hit = Context { part: Part::Hit, ..Context::of(owner, "an `on hit` block") };
        ability.on_hit = hits.peek().is_some().then(|| self.scope(hit).block(hits.flatten()));

        self.report.uses_owners |= matches!(
            ability.aim,
            Aim::One { optional: true, .. }
                | Aim::One { side: Side::Thing, .. }
                | Aim::Many { side: Side::Thing, .. }
        );
        ability.tags = lists::unique(ability.tags);
        ability.shared_cooldowns =
            lists::last_of_each(ability.shared_cooldowns, |each| each.value.0);
        ability.shows = lists::last_of_each(ability.shows, |show| show.value.0.clone());
        let Ability { head, parameters, .. } = std::mem::take(&mut self.catalog[id]);
        self.catalog[id] = Ability { head, parameters, ..ability };
    }

    fn ability_line(
        &mut self,
        id: AbilityId,
        ability: &mut Ability,
        member: &ast::Member,
    ) -> Option<()> {
        let line = &member.line;
        let clause = |what| Context::without_dice(Owner::Ability(id), what);
        match &member.kind {
            MemberKind::Tags(tags) => ability.tags.extend(self.resolver().tags(tags)?),
            MemberKind::WhileBusy => ability.while_busy = true,
            MemberKind::Travels => ability.travels = true,
            MemberKind::Target(ast::Aim::Own) => ability.aim = Aim::Own,
            MemberKind::Target(ast::Aim::One { side, dead, optional }) => {
                ability.aim = Aim::One { side: *side, dead: *dead, optional: *optional }
            }
            MemberKind::Target(ast::Aim::Many { side, dead, up_to }) => {
                let up_to =
                    optional(up_to, |count| self.small(count, "the number after `up to`", 1))?;
                ability.aim = Aim::Many { side: *side, dead: *dead, up_to };
            }
            MemberKind::Range(range) => ability.range = Some(self.range(id, range, line)?),
            MemberKind::Statement(statement) => {
                let range = self.resolver().range_like_a_call(statement)?;
                ability.range = Some(self.range(id, range, line)?);
            }
            MemberKind::Cost(pool, price) => {
                let mut scope = self.scope(clause("a cost"));
                let (pool, price) = (scope.resolve(pool), scope.number(price));
                ability.costs.push(stated((pool?, price?), line));
            }
            MemberKind::Cooldown { length, shared } => {
                let shared = shared
                    .as_ref()
                    .map(|name| SharedCooldownId(self.intern(name, Kind::SharedCooldown)));
                let length = self.scope(clause("a cooldown")).duration(length)?;
                match shared {
                    Some(shared) => ability.shared_cooldowns.push(stated((shared, length), line)),
                    None => ability.cooldown = Some(stated(length, line)),
                }
            }
            MemberKind::Cast(time) => {
                let time = self.scope(clause("a cast time")).duration(time)?;
                ability.timing = Some(stated(Timing::Cast(time), line));
            }
            MemberKind::Channel { length, period } => {
                let mut scope = self.scope(clause("a channel's time"));
                let (length, period) = (scope.duration(length), scope.duration(period));
                ability.timing =
                    Some(stated(Timing::Channel { length: length?, period: period? }, line));
            }
            MemberKind::Requires { condition, reason } => {
                let reason = reason.as_ref().map(|name| ReasonId(self.intern(name, Kind::Reason)));
                let condition = self.scope(clause("a `requires` line")).condition(condition)?;
                ability.requires.push(stated((condition, reason), line));
            }
            MemberKind::Show(..) => {
                let context = Context {
                    part: Part::Show,
                    ..Context::of(Owner::Ability(id), "a `show` line")
                };
                ability.shows.push(self.show((Kind::Ability, id.0), context, member)?);
            }
            _ => {}
        }
        Some(())
    }

    fn range(&mut self, id: AbilityId, range: &ast::Expr, line: &Line) -> Option<Stated<Expr>> {
        let mut scope = self.scope(Context::without_dice(Owner::Ability(id), "a range"));
        scope.needs_space("range", line.span)?;
        Some(stated(scope.number(range)?, line))
    }

    /// `cast`, `channel` and `while busy` exclude each other.
    fn check_timing(&mut self, block: &Parts) {
        let mut lines = block.members().filter_map(|member| match member.kind {
            MemberKind::Cast(_) => Some(("cast", member.line.span)),
            MemberKind::Channel { .. } => Some(("channel", member.line.span)),
            MemberKind::WhileBusy => Some(("while busy", member.line.span)),
            _ => None,
        });
        let Some((first, first_span)) = lines.next() else { return };
        let Some((second, span)) = lines.find(|(word, _)| *word != first) else { return };
        let hint = match (first, second) {
            ("while busy", _) | (_, "while busy") => {
                "`while busy` is for an ability that takes no time"
            }
            _ => "a cast runs its body once at the end, and a channel after each period: keep one",
        };
        let error = Diagnostic::error(
            span,
            format!("an ability cannot have both `{first}` and `{second}`"),
        );
        self.report.add(error.label(first_span, format!("`{first}` is here")).hint(hint));
    }

    fn check_costs(&mut self, block: &Parts) {
        let costs = block.members().filter_map(|member| match &member.kind {
            MemberKind::Cost(pool, _) => Some((pool, &member.line)),
            _ => None,
        });
        self.refuse_second_costs(costs);
    }

    pub(super) fn refuse_second_costs<'s>(
        &mut self,
        costs: impl Iterator<Item = (&'s ast::Name, &'s Line)>,
    ) {
        let mut seen = HashMap::new();
        for (pool, line) in costs {
            if let Some(first) = seen.insert(&pool.text, line.span) {
                let error = Diagnostic::error(
                    line.span,
                    format!("this is a second `cost` of `{}`", pool.text),
                );
                let hint = "there is one line a pool: add the amounts up, or change the price with a `before Cost` rule";
                self.report.add(error.label(first, "the first is here").hint(hint));
            }
        }
    }
}
