//! The statements that set off an ability: `act`, `use` and `trigger`.

use super::*;
use crate::symbols::Kind;
use crate::syntax::ast;

impl Scope<'_> {
    pub(super) fn acting(
        &mut self,
        uses: bool,
        what: &ast::Expr,
        targets: &[ast::Expr],
        with: &[ast::Argument],
        span: Span,
    ) -> Option<StatementKind> {
        if self.context.owner == Owner::Play {
            let hint =
                "make it a step of its own, and follow that with `expect done` or `expect refused`";
            return self.error(span, "in a play, `let` cannot take an act", hint);
        }
        self.report.uses_owners |= uses;
        let doing = match uses {
            true => self
                .entity(what)
                .zip(self.with_for_any_thing(with))
                .map(|(thing, with)| Doing::Thing(thing, with)),
            false => self
                .ability_with("act", what, with)
                .map(|(ability, with)| Doing::Ability(ability, with)),
        };
        let at = match (targets, targets.first().and_then(|first| self.as_group(first))) {
            ([only], Some(group)) => self.members(&group, only.span).map(Aimed::Group),
            _ => all(targets.iter().map(|target| self.entity(target))).map(Aimed::Each),
        };
        Some(StatementKind::Act { doing: doing?, at: at?, result: None })
    }

    pub(super) fn trigger(
        &mut self,
        written: &ast::Expr,
        target: &Option<ast::Expr>,
        with: &[ast::Argument],
        span: Span,
    ) -> Option<StatementKind> {
        if let Some(thing) = self.after_keyword("use", written) {
            return self.trigger_use(&thing, target, with, span);
        }
        if matches!(&written.kind, ast::ExprKind::Name(name) if name.text == "same")
            && self.locals.find("same").is_none()
            && self.own_value("same").is_none()
            && !self.may_be_declared("same", &[Kind::Ability])
        {
            return self.trigger_same(target, with, span);
        }
        let (called, target) =
            (self.ability_with("trigger", written, with), self.acted_on(target, "at", span));
        let (ability, with) = called?;
        Some(StatementKind::Trigger { ability, target: target?, with })
    }

    fn trigger_same(
        &mut self,
        target: &Option<ast::Expr>,
        with: &[ast::Argument],
        span: Span,
    ) -> Option<StatementKind> {
        let happening = optional(&self.context.heard, |heard| heard.happening)?;
        if !matches!(happening, Some(Happening::Activate(_) | Happening::Hit(_))) {
            let message = "`trigger same` can be used only in an Activate or Hit rule";
            let hint = "it repeats the act that the rule hears: elsewhere, name the ability";
            return self.error(span, message, hint);
        }
        if let Some(first) = with.first() {
            let hint = "it has the parameters of the act that it repeats";
            return self.error(first.name.span, "`trigger same` takes no `with`", hint);
        }
        optional(target, |target| self.entity(target)).map(StatementKind::TriggerSame)
    }

    /// The ability after `keyword`, and the values after its `with`.
    fn ability_with(
        &mut self,
        keyword: &str,
        written: &ast::Expr,
        with: &[ast::Argument],
    ) -> Option<(Expr, Arguments)> {
        if let ast::ExprKind::Name(name) = &written.kind
            && self.names.find(&name.text, Kind::Effect).is_some()
            && self.names.find(&name.text, Kind::Ability).is_none()
            && !matches!(name.text.as_str(), "ability" | "none")
        {
            return self.declared(name, Kind::Ability).and(None);
        }
        let ability = self.typed(written, Type::Ability)?;
        let with = match ability.kind {
            _ if with.is_empty() => Vec::new(),
            ExprKind::AbilityName(Some(id)) => {
                self.with(with, &self.names.abilities[id.0], &self.catalog[id].head.name)?
            }
            _ => {
                let message = format!("`{keyword} … with` must name its ability");
                let hint = "parameters belong to one ability: write its name, or leave `with` out";
                return self.error(ability.span, message, hint);
            }
        };
        Some((ability, with))
    }
}
