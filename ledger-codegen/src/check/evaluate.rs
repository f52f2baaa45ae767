//! Working out an expression while compiling: for constants, and for origins.

use std::cell::Cell;
use std::rc::Rc;

use ledger_runtime::FaultKind;
use ledger_runtime::rules::{self, Checked};

use super::limits;
use crate::model::*;

/// What a `power` or a `log` counts for.
const STEPS_OF_A_SERIES: u64 = 50;

/// A condition is 1 or 0.
pub struct Evaluator<'a> {
    catalog: &'a Catalog,
    work: &'a Work,
    /// Gives the value of anything but arithmetic, constants, formulas and tables.
    outside: &'a mut dyn FnMut(&Expr) -> Option<Num>,
    /// The first operation that had no result, and so gave 0.
    pub fault: Option<FaultKind>,
    /// The limit at which the first result that did not fit stopped.
    pub saturated: Option<Num>,
}

/// The arithmetic done so far for one catalog or play file. Without a limit on it, a few lines of
/// formulas could keep the compiler busy for days.
#[derive(Clone, Default)]
pub struct Work(Rc<Cell<u64>>);

impl Work {
    pub fn is_over_the_limit(&self) -> bool {
        self.0.get() > limits::ARITHMETIC
    }

    fn add(&self, steps: u64) -> Option<()> {
        self.0.set(self.0.get().saturating_add(steps));
        (!self.is_over_the_limit()).then_some(())
    }
}

pub fn truth(holds: bool) -> Num {
    Num::new(holds.into())
}

impl<'a> Evaluator<'a> {
    pub fn new(
        catalog: &'a Catalog,
        work: &'a Work,
        outside: &'a mut dyn FnMut(&Expr) -> Option<Num>,
    ) -> Self {
        Self { catalog, work, outside, fault: None, saturated: None }
    }

