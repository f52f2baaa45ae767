//! `show` lines, and the labels and texts that name them.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::check::names::{self, Signature};
use crate::symbols::Kind;
use crate::syntax::ast::{Declaration, ItemKind};

/// A declaration that can have a label and a text.
struct Described<'a> {
    kind: Kind,
    name: &'a ast::Name,
    doc: String,
    members: Vec<&'a ast::Member>,
    /// Where a `show` is looked for, nearest first.
    signatures: Vec<(Kind, usize)>,
}

impl<'a> Checker<'a> {
    /// Checks a `show` line of the ability, effect or archetype with this index.
    pub(super) fn show(
        &mut self,
        (kind, index): (Kind, usize),
        context: Context,
        member: &ast::Member,
    ) -> Option<Stated<(String, Expr)>> {
        let MemberKind::Show(name, value) = &member.kind else { return None };
        let value = self.scope(context).quantity(value)?;
        let shows = &mut self.names.signatures_mut(kind)[index].shows;
        let place = names::position(shows, &name.text)?;
        shows[place].ty = Some(value.ty);
        Some(stated((name.text.clone(), value), &member.line))
    }

    pub fn check_texts(&mut self) {
        let (mut texts, mut constants) = (BTreeMap::new(), BTreeSet::new());
        for described in self.described() {
            for member in &described.members {
                let MemberKind::Text(part, pattern) = &member.kind else { continue };
                let named = pattern.values.iter().filter_map(|(name, is_percent)| {
                    self.text_value(&described, name, *is_percent)
                });
                constants.extend(named);
                let key = [described.kind.noun(), &described.name.text, part.word()].join(".");
                let text = Text {
                    key: key.clone(),
                    pattern: pattern.text.clone(),
                    doc: format!("{}\n{}", described.doc, member.doc).trim().to_owned(),
                    declared: described.name.span,
                    line: member.line.clone(),
                };
                texts.insert(key, text);
            }
        }
        self.catalog.texts = texts.into_values().collect();
        self.catalog.constants_in_texts = constants.into_iter().collect();
        self.report.texts.clone_from(&self.catalog.texts);
    }

    /// Those that have a label or a text.
    fn described(&mut self) -> Vec<Described<'a>> {
        let mut all = Vec::new();
        for item in self.reading.items().filter(|item| !item.texts.is_empty()) {
            let ItemKind::Declaration(ast::Declared { name, .. }, what) = &item.kind else {
                continue;
            };
            let kind = match what {
                Declaration::Stat(_) => Kind::Stat,
                Declaration::Pile(_) => Kind::Pile,
                Declaration::Item { .. } => Kind::Item,
                _ => Kind::Pool,
            };
            self.warn_of_repeats(&Parts {
                name,
                like: None,
                parts: vec![&item.texts],
                broken: false,
            });
            let (doc, members) = (item.doc.clone(), item.texts.iter().collect());
            all.push(Described { kind, name, doc, members, signatures: Vec::new() });
        }
        for list in [Kind::Ability, Kind::Effect, Kind::Archetype] {
            for (index, block) in self.written.blocks.get(&list).into_iter().flatten().enumerate() {
                let is_text = |member: &&ast::Member| matches!(member.kind, MemberKind::Text(..));
                let members: Vec<_> = block.members().filter(is_text).collect();
                if members.is_empty() {
                    continue;
                }
                let mut signatures = vec![(list, index)];
                let (kind, head) = match list {
                    Kind::Ability => (list, &self.catalog.abilities[index].head),
                    Kind::Effect => (list, &self.catalog.effects[index].head),
                    _ => {
                        let it = &self.catalog.archetypes[index];
                        signatures.extend(it.uses.iter().map(|it| (Kind::Ability, it.ability.0)));
                        signatures.extend(it.showing_worn.iter().map(|it| (Kind::Effect, it.0)));
                        (if it.is_thing { Kind::Thing } else { list }, &it.head)
                    }
                };
                let (name, doc) = (block.name, head.doc.clone());
                all.push(Described { kind, name, doc, members, signatures });
            }
        }
        all
    }

    /// Checks a name in braces, and gives the constant if it is one.
    fn text_value(
        &mut self,
        of: &Described,
        name: &ast::Name,
        is_percent: bool,
    ) -> Option<ConstId> {
        let (names, text) = (&self.names, name.text.as_str());
        let signatures = || of.signatures.iter().map(|&(kind, at)| &names.signatures(kind)[at]);
        let shows = || signatures().flat_map(|signature| &signature.shows);
        let (span, ty, constant) =
            match (shows().find(|show| show.name == text), names.find(text, Kind::Const)) {
                (Some(show), _) => (show.span, show.ty, None),
                (None, Some(named)) => {
                    let id = ConstId(named.index);
                    (named.span, Some(self.catalog[id].ty), Some(id))
                }
                _ if names.is_in_doubt(text) || signatures().any(|it: &Signature| it.broken) => {
                    return None;
                }
                (None, None) => {
                    let message = match of.signatures.is_empty() {
                        true => format!("there is no constant named `{text}`"),
                        false => {
                            format!("`{text}` is no `show` of `{}`, and no constant", of.name.text)
                        }
                    };
                    let known =
                        shows().map(|it| it.name.as_str()).chain(names.of_kind(Kind::Const));
                    let error =
                        self.report.suggest(Diagnostic::error(name.span, message), text, known);
                    return self.report.fail(
                        match error.hints.is_empty() && !of.signatures.is_empty() {
                            true => {
                                error.hint(format!("give it a value with a line `show {text} = …`"))
                            }
                            false => error,
                        },
                    );
                }
            };
        self.report.refer(name.span, span);
        if is_percent && ty == Some(Type::Duration) {
            let message = format!("`{text}` is a duration, so it cannot be written with `%`");
            self.report
                .add(Diagnostic::error(name.span, message).hint(format!("write `{{{text}}}`")));
        }
        constant
    }
}
