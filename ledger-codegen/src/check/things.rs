//! Declaring the ability and the effect that share a thing's name.

use super::declare::Parts;
use super::{Checker, limits};
use crate::model::*;
use crate::symbols::Kind;
use crate::syntax::ast::{self, BlockKind, ItemKind, MemberKind};

impl<'a> Checker<'a> {
    /// Gives a thing an ability or an effect, with no lines yet, if these lines have its first
    /// `use` or `worn`.
    pub(super) fn declare_thing_parts(&mut self, thing: usize, members: &[ast::Member]) {
        let name = self.written.blocks[&Kind::Archetype][thing].name;
        for member in members {
            let Some((kind, _)) = part(member) else { continue };
            if self.names.thing_parts.contains_key(&(thing, kind)) {
                continue;
            }
            let (doc, line) = (member.doc.clone(), member.line.clone());
            let head = Head { name: name.text.clone(), was: None, doc, line };
            let blocks = self.written.blocks.entry(kind).or_default();
            if blocks.len() == limits::DECLARATIONS {
                let (span, things) = (member.line.span, "declarations of one kind");
                self.report.add(limits::exceeded(span, "a catalog", blocks.len(), things));
            }
            self.names.thing_parts.insert((thing, kind), blocks.len());
            blocks.push(Parts { name, like: None, parts: Vec::new(), broken: false });
            match kind == Kind::Ability {
                true => self.catalog.abilities.push(Ability { head, ..Ability::default() }),
                false => {
                    self.catalog.effects.push(Effect { head, worn: true, ..Effect::default() })
                }
            }
        }
    }

    /// The same for every `extend thing`, so that an `extend ability` may stand above one.
    pub(super) fn declare_extended_thing_parts(&mut self) {
        for item in self.reading.items() {
            if let ItemKind::Extend { kind: BlockKind::Thing, name, members } = &item.kind
                && let Some(thing) = self.names.find(&name.text, Kind::Thing)
            {
                self.declare_thing_parts(thing.index, members);
            }
        }
    }

    /// Adds the lines under each `use` and `worn` to the thing's ability and effect.
    pub(super) fn add_thing_parts(
        &mut self,
        item: &ast::Item,
        thing: usize,
        members: &'a [ast::Member],
    ) {
        for member in members {
            if let Some((kind, lines)) = part(member) {
                let index = self.names.thing_parts[&(thing, kind)];
                let block = &mut self.written.blocks.entry(kind).or_default()[index];
                block.parts.push(lines);
                block.broken |= item.broken;
            } else if let MemberKind::Error(names) = &member.kind {
                // It may have been either, with any parameters and kept values.
                self.doubt(names);
                self.names.doubted.insert(self.catalog.archetypes[thing].head.name.clone());
            }
        }
    }
}

fn part(member: &ast::Member) -> Option<(Kind, &[ast::Member])> {
    if let MemberKind::Use(written) = &member.kind {
        return Some((Kind::Ability, &written.members));
    }
    let MemberKind::Wearing(lines) = &member.kind else { return None };
    Some((Kind::Effect, lines))
}
