//! The lines under a declaration: which are its members, and which statements each one owns.

use super::block::Place;
use super::economy::economy_line;
use super::effect::{effect_line, is_modifier, modifier};
use super::input::*;
use super::property::property;
use super::reader::{Lines, Reader, possible_names, unknown_start};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::syntax::ast::{BlockKind, Goods, Member, MemberKind, Statement};
use crate::syntax::text::{Role, SourceLine};
use crate::syntax::words::{self, BLOCKS, STATEMENTS};

impl Reader {
    pub(super) fn members(
        &mut self,
        kind: BlockKind,
        is_extension: bool,
        mut lines: Lines,
    ) -> Vec<Member> {
        if kind == BlockKind::Thing {
            return self.thing_members(is_extension, lines);
        }
        let mut members: Vec<Member> = Vec::new();
        let mut header = None;
        let edge = lines.first().map_or(0, |line| line.indent);
        while let Some(&line) = lines.first()
            && !self.has_given_up()
        {
            let count = lines.iter().take_while(|line| self.is_statement(kind, line, edge)).count();
            // Outside a block, `strongest (e)` can be no call.
            let is_property = kind == BlockKind::Effect
                && line.word(0) == "strongest"
                && members.last_mut().is_none_or(|last| body_of(&mut last.kind).is_none());
            if count > 0 && !is_property {
                self.place_statements(kind, header, &lines[..count], &mut members);
                lines = &lines[count..];
                continue;
            }
            lines = &lines[1..];
            line.depth.set(1);
            let member = self.member(kind, is_extension, line);
            if kind == BlockKind::Profession && matches!(line.word(0), "cost" | "gives") {
                self.place_goods(line, member, members.last_mut());
                continue;
            }
            if let Some(last) = members.last()
                && matches!(last.kind, MemberKind::OnHit(_))
                && !matches!(member, MemberKind::OnHit(_) | MemberKind::Error(_))
            {
                self.report(after_on_hit(line, last));
            }
            header = Some(line);
            members.push(Member { kind: member, doc: line.doc.clone(), line: line.line() });
        }
        members
    }

    /// `edge` is the indent of the declaration's first member.
    fn is_statement(&self, kind: BlockKind, line: &SourceLine, edge: usize) -> bool {
        let (first, keywords) = (line.word(0), words::members(kind));
        if !words::holds_statements(kind) || (kind == BlockKind::Effect && is_modifier(line)) {
            return false;
        }
        if kind == BlockKind::Routine || self.is_call(line) || STATEMENTS.contains(&first) {
            return true;
        }
        // An unknown word is taken for what its indent, or else its spelling, suggests.
        let meant = || did_you_mean(first, keywords.iter().chain(STATEMENTS).copied());
        !keywords.contains(&first)
            && (line.indent > edge || meant().is_some_and(|meant| STATEMENTS.contains(&meant)))
    }

    pub(super) fn member(
        &mut self,
        kind: BlockKind,
        is_extension: bool,
        line: &SourceLine,
    ) -> MemberKind {
        let keyword = line.word(0);
        let parser = |input: &mut Input| {
            take(input, Role::Keyword, |_| true)?;
            match kind {
                BlockKind::Archetype | BlockKind::Thing | BlockKind::Ability => {
                    property(input, keyword)
                }
                BlockKind::Effect => effect_line(input, keyword),
                _ => economy_line(input, keyword),
            }
        };
        let member = if kind == BlockKind::Effect && is_modifier(line) {
            self.read(line, modifier)
        } else if !words::members(kind).contains(&keyword) {
            self.report(unknown_member(kind, line));
            None
        } else if keyword == "drop" && !is_extension {
            let error = Diagnostic::error(line.tokens[0].span, "`drop` is only for an `extend`");
            self.report(error.hint("here, delete the entry or offer itself"));
            None
        } else if matches!(keyword, "entry" | "offer") {
            let (mut member, old_names) = self.read_renamed(line, parser);
            let was = self.only_old_name(old_names);
            match &mut member {
                Some(MemberKind::Entry(entry)) => entry.declared.was = was,
                Some(MemberKind::Offer(offer)) => offer.declared.was = was,
                _ => {}
            }
            member
        } else {
            self.read(line, parser)
        };
        member.unwrap_or_else(|| MemberKind::Error(possible_names(line, 0)))
    }

