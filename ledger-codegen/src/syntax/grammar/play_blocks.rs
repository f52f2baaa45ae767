//! The steps of a play, where `if`, `else` and the loops own the lines indented deeper.

use super::reader::{Lines, Reader, possible_names, unknown_start};
use super::step::step;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{Step, StepKind};
use crate::syntax::limits;
use crate::syntax::text::SourceLine;
use crate::syntax::words::{STATEMENTS, STEPS};

/// What a list of steps stands in.
#[derive(Clone, Copy, Default)]
struct Within {
    blocks: usize,
    else_ifs: usize,
}

impl Reader {
    pub(super) fn steps(&mut self, lines: Lines) -> Vec<Step> {
        // With an indent lost, nobody can tell which block holds which line.
        if lines.iter().any(|line| !line.is_indented()) && lines.iter().any(|it| opens_block(it)) {
            return lines.iter().map(|line| unread(line)).collect();
        }
        self.block_of_steps(lines, Within::default())
    }

    fn block_of_steps(&mut self, mut lines: Lines, within: Within) -> Vec<Step> {
        let mut steps = Vec::new();
        // The indent of the line above, if an `else` can follow it.
        let (mut chain, mut else_ifs) = (None, within.else_ifs);
        while let [line, below @ ..] = lines {
            line.depth.set(within.blocks + 1);
            let mut step = self.step(line);
            else_ifs = match step.kind {
                StepKind::Else(_) => else_ifs + usize::from(line.word(1) == "if"),
                _ => within.else_ifs,
            };
            // A line whose first word is unknown may have been meant to open a block.
            let owns = opens_block(line) || !STEPS.contains(&line.word(0));
            let count = below.iter().take_while(|next| owns && next.indent > line.indent).count();
            let (body, later) = below.split_at(count);
            let within = Within { blocks: within.blocks + 1, else_ifs };
            if !matches!(step.kind, StepKind::Error(_))
                && let Some(error) = misplaced(line, body, chain, within).filter(|_| owns)
            {
                self.report(error);
                step = unread(line);
            }
            step.body = match within.blocks > limits::BLOCK_NESTING {
                true => body.iter().map(|line| unread(line)).collect(),
                false => self.block_of_steps(body, within),
            };
            chain = match step.kind {
                StepKind::If(_) | StepKind::Else(Some(_)) => Some(line.indent),
                StepKind::Error(_) if owns => Some(line.indent),
                _ => None,
            };
            steps.push(step);
            lines = later;
        }
        steps
    }

    fn step(&mut self, source: &SourceLine) -> Step {
        let first = source.word(0);
        if !STEPS.contains(&first) {
            let mut error = unknown_start(source, "a step of a play", STEPS);
            if STATEMENTS.contains(&first) {
                error.hints = vec![format!("`{first}` can be used only in a catalog")];
            }
            self.report(error);
            return unread(source);
        }
        let Some(mut kind) = self.read(source, step) else { return unread(source) };
        let line = source.line();
        if let StepKind::Statement(statement) | StepKind::Loop(statement) = &mut kind {
            statement.line = line.clone();
        }
        Step { kind, line, body: Vec::new() }
    }
}

fn opens_block(line: &SourceLine) -> bool {
    matches!(line.word(0), "if" | "else" | "repeat" | "for")
}

fn unread(line: &SourceLine) -> Step {
    Step { kind: StepKind::Error(possible_names(line, 0)), line: line.line(), body: Vec::new() }
}

/// What is wrong with the place of a line that opens a block.
fn misplaced(
    line: &SourceLine,
    body: Lines,
    chain: Option<usize>,
    within: Within,
) -> Option<Diagnostic> {
    let (nesting, else_ifs) = (limits::BLOCK_NESTING, limits::ELSE_IFS);
    let (message, hint) = match line.word(0) {
        "else" if chain != Some(line.indent) => {
            ("this `else` has no `if`".into(), "an `else` has the same indent as its `if`")
        }
        word if body.is_empty() => {
            (format!("this `{word}` has no steps under it"), "indent them deeper than this line")
        }
        _ if within.blocks > nesting => {
            (format!("this block is nested deeper than the limit of {nesting}"), "split the play")
        }
        "else" if line.word(1) == "if" && within.else_ifs == else_ifs + 1 => (
            format!("this chain is over the limit of {else_ifs} `else if` lines"),
            "use a `table`, or split it",
        ),
        _ => return None,
    };
    Some(Diagnostic::error(line.span, message).hint(hint))
}
