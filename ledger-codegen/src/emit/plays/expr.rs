//! Expressions. A number or a duration is a `Num`, an entity an `Entity`, and an ability an `Option`.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::Writer;
use crate::emit::print;
use crate::model::{BinaryOp, Expr, ExprKind, Function, Members, Num, RoutineId, Type};

/// How tightly some code holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grip {
    Choice,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Prefix,
    Whole,
}

impl Writer<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> TokenStream {
        self.gripped(expr).0
    }

    /// In brackets, if it is looser than `least`.
    pub(super) fn operand(&mut self, expr: &Expr, least: Grip) -> TokenStream {
        match self.gripped(expr) {
            (code, grip) if grip < least => quote!((#code)),
            (code, _) => code,
        }
    }

    /// An entity for a call that takes a typed id as well.
    pub(super) fn id(&mut self, expr: &Expr) -> TokenStream {
        match expr.kind {
            ExprKind::Local(local) => self.locals[local.0].name.to_token_stream(),
            _ => self.argument(expr, "who"),
        }
    }

    /// A value for a call that changes the world. One that itself needs the world is worked out
    /// before the call, under this name.
    pub(super) fn argument(&mut self, expr: &Expr, name: &str) -> TokenStream {
        let code = self.expr(expr);
        let needs_world = expr.any(|part| {
            use ExprKind::{Drew, GroupCount, Read, Routine};
            rolls(part) || matches!(part.kind, Read(..) | GroupCount(_) | Drew(_) | Routine(..))
        });
        if self.is_expectation || !needs_world {
            return code;
        }
        let name = format_ident!("{}", self.variables.fresh(name, "the"));
        self.prelude.extend(quote!(let #name = #code;));
        name.into_token_stream()
    }

    fn gripped(&mut self, expr: &Expr) -> (TokenStream, Grip) {
        let (game, view) = (self.game, self.view.clone());
        let whole = match &expr.kind {
            ExprKind::Literal(value) => print::number(*value, expr.ty == Type::Duration),
            ExprKind::Truth(truth) => {
                self.has_logic = true;
                quote!(#truth)
            }
            ExprKind::Const(id) => game.item("constants", &game.names.constant(*id)),
            ExprKind::Member(_, index) => print::number(Num::from(index + 1), false),
            ExprKind::Local(local) => match &self.locals[local.0] {
                super::Variable { name, archetype: Some(_), .. } => quote!(#name.entity()),
                untyped => untyped.name.to_token_stream(),
            },
            ExprKind::AbilityName(Some(id)) => {
                let ability = game.variant("Ability", &game.catalog[*id].head.name);
                quote!(Some(#ability))
            }
            ExprKind::AbilityName(None) => {
                let module = &game.module;
                quote!(None::<#module::Ability>)
            }
            ExprKind::Drew(None) => quote!(#view.drew().is_none()),
            ExprKind::Drew(Some(name)) => quote!(#view.drew().is_some_and(|it| it.name() == #name)),
            ExprKind::Read(who, reading) => return self.reading(who, reading, expr.ty),
            ExprKind::GroupCount(Members::Of(group, of)) => {
                let (group, of) = (format_ident!("{}", format!("{group:?}")), self.expr(of));
                let read = self.read(of, |of| quote!(#view.group(#of, Group::#group).len()), expr);
                quote!(Num::from(#read))
            }
            ExprKind::GroupCount(_) => quote!(Num::from(#view.living().len())),
            ExprKind::Not(inner) => {
                self.has_logic |= !matches!(inner.kind, ExprKind::Read(..));
                let inner = self.operand(inner, Grip::Whole);
                return (quote!(!#inner), Grip::Prefix);
            }
            ExprKind::Negate(inner) => {
                let inner = self.operand(inner, Grip::Whole);
                return (quote!(-#inner), Grip::Prefix);
            }
            ExprKind::Binary(operator, left, right) => return self.binary(*operator, left, right),
            ExprKind::If { condition, then, otherwise } => {
                self.has_logic = true;
                let condition = self.expr(condition);
                let (then, otherwise) = (self.expr(then), self.expr(otherwise));
                return (quote!(if #condition { #then } else { #otherwise }), Grip::Choice);
            }
            ExprKind::Function(function, arguments) => self.function_call(*function, arguments),
            ExprKind::Formula(id, arguments) => {
                let formula = game.item("formulas", &game.names.formula(*id));
                let arguments: Vec<_> = arguments.iter().map(|it| self.expr(it)).collect();
                let call = quote!(#formula(#(#arguments),*));
                if game.plan.can_slip(*id) { self.checked(call) } else { call }
            }
            ExprKind::Table(id, place) => {
                let (table, place) =
                    (game.item("constants", &game.names.table(*id)), self.expr(place));
                quote!(rules::look_up(#table, #place))
            }
            ExprKind::Routine(id, arguments) => self.routine(*id, arguments, expr.ty),
            other => unreachable!("the checker keeps {other:?} out of plays"),
        };
        (whole, Grip::Whole)
    }

    /// A read of the world about an entity. Working the entity out may roll dice, which the read's
    /// own borrow of the world would forbid.
    pub(super) fn read(
        &mut self,
        who: TokenStream,
        read: impl FnOnce(TokenStream) -> TokenStream,
        whole: &Expr,
    ) -> TokenStream {
        if self.is_expectation || !whole.any(needs_mutable_world) {
            return read(who);
        }
        self.has_logic = true;
        let read = read(quote!(it));
        quote!(({ let it = #who; #read }))
    }

    fn binary(&mut self, operator: BinaryOp, left: &Expr, right: &Expr) -> (TokenStream, Grip) {
        use Grip::{And, Comparison, Or, Prefix, Product, Sum};
        let (sign, grip, on_left, on_right) = match operator {
            BinaryOp::Divide | BinaryOp::Mod => {
                let name = if operator == BinaryOp::Mod { quote!(modulo) } else { quote!(divide) };
                let (left, right) = (self.expr(left), self.expr(right));
                return (self.checked(quote!(rules::#name(#left, #right))), Grip::Whole);
            }
            BinaryOp::Or => (quote!(||), Or, Or, And),
            BinaryOp::And => (quote!(&&), And, And, Comparison),
            BinaryOp::Equal => (quote!(==), Comparison, Sum, Sum),
            BinaryOp::NotEqual => (quote!(!=), Comparison, Sum, Sum),
            BinaryOp::Less => (quote!(<), Comparison, Sum, Sum),
            BinaryOp::LessOrEqual => (quote!(<=), Comparison, Sum, Sum),
            BinaryOp::Greater => (quote!(>), Comparison, Sum, Sum),
            BinaryOp::GreaterOrEqual => (quote!(>=), Comparison, Sum, Sum),
            BinaryOp::Add => (quote!(+), Sum, Sum, Product),
            BinaryOp::Subtract => (quote!(-), Sum, Sum, Product),
            BinaryOp::Multiply => (quote!(*), Product, Product, Prefix),
        };
        let (left, right) = (self.operand(left, on_left), self.operand(right, on_right));
        self.has_logic |= grip <= Comparison || left.to_string() == right.to_string();
        (quote!(#left #sign #right), grip)
    }

    fn function_call(&mut self, function: Function, arguments: &[Expr]) -> TokenStream {
        let name = format_ident!("{}", format!("{function:?}").to_lowercase());
        if matches!(function, Function::Chance | Function::Roll | Function::Dice) {
            let (ahead, values) = self.ahead(arguments);
            let call = quote!(play.#name(&mut world, #(#values),*));
            return if ahead.is_empty() { call } else { quote!(({ #ahead #call })) };
        }
        let values = |writer: &mut Self, from: usize| -> Vec<_> {
            arguments[from..].iter().map(|argument| writer.expr(argument)).collect()
        };
        if matches!(function, Function::Sqrt | Function::Pow) {
            let values = values(self, 0);
            return self.checked(quote!(rules::#name(#(#values),*)));
        }
        let (first, rest) = (self.operand(&arguments[0], Grip::Whole), values(self, 1));
        match function {
            Function::Min | Function::Max => quote!(#first #(.#name(#rest))*),
            _ => quote!(#first.#name(#(#rest),*)),
        }
    }

    /// A routine that is given an entity which the world has forgotten gives a default.
    fn routine(&mut self, id: RoutineId, arguments: &[Expr], returns: Type) -> TokenStream {
        let (ahead, values) = self.ahead(arguments);
        let values = values.iter().zip(arguments).map(|(value, argument)| match argument.ty {
            Type::Duration => quote!(Ticks::from_num(#value)),
            _ => value.clone(),
        });
        let name = self.game.names.routine(id);
        let call = if self.is_expectation {
            let (routine, view) = (self.game.item("routines", &name), &self.view);
            quote!(#routine(&#view, #(#values),*))
        } else {
            let routine = self.game.item("routines_in_plays", &name);
            quote!(play.with_rules(&mut world, |cx| #routine(cx, #(#values),*)))
        };
        let call = match returns {
            Type::Duration => quote!(#call.unwrap_or_default().to_num()),
            Type::Entity => quote!(#call.unwrap_or(NOBODY)),
            _ => quote!(#call.unwrap_or_default()),
        };
        if ahead.is_empty() { call } else { quote!(({ #ahead #call })) }
    }

    /// The arguments of a call that borrows the world to change it, after the `let`s that work
    /// them out. Unlike a step's prelude, these run only if the call is reached.
    fn ahead(&mut self, arguments: &[Expr]) -> (TokenStream, Vec<TokenStream>) {
        let outer = std::mem::take(&mut self.prelude);
        let values = arguments.iter().map(|argument| self.argument(argument, "given")).collect();
        let ahead = std::mem::replace(&mut self.prelude, outer);
        self.has_logic |= !ahead.is_empty();
        (ahead, values)
    }

    fn checked(&self, call: TokenStream) -> TokenStream {
        if self.is_expectation { quote!(#call.value) } else { quote!(play.checked(#call)) }
    }
}

fn rolls(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Function(Function::Chance | Function::Roll | Function::Dice, _))
}

fn needs_mutable_world(expr: &Expr) -> bool {
    rolls(expr) || matches!(expr.kind, ExprKind::Routine(..))
}
