//! Calls of functions, formulas, tables and routines, and the values after `with`.

use super::*;
use crate::check::names::{self, Value};
use crate::check::report::counted;
use crate::symbols::Kind;
use crate::syntax::ast::{self, Name};

/// Each built-in function, with the names of its parameters. `…` is any number more.
const FUNCTIONS: [(&str, Function, &[&str]); 14] = [
    ("min", Function::Min, &["a", "b", "…"]),
    ("max", Function::Max, &["a", "b", "…"]),
    ("clamp", Function::Clamp, &["x", "lo", "hi"]),
    ("abs", Function::Abs, &["x"]),
    ("floor", Function::Floor, &["x"]),
    ("ceil", Function::Ceil, &["x"]),
    ("round", Function::Round, &["x"]),
    ("sqrt", Function::Sqrt, &["x"]),
    ("pow", Function::Pow, &["x", "n"]),
    ("power", Function::Power, &["x", "y"]),
    ("log", Function::Log, &["x", "base"]),
    ("chance", Function::Chance, &["p"]),
    ("roll", Function::Roll, &["lo", "hi"]),
    ("dice", Function::Dice, &["n", "sides"]),
];

pub const CALLED: [Kind; 3] = [Kind::Formula, Kind::Table, Kind::Routine];

/// A checked call of a routine.
pub struct RoutineCall {
    pub id: RoutineId,
    pub arguments: Vec<Expr>,
    pub returns: Option<Type>,
}

