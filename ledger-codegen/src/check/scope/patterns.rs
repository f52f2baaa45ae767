//! The happenings that rules hear and limits count.

use super::*;
use crate::symbols::Kind;
use crate::syntax::ast;

pub const HAPPENINGS: [&str; 16] = [
    "Activate",
    "Cost",
    "Cooldown",
    "Hit",
    "Damage",
    "Drain",
    "Heal",
    "Gain",
    "Lose",
    "Apply",
    "Remove",
    "Interrupt",
    "Make",
    "Death",
    "Move",
    "Leave",
];

impl Scope<'_> {
    /// Checks a header, and makes its happening the one that this scope hears.
    pub fn pattern(
        &mut self,
        written: &ast::Pattern,
        before: bool,
        line: &Line,
    ) -> Option<Pattern> {
        let happening = self.happening(written);
        let [by_holder, to_holder] = [written.by, written.to]
            .map(|party| party.is_some_and(|party| party.value == Party::Holder));
        self.context.heard = Some(Heard { happening, before, by_holder, to_holder });
        if self.context.is_pricing() {
            self.context.dice = false;
            self.context.what = match happening {
                Some(Happening::Cost(_)) => "a `before Cost` rule",
                _ => "a `before Activate` rule",
            };
        }
        let having = optional(&written.having, |having| self.having(having));
        let without = self.tags(&written.without);
        let when = optional(&written.when, |when| self.condition(when));
        let happening = happening?;
        let is_of_owners =
            |party: &ast::Spanned<Party>| matches!(party.value, Party::Owner | Party::Owned);
        self.report.uses_owners |= written.by.iter().chain(&written.to).any(is_of_owners)
            || matches!(happening, Happening::Move { .. } | Happening::Leave);
        self.check_moment(written, happening, before)?;
        if written.by.is_none() && written.to.is_none() {
            let message = format!(
                "this does not say whose {} it hears: it needs `by`, `to` or `of`",
                written.happening.text
            );
            let hint = "add `by holder` for what the holder does, `to holder` for what is done to it, or `by anyone`";
            return self.error(line.span, message, hint);
        }
        Some(Pattern {
            happening,
            by: written.by.map(|party| party.value),
            to: written.to.map(|party| party.value),
            having: having?,
            without: without?,
            prevented: written.prevented.is_some(),
            when: when?,
        })
    }

    /// The type of the amount of the happening heard, for the word that needs it.
    pub fn amount_type(&mut self, word: &str, span: Span) -> Option<Type> {
        let name = match self.context.heard?.happening? {
            Happening::Cooldown(_) | Happening::Apply(_) => return Some(Type::Duration),
            Happening::Activate(_) => "an Activate",
            Happening::Hit(_) => "a Hit",
            Happening::Remove(_) => "a Remove",
            Happening::Interrupt(_) => "an Interrupt",
            Happening::Make => "a Make",
            Happening::Death => "a Death",
            Happening::Move { .. } => "a Move",
            Happening::Leave => "a Leave",
            _ => return Some(Type::Number),
        };
        let hint = "those that have one are Cost, Cooldown, Damage, Drain, Heal, Gain, Lose, Apply and events";
        self.error(span, format!("`{word}` cannot be used here: {name} has no amount"), hint)
    }

    fn check_moment(
        &mut self,
        written: &ast::Pattern,
        happening: Happening,
        before: bool,
    ) -> Option<()> {
        let ast::Name { text, span } = &written.happening;
        let after_only = matches!(
            happening,
            Happening::Remove(_) | Happening::Interrupt(_) | Happening::Make | Happening::Leave
        );
        match written.prevented {
            _ if before && happening == Happening::Leave => {
                let hint = "write `after Leave`, which runs just before the entity goes";
                self.error(*span, "there is no `before Leave`: nothing can prevent it", hint)
            }
            _ if before && after_only => {
                let message =
                    format!("there is no `before {text}`: it is heard only after it happens");
                self.error(*span, message, format!("write `after {text}`"))
            }
            Some(span) if before => {
                let message = "a `before` rule cannot say `prevented`";
                self.error(
                    span,
                    message,
                    format!("only `after {text}` knows whether it was prevented"),
                )
            }
            Some(span) if matches!(happening, Happening::Activate(_)) => {
                let message = "an Activate is never heard as `prevented`";
                self.error(
                    span,
                    message,
                    "an act that is prevented is refused, and changes nothing",
                )
            }
            Some(span) if after_only => self.error(
                span,
                format!("`{text}` is never `prevented`"),
                "it has no `before` rules",
            ),
            _ => Some(()),
        }
    }

    fn happening(&mut self, written: &ast::Pattern) -> Option<Happening> {
        let (ast::Name { text, span }, name) = (&written.happening, &written.name);
        let is_event =
            self.names.find(text, Kind::Event).is_some() || self.names.doubted.contains(text);
        let happening = match text.as_str() {
            "Activate" => {
                return Some(Happening::Activate(optional(name, |name| self.resolve(name))?));
            }
            "Cooldown" => {
                return Some(Happening::Cooldown(optional(name, |name| self.resolve(name))?));
            }
            "Hit" => return Some(Happening::Hit(optional(name, |name| self.resolve(name))?)),
            "Interrupt" => {
                return Some(Happening::Interrupt(optional(name, |name| self.resolve(name))?));
            }
            "Apply" => return Some(Happening::Apply(optional(name, |name| self.resolve(name))?)),
            "Remove" => return Some(Happening::Remove(optional(name, |name| self.resolve(name))?)),
            "Cost" => return self.pool_in_question(written).map(Happening::Cost),
            "Gain" => return self.pool_in_question(written).map(Happening::Gain),
            "Lose" => return self.pool_in_question(written).map(Happening::Lose),
            "Drain" => return self.drained_pool(written).map(Happening::Drain),
            "Damage" => Happening::Damage,
            "Heal" => Happening::Heal,
            "Make" => Happening::Make,
            "Death" => Happening::Death,
            "Leave" if !is_event => Happening::Leave,
            "Move" if !is_event => {
                let [from, into] = [&written.from, &written.into]
                    .map(|pile| optional(pile, |pile| self.resolve(pile)));
                Happening::Move { from: from?, into: into? }
            }
            _ if self.names.find(text, Kind::Event).is_some() || self.names.is_in_doubt(text) => {
                Happening::Event(self.resolve(&written.happening)?)
            }
            _ => {
                let error = Diagnostic::error(
                    *span,
                    format!("there is no happening or event named `{text}`"),
                );
                let known = HAPPENINGS.into_iter().chain(self.names.of_kind(Kind::Event));
                let error = self.report.suggest(error, text, known);
                let hint = match self.names.shared.get(text).map(|named| named.kind) {
                    _ if !error.hints.is_empty() => return self.report.fail(error),
                    Some(Kind::Ability) => {
                        format!("`{text}` is an ability: write `Activate {text}`")
                    }
                    Some(Kind::Effect) => format!("`{text}` is an effect: write `Apply {text}`"),
                    _ => format!(
                        "declare it with `event {text}`, or use one of {}",
                        HAPPENINGS.join(", ")
                    ),
                };
                return self.report.fail(error.hint(hint));
            }
        };
        if let Some(pile) = written.from.as_ref().or(written.into.as_ref()).filter(|_| is_event) {
            let message = format!("`{text}` is an event in this catalog, so it has no piles");
            return self.error(
                pile.span,
                message,
                "to hear the moves between piles, give the event another name",
            );
        }
        let Some(name) = name else { return Some(happening) };
        let hint = match self.names.find(&name.text, Kind::Tag) {
            _ if matches!(happening, Happening::Move { .. })
                && self.names.find(&name.text, Kind::Pile).is_some() =>
            {
                format!("write `from {0}` or `into {0}`", name.text)
            }
            Some(_) => format!("to test a tag, write `having {}`", name.text),
            None => {
                "what may follow is `by`, `to`, `of`, `having`, `without` and `when`".to_owned()
            }
        };
        self.error(
            name.span,
            format!("`{text}` takes no name after it, but has `{}`", name.text),
            hint,
        )
    }

    fn pool_in_question(&mut self, written: &ast::Pattern) -> Option<PoolId> {
        let ast::Name { text, span } = &written.happening;
        let Some(name) = &written.name else {
            let example = self.catalog.pools.first().map_or("Mana", |pool| &pool.head.name);
            return self.error(
                *span,
                format!("`{text}` needs a pool after it"),
                format!("name it, as in `{text} {example}`"),
            );
        };
        self.resolve(name)
    }

    fn drained_pool(&mut self, written: &ast::Pattern) -> Option<PoolId> {
        let pool = self.pool_in_question(written)?;
        if let Some(name) = &written.name
            && !self.catalog.damage.contains(&pool)
            && !self.report.has_errors()
        {
            let warning =
                Diagnostic::warning(name.span, format!("`{}` is never drained", name.text));
            self.report.add(warning.hint("a Drain happens only to the pools in the `damage` line"));
        }
        Some(pool)
    }
}
