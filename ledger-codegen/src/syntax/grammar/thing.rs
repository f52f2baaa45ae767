//! A `pile` line, and the lines of a thing, whose `use` and `worn` own those indented deeper.

use super::input::*;
use super::reader::{Lines, Reader, possible_names};
use super::statement::{tags_then_flags, up_to};
use crate::syntax::ast::{BlockKind, Member, MemberKind, Pile, Use};
use crate::syntax::text::SourceLine;
use crate::syntax::words::PILE_FLAGS;

impl Reader {
    pub(super) fn thing_members(&mut self, is_extension: bool, mut lines: Lines) -> Vec<Member> {
        let mut members = Vec::new();
        while let [line, below @ ..] = lines
            && !self.has_given_up()
        {
            let count = below.iter().take_while(|next| next.indent > line.indent).count();
            let (deeper, later) = below.split_at(count);
            line.depth.set(1);
            let kind = match line.word(0) {
                "use" => {
                    let header = self.read(line, use_line).unwrap_or_default();
                    MemberKind::Use(Use {
                        members: self.nested(BlockKind::Ability, deeper),
                        ..header
                    })
                }
                "worn" => {
                    self.read(line, |input| need(input, "worn"));
                    MemberKind::Wearing(self.nested(BlockKind::Effect, deeper))
                }
                _ => self.member(BlockKind::Thing, is_extension, line),
            };
            // A line that was not read may have been either, so what is under it is passed over.
            let is_unread = matches!(kind, MemberKind::Error(_));
            let owns_deeper = is_unread || matches!(line.word(0), "use" | "worn");
            let kind = if is_unread { unread(line, deeper) } else { kind };
            members.push(Member { kind, doc: line.doc.clone(), line: line.line() });
            lines = if owns_deeper { later } else { below };
        }
        members
    }

    fn nested(&mut self, kind: BlockKind, lines: Lines) -> Vec<Member> {
        let members = self.members(kind, false, lines);
        lines.iter().for_each(|line| line.depth.set(line.depth.get() + 1));
        members
    }
}

fn unread(line: &SourceLine, deeper: Lines) -> MemberKind {
    let under = deeper.iter().flat_map(|line| possible_names(line, 1));
    MemberKind::Error(possible_names(line, 0).into_iter().chain(under).collect())
}

/// With no lines under it yet.
fn use_line(input: &mut Input) -> Parsed<Use> {
    need(input, "use")?;
    let mut found = Use::default();
    clauses(input, &["from", "into"], |input, clause| {
        let pile = name(input, "a pile")?;
        if clause == "into" {
            found.into = Some(pile);
            return Ok(());
        }
        found.from.push(pile);
        while eat(input, "or") {
            found.from.push(name(input, "a pile")?);
        }
        Ok(())
    })?;
    Ok(found)
}

/// What follows a pile's name.
pub fn pile(input: &mut Input) -> Parsed<Pile> {
    let mut pile = Pile::default();
    clauses(input, &["up", "holding", "worn", "away"], |input, clause| {
        match clause {
            "up" => pile.up_to = Some(up_to(input)?),
            "holding" => pile.holding = Some(tags_then_flags(input, PILE_FLAGS)?),
            "worn" => pile.worn = true,
            _ => pile.away = true,
        }
        Ok(())
    })?;
    Ok(pile)
}
