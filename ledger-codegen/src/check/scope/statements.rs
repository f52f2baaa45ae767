//! The statements that change the world.

use super::*;
use crate::symbols::Kind;
use crate::syntax::ast::{self, StatementKind as Written};

impl Scope<'_> {
    pub fn changing(&mut self, written: &Written, line: &Line) -> Option<StatementKind> {
        self.not_while_pricing(line)?;
        // Each carries its caller's default `by`, tags or ability, if it stands in a routine.
        (self.uses.changes_world, self.uses.caller) = (true, true);
        let span = line.span;
        self.report.uses_owners |= matches!(
            written,
            Written::Kill { .. } | Written::Leave(_) | Written::Move { .. } | Written::Swap { .. }
        );
        Some(match written {
            Written::Change { change, amount, target, by, tags } => {
                let (change, word) = match change {
                    ast::Change::Deal => (Some(Change::Deal), "to"),
                    ast::Change::Heal => (Some(Change::Heal), "to"),
                    ast::Change::Gain(pool) => (self.resolve(pool).map(Change::Gain), "to"),
                    ast::Change::Lose(pool) => (self.resolve(pool).map(Change::Lose), "from"),
                    ast::Change::Raise(event) => (self.resolve(event).map(Change::Raise), "of"),
                };
                let amount = optional(amount, |amount| self.number(amount));
                let target = self.acted_on(target, word, span);
                let (by, tags) = (optional(by, |by| self.entity(by)), self.tagging(tags));
                let (change, target, by) = (change?, target?, by?);
                self.warn_of_slips(change, &target, by.is_some(), span);
                let amount = amount?.unwrap_or(Expr::number(Num::ZERO, span));
                StatementKind::Change { change, amount, target, by, tags: tags?, result: None }
            }
            Written::Apply { effect: name, target, by, duration, stacks, with } => {
                let effect = self.resolve::<EffectId>(name);
                let (target, by) =
                    (self.acted_on(target, "to", span), optional(by, |by| self.entity(by)));
                let duration = optional(duration, |duration| self.duration(duration));
                let stacks = optional(stacks, |stacks| self.number(stacks));
                let with = self.with(with, &self.names.effects[effect?.0], &name.text)?;
                StatementKind::Apply {
                    effect: effect?,
                    target: target?,
                    by: by?,
                    duration: duration?,
                    stacks: stacks?,
                    with,
                    result: None,
                }
            }
            Written::Remove { name, stacks, target } => self.removal(name, stacks, target, span)?,
            Written::RemoveHaving { all, having, target, up_to } => {
                let (having, target) = (self.having(having), self.acted_on(target, "from", span));
                let up_to = optional(up_to, |count| self.number(count));
                StatementKind::RemoveHaving {
                    all: *all,
                    having: having?,
                    target: target?,
                    up_to: up_to?,
                }
            }
            Written::Copy { passes, which, from, to, up_to } => {
                let which = match which {
                    ast::Which::Effect(effect) => self.resolve(effect).map(Which::Effect),
                    ast::Which::Having(having) => self.having(having).map(Which::Having),
                };
                let (from, to) = (self.acted_on(from, "from", span), self.entity(to));
                let up_to = optional(up_to, |count| self.number(count))?;
                StatementKind::Copy { passes: *passes, which: which?, from: from?, to: to?, up_to }
            }
            Written::Act { uses, what, targets, with } => {
                self.acting(*uses, what, targets, with, span)?
            }
            Written::Trigger { ability, target, with } => {
                self.trigger(ability, target, with, span)?
            }
            Written::TriggerUse { thing, target, with } => {
                self.trigger_use(thing, target, with, span)?
            }
            Written::Interrupt(who) => StatementKind::Interrupt(self.entity(who)?),
            Written::Reset(ability, who) => {
                let (ability, who) = (self.resolve(ability), self.acted_on(who, "of", span));
                StatementKind::Reset(ability?, who?)
            }
            Written::Restart(name, who) => {
                let named = self.declared_among(name, &[Kind::Ability, Kind::Pool]);
                let (named, who) = named.zip(self.acted_on(who, "of", span))?;
                match named.kind {
                    Kind::Ability => StatementKind::Restart(AbilityId(named.index), who),
                    _ => StatementKind::RestartRefill(PoolId(named.index), who),
                }
            }
            &Written::Hasten { delays, ref name, ref target, ref by } => {
                let named = self.declared_among(name, &[Kind::Ability, Kind::Pool]);
                let (target, by) = (self.acted_on(target, "of", span), self.duration(by));
                let (named, target, by) = (named?, target?, by?);
                let (ability, pool) = (AbilityId(named.index), PoolId(named.index));
                match named.kind {
                    Kind::Ability => StatementKind::HastenCooldown { delays, ability, target, by },
                    _ => StatementKind::HastenRefill { delays, pool, target, by },
                }
            }
            Written::Place(placings) => self.placing(placings, span)?,
            Written::Unplace(who) => {
                self.needs_space("unplace", span)?;
                StatementKind::Unplace(self.entity(who)?)
            }
            Written::Restock(who) => StatementKind::Restock(self.entity(who)?),
            Written::Make(making) => {
                StatementKind::Make { making: self.making(making, span)?, result: None }
            }
            Written::Kill { target, by, tags } => {
                let (target, by, tags) =
                    (self.entity(target), optional(by, |by| self.entity(by)), self.tagging(tags));
                StatementKind::Kill { target: target?, by: by?, tags: tags? }
            }
            Written::Leave(who) => StatementKind::Leave(self.entity(who)?),
            Written::Move { target, into, by, tags } => {
                let target = self.entity(target);
                let into = optional(into, |into| self.destination(into, target.as_ref(), span));
                let (by, tags) = (optional(by, |by| self.entity(by)), self.tagging(tags));
                StatementKind::Move {
                    target: target?,
                    into: into?,
                    by: by?,
                    tags: tags?,
                    result: None,
                }
            }
            Written::Swap { one, other, by, tags } => {
                let (one, other) = (self.entity(one), self.entity(other));
                let (by, tags) = (optional(by, |by| self.entity(by)), self.tagging(tags));
                StatementKind::Swap { one: one?, other: other?, by: by?, tags: tags?, result: None }
            }
            Written::Shuffle(pile) => {
                let (pile, of) = self.pile_of(pile, span)?;
                StatementKind::Shuffle(pile, of)
            }
            Written::AskChoice { choice, by } => self.ask_choice(choice, by, span)?,
            Written::Revive { target, life } => {
                let (target, life) = (self.entity(target), self.number(life));
                StatementKind::Revive { target: target?, life: life? }
            }
            Written::Draw(draw, who) => {
                let (draw, who) = (self.resolve(draw), self.acted_on(who, "for", span));
                StatementKind::Draw(draw?, who?)
            }
            _ => return None,
        })
    }

    /// The entity after `word`, or the subject.
    pub(super) fn acted_on(
        &mut self,
        written: &Option<ast::Expr>,
        word: &str,
        span: Span,
    ) -> Option<Expr> {
        match written {
            Some(who) => self.entity(who),
            None => {
                self.subject(span, || format!("say whom this acts on: add `{word}` and its name"))
            }
        }
    }

    fn warn_of_slips(&mut self, change: Change, target: &Expr, says_by: bool, span: Span) {
        let Names { has_damage_line, incomplete, doubted, .. } = self.names;
        if matches!(change, Change::Deal | Change::Heal)
            && !has_damage_line
            && !incomplete
            && doubted.is_empty()
        {
            let warning = Diagnostic::warning(
                span,
                "this does nothing, since the catalog has no `damage` line",
            );
            self.report.add(
                warning.hint("name the life pool on a line of its own, as in `damage Health`"),
            );
        }
        let is_holder = |heard: Heard| match target.kind {
            ExprKind::Actor => heard.by_holder,
            ExprKind::Target => heard.to_holder,
            _ => matches!(target.kind, ExprKind::Subject),
        };
        if change == Change::Deal && self.context.heard.is_some_and(is_holder) && !says_by {
            let warning = Diagnostic::warning(
                span,
                "this rule deals damage to its own holder without saying `by`",
            );
            let hint = "the holder counts as dealing it: add `by source` to credit the effect's source, or `by holder` to keep that";
            self.report.add(warning.hint(hint));
        }
    }

    fn removal(
        &mut self,
        name: &ast::Name,
        stacks: &Option<ast::Expr>,
        target: &Option<ast::Expr>,
        span: Span,
    ) -> Option<StatementKind> {
        let stacks = optional(stacks, |stacks| self.number(stacks));
        let in_play = self.context.owner == Owner::Play;
        if let Some((id, local)) = self.locals.find(&name.text).filter(|_| in_play) {
            self.report.refer(name.span, local.name.span);
            return match (local.ty?, stacks?, target) {
                (Type::Instance, None, None) => Some(StatementKind::RemoveInstance(id)),
                (Type::Instance, ..) => {
                    let message = format!("`{}` is one instance, and is removed whole", name.text);
                    self.error(span, message, format!("write just `remove {}`", name.text))
                }
                _ => {
                    let message = format!("`{}` is not an effect or an instance", name.text);
                    self.error(name.span, message, "`leave` takes an entity out of the world")
                }
            };
        }
        if name.text == "self" && self.names.find("self", Kind::Effect).is_none() {
            return match (self.context.owner, target) {
                (Owner::Effect(_), None) => Some(StatementKind::RemoveSelf { stacks: stacks? }),
                (Owner::Effect(_), Some(who)) => self.error(
                    who.span,
                    "`remove self` takes no `from`",
                    "it ends this instance: to end another's, name the effect",
                ),
                _ => self.error(
                    span,
                    "`remove self` can be used only in an effect",
                    "name the effect to remove",
                ),
            };
        }
        let (effect, target) = (self.resolve(name), self.acted_on(target, "from", span));
        Some(StatementKind::Remove { effect: effect?, target: target?, stacks: stacks? })
    }
}