    pub fn value(&mut self, expr: &Expr) -> Option<Num> {
        // An explicit stack, since formulas nest 32 deep and each may be a long sum.
        let mut steps = vec![Step::Start(expr, None)];
        let mut values: Vec<Num> = Vec::new();
        let catalog = self.catalog;
        while let Some(step) = steps.pop() {
            match step {
                Step::Start(expr, frame) => {
                    self.work.add(1)?;
                    steps.push(Step::Finish(expr, frame));
                    let start = |operand| Step::Start(operand, frame);
                    match &expr.kind {
                        ExprKind::Not(first)
                        | ExprKind::Negate(first)
                        | ExprKind::Table(_, first)
                        | ExprKind::If { condition: first, .. }
                        | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, first, _) => {
                            steps.push(start(first))
                        }
                        ExprKind::Binary(_, left, right) => {
                            steps.extend([start(right), start(left)])
                        }
                        ExprKind::Function(_, arguments) | ExprKind::Formula(_, arguments) => {
                            steps.extend(arguments.iter().rev().map(start));
                        }
                        _ => {}
                    }
                }
                Step::Finish(expr, frame) => match &expr.kind {
                    ExprKind::If { then, otherwise, .. } => {
                        let taken = if values.pop()? == Num::ZERO { otherwise } else { then };
                        steps.push(Step::Start(taken, frame));
                    }
                    ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), _, right) => {
                        if values.pop_if(|left| *left == truth(*op == BinaryOp::And)).is_some() {
                            steps.push(Step::Start(right, frame));
                        }
                    }
                    ExprKind::Formula(id, arguments) => {
                        let frame = values.len() - arguments.len();
                        steps.extend([
                            Step::Return(frame),
                            Step::Start(&catalog[*id].body, Some(frame)),
                        ]);
                    }
                    _ => {
                        let value = self.finish(expr, frame, &mut values)?;
                        values.push(value);
                    }
                },
                Step::Return(frame) => _ = values.drain(frame..values.len() - 1),
            }
        }
        values.pop()
    }

    /// Takes an expression's operands from the end of `values`, and gives its value.
    fn finish(&mut self, expr: &Expr, frame: Option<usize>, values: &mut Vec<Num>) -> Option<Num> {
        Some(match (&expr.kind, frame) {
            (ExprKind::Literal(value), _) => *value,
            (ExprKind::Truth(holds), _) => truth(*holds),
            (ExprKind::Const(id), _) => self.catalog[*id].value,
            (ExprKind::Member(_, index), _) => Num::new(*index as i64 + 1),
            (ExprKind::AbilityName(id), _) => Num::new(id.map_or(0, |id| id.0 as i64 + 1)),
            (ExprKind::Local(id), Some(frame)) => values[frame + id.0],
            (ExprKind::Not(_), _) => truth(values.pop()? == Num::ZERO),
            (ExprKind::Negate(_), _) => {
                let value = values.pop()?;
                self.noting(-value, value == Num::MIN)
            }
            (ExprKind::Table(id, _), _) => {
                let table = &self.catalog[*id].values;
                table[values.pop()?.to_i64().clamp(1, table.len() as i64) as usize - 1]
            }
            (ExprKind::Binary(op, ..), _) => {
                let (right, left) = (values.pop()?, values.pop()?);
                let value = self.binary(*op, left, right);
                self.noting(value, overflows(*op, left, right))
            }
            (ExprKind::Function(function, arguments), _) => {
                let arguments = values.split_off(values.len() - arguments.len());
                let value = self.function(*function, &arguments)?;
                self.noting(value, is_cut_short(*function, &arguments, value))
            }
            _ => (self.outside)(expr)?,
        })
    }

    fn binary(&mut self, op: BinaryOp, left: Num, right: Num) -> Num {
        match op {
            BinaryOp::Or => left.max(right),
            BinaryOp::And => left.min(right),
            BinaryOp::Equal => truth(left == right),
            BinaryOp::NotEqual => truth(left != right),
            BinaryOp::Less => truth(left < right),
            BinaryOp::LessOrEqual => truth(left <= right),
            BinaryOp::Greater => truth(left > right),
            BinaryOp::GreaterOrEqual => truth(left >= right),
            BinaryOp::Add => left + right,
            BinaryOp::Subtract => left - right,
            BinaryOp::Multiply => left * right,
            BinaryOp::Divide => self.or_fault(rules::divide(left, right)),
            BinaryOp::Mod => self.or_fault(rules::modulo(left, right)),
        }
    }

    fn function(&mut self, function: Function, arguments: &[Num]) -> Option<Num> {
        Some(match (function, arguments) {
            (Function::Min, _) => *arguments.iter().min()?,
            (Function::Max, _) => *arguments.iter().max()?,
            (Function::Clamp, &[value, low, high]) => Num::clamp(value, low, high),
            (Function::TwoWay(size), &[row, column]) => row.two_way(column, size),
            (Function::Abs, [value]) => value.abs(),
            (Function::Floor, [value]) => value.floor(),
            (Function::Ceil, [value]) => value.ceil(),
            (Function::Round, [value]) => value.round(),
            (Function::Sqrt, [value]) => self.or_fault(rules::sqrt(*value)),
            (Function::Pow, &[value, exponent]) => {
                // The further the value is from 1, the sooner its powers reach 0 or saturate.
                let distance = (value.abs() - Num::ONE).millionths().unsigned_abs();
                let most = 30_000_000_u64.checked_div(distance).unwrap_or(0);
                self.work.add(exponent.to_i64().unsigned_abs().min(most))?;
                self.or_fault(rules::pow(value, exponent))
            }
            (Function::Power, &[value, exponent]) => {
                self.work.add(STEPS_OF_A_SERIES)?;
                self.or_fault(rules::real::power(value, exponent))
            }
            (Function::Log, &[value, base]) => {
                self.work.add(STEPS_OF_A_SERIES)?;
                self.or_fault(rules::real::log(value, base))
            }
            _ => return None,
        })
    }

    fn or_fault(&mut self, result: Checked) -> Num {
        self.fault = self.fault.or(result.fault);
        result.value
    }

    fn noting(&mut self, value: Num, has_saturated: bool) -> Num {
        self.saturated = self.saturated.or(has_saturated.then_some(value));
        value
    }
}

fn overflows(op: BinaryOp, left: Num, right: Num) -> bool {
    let [left, right, one] = [left, right, Num::ONE].map(|it| i128::from(it.millionths()));
    let exact = match op {
        BinaryOp::Add => left + right,
        BinaryOp::Subtract => left - right,
        BinaryOp::Multiply => left * right / one,
        BinaryOp::Divide => (left * one).checked_div(right).unwrap_or(0),
        _ => 0,
    };
    i64::try_from(exact).is_err()
}

/// Whether a function gave a limit that is not its true result.
fn is_cut_short(function: Function, arguments: &[Num], value: Num) -> bool {
    match function {
        Function::Abs => arguments[0] == Num::MIN,
        Function::Floor | Function::Ceil | Function::Round => !value.is_whole(),
        Function::Pow | Function::Power => value.abs() == Num::MAX && arguments[1] != Num::ONE,
        _ => false,
    }
}

/// A frame is where the arguments of the enclosing formula start among the values.
enum Step<'a> {
    Start(&'a Expr, Option<usize>),
    Finish(&'a Expr, Option<usize>),
    Return(usize),
}
