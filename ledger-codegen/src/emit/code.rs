//! From the lowered form to tokens.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::page::Marks;
use crate::lower::form::{Callee, Code, Function, Op};
use crate::model::BinaryOp;

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Loose,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Unary,
    Tight,
}

impl ToTokens for Code {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Word(word) => word.clone(),
            Self::Call(Callee::Plain(function), arguments) => quote!(#function(#(#arguments),*)),
            Self::Call(Callee::Method(method), arguments) => {
                let (first, rest) = (within(&arguments[0], Binding::Tight), &arguments[1..]);
                quote!(#first.#method(#(#rest),*))
            }
            Self::Call(Callee::Read(method), arguments) => quote!(world.#method(#(#arguments),*)),
            Self::Call(Callee::Change(function), arguments) => {
                quote!(#function(world #(, #arguments)*))
            }
            Self::Call(Callee::Using(function), arguments) => {
                quote!(#function(#(#arguments,)* world))
            }
            Self::Field(value, field) => {
                let (value, field) =
                    (within(value, Binding::Tight), crate::lower::names::plain(field));
                quote!(#value.#field)
            }
            Self::Not(value) => [quote!(!), within(value, Binding::Tight)].into_iter().collect(),
            Self::Negate(value) => [quote!(-), within(value, Binding::Tight)].into_iter().collect(),
            Self::Binary(operator, left, right) => {
                let (sign, binding, tighter) = operator_of(*operator);
                let left =
                    within(left, if binding == Binding::Comparison { tighter } else { binding });
                [left, sign, within(right, tighter)].into_iter().collect()
            }
            Self::If(parts) => match &**parts {
                [condition, then, otherwise @ Self::If(_)] => {
                    quote!(if #condition { #then } else #otherwise)
                }
                [condition, then, otherwise] => quote!(if #condition { #then } else { #otherwise }),
            },
            Self::Try(flow) => quote!(#flow?),
            Self::Found(name, option) => quote!(let Some(#name) = #option),
            Self::With(name, parts) => {
                let [value, rest] = &**parts;
                quote!(({ let #name = #value; #rest }))
            }
            Self::Closure(parameters, body) => quote!(|#parameters| #body),
            Self::List(items) => quote!(&[#(#items),*]),
            Self::Array(items) => quote!([#(#items),*]),
            Self::Tuple(items) => quote!((#(#items),*)),
            Self::Record(path, fields) => {
                let fields = fields.iter().map(|(name, value)| quote!(#name: #value));
                quote!(#path { #(#fields,)* ..Default::default() })
            }
        });
    }
}

/// In brackets, unless it binds at least so tightly.
fn within(code: &Code, least: Binding) -> TokenStream {
    let binding = match code {
        Code::Word(_)
        | Code::Call(..)
        | Code::Field(..)
        | Code::Try(_)
        | Code::With(..)
        | Code::Array(_)
        | Code::Tuple(_) => Binding::Tight,
        Code::Not(_) | Code::Negate(_) | Code::List(_) => Binding::Unary,
        Code::Binary(operator, ..) => operator_of(*operator).1,
        Code::If(_) | Code::Found(..) | Code::Closure(..) | Code::Record(..) => Binding::Loose,
    };
    if binding < least { quote!((#code)) } else { quote!(#code) }
}

/// Its sign, its binding and the next tighter one.
fn operator_of(operator: BinaryOp) -> (TokenStream, Binding, Binding) {
    use Binding::*;
    match operator {
        BinaryOp::Or => (quote!(||), Or, And),
        BinaryOp::And => (quote!(&&), And, Comparison),
        BinaryOp::Equal => (quote!(==), Comparison, Sum),
        BinaryOp::NotEqual => (quote!(!=), Comparison, Sum),
        BinaryOp::Less => (quote!(<), Comparison, Sum),
        BinaryOp::LessOrEqual => (quote!(<=), Comparison, Sum),
        BinaryOp::Greater => (quote!(>), Comparison, Sum),
        BinaryOp::GreaterOrEqual => (quote!(>=), Comparison, Sum),
        BinaryOp::Add => (quote!(+), Sum, Product),
        BinaryOp::Subtract => (quote!(-), Sum, Product),
        BinaryOp::Multiply => (quote!(*), Product, Unary),
        BinaryOp::Divide => (quote!(/), Product, Unary),
        BinaryOp::Mod => (quote!(%), Product, Unary),
    }
}

/// The inside of a function.
pub fn function<'a>(function: &Function<'a>, marks: &Marks<'a>) -> TokenStream {
    let body = match function.ops.split_last() {
        Some((Op::Return(value), rest)) => [ops(rest, marks), quote!(#value)].into_iter().collect(),
        _ => ops(&function.ops, marks),
    };
    match &function.given[..] {
        _ if !function.is_call => body,
        [] => quote!(call(world, |world| { #body })),
        given => quote!(call(world.given([#(#given),*]), |world| { #body })),
    }
}

pub fn ops<'a>(list: &[Op<'a>], marks: &Marks<'a>) -> TokenStream {
    let op = |op: &Op<'a>| match op {
        Op::Step(line) => marks.step(line),
        Op::Do(call) => quote!(#call;),
        Op::Let { name, is_set: true, value } => quote!(let mut #name = #value;),
        Op::Let { name, is_set: false, value } => quote!(let #name = #value;),
        Op::LetFound(name, option) => quote!(let Some(#name) = #option else { return Ok(()); };),
        Op::Set(name, value) => quote!(#name = #value;),
        Op::If(branches, otherwise) => {
            let branches = branches.iter().map(|(line, test, body)| {
                let (line, body) = (line.map(|line| marks.branch(line)), ops(body, marks));
                quote!(if #test { #line #body })
            });
            let otherwise = (!otherwise.is_empty()).then(|| ops(otherwise, marks)).into_iter();
            quote!(#(#branches)else* #(else { #otherwise })*)
        }
        Op::While(test, body) => {
            let body = ops(body, marks);
            quote!(while #test { #body })
        }
        Op::Block(body) => {
            let body = ops(body, marks);
            quote!({ #body })
        }
        Op::Afterwards(subject, block) => {
            let block = function(block, marks);
            quote!(afterwards(world, #subject, move |world| { #block });)
        }
        Op::Return(value) => quote!(return #value;),
    };
    list.iter().map(op).collect()
}
