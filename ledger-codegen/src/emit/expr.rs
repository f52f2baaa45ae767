//! Expressions.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::names::{self, Variables};
use super::{Emitter, print};
use crate::model::*;

/// What a line can see, which is also the variable that its function takes.
#[derive(Clone, Copy)]
pub(super) enum Frame<'a> {
    Formula,
    /// `who`: a `stat`, `pool`, archetype or entry line.
    Entity,
    /// `act`.
    Act(&'a Ability),
    /// `act`, in `on hit`.
    Hit(&'a Ability),
    /// `applying`.
    Applying(&'a Effect),
    /// `me`: a modifier, a `keep`, or an `every` or `on` block.
    Held(&'a Effect),
    /// `me` and `happening`.
    Rule(&'a Effect),
    /// `caller`.
    Routine,
}

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    If,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Unary,
    Tight,
}

#[derive(Clone)]
pub(super) struct Code {
    tokens: TokenStream,
    binding: Binding,
    /// It borrows `cx` mutably, so it cannot be an argument of a method of `cx`.
    pub(super) takes_context: bool,
}

impl Code {
    pub(super) fn new(tokens: TokenStream, binding: Binding) -> Self {
        Self { tokens, binding, takes_context: false }
    }

    pub(super) fn tight(tokens: TokenStream) -> Self {
        Self::new(tokens, Binding::Tight)
    }

    /// In brackets, unless it binds at least so tightly.
    pub(super) fn within(&self, least: Binding) -> TokenStream {
        let tokens = &self.tokens;
        if self.binding < least { quote!((#tokens)) } else { tokens.clone() }
    }

    fn taking_context(self, takes_context: bool) -> Self {
        Self { takes_context, ..self }
    }
}

impl ToTokens for Code {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

/// The writing of one function.
pub(super) struct Scope<'a> {
    pub(super) emitter: &'a Emitter<'a>,
    pub(super) frame: Frame<'a>,
    /// Arithmetic that goes wrong is a fault.
    pub(super) is_block: bool,
    pub(super) variables: Variables,
    pub(super) locals: Vec<Ident>,
}

impl<'a> Emitter<'a> {
    /// For a line that is no block, and has no names of its own.
    pub(super) fn scope(&'a self, frame: Frame<'a>) -> Scope<'a> {
        Scope {
            emitter: self,
            frame,
            is_block: false,
            variables: Variables::new(),
            locals: Vec::new(),
        }
    }
}

impl Scope<'_> {
    pub(super) fn expr(&self, expr: &Expr) -> Code {
        let lenience = &self.emitter.needs.lenience;
        lenience.set(lenience.get() || super::redundancy::may_be_redundant(expr));
        let code = self.operation(expr);
        let takes_context = expr.any(|part| self.takes_context(part));
        code.taking_context(takes_context)
    }

    /// An expression as the whole of a function that cannot stop early.
    pub(super) fn value(&self, expr: &Expr) -> TokenStream {
        if !expr.any(|part| matches!(part.kind, ExprKind::Routine(..))) {
            return self.expr(expr).into_token_stream();
        }
        let flow = self.flow(expr);
        if self.is_block {
            quote!(cx.call(|cx| #flow).unwrap_or_default())
        } else {
            quote!(cx.quietly(|cx| #flow))
        }
    }

    /// An expression as a `Flow`.
    pub(super) fn flow(&self, expr: &Expr) -> TokenStream {
        match &expr.kind {
            ExprKind::Routine(routine, arguments) => self.call(*routine, arguments),
            _ => {
                let value = self.expr(expr);
                quote!(Ok(#value))
            }
        }
    }

    /// Whether an expression can record a fault, and so must have its line named first.
    pub(super) fn can_fault(&self, expr: &Expr) -> bool {
        expr.any(|part| self.emitter.plan.slips_itself(part))
    }

    pub(super) fn call(&self, id: RoutineId, arguments: &[Expr]) -> TokenStream {
        let routine = &self.emitter.catalog[id];
        let function = self.emitter.names.prefixed("routine", &routine.head);
        let arguments = arguments.iter().map(|argument| self.expr(argument));
        let caller = routine.uses_caller.then(|| self.caller()).into_iter();
        quote!(#function(#(#arguments,)* #(#caller,)* cx))
    }

    pub(super) fn subject(&self) -> TokenStream {
        match self.frame {
            Frame::Formula | Frame::Entity => quote!(who),
            Frame::Act(_) | Frame::Hit(_) => quote!(act.actor),
            Frame::Applying(_) => quote!(applying.holder),
            Frame::Held(_) | Frame::Rule(_) => quote!(me.holder),
            Frame::Routine => quote!(caller.subject),
        }
    }

    /// The default `by`, the tags and the ability of a statement here.
    pub(super) fn cause(&self) -> TokenStream {
        match self.frame {
            Frame::Formula | Frame::Entity => quote!(Cause::untagged(who)),
            Frame::Act(_) | Frame::Hit(_) => quote!(act.cause()),
            Frame::Applying(_) => quote!(Cause::new(applying.source, TAGS)),
            Frame::Held(_) => quote!(Cause::new(cx.source(me), TAGS)),
            Frame::Rule(_) => quote!(Cause::new(me.holder, TAGS)),
            Frame::Routine => quote!(caller.cause),
        }
    }

    /// The constant that holds the index of a parameter or of a kept value.
    pub(super) fn slot(&self, index: usize, is_kept: bool) -> Ident {
        let (parameters, keeps): (&[_], &[_]) = match self.frame {
            Frame::Act(ability) | Frame::Hit(ability) => (&ability.parameters, &[]),
            Frame::Applying(effect) | Frame::Held(effect) | Frame::Rule(effect) => {
                (&effect.parameters, &effect.keeps)
            }
            _ => (&[], &[]),
        };
        slots(parameters, keeps).swap_remove(if is_kept { parameters.len() + index } else { index })
    }

    fn caller(&self) -> TokenStream {
        let (subject, cause) = (self.subject(), self.cause());
        match self.frame {
            Frame::Act(_) | Frame::Hit(_) => quote!(act.caller()),
            Frame::Routine => quote!(caller),
            Frame::Rule(_) => quote!(Caller::new(#subject, #cause).hearing(happening)),
            _ => quote!(Caller::new(#subject, #cause)),
        }
    }

    fn current_tags(&self) -> TokenStream {
        match self.frame {
            Frame::Formula | Frame::Entity => quote!(NO_TAGS),
            Frame::Act(_) | Frame::Hit(_) => quote!(act.tags),
            Frame::Applying(_) | Frame::Held(_) => quote!(TAGS),
            Frame::Rule(_) => quote!(happening.tags),
            Frame::Routine => quote!(caller.tags),
        }
    }

    fn takes_context(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Function(Function::Chance | Function::Roll | Function::Dice, _)
            | ExprKind::Routine(..)
            | ExprKind::Read(_, Reading::StatTagged(_)) => true,
            _ => self.is_block && self.emitter.plan.slips_itself(expr),
        }
    }

    fn operation(&self, expr: &Expr) -> Code {
        let emitter = self.emitter;
        let is_duration = expr.ty == Type::Duration;
        Code::tight(match &expr.kind {
            ExprKind::Literal(value) => print::number(*value, is_duration),
            ExprKind::Truth(truth) => quote!(#truth),
            ExprKind::Const(constant) => self.in_constants(&emitter.names.constant(*constant)),
            ExprKind::Member(choice, index) => self.member(*choice, *index),
            ExprKind::Local(local) => self.locals[local.0].to_token_stream(),
            ExprKind::Parameter(index) => {
                let slot = self.slot(*index, false);
                match self.frame {
                    Frame::Act(_) | Frame::Hit(_) => quote!(act.arguments.get(#slot)),
                    Frame::Applying(_) => quote!(applying.arguments.get(#slot)),
                    _ => quote!(cx.value(me, #slot)),
                }
            }
            ExprKind::Kept(index) => {
                let slot = self.slot(*index, true);
                from_kept(expr.ty, quote!(cx.value(me, #slot)))
            }
            ExprKind::Subject => self.subject(),
            ExprKind::Source if matches!(self.frame, Frame::Applying(_)) => quote!(applying.source),
            ExprKind::Source => quote!(cx.source(me)),
            ExprKind::Actor => quote!(happening.actor),
            ExprKind::Target => match self.frame {
                Frame::Act(ability) if ability.aim == Aim::Own => quote!(act.actor),
                Frame::Act(_) | Frame::Hit(_) => quote!(act.target),
                _ => quote!(happening.target),
            },
            ExprKind::Stacks => quote!(cx.stacks(me)),
            ExprKind::Remaining => quote!(cx.remaining(me)),
            ExprKind::Amount => quote!(happening.amount),
            ExprKind::Excess => quote!(happening.excess),
            ExprKind::Original => quote!(happening.original),
            ExprKind::Count => quote!(happening.count),
            ExprKind::Paid(pool) => {
                let pool = emitter.pool(*pool);
                quote!(act.paid(#pool))
            }
            ExprKind::AbilityName(Some(ability)) => {
                let ability = emitter.ability(*ability);
                quote!(Some(#ability))
            }
            ExprKind::AbilityName(None) if matches!(self.frame, Frame::Formula) => {
                quote!(Option::<Ability>::default())
            }
            ExprKind::AbilityName(None) => quote!(NO_ABILITY),
            ExprKind::CurrentAbility if matches!(self.frame, Frame::Routine) => {
                quote!(caller.ability)
            }
            ExprKind::CurrentAbility => quote!(happening.ability),
            ExprKind::Tagged(tag) => {
                let (tags, tag) = (self.current_tags(), emitter.tag(*tag));
                quote!(#tags.has(#tag))
            }
            ExprKind::Drew(Some(outcome)) => quote!(cx.drew(Some(#outcome))),
            ExprKind::Drew(None) => quote!(cx.drew(None)),
            ExprKind::Read(who, reading) => {
                return self.read(who, |who| self.reading(who, reading, expr.ty));
            }
            ExprKind::GroupCount(members) => return self.group_count(members),
            ExprKind::Not(inner) => return self.negation(inner),
            ExprKind::Negate(inner) => match inner.kind {
                ExprKind::Literal(value) => print::number(-value, is_duration),
                _ => {
                    let inner = self.operation(inner).within(Binding::Tight);
                    return Code::new(quote!(-#inner), Binding::Unary);
                }
            },
            ExprKind::Binary(operator, left, right) => {
                return self.binary(expr, *operator, left, right);
            }
            ExprKind::If { condition, then, otherwise } => {
                return self.choice_of(condition, then, otherwise);
            }
            ExprKind::Function(function, arguments) => self.function(*function, arguments),
            ExprKind::Formula(formula, arguments) => self.formula(*formula, arguments),
            ExprKind::Table(table, place) => {
                let (table, place) =
                    (self.in_constants(&emitter.names.table(*table)), self.operation(place));
                quote!(look_up(#table, #place))
            }
            ExprKind::Routine(routine, arguments) => {
                let call = self.call(*routine, arguments);
                quote!(#call?)
            }
        })
    }

    /// Formulas are outside `compiled`, and reach their neighbours by path.
    fn module(&self, need: &std::cell::Cell<bool>, name: &str) -> TokenStream {
        let name = names::plain(name);
        if matches!(self.frame, Frame::Formula) {
            return quote!(super::#name);
        }
        need.set(true);
        quote!(#name)
    }

    fn in_constants(&self, name: &Ident) -> TokenStream {
        let module = self.module(&self.emitter.needs.constants, "constants");
        quote!(#module::#name)
    }

    fn member(&self, choice: ChoiceId, index: usize) -> TokenStream {
        let (choice, module) =
            (&self.emitter.catalog[choice], self.module(&self.emitter.needs.choices, "choices"));
        let (name, member) =
            (names::type_name(&choice.head.name), names::variant(&choice.members[index]));
        quote!(#module::#name::#member.number())
    }

    fn formula(&self, formula: FormulaId, arguments: &[Expr]) -> TokenStream {
        let module = self.module(&self.emitter.needs.formulas, "formulas");
        let (name, arguments) = (
            self.emitter.names.formula(formula),
            arguments.iter().map(|argument| self.operation(argument)),
        );
        let call = quote!(#module::#name(#(#arguments),*));
        if self.emitter.plan.can_slip(formula) { self.checked(&call) } else { call }
    }

    /// The value of an operation that can go wrong.
    fn checked(&self, operation: &TokenStream) -> TokenStream {
        match self.frame {
            Frame::Formula => quote!(#operation.or_slip(slips)),
            _ if self.is_block => quote!(#operation.or_fault(cx)),
            _ => quote!(#operation.value),
        }
    }

    fn negation(&self, inner: &Expr) -> Code {
        use BinaryOp::*;
        let opposites = [(Equal, NotEqual), (Less, GreaterOrEqual), (Greater, LessOrEqual)];
        let opposite = |operator| {
            opposites.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == operator)
        };
        match &inner.kind {
            ExprKind::Not(twice) => self.operation(twice),
            ExprKind::Truth(truth) => Code::tight((!truth).to_token_stream()),
            ExprKind::Binary(operator, left, right) if opposite(*operator).is_some() => self
                .binary(inner, opposite(*operator).map_or(*operator, |pair| pair.1), left, right),
            _ => {
                let inner = self.operation(inner).within(Binding::Tight);
                Code::new(quote!(!#inner), Binding::Unary)
            }
        }
    }

    fn binary(&self, whole: &Expr, operator: BinaryOp, left: &Expr, right: &Expr) -> Code {
        let is_equality = matches!(operator, BinaryOp::Equal | BinaryOp::NotEqual);
        for (value, other) in [(left, right), (right, left)] {
            match other.kind {
                ExprKind::Truth(truth) if is_equality && truth == (operator == BinaryOp::Equal) => {
                    return self.operation(value);
                }
                ExprKind::Truth(_) if is_equality => return self.negation(value),
                _ => {}
            }
        }
        let (mut left, right) = (self.operand(left), self.operand(right));
        if left.tokens.to_string() == right.tokens.to_string() {
            left = as_written(&left);
        }
        let is_checked = self.is_block || matches!(self.frame, Frame::Formula);
        if is_checked && self.emitter.plan.slips_itself(whole) {
            let function =
                names::plain(if operator == BinaryOp::Divide { "divide" } else { "modulo" });
            return Code::tight(self.checked(&quote!(#function(#left, #right))));
        }
        let (sign, binding, tighter) = match operator {
            BinaryOp::Or => (quote!(||), Binding::Or, Binding::And),
            BinaryOp::And => (quote!(&&), Binding::And, Binding::Comparison),
            BinaryOp::Equal => (quote!(==), Binding::Comparison, Binding::Sum),
            BinaryOp::NotEqual => (quote!(!=), Binding::Comparison, Binding::Sum),
            BinaryOp::Less => (quote!(<), Binding::Comparison, Binding::Sum),
            BinaryOp::LessOrEqual => (quote!(<=), Binding::Comparison, Binding::Sum),
            BinaryOp::Greater => (quote!(>), Binding::Comparison, Binding::Sum),
            BinaryOp::GreaterOrEqual => (quote!(>=), Binding::Comparison, Binding::Sum),
            BinaryOp::Add => (quote!(+), Binding::Sum, Binding::Product),
            BinaryOp::Subtract => (quote!(-), Binding::Sum, Binding::Product),
            BinaryOp::Multiply => (quote!(*), Binding::Product, Binding::Unary),
            BinaryOp::Divide => (quote!(/), Binding::Product, Binding::Unary),
            BinaryOp::Mod => (quote!(%), Binding::Product, Binding::Unary),
        };
        let left = left.within(if binding == Binding::Comparison { tighter } else { binding });
        let right = right.within(tighter);
        Code::new(quote!(#left #sign #right), binding)
    }

    fn operand(&self, expr: &Expr) -> Code {
        let code = self.operation(expr);
        if matches!(expr.kind, ExprKind::Truth(_)) { as_written(&code) } else { code }
    }

    fn choice_of(&self, condition: &Expr, then: &Expr, otherwise: &Expr) -> Code {
        let condition = self.operation(condition);
        let (then, otherwise) = (self.operation(then), self.operation(otherwise));
        let otherwise = if otherwise.binding == Binding::If {
            quote!(#otherwise)
        } else {
            quote!({ #otherwise })
        };
        Code::new(quote!(if #condition { #then } else #otherwise), Binding::If)
    }

    fn function(&self, function: Function, arguments: &[Expr]) -> TokenStream {
        let arguments: Vec<_> = arguments.iter().map(|argument| self.operation(argument)).collect();
        let (first, rest) = (arguments[0].within(Binding::Tight), &arguments[1..]);
        match function {
            Function::Min => quote!(#first #(.min(#rest))*),
            Function::Max => quote!(#first #(.max(#rest))*),
            Function::Clamp => quote!(#first.clamp(#(#rest),*)),
            Function::Abs => quote!(#first.abs()),
            Function::Floor => quote!(#first.floor()),
            Function::Ceil => quote!(#first.ceil()),
            Function::Round => quote!(#first.round()),
            Function::Sqrt => self.checked(&quote!(sqrt(#(#arguments),*))),
            Function::Pow => self.checked(&quote!(pow(#(#arguments),*))),
            Function::Chance => quote!(chance(#(#arguments,)* cx)),
            Function::Roll => quote!(roll(#(#arguments,)* cx)),
            Function::Dice => quote!(dice(#(#arguments,)* cx)),
        }
    }

    fn group_count(&self, members: &Members) -> Code {
        self.emitter
            .needs
            .groups
            .set(self.emitter.needs.groups.get() || !matches!(members, Members::Targets));
        match members {
            Members::Targets => Code::tight(quote!(act.target_count())),
            Members::All => Code::tight(quote!(cx.living_count())),
            Members::Of(group, who) => {
                let group = super::table::group(*group);
                self.read(who, |who| Code::tight(quote!(cx.group_count(#group, #who))))
            }
        }
    }

    /// An entity that takes the context to work out is worked out first, and once.
    fn read(&self, who: &Expr, read: impl FnOnce(&TokenStream) -> Code) -> Code {
        let who = self.expr(who);
        if !who.takes_context {
            return read(&who.tokens);
        }
        let name = self.variables.passing("found");
        let (who, read) = (who.within(Binding::Tight), read(&quote!(#name)));
        Code::tight(quote!(#who.read(|#name| #read)))
    }

    fn reading(&self, who: &TokenStream, reading: &Reading, ty: Type) -> Code {
        let emitter = self.emitter;
        let of = |method: &str, about: TokenStream| {
            let method = names::plain(method);
            if about.is_empty() {
                quote!(cx.#method(#who))
            } else {
                quote!(cx.#method(#who, #about))
            }
        };
        Code::tight(match reading {
            Reading::Stat(stat) => of("stat", emitter.stat(*stat)),
            Reading::StatBase(stat) => of("base", emitter.stat(*stat)),
            Reading::StatTagged(stat) => {
                let (stat, tags) = (emitter.stat(*stat), self.current_tags());
                of("stat_tagged", quote!(#stat, #tags))
            }
            Reading::Pool(pool) => of("pool", emitter.pool(*pool)),
            Reading::PoolMax(pool) => of("pool_max", emitter.pool(*pool)),
            Reading::Stacks(effect) => of("stacks_of", emitter.effect(*effect)),
            Reading::Remaining(effect) => of("remaining_of", emitter.effect(*effect)),
            Reading::Value(id, index) => {
                let (effect, slot) = (emitter.effect(*id), emitter.effect_slot(*id, *index));
                from_kept(ty, of("value_of", quote!(#effect, #slot)))
            }
            Reading::Cooldown(ability) => of("cooldown", emitter.ability(*ability)),
            Reading::Has(effect, tag) => {
                let effect = effect.map(|effect| of("has_effect", emitter.effect(effect)));
                let tests: Vec<_> = effect
                    .into_iter()
                    .chain(tag.map(|tag| of("has_tag", emitter.tag(tag))))
                    .collect();
                return Code::new(
                    quote!(#(#tests)||*),
                    if tests.len() > 1 { Binding::Or } else { Binding::Tight },
                );
            }
            Reading::Alive => of("is_alive", quote!()),
            Reading::Dead => of("is_dead", quote!()),
            Reading::Busy => of("is_busy", quote!()),
            Reading::Team => of("team", quote!()),
            Reading::DrawCount(draw) => of("draw_count", emitter.draw(*draw)),
            Reading::Level => of("level", quote!()),
            Reading::Xp => of("xp", quote!()),
            Reading::XpMin => of("xp_min", quote!()),
            Reading::XpMax => of("xp_max", quote!()),
            Reading::Offer(name, part) => {
                let method = match part {
                    OfferReading::Uses => "offer_uses",
                    OfferReading::Demand => "offer_demand",
                    OfferReading::Price => "offer_price",
                };
                let (is_known, offer) =
                    (emitter.offers().any(|offer| offer.head.name == *name), names::variant(name));
                of(method, if is_known { quote!(Some(Offer::#offer)) } else { quote!(None) })
            }
            Reading::Price(..) | Reading::Shown { .. } => unreachable!("only a play reads these"),
        })
    }
}

/// The constants that hold the indices of parameters, then of kept values.
pub(super) fn slots(parameters: &[Parameter], keeps: &[Keep]) -> Vec<Ident> {
    let names =
        parameters.iter().map(|it| it.name.as_str()).chain(keeps.iter().map(|it| it.name.as_str()));
    names::constants("VALUE_", &names.collect::<Vec<_>>())
}

pub(super) fn to_kept(ty: Type, value: &Code) -> TokenStream {
    let tight = value.within(Binding::Tight);
    if matches!(ty, Type::Condition | Type::Ability) {
        quote!(#tight.to_kept())
    } else {
        quote!(#value)
    }
}

/// Content may say `false and …` to turn a line off, or `x = x`, which Clippy would reject.
fn as_written(code: &Code) -> Code {
    Code::tight(quote!(as_written(#code)))
}

fn from_kept(ty: Type, kept: TokenStream) -> TokenStream {
    match ty {
        Type::Condition => quote!(bool::from_kept(#kept)),
        Type::Ability => quote!(Option::<Ability>::from_kept(#kept)),
        _ => kept,
    }
}

/// The Rust type of a value inside rules.
pub(super) fn rust_type(ty: Type) -> TokenStream {
    match ty {
        Type::Number | Type::Duration => quote!(Num),
        Type::Condition => quote!(bool),
        Type::Entity | Type::Instance => quote!(Who),
        Type::Ability => quote!(Option<Ability>),
    }
}
