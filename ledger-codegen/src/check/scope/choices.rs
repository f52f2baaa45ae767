//! Which values are of a choice, and the warnings for a member of another.

use super::*;

impl Scope<'_> {
    /// The choice of an expression that is only a member, or a stat or a parameter of one.
    pub fn choice_of(&self, expr: &Expr) -> Option<ChoiceId> {
        match expr.kind {
            ExprKind::Member(choice, _) => Some(choice),
            ExprKind::Parameter(index) => self.signature()?.parameters.get(index)?.choice,
            ExprKind::Read(_, Reading::Value(effect, index)) => {
                self.names.effects[effect.0].parameters.get(index)?.choice
            }
            ExprKind::Read(
                _,
                Reading::Stat(stat) | Reading::StatBase(stat) | Reading::StatTagged(stat),
            ) => self.catalog[stat].choice,
            _ => None,
        }
    }

    pub fn give_to_stat(&mut self, stat: StatId, value: &Expr) {
        let stat = &self.catalog[stat];
        self.warn_of_other_choice(&stat.head.name, stat.choice, value);
    }

    pub(super) fn compare_choices(&mut self, left: &Expr, right: &Expr) {
        for (holder, other) in [(left, right), (right, left)] {
            if let Some(choice) = self.choice_of(holder)
                && !matches!(holder.kind, ExprKind::Member(..))
            {
                self.warn_of_other_choice(&self.quoted(holder.span), Some(choice), other);
            }
        }
    }

    /// Warns if `value` is a member of a choice other than that of `holder`.
    pub(super) fn warn_of_other_choice(
        &mut self,
        holder: &str,
        choice: Option<ChoiceId>,
        value: &Expr,
    ) {
        match (choice, &value.kind) {
            (Some(_), ExprKind::If { then, otherwise, .. }) => {
                self.warn_of_other_choice(holder, choice, then);
                self.warn_of_other_choice(holder, choice, otherwise);
            }
            (Some(own), &ExprKind::Member(other, index)) if own != other => {
                let (own, other) = (&self.catalog[own], &self.catalog[other]);
                let (member, name) = (&other.members[index], &own.head.name);
                let message = format!(
                    "`{holder}` is of `{name}`, but `{member}` is a member of `{}`",
                    other.head.name
                );
                let hint = match own.members.get(index) {
                    Some(same) => {
                        format!("it counts as {}, which in `{name}` is `{same}`", index + 1)
                    }
                    None => format!("it counts as {}, which is no member of `{name}`", index + 1),
                };
                self.report.add(Diagnostic::warning(value.span, message).hint(hint));
            }
            _ => {}
        }
    }
}