    /// Gives a run of statements to the header above them, or else to the declaration itself.
    fn place_statements(
        &mut self,
        kind: BlockKind,
        header: Option<&SourceLine>,
        lines: Lines,
        members: &mut Vec<Member>,
    ) {
        let place = |depth| Place::new(depth, words::members(kind));
        if let (Some(last), Some(header)) = (members.last_mut(), header) {
            if matches!(last.kind, MemberKind::OnHit(_))
                && lines[0].indent > header.indent
                && let Some(outside) = lines.iter().find(|line| line.indent <= header.indent)
            {
                self.report(after_on_hit(outside, last));
            }
            if let Some(body) = body_of(&mut last.kind) {
                *body = self.statements(lines, place(2));
                return;
            }
            // The broken line may have been a header or an `if`, so what follows is read but not kept.
            if let MemberKind::Error(names) = &mut last.kind {
                let no_else: Vec<_> =
                    lines.iter().copied().filter(|line| line.word(0) != "else").collect();
                self.statements(&no_else, place(2));
                let bindings = lines.iter().filter(|line| line.word(0) == "let");
                names.extend(bindings.flat_map(|line| possible_names(line, 1).into_iter().take(1)));
                return;
            }
        }
        if matches!(kind, BlockKind::Ability | BlockKind::Routine) {
            let statements = self.statements(lines, place(1)).into_iter();
            members.extend(statements.map(|statement| Member {
                line: statement.line.clone(),
                doc: String::new(),
                kind: MemberKind::Statement(Box::new(statement)),
            }));
            return;
        }
        if STATEMENTS.contains(&lines[0].word(0)) || self.is_call(lines[0]) {
            let error = Diagnostic::error(lines[0].span, "this statement is not in a block");
            let error = error.hint(match kind {
                BlockKind::Effect => "put it under a `before`, `after`, `every` or `on` line",
                _ => "put it under an `entry` line",
            });
            let had_block = members.iter_mut().any(|member| body_of(&mut member.kind).is_some());
            self.report(match header.filter(|_| had_block) {
                Some(header) => error.label(header.span, "this line ended the block above"),
                None => error,
            });
        }
        self.statements(lines, place(2));
    }

    fn place_goods(&mut self, line: &SourceLine, goods: MemberKind, above: Option<&mut Member>) {
        line.depth.set(2);
        let MemberKind::Cost(pool, amount) = goods else { return };
        match above.map(|member| &mut member.kind) {
            Some(MemberKind::Offer(offer)) => {
                let list = if line.word(0) == "cost" { &mut offer.costs } else { &mut offer.gives };
                list.push(Goods { pool, amount, line: line.line() });
            }
            // Once a line has failed, it may have been the offer's.
            _ if self.broken => {}
            _ => {
                let message = format!("this `{}` line is not in an offer", line.word(0));
                let error = Diagnostic::error(line.span, message);
                self.report(error.hint("put it under an `offer` line"));
            }
        }
    }
}

fn body_of(member: &mut MemberKind) -> Option<&mut Vec<Statement>> {
    match member {
        MemberKind::OnHit(body) | MemberKind::Hook(_, body) | MemberKind::Every(_, body) => {
            Some(body)
        }
        MemberKind::Rule(rule) => Some(&mut rule.body),
        MemberKind::Entry(entry) => Some(&mut entry.body),
        _ => None,
    }
}

fn after_on_hit(line: &SourceLine, on_hit: &Member) -> Diagnostic {
    Diagnostic::error(line.span, "the `on hit` block comes last in its ability")
        .label(on_hit.line.span, "move the line above this one")
}

fn unknown_member(kind: BlockKind, line: &SourceLine) -> Diagnostic {
    let first = line.word(0);
    let noun = |kind| {
        let word = BLOCKS.iter().find(|(_, each)| *each == kind).map_or("", |(word, _)| word);
        format!("{} {word}", if word.starts_with(['a', 'e']) { "an" } else { "a" })
    };
    let own = noun(kind);
    let home = BLOCKS.iter().find(|(_, other)| words::members(*other).contains(&first));
    let mut error = unknown_start(line, &format!("a line of {own}"), words::members(kind));
    let is_of = |other| words::members(other).contains(&first);
    if kind == BlockKind::Thing
        && (is_of(BlockKind::Ability)
            || is_of(BlockKind::Effect)
            || STATEMENTS.contains(&first)
            || is_modifier(line))
    {
        let part = if is_of(BlockKind::Effect) || is_modifier(line) { "worn" } else { "use" };
        error.hints = vec![format!("indent it under a `{part}` line")];
    } else if let Some(&(_, other)) = home {
        error.hints.insert(0, format!("`{first}` belongs in {}", noun(other)));
    } else if kind != BlockKind::Effect && is_modifier(line) && line.word(1) != "=" {
        error.hints = vec!["a modifier belongs in an effect".to_owned()];
    } else if words::holds_statements(kind)
        && error.hints.iter().any(|hint| hint.starts_with("a line here"))
    {
        let place = if kind == BlockKind::Ability { "or" } else { "or, in a block," };
        error = error.hint(format!("{place} with a statement: {}", listed(STATEMENTS.to_vec())));
        if kind == BlockKind::Effect {
            error = error
                .hint("a modifier is a stat, then `+`, `-`, `*`, `=`, `increased` or `reduced`");
            if let Some(meant) = did_you_mean(line.word(1), ["increased", "reduced"]) {
                error.hints = vec![format!("did you mean `{first} {meant}`?")];
            }
        }
    }
    error
}