impl Scope<'_> {
    pub fn call(&mut self, name: &Name, arguments: &[ast::Expr], span: Span) -> Option<Expr> {
        let (names, text) = (self.names, name.text.as_str());
        if names.find(text, Kind::Pile).is_some() {
            return self.pile_member(None, name, arguments, span);
        }
        let named = CALLED.iter().find_map(|kind| names.find(text, *kind));
        let function = FUNCTIONS.iter().find(|(spelling, ..)| *spelling == text);
        named.inspect(|named| self.report.refer(name.span, named.span));
        let (kind, ty) = match (named.map(|named| (named.kind, named.index)), function) {
            (Some((Kind::Routine, _)), _) => {
                return self.routine_value(name, arguments, span, false);
            }
            (Some((Kind::Table, index)), _) => {
                let settled = self.settled(Node::Table(TableId(index)), name.span);
                if settled.is_none() {
                    return self.check_alone(arguments);
                }
                let place = match self.catalog.tables[index].size {
                    None => self.arguments(name, arguments, &[("i", Type::Number)], span)?.pop()?,
                    Some(size) => {
                        let wanted = [("row", Type::Number), ("column", Type::Number)];
                        let both = self.arguments(name, arguments, &wanted, span)?;
                        Expr {
                            kind: ExprKind::Function(Function::TwoWay(size), both),
                            ty: Type::Number,
                            span,
                        }
                    }
                };
                (ExprKind::Table(TableId(index), place.into()), self.catalog.tables[index].ty)
            }
            (Some((_, index)), _) => {
                let Some(calls) = self.settled(Node::Formula(FormulaId(index)), name.span) else {
                    return self.check_alone(arguments);
                };
                self.uses.calls.include(calls);
                let formula = &self.catalog.formulas[index];
                let arguments =
                    self.arguments(name, arguments, &parameters(&formula.locals), span)?;
                (ExprKind::Formula(FormulaId(index), arguments), formula.body.ty)
            }
            (None, Some(&(_, function, parameters))) => {
                self.function(name, function, parameters, arguments, span)?
            }
            (None, None) if text == "distance" && !names.doubted.contains(text) => {
                return self.distance(arguments, span);
            }
            (None, None) => {
                if names.shared.contains_key(text) || names.is_in_doubt(text) {
                    self.declared_among(name, &CALLED);
                } else {
                    let message =
                        format!("there is no function, formula, table or routine named `{text}`");
                    let declared = CALLED.iter().flat_map(|kind| names.of_kind(*kind));
                    let candidates = declared
                        .chain(FUNCTIONS.iter().map(|(spelling, ..)| *spelling))
                        .chain(["distance"]);
                    let error = self.report.suggest(
                        Diagnostic::error(name.span, message),
                        text,
                        candidates,
                    );
                    self.report.add(error);
                }
                return self.check_alone(arguments);
            }
        };
        Some(Expr { kind, ty, span })
    }

    /// The call of a routine that must give a value. Only a whole `let` may change the world.
    pub fn routine_value(
        &mut self,
        name: &Name,
        arguments: &[ast::Expr],
        span: Span,
        whole_let: bool,
    ) -> Option<Expr> {
        let RoutineCall { id, arguments, returns } =
            self.routine_call(name, arguments, span, whole_let)?;
        let Some(ty) = returns else {
            let hint = "call it on a line of its own, or end it with `return` and a value";
            return self.error(span, format!("the routine `{}` gives no value", name.text), hint);
        };
        Some(Expr { kind: ExprKind::Routine(id, arguments), ty, span })
    }

    pub fn routine_call(
        &mut self,
        name: &Name,
        arguments: &[ast::Expr],
        span: Span,
        may_change: bool,
    ) -> Option<RoutineCall> {
        let Some(id) = self.resolve::<RoutineId>(name) else { return self.check_alone(arguments) };
        let (text, Context { what, reach, owner, .. }) = (&name.text, self.context);
        if reach != Reach::World {
            let message = format!("{what} cannot call a routine, and `{text}` is one");
            return self.error(name.span, message, "a formula can be called anywhere");
        }
        let Some(calls) = self.settled(Node::Routine(id), name.span) else {
            self.check_alone::<()>(arguments);
            return Some(RoutineCall {
                id,
                arguments: Vec::new(),
                returns: Some(self.guess(Node::Routine(id))?),
            });
        };
        let routine = &self.catalog[id];
        let wanted = parameters(&routine.body.locals[..routine.parameter_count]);
        let arguments = self.arguments(name, arguments, &wanted, span);
        if routine.changes_world {
            if owner == Owner::Play || self.context.is_pricing() {
                let message = format!("{what} cannot call `{text}`, which changes the world");
                let message = if owner == Owner::Play {
                    message.replacen(what, "a play", 1)
                } else {
                    message
                };
                return self.error(
                    name.span,
                    message,
                    "it can call a routine that changes nothing but its own `let` names",
                );
            }
            if !may_change {
                let message = format!(
                    "the routine `{text}` changes the world, so it cannot be part of an expression"
                );
                return self.error(
                    name.span,
                    message,
                    format!("call it as a statement, `{text}(…)`, or as `let x = {text}(…)`"),
                );
            }
        }
        if routine.uses_caller && owner == Owner::Play {
            let message = format!(
                "a play cannot call `{text}`, which reads its caller's subject, tags or `ability`"
            );
            return self.error(
                name.span,
                message,
                "a play has no `self`: give the routine an `entity` parameter",
            );
        }
        if routine.uses_dice {
            self.may_roll(text, name.span)?;
        }
        self.uses.calls.include(calls);
        self.uses.changes_world |= routine.changes_world;
        self.uses.caller |= routine.uses_caller;
        Some(RoutineCall { id, arguments: arguments?, returns: routine.returns })
    }

    /// The values after `with`, for the ability or effect called `owner`.
    pub fn with(
        &mut self,
        written: &[ast::Argument],
        signature: &Signature,
        owner: &str,
    ) -> Option<Arguments> {
        let mut given = vec![None; signature.parameters.len()];
        all(written.iter().map(|ast::Argument { name, value }| {
            let Some(index) = names::position(&signature.parameters, &name.text) else {
                self.unknown_parameter(name, signature, owner);
                return self.check_alone(std::slice::from_ref(value));
            };
            let Value { span, ty, choice, .. } = signature.parameters[index];
            self.report.refer(name.span, span);
            if let Some(first) = given[index].replace(name.span) {
                let error =
                    Diagnostic::error(name.span, format!("`with` gives `{}` twice", name.text));
                return self.report.fail(error.label(first, "first here"));
            }
            let value = self.typed(value, ty?)?;
            self.warn_of_other_choice(&name.text, choice, &value);
            Some((index, value))
        }))
    }

    fn unknown_parameter(&mut self, name: &Name, signature: &Signature, owner: &str) {
        let text = &name.text;
        if self.names.doubted.contains(text) || self.names.incomplete {
            return;
        }
        let error =
            Diagnostic::error(name.span, format!("`{owner}` has no parameter named `{text}`"));
        let known = signature.parameters.iter().map(|value| value.name.as_str());
        let error = self.report.suggest(error, text, known.clone());
        self.report.add(match known.collect::<Vec<_>>().join(", ") {
            _ if !error.hints.is_empty() => error,
            known if known.is_empty() => {
                error.hint(format!("give it one with the line `takes {text}`"))
            }
            known => error.hint(format!("it takes `{known}`")),
        });
    }

    /// Checks the arguments of a call that has failed, for errors and names of their own.
    fn check_alone<T>(&mut self, arguments: &[ast::Expr]) -> Option<T> {
        let values = arguments.iter().filter(|it| !matches!(it.kind, ast::ExprKind::Point(_)));
        values.for_each(|argument| _ = self.expr(argument));
        None
    }

    pub(super) fn arguments(
        &mut self,
        name: &Name,
        written: &[ast::Expr],
        wanted: &[(&str, Type)],
        span: Span,
    ) -> Option<Vec<Expr>> {
        if written.len() != wanted.len() {
            let names: Vec<_> = wanted.iter().map(|(name, _)| *name).collect();
            self.wrong_count(name, &names, written.len(), span);
            return self.check_alone(written);
        }
        all(written.iter().zip(wanted).map(|(argument, (_, ty))| self.typed(argument, *ty)))
    }

    fn wrong_count(&mut self, name: &Name, parameters: &[&str], given: usize, span: Span) {
        let wanted = match parameters {
            [rest @ .., "…"] => format!("at least {}", counted(rest.len(), "argument")),
            _ => counted(parameters.len(), "argument"),
        };
        let error = Diagnostic::error(
            span,
            format!("`{}` takes {wanted}, but is given {given}", name.text),
        );
        self.report.add(error.hint(format!("write `{}({})`", name.text, parameters.join(", "))));
    }

    fn function(
        &mut self,
        name: &Name,
        function: Function,
        parameters: &[&str],
        written: &[ast::Expr],
        span: Span,
    ) -> Option<(ExprKind, Type)> {
        use Function::*;
        if matches!(function, Chance | Roll | Dice) {
            self.may_roll(&name.text, span)?;
        }
        let fits = if matches!(function, Min | Max) {
            written.len() >= 2
        } else {
            written.len() == parameters.len()
        };
        if !fits {
            self.wrong_count(name, parameters, written.len(), span);
            return self.check_alone(written);
        }
        let arguments = if matches!(function, Min | Max | Clamp | Abs) {
            let arguments = all(written.iter().map(|argument| self.quantity(argument)))?;
            let start = format!("`{}` cannot mix", name.text);
            arguments
                .iter()
                .try_for_each(|argument| self.alike(&arguments[0], argument, &start))?;
            arguments
        } else {
            all(written.iter().map(|argument| self.number(argument)))?
        };
        let ends = match function {
            Roll => &arguments[..],
            Dice => &arguments[1..],
            _ => &[],
        };
        if let Some(end) = ends.iter().find(|end| is_written_as_a_fraction(end)) {
            let message = format!(
                "`{}` gives whole numbers, but `{}` is a fraction",
                name.text,
                self.quoted(end.span)
            );
            return self.error(
                end.span,
                message,
                "roll in hundredths, as in `roll(85, 100) / 100`",
            );
        }
        if function == Pow {
            self.warn_of_rounded_exponent(&arguments[1]);
        }
        let ty = if function == Chance { Type::Condition } else { arguments[0].ty };
        Some((ExprKind::Function(function, arguments), ty))
    }
}

fn parameters(locals: &[Local]) -> Vec<(&str, Type)> {
    locals.iter().map(|local| (local.name.as_str(), local.ty)).collect()
}

fn is_written_as_a_fraction(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Literal(value) => !value.is_whole(),
        ExprKind::Negate(inner) => is_written_as_a_fraction(inner),
        _ => false,
    }
}
