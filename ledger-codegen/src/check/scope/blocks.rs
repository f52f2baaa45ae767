//! Blocks, the statements that steer them, and those that change a happening.

use super::*;
use crate::check::names::described;
use crate::symbols::Kind;
use crate::syntax::ast::{self, StatementKind as Written};

impl Scope<'_> {
    pub fn block<'s>(&mut self, written: impl IntoIterator<Item = &'s ast::Statement>) -> Block {
        let statements = self.statements(written);
        Block { locals: self.finish(), statements }
    }

    pub fn statement(&mut self, written: &ast::Statement) -> Option<Statement> {
        let span = written.line.span;
        self.reach(span);
        let kind = match &written.kind {
            Written::If { branches, otherwise } => self.branches(branches, otherwise.as_ref()),
            Written::Repeat { .. } | Written::For { .. } | Written::Ask { .. } => {
                self.looping(written)
            }
            Written::Together(body) => self.together(body, &written.line),
            Written::Afterwards(body) => self.afterwards(body, &written.line),
            _ => self.one_line(written),
        };
        let when = optional(&written.when, |when| self.condition(when));
        self.uses.failed |= kind.is_none() || when.is_none();
        Some(Statement { kind: kind?, when: when?, line: written.line.clone() })
    }

    pub(super) fn statements<'s>(
        &mut self,
        written: impl IntoIterator<Item = &'s ast::Statement>,
    ) -> Vec<Statement> {
        let depth = self.locals.depth();
        let statements = written.into_iter().filter_map(|each| self.statement(each)).collect();
        self.close(depth);
        statements
    }

    fn branches(
        &mut self,
        written: &[(ast::Expr, ast::Branch)],
        otherwise: Option<&ast::Branch>,
    ) -> Option<StatementKind> {
        let branches = all(written.iter().map(|(condition, branch)| {
            let (condition, body) = (self.condition(condition), self.statements(&branch.body));
            Some(Stated { value: (condition?, body), line: branch.line.clone() })
        }));
        let otherwise = otherwise.map(|branch| Stated {
            value: self.statements(&branch.body),
            line: branch.line.clone(),
        });
        Some(StatementKind::If { branches: branches?, otherwise })
    }

    fn one_line(&mut self, written: &ast::Statement) -> Option<StatementKind> {
        let line = &written.line;
        Some(match &written.kind {
            Written::Error => return None,
            Written::Let(name, value) => {
                if let Some(act) = self.act_like_a_call(value) {
                    return self.let_result(name, &act, line);
                }
                let value = match &value.unbracketed().kind {
                    ast::ExprKind::Call(called, arguments)
                        if self.names.find(&called.text, Kind::Routine).is_some() =>
                    {
                        self.routine_value(called, arguments, value.span, true)
                    }
                    _ => self.expr(value),
                };
                StatementKind::Let(
                    self.bind(name, Kind::Local, value.as_ref().map(|value| value.ty)),
                    value?,
                )
            }
            Written::LetResult(name, inner) => self.let_result(name, inner, line)?,
            Written::Set(place, value) => self.set(place, value, line)?,
            Written::Call(name, arguments) => {
                if let Some(statement) = self.statement_like_a_call(name, arguments) {
                    return self.changing(&statement, line);
                }
                self.not_while_pricing(line)?;
                let call = self.routine_call(name, arguments, line.span, true)?;
                StatementKind::Call(call.id, call.arguments)
            }
            Written::Return(value) => self.returning(value, line.span)?,
            Written::Scale(factor) => {
                self.changed_amount("scale", line.span)?;
                StatementKind::Scale(self.number(factor)?)
            }
            Written::Reduce(amount) => {
                StatementKind::Reduce(self.flat_change("reduce", amount, line.span)?)
            }
            Written::Add(amount) => StatementKind::Add(self.flat_change("add", amount, line.span)?),
            Written::Tag(tags) => {
                self.only_before("tag", line.span)?;
                StatementKind::Tag(self.tags(tags)?)
            }
            Written::Untag(tags) => {
                self.only_before("untag", line.span)?;
                StatementKind::Untag(self.tags(tags)?)
            }
            Written::Prevent => {
                self.only_before("prevent", line.span)?;
                StatementKind::Prevent
            }
            Written::Refuse(reason) => self.refusal(reason, line.span)?,
            other => self.changing(other, line)?,
        })
    }

    fn let_result(
        &mut self,
        name: &ast::Name,
        inner: &Written,
        line: &Line,
    ) -> Option<StatementKind> {
        let mut kind = self.changing(inner, line);
        let (ty, result) = match &mut kind {
            Some(
                StatementKind::Change { result, .. } | StatementKind::AskChoice { result, .. },
            ) => (Some(Type::Number), Some(result)),
            Some(
                StatementKind::Move { result, .. }
                | StatementKind::Swap { result, .. }
                | StatementKind::Act { result, .. },
            ) => (Some(Type::Condition), Some(result)),
            Some(StatementKind::Make { result, .. }) => (Some(Type::Entity), Some(result)),
            Some(StatementKind::Apply { result, .. }) if self.context.owner == Owner::Play => {
                (Some(Type::Instance), Some(result))
            }
            Some(_) => {
                let hint =
                    "only a play can name an instance; here, read it with `who.Effect.stacks`";
                (
                    self.error(line.span, "`apply` gives no result for `let` in a catalog", hint),
                    None,
                )
            }
            None => (None, None),
        };
        let id = self.bind(name, Kind::Local, ty);
        *result? = Some(id);
        kind
    }

    fn set(
        &mut self,
        written: &ast::Expr,
        value: &ast::Expr,
        line: &Line,
    ) -> Option<StatementKind> {
        let Some((place, ty)) = self.place(written, line) else {
            return self.expr(value).and(None);
        };
        self.uses.changes_world |= !matches!(place, Place::Local(_));
        let value = self.typed(value, ty)?;
        if let Place::StatBase(_, stat) = place {
            self.give_to_stat(stat, &value);
        }
        Some(StatementKind::Set(place, value))
    }

    fn place(&mut self, written: &ast::Expr, line: &Line) -> Option<(Place, Type)> {
        let Expr { kind, ty, span } = self.expr(written)?;
        let text = self.quoted(span);
        let mut fixed = |what: &str, hint: String| {
            self.error(span, format!("`{text}` {what}, so `set` cannot change it"), hint)
        };
        let copy = || "copy it into a `let` name, and change that".to_owned();
        let place = match kind {
            ExprKind::Amount => {
                return self.only_before("set amount", line.span).and(Some((Place::Amount, ty)));
            }
            ExprKind::Count => {
                return self.only_before("set count", line.span).and(Some((Place::Count, ty)));
            }
            ExprKind::Local(id) => match self.locals.binding(id).kind {
                Kind::Local => Place::Local(id),
                kind => {
                    let message = format!(
                        "`{text}` is {}, which is read-only, so `set` cannot change it",
                        kind.described()
                    );
                    return self.error(span, message, copy());
                }
            },
            ExprKind::Kept(index) => Place::Kept(index),
            ExprKind::Read(who, Reading::StatBase(stat)) => Place::StatBase(*who, stat),
            ExprKind::Read(who, Reading::Pool(pool)) => Place::Pool(*who, pool),
            ExprKind::Read(who, Reading::Team) => Place::Team(*who),
            ExprKind::Read(who, Reading::Owner) => Place::Owner(*who),
            ExprKind::Read(_, Reading::Place | Reading::PileCount(_))
            | ExprKind::PileMember { .. } => {
                return fixed(
                    "is read-only",
                    "`move`, `swap` and `shuffle` change a pile".to_owned(),
                );
            }
            ExprKind::Read(who, Reading::DrawCount(draw)) => Place::DrawCount(*who, draw),
            ExprKind::Read(who, Reading::Xp) => Place::Xp(*who),
            ExprKind::Read(_, Reading::Coordinate(_)) => {
                return fixed("is read-only", "`place who at x, y` moves an entity".to_owned());
            }
            ExprKind::Read(_, Reading::Refill(_)) => {
                return fixed(
                    "is read-only",
                    "`hasten`, `delay` and `restart` move a timer".to_owned(),
                );
            }
            ExprKind::Parameter(_) => return fixed("is a parameter, which is read-only", copy()),
            ExprKind::Const(_) => return fixed("is a constant", copy()),
            ExprKind::Read(_, Reading::Stat(_)) => {
                return fixed(
                    "is a stat, worked out from its base and modifiers",
                    format!("write `set {text}.base = …`"),
                );
            }
            ExprKind::Stacks | ExprKind::Read(_, Reading::Stacks(_)) => {
                return fixed(
                    "is read-only",
                    "`apply` adds stacks, and `remove 1 stack of …` takes one".to_owned(),
                );
            }
            _ => {
                let hint = "it can change a `let` name, the effect's own kept value, `who.Stat.base`, `who.Pool`, `who.team`, `who.owner`, `who.xp` or `who.Draw.count`";
                return fixed("is read-only", hint.to_owned());
            }
        };
        self.not_while_pricing(line)?;
        self.not_a_copy(&place, span)?;
        Some((place, ty))
    }

    fn returning(&mut self, written: &Option<ast::Expr>, span: Span) -> Option<StatementKind> {
        if self.context.owner != Owner::Routine {
            let hint = "to skip the rest of a block, put it under an `if`";
            return self.error(span, "`return` can be used only in a routine", hint);
        }
        let hint = "it runs once its routine has ended: to skip the rest of it, use an `if`";
        self.not_afterwards("`return`", span, hint)?;
        let value = optional(written, |value| self.expr(value))?;
        let ty = value.as_ref().map(|value| value.ty);
        let (first, first_span) = *self.returned.get_or_insert((ty, span));
        if first != ty {
            let given = |ty: Option<Type>| ty.map_or("no value", described);
            let message = format!(
                "this `return` gives {}, but an earlier one gives {}",
                given(ty),
                given(first)
            );
            let error = Diagnostic::error(span, message)
                .label(first_span, format!("this gives {}", given(first)));
            return self.report.fail(
                error.hint("every `return` of a routine gives a value of one type, or none does"),
            );
        }
        Some(StatementKind::Return(value))
    }

    fn refusal(&mut self, reason: &ast::Name, span: Span) -> Option<StatementKind> {
        if let Some(heard) = self.context.heard {
            heard.happening?;
        }
        if !self.context.is_pricing() {
            let message = "`refuse` can be used only in a `before Activate` or `before Cost` rule";
            let hint =
                "an ability says `requires … else Name`, and other `before` rules say `prevent`";
            return self.error(span, message, hint);
        }
        Some(StatementKind::Refuse(ReasonId(self.names.find(&reason.text, Kind::Reason)?.index)))
    }

    fn flat_change(&mut self, word: &str, amount: &ast::Expr, span: Span) -> Option<Expr> {
        let ty = self.changed_amount(word, span)?;
        if let ast::ExprKind::Number { value, percent: true } = amount.unbracketed().kind {
            let factor = if word == "add" { Num::ONE + value } else { Num::ONE - value };
            let hint =
                format!("for a share of the amount, write `scale {}%`", factor * Num::new(100));
            let text = self.quoted(amount.span);
            if ty == Type::Duration {
                return self.error(
                    amount.span,
                    format!("`{word}` needs a duration here, but `{text}` is a number"),
                    hint,
                );
            }
            let message =
                format!("`{word}` is flat, so `{word} {text}` changes the amount by only {value}");
            self.report.add(Diagnostic::warning(span, message).hint(hint));
        }
        self.typed(amount, ty)
    }

    fn changed_amount(&mut self, word: &str, span: Span) -> Option<Type> {
        self.only_before(word, span)?;
        self.amount_type(word, span)
    }

    fn only_before(&mut self, word: &str, span: Span) -> Option<()> {
        let hint = match (self.context.heard, self.context.owner) {
            (Some(Heard { before: true, .. }), _) => {
                let hint = "the happening is over by the time that it runs: move this line out of the block";
                return self.not_afterwards(&format!("use `{word}`"), span, hint);
            }
            (Some(_), _) => {
                "in an `after` rule the change is already made: write `before` in its header"
            }
            (None, Owner::Routine) => {
                "a routine cannot see its caller's happening: return a value, and use it in the rule"
            }
            (None, Owner::Ability(_)) if word == "tag" => {
                "an ability's own tags are given by `tags`"
            }
            (None, _) => {
                "it changes a happening, so it belongs under a header such as `before Damage to holder`"
            }
        };
        self.error(span, format!("`{word}` can be used only in a `before` rule"), hint)
    }

    /// Succeeds unless this is a rule that runs while an act is being checked.
    pub fn not_while_pricing(&mut self, line: &Line) -> Option<()> {
        if !self.context.is_pricing() {
            return Some(());
        }
        let mut words = line.text.split([' ', '(']);
        let word = if line.text.starts_with("let ") { words.nth(3) } else { words.next() };
        let what = self.context.what;
        let message = format!(
            "{what} changes its happening and nothing else, so it cannot use `{}`",
            word.unwrap_or_default()
        );
        let hint = match self.context.heard?.happening? {
            Happening::Cost(_) => {
                "it also runs for acts that are refused: move this to an `after Cost` rule"
            }
            _ => "it also runs for acts that are refused: move this to an `after Activate` rule",
        };
        self.error(line.span, message, hint)
    }
}
