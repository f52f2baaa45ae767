//! Numbers, written as their content writes them.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::form::Code;
use super::names::{self, plain};
use super::table::Shared;
use super::{Frame, Scope};
use crate::check::evaluate::Evaluator;
use crate::model::*;

const ONE: i64 = Num::ONE.millionths();

impl Scope<'_> {
    /// A number in a table of a declaration: written out if it reads nothing, and else a closure.
    pub fn given(&self, expr: &Expr) -> Code {
        self.fixed(expr).unwrap_or_else(|| {
            let value = self.whole_kept_value(expr);
            Code::plain(quote!(Worked), [Code::closure(self.parameters(), value)])
        })
    }

    pub(super) fn fixed(&self, expr: &Expr) -> Option<Code> {
        let value = self.constant(expr)?;
        let (notation, written) = match (self.place_of(value, expr), self.named(expr)) {
            (Some(place), _) => ("tuned", integer(place)),
            (None, Some(path)) => ("constant", path),
            (None, None) => self.notation(value, expr),
        };
        Some(Code::plain(plain(notation), [Code::Word(written)]))
    }

    /// The value of a number or a duration that reads nothing, unless its arithmetic goes wrong.
    pub fn constant(&self, expr: &Expr) -> Option<Num> {
        let is_constant = matches!(expr.ty, Type::Number | Type::Duration)
            && !expr.any(|part| !part.is_arithmetic());
        let outside = &mut |_: &Expr| None;
        let mut evaluator = Evaluator::new(self.lowerer.catalog, &self.lowerer.work, outside);
        is_constant.then(|| evaluator.value(expr)).flatten().filter(|_| evaluator.fault.is_none())
    }

    /// A literal or a constant, in code.
    pub(super) fn number(&self, value: Num, expr: &Expr) -> Code {
        let is_member = matches!(expr.kind, ExprKind::Member(..));
        let place = (!is_member).then(|| self.place_of(value, expr)).flatten().map(integer);
        let (notation, written) = match (place, self.named(expr)) {
            (Some(place), _) if self.has_no_world() => {
                return Code::Word(quote!(given::number(#place)));
            }
            (Some(place), _) => ("tuned", place),
            (None, Some(path)) if self.has_no_world() || is_member => return Code::Word(path),
            (None, Some(path)) => ("constant", path),
            (None, None) if self.has_no_world() => return compiled(value),
            (None, None) => self.notation(value, expr),
        };
        Code::read(notation, [Code::Word(written)])
    }

    pub(super) fn look_up(&self, table: TableId, place: &Expr) -> Code {
        let (name, values) = (self.lowerer.names.table(table), &self.lowerer.catalog[table].values);
        let first = self.place_of_all(values, Some(Shared::Table(table)));
        let values =
            Code::Word(match first.map(|first| [first, first + values.len()].map(integer)) {
                Some([first, end]) if self.has_no_world() => quote!(given::numbers(#first, #end)),
                Some([first, end]) => quote!(#first..#end),
                None => quote!(constants::#name),
            });
        if self.has_no_world() {
            return Code::plain(quote!(compiled_look_up), [values, self.expr(place)]);
        }
        self.reading_of(place, |place| Code::read("look_up", [values, place]))
    }

    fn named(&self, expr: &Expr) -> Option<TokenStream> {
        match expr.kind {
            ExprKind::Const(constant) => {
                let name = self.lowerer.names.constant(constant);
                Some(quote!(constants::#name))
            }
            ExprKind::Member(choice, index) => {
                let choice = &self.lowerer.catalog[choice];
                let (name, member) =
                    (names::type_name(&choice.head.name), names::variant(&choice.members[index]));
                Some(quote!(choices::#name::#member.number()))
            }
            _ => None,
        }
    }

    fn notation(&self, value: Num, expr: &Expr) -> (&'static str, TokenStream) {
        self.lowerer.notation(value, expr.ty, self.lowerer.sources.slice(expr.span))
    }
}

impl super::Lowerer<'_> {
    /// A parameter's default.
    pub fn default_of(&self, parameter: &Parameter) -> Code {
        let Parameter { default, ty, ref line, .. } = *parameter;
        // Several can share a line, so none shares its place.
        if let Some(table) = self.table.filter(|_| ty != Type::Entity) {
            return Code::plain(quote!(tuned), [Code::Word(integer(table.add(&[default])))]);
        }
        let kind = if ty == Type::Entity { ExprKind::Nobody } else { ExprKind::Literal(default) };
        self.line(Frame::Entity).given(&Expr { kind, ty, span: line.span })
    }

    /// A number of a species or a profession, of which only the value is kept.
    pub fn whole(&self, value: u64, ty: Type) -> Code {
        let value = Num::from(value);
        let (notation, written) = match self.table {
            Some(table) => ("tuned", integer(table.add(&[value]))),
            // Restocks are most often minutes apart.
            None => self.notation(value, ty, "min"),
        };
        Code::plain(plain(notation), [Code::Word(written)])
    }

    /// The function that says a value, and its argument: in the unit that is written, if that is exact.
    fn notation(&self, value: Num, ty: Type, text: &str) -> (&'static str, TokenStream) {
        let second = ONE * i64::from(self.catalog.rate);
        let units: &[_] = match ty {
            Type::Duration => &[
                ("hours", second * 3600, text.ends_with('h')),
                ("minutes", second * 60, text.ends_with("min")),
                ("seconds", second, !text.ends_with("ms") && !text.contains("tick")),
                ("millis", second / 1000, !text.contains("tick")),
                ("ticks", ONE, true),
            ],
            _ => &[("percent", ONE / 100, text.ends_with('%')), ("num", ONE, true)],
        };
        let millionths = value.millionths();
        let decimal =
            format!("{value}").parse().ok().filter(|&it| Num::from_f64(it) == Some(value));
        match (units.iter().find(|&&(_, unit, fits)| fits && millionths % unit == 0), decimal) {
            (Some(&(name, unit, _)), _) => (name, integer(millionths / unit)),
            (None, Some(decimal)) => ("decimal", format!("{decimal}").parse().unwrap_or_default()),
            (None, None) => ("millionths", integer(millionths)),
        }
    }
}

/// A number that is in no table.
pub fn compiled(value: Num) -> Code {
    match value.is_whole() {
        true => Code::plain(quote!(Num::new), [Code::Word(integer(value.to_i64()))]),
        false => {
            Code::plain(quote!(Num::from_millionths), [Code::Word(integer(value.millionths()))])
        }
    }
}

/// A whole number with no suffix, its digits grouped if it is long.
pub fn integer(value: impl TryInto<i128>) -> TokenStream {
    let value: i128 = value.try_into().unwrap_or_default();
    let mut digits = value.unsigned_abs().to_string();
    if digits.len() > 4 {
        (1..digits.len()).rev().skip(2).step_by(3).for_each(|place| digits.insert(place, '_'));
    }
    let literal: Literal = digits.parse().expect("digits are a literal");
    if value < 0 { quote!(-#literal) } else { quote!(#literal) }
}
