//! Checking expressions and statements, in the place where they stand.

mod acting;
mod blocks;
mod calls;
mod chains;
mod choices;
mod context;
mod deferring;
mod entities;
mod expr;
mod groups;
mod locals;
mod lookalikes;
mod loops;
mod numbers;
mod paths;
mod patterns;
mod resolve;
mod space;
mod statements;
mod words;

pub use context::*;
pub use locals::Locals;
pub use patterns::HAPPENINGS;
pub use words::is_built_in_value;

use super::Report;
use super::names::{Names, Signature};
use super::plays::PlayFacts;
use super::settle::{Calls, Node, State};
use crate::diagnostic::Diagnostic;
use crate::model::*;
use crate::source::{Sources, Span};

pub struct Scope<'a> {
    pub catalog: &'a Catalog,
    pub names: &'a Names,
    sources: &'a Sources,
    pub report: &'a mut Report,
    pub context: Context,
    pub locals: Locals,
    pub uses: Uses,
    /// The type of the first `return`, and its line.
    pub returned: Option<(Option<Type>, Span)>,
    pub play: Option<PlayFacts<'a>>,
    /// In a routine or an entry, the name of the routine or the draw.
    pub declaration: String,
    /// The expression being checked is part of another.
    is_inner: bool,
    /// In an `afterwards` block: its line, and the first of the locals that are its own.
    queued: Option<(Span, LocalId)>,
}

/// What the text checked so far does.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub calls: Calls,
    pub changes_world: bool,
    pub dice: bool,
    /// The subject, the current tags or `ability`.
    pub caller: bool,
    /// A statement was left out because of an error.
    pub failed: bool,
}

impl<'a> Scope<'a> {
    pub fn new(
        catalog: &'a Catalog,
        names: &'a Names,
        sources: &'a Sources,
        report: &'a mut Report,
        context: Context,
    ) -> Self {
        let (locals, uses, declaration) = Default::default();
        Self {
            catalog,
            names,
            sources,
            report,
            context,
            locals,
            uses,
            returned: None,
            play: None,
            declaration,
            is_inner: false,
            queued: None,
        }
    }

    pub fn error<T>(
        &mut self,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Option<T> {
        self.report.fail(Diagnostic::error(span, message).hint(hint))
    }

    /// The text of a span, for a message to quote. A long one is cut short.
    pub fn quoted(&self, span: Span) -> String {
        let text = crate::syntax::on_one_line(self.sources.slice(span));
        match text.char_indices().nth(60) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text,
        }
    }

    /// Succeeds if a declaration is worked out and has no error.
    fn settled(&mut self, node: Node, span: Span) -> Option<Calls> {
        match self.names.states.get(&node) {
            Some(State::Settled(calls)) => Some(*calls),
            Some(State::Failed) => None,
            Some(State::Open(_)) | None => {
                self.report.needs.push((node, span));
                None
            }
        }
    }

    /// The type being tried for a declaration that is part of a loop through kept values.
    fn guess(&self, node: Node) -> Option<Type> {
        self.names.guess.filter(|_| matches!(self.names.states.get(&node), Some(State::Open(_))))
    }

    fn kept_type(&mut self, effect: EffectId, index: usize, span: Span) -> Option<Type> {
        let node = Node::Keep(effect, index);
        if self.names.guess.is_some() && self.settled(node, span).is_none() {
            return self.guess(node);
        }
        self.names.effects[effect.0].keeps[index].ty
    }

    /// That of the enclosing ability or effect.
    fn signature(&self) -> Option<&'a Signature> {
        match self.context.owner {
            Owner::Ability(id) => Some(&self.names.abilities[id.0]),
            Owner::Effect(id) => Some(&self.names.effects[id.0]),
            _ => None,
        }
    }
}

/// Checks every item, also after an error, and succeeds if all do.
pub fn all<T>(items: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.into_iter().collect::<Vec<_>>().into_iter().collect()
}

/// Checks a clause if it is there. The outer `None` is an error.
pub fn optional<T, U>(
    clause: &Option<T>,
    check: impl FnOnce(&T) -> Option<U>,
) -> Option<Option<U>> {
    clause.as_ref().map_or(Some(None), |clause| check(clause).map(Some))
}
