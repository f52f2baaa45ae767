//! The one small form that every expression and block is lowered to.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

use super::names::plain;
use crate::model::{BinaryOp, Line};

#[derive(Clone)]
pub enum Code {
    /// A name, a path or a literal.
    Word(TokenStream),
    Call(Callee, Vec<Code>),
    Field(Box<Code>, &'static str),
    Not(Box<Code>),
    Negate(Box<Code>),
    Binary(BinaryOp, Box<Code>, Box<Code>),
    /// The condition, and the value for each answer.
    If(Box<[Code; 3]>),
    /// A `Flow`'s value, or else the block stops.
    Try(Box<Code>),
    /// A condition: the option holds a value, which gets this name.
    Found(Ident, Box<Code>),
    /// The first value is worked out and named, and then the second.
    With(Ident, Box<[Code; 2]>),
    /// With its parameters.
    Closure(TokenStream, Box<Code>),
    /// A struct with some fields, and the rest at their defaults.
    Record(TokenStream, Vec<(Ident, Code)>),
    /// A borrowed slice.
    List(Vec<Code>),
    Array(Vec<Code>),
    Tuple(Vec<Code>),
}

/// What is called, and how it takes the world.
#[derive(Clone)]
pub enum Callee {
    Plain(TokenStream),
    /// A method of the first argument.
    Method(Ident),
    /// A method of the world, which only reads it.
    Read(Ident),
    /// A statement of the runtime, which takes the world first.
    Change(Ident),
    /// It takes the world last, so that its other arguments may use that too.
    Using(TokenStream),
}

pub enum Op<'a> {
    /// A statement of the content starts here, and is counted.
    Step(&'a Line),
    Do(Code),
    Let {
        name: Ident,
        is_set: bool,
        value: Code,
    },
    /// The same for an option. Without a value, the function ends.
    LetFound(Ident, Code),
    Set(Ident, Code),
    /// Each branch but the first has a line of its own.
    If(Vec<(Option<&'a Line>, Code, Vec<Op<'a>>)>, Vec<Op<'a>>),
    While(Code, Vec<Op<'a>>),
    /// Its names end with it.
    Block(Vec<Op<'a>>),
    /// Queues a block for a subject, with copies of all that it names.
    Afterwards(Code, Function<'a>),
    Return(Code),
}

/// A lowered block, which gives a `Flow`.
pub struct Function<'a> {
    pub ops: Vec<Op<'a>>,
    /// It may leave a loop over a group or a `together` early, or is a routine, and so must tidy up after itself.
    pub is_call: bool,
    /// A routine's numbers and durations, which explanations show.
    pub given: Vec<Ident>,
}

impl Code {
    pub fn word(word: impl ToTokens) -> Self {
        Self::Word(word.into_token_stream())
    }

    pub fn plain(function: impl ToTokens, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Call(Callee::Plain(function.into_token_stream()), arguments.into())
    }

    pub fn read(method: &str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Call(Callee::Read(plain(method)), arguments.into())
    }

    pub fn change(function: &str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Call(Callee::Change(plain(function)), arguments.into())
    }

    pub fn using(function: impl ToTokens, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Call(Callee::Using(function.into_token_stream()), arguments.into())
    }

    pub fn method(self, name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::Call(Callee::Method(plain(name)), [self].into_iter().chain(arguments).collect())
    }

    pub fn field(self, name: &'static str) -> Self {
        Self::Field(self.into(), name)
    }

    pub fn binary(self, operator: BinaryOp, other: Self) -> Self {
        Self::Binary(operator, self.into(), other.into())
    }

    pub fn closure(parameters: TokenStream, body: Self) -> Self {
        Self::Closure(parameters, body.into())
    }

    pub fn option(value: Option<Self>) -> Self {
        value.map_or(Self::word(plain("None")), |value| Self::plain(plain("Some"), [value]))
    }

    /// The conditions joined by `and` or by `or`. With none, it is true.
    pub fn joined(operator: BinaryOp, conditions: impl IntoIterator<Item = Self>) -> Self {
        let joined = conditions.into_iter().reduce(|all, next| all.binary(operator, next));
        joined.unwrap_or(Self::word(true))
    }

    /// The same value as a `Flow`.
    pub fn flow(self) -> Self {
        match self {
            Self::Try(flow) => *flow,
            value => Self::plain(plain("Ok"), [value]),
        }
    }

    /// Whether it needs the world to itself, and so cannot be an argument of a call that has it.
    pub fn takes_world(&self) -> bool {
        self.any(&|code| match code {
            Self::Call(Callee::Method(name), _) => name == "or_fault" || name == "run",
            Self::Call(callee, _) => matches!(callee, Callee::Change(_) | Callee::Using(_)),
            _ => false,
        })
    }

    pub fn may_stop(&self) -> bool {
        self.any(&|code| matches!(code, Self::Try(_)))
    }

    fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Word(_) | Self::Closure(..) => false,
                Self::Call(_, parts)
                | Self::List(parts)
                | Self::Array(parts)
                | Self::Tuple(parts) => parts.iter().any(|part| part.any(test)),
                Self::Field(part, _)
                | Self::Not(part)
                | Self::Negate(part)
                | Self::Try(part)
                | Self::Found(_, part) => part.any(test),
                Self::Binary(_, left, right) => left.any(test) || right.any(test),
                Self::If(parts) => parts.iter().any(|part| part.any(test)),
                Self::With(_, parts) => parts.iter().any(|part| part.any(test)),
                Self::Record(_, fields) => fields.iter().any(|(_, part)| part.any(test)),
            }
    }
}
