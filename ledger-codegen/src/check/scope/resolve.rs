//! Looking up declared names, and saying what is wrong when that fails.

use super::*;
use crate::check::lists;
use crate::check::names::{Id, Named};
use crate::symbols::Kind;
use crate::syntax::ast;

pub const NO_OWN_USE: &str = "a thing names an ability only if it has a `use` of its own";

impl Scope<'_> {
    pub fn resolve<T: Id>(&mut self, name: &ast::Name) -> Option<T> {
        self.declared(name, T::KIND).map(|named| T::new(named.index))
    }

    pub fn declared(&mut self, name: &ast::Name, kind: Kind) -> Option<Named> {
        self.declared_among(name, &[kind])
    }

    /// The declaration of a name, if it is of one of these kinds.
    pub fn declared_among(&mut self, name: &ast::Name, kinds: &[Kind]) -> Option<Named> {
        let (names, text) = (self.names, name.text.as_str());
        if let Some(named) = kinds.iter().find_map(|kind| names.find(text, *kind)) {
            self.report.refer(name.span, named.span);
            return Some(named);
        }
        if names.is_in_doubt(text) {
            return None;
        }
        let candidates = kinds.iter().flat_map(|kind| names.of_kind(*kind));
        let other =
            [&names.shared, &names.tags, &names.stages].into_iter().find_map(|all| all.get(text));
        let error = match other {
            Some(other) => {
                self.report.refer(name.span, other.span);
                let wanted = either(kinds.iter().map(|kind| kind.described()));
                let message = format!("`{text}` is {}, not {wanted}", other.kind.described());
                Diagnostic::error(name.span, message).label(other.span, "declared here")
            }
            None => {
                let wanted = either(kinds.iter().map(|kind| kind.noun()));
                Diagnostic::error(name.span, format!("there is no {wanted} named `{text}`"))
            }
        };
        let error = self.report.suggest(error, text, candidates);
        let hint = match (kinds, other) {
            _ if !error.hints.is_empty() => return self.report.fail(error),
            ([Kind::Pool], Some(Named { kind: Kind::Stat, .. })) => {
                format!("only a pool is spent and gained: declare it as `pool {text}`")
            }
            ([Kind::Stat], Some(other)) if other.is(Kind::Pool) => {
                format!(
                    "to move a pool's max, declare `stat Max{text}` and `pool {text} max Max{text}`"
                )
            }
            ([Kind::Ability, ..], Some(Named { kind: Kind::Thing, .. })) => NO_OWN_USE.to_owned(),
            ([Kind::Effect, ..], Some(Named { kind: Kind::Thing, .. })) => {
                format!(
                    "a thing names an effect only if it has a `worn` of its own; to test for one, write `is {text}`"
                )
            }
            ([Kind::Tag], _) => {
                format!("declare it on a line of its own, not indented: `tags {text}`")
            }
            ([Kind::Stage], _) => format!("list it in the `stages` line{}", self.stages_now()),
            ([Kind::Member], None) => {
                "the members of a choice are those that its `choice` line lists".to_owned()
            }
            ([kind], None) => format!("declare it with `{} {text}`", kind.noun()),
            _ => return self.report.fail(error),
        };
        self.report.fail(error.hint(hint))
    }

    /// Whether a declaration of one of these kinds has this name, or a broken one may have. It
    /// then wins over a keyword.
    pub fn may_be_declared(&self, name: &str, kinds: &[Kind]) -> bool {
        self.names.doubted.contains(name)
            || kinds.iter().any(|kind| self.names.find(name, *kind).is_some())
    }

    pub fn tagging(&mut self, written: &ast::Tagging) -> Option<Tagging> {
        let is_same = |name: &ast::Name| name.text == "same";
        if self.may_be_declared("same", &[Kind::Tag]) {
            if let Some(first) =
                written.without.first().filter(|_| self.names.tags.contains_key("same"))
            {
                let message = "`same` is a tag in this catalog, so `without` cannot follow it";
                return self.error(
                    first.span,
                    message,
                    "for the current tags, give that tag another name",
                );
            }
        } else if let Some(late) = written.tags.iter().skip(1).find(|name| is_same(name)) {
            return self.error(
                late.span,
                "`same` comes first after `as`",
                "write `as same`, and then the tags to add",
            );
        } else if written.tags.first().is_some_and(is_same) {
            let (added, without) = (self.tags(&written.tags[1..]), self.tags(&written.without));
            return Some(Tagging { added: added?, same: Some(without?) });
        }
        Some(Tagging { added: self.tags(&written.tags)?, same: None })
    }

    pub fn tags(&mut self, names: &[ast::Name]) -> Option<Vec<TagId>> {
        all(names.iter().map(|name| self.resolve(name))).map(lists::unique)
    }

    pub fn having(&mut self, having: &ast::Having) -> Option<Having> {
        self.tags(&having.tags).map(if having.any { Having::Any } else { Having::All })
    }

    /// The tags of a list, and the words that end it: from the first of `flags` that is no tag.
    pub fn tags_then_flags<'w>(
        &mut self,
        written: &'w ast::TagsThenFlags,
        flags: &[&str],
    ) -> Option<(Having, &'w [ast::Name])> {
        let is_flag = |name: &ast::Name| flags.contains(&name.text.as_str());
        let ends = |name: &ast::Name| is_flag(name) && !self.names.tags.contains_key(&name.text);
        let (more, rest) =
            written.rest.split_at(written.rest.iter().take_while(|name| !ends(name)).count());
        if let Some(late) = rest.iter().find(|name| !is_flag(name)) {
            let message = format!(
                "`{}` ends the list of tags, so `{}` cannot follow it",
                rest[0].text, late.text
            );
            return self.error(late.span, message, "put the tags first");
        }
        let tags = [&written.having.tags[..], more].concat();
        Some((self.having(&ast::Having { tags, ..written.having })?, rest))
    }

    /// Where an offer or outcome of this name is first stated. A play may name those of any of its
    /// catalogs.
    pub fn find_listed(&self, name: &str, kind: Kind) -> Option<Span> {
        self.catalogs().find_map(|names| listed(names, kind).get(name)).copied()
    }

    /// Checks the name of an offer or outcome.
    pub fn listed(&mut self, name: &ast::Name, kind: Kind) -> Option<String> {
        let text = &name.text;
        if let Some(span) = self.find_listed(text, kind) {
            self.report.refer(name.span, span);
            return Some(text.clone());
        }
        if self.names.is_in_doubt(text) {
            return None;
        }
        let mut error =
            Diagnostic::error(name.span, format!("there is no {} named `{text}`", kind.noun()));
        if kind == Kind::Outcome && self.names.find(text, Kind::Draw).is_some() {
            error = error.hint(format!("`{text}` is a draw: name one of its entries"));
        }
        let candidates = listed(self.names, kind).keys().map(String::as_str);
        let error = self.report.suggest(error, text, candidates);
        self.report.fail(error)
    }

    /// The names of this catalog, and in a play, of the file's others.
    pub fn catalogs(&self) -> impl Iterator<Item = &Names> {
        let others = self.play.iter().flat_map(|play| play.catalogs).map(|checked| &checked.names);
        std::iter::once(self.names).chain(others)
    }

    fn stages_now(&self) -> String {
        let stages = self.catalog.stages.iter().take(8).map(|stage| stage.name.as_str());
        match stages.collect::<Vec<_>>().join(" ") {
            stages if stages.is_empty() => String::new(),
            stages => format!(", which has `{stages}`"),
        }
    }
}

fn listed(names: &Names, kind: Kind) -> &std::collections::HashMap<String, Span> {
    if kind == Kind::Offer { &names.offers } else { &names.outcomes }
}

/// "a, b or c".
pub fn either<T: AsRef<str>>(words: impl IntoIterator<Item = T>) -> String {
    let words: Vec<T> = words.into_iter().collect();
    match words.iter().map(T::as_ref).collect::<Vec<_>>().as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        words => words.concat(),
    }
}
