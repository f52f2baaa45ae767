//! A diagnostic for a person, and for a program.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Severity};
use crate::source::{Sources, Span};

impl Diagnostic {
    /// The message, with its source lines. It does not end in a line break.
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(self.message.as_str()));
        let own = self.labels.iter().position(|label| label.span == self.span);
        let mut marks = vec![(self.span, own.map(|index| self.labels[index].text.as_str()))];
        let others = self.labels.iter().enumerate().filter(|(index, _)| Some(*index) != own);
        marks.extend(others.map(|(_, label)| (label.span, Some(label.text.as_str()))));

        let mut kind = AnnotationKind::Primary;
        while let Some(&(first, _)) = marks.first() {
            if sources.sheet(first.file).is_some() {
                let ((row, column), cell) = (sources.position(first), sources.slice(first));
                let path = sources.path(first.file).display().to_string();
                // The margin makes the renderer count the cell's own column.
                let shown =
                    format!("{:1$}{2}", "", column - 1, cell.lines().next().unwrap_or_default());
                let mark = kind.span(column - 1..shown.len()).label(marks.remove(0).1);
                group = group
                    .element(Snippet::source(shown).path(path).line_start(row).annotation(mark));
                kind = AnnotationKind::Context;
                continue;
            }
            let near: Vec<_> =
                marks.extract_if(.., |(span, _)| are_near(sources, first, *span)).collect();
            // Only the marked lines are passed on, so the cost does not grow with the file.
            let window = near.iter().map(|(span, _)| whole_lines(sources, *span));
            let window = window.fold(whole_lines(sources, first), |a, b| Span {
                start: a.start.min(b.start),
                end: a.end.max(b.end),
                ..a
            });
            let mut snippet = Snippet::source(sources.slice(window))
                .path(sources.path(first.file).display().to_string())
                .line_start(sources.line_number(first.file, window.start));
            for (span, text) in near {
                let offset = |at: u32| (at.clamp(window.start, window.end) - window.start) as usize;
                let range = offset(span.start)..offset(span.end.max(span.start));
                snippet = snippet.annotation(kind.span(range).label(text));
                kind = AnnotationKind::Context;
            }
            group = group.element(snippet);
        }
        let hints = self.hints.iter().map(|hint| Level::HELP.message(printable(hint)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.elements(hints)])
    }

    /// One JSON object, on one line.
    pub fn to_json(&self, sources: &Sources) -> String {
        let (line, column) = sources.position(self.span);
        let notes: Vec<_> = self.notes().map(json_string).collect();
        format!(
            r#"{{"severity": "{}", "file": {}, "line": {line}, "column": {column}, "message": {}, "notes": [{}]}}"#,
            self.severity.word(),
            json_string(&sources.path(self.span.file).display().to_string()),
            json_string(&self.message),
            notes.join(", "),
        )
    }
}

/// Whether two places are close enough to share an excerpt.
fn are_near(sources: &Sources, a: Span, b: Span) -> bool {
    let line = |span: Span| sources.line_number(span.file, span.start);
    a.file == b.file && line(a).abs_diff(line(b)) <= 200
}

fn whole_lines(sources: &Sources, span: Span) -> Span {
    let line = |offset| sources.line_span(span.file, sources.line_number(span.file, offset));
    line(span.start).to(line(span.end.max(span.start)))
}

/// A hint may quote content, and the renderer passes hints to the terminal as they are.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

fn json_string(text: &str) -> String {
    let mut json = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            '\n' => json.push_str("\\n"),
            // Some readers of lines split at these too.
            '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' => {
                let _ = write!(json, "\\u{:04x}", character as u32);
            }
            _ => json.push(character),
        }
    }
    json + "\""
}
