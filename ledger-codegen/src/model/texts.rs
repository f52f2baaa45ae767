//! Labels and texts.

use super::*;
use crate::source::Span;

/// A `label` or a `text` line.
#[derive(Clone, Debug)]
pub struct Text {
    /// Such as `ability.Fireball.text`.
    pub key: String,
    /// As the runtime reads it: braces are still doubled, and no other escape is left.
    pub pattern: String,
    /// The comments above its declaration and above its own line.
    pub doc: String,
    /// The name in its declaration, which for a `use` or a `worn` is the thing's.
    pub declared: Span,
    pub line: Line,
}

/// Which of a declaration's two it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextPart {
    Label,
    Text,
}

impl TextPart {
    pub fn word(self) -> &'static str {
        match self {
            Self::Label => "label",
            Self::Text => "text",
        }
    }

    pub fn of(word: &str) -> Option<Self> {
        [Self::Label, Self::Text].into_iter().find(|part| part.word() == word)
    }
}

/// What a play reads a label or a text of, beside an entity.
#[derive(Clone, Copy, Debug)]
pub enum About {
    Itself,
    Ability(AbilityId),
    Effect(EffectId),
    Pile(PileId),
    Pool(PoolId),
    Stat(StatId),
}

/// Whose `show` a play reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    Ability(AbilityId),
    Effect(EffectId),
}
