//! Renaming across catalogs and plays. The compiler tries each rename before the editor gets it.

use std::collections::{BTreeMap, BTreeSet};

use ledger_codegen::diagnostic::Diagnostic;
use ledger_codegen::source::{FileId, Sources, Span};
use ledger_codegen::syntax::{self, Class, Dialect};
use lsp_types::{Range, TextEdit};
use serde_json::{Value, json};

use super::analysis::{Analysis, Cursor, cited, range};
use super::workspace::{Document, Workspace};

/// Each span to replace, with its new text.
type Edits = BTreeMap<Span, String>;

pub fn prepare(analysis: &Analysis, at: Cursor) -> Option<Range> {
    Some(range(&analysis.sources, analysis.symbols.at(at.file, at.offset)?.0))
}

/// The edit for the whole workspace, or why there is none.
pub fn rename(
    workspace: &Workspace,
    analysis: &Analysis,
    at: Option<Cursor>,
    name: &str,
) -> Result<Value, String> {
    let found = at.and_then(|at| analysis.symbols.at(at.file, at.offset));
    let (_, definition) = found.ok_or("there is no declared name here")?;
    if !syntax::is_name(name) {
        return Err(format!("`{name}` cannot be a name"));
    }
    let spans = analysis.symbols.occurrences(definition.span);
    if let Some(cell) = spans.iter().find_map(|span| analysis.sources.cell(*span)) {
        return Err(cited(
            &analysis.sources,
            cell.span,
            "this name is in a cell, so change it in the sheet",
        ));
    }
    let mut edits: Edits = spans.iter().map(|span| (*span, name.to_owned())).collect();
    refuse_unread_uses(analysis, &definition.name, definition.span.file, &edits)?;
    let files: BTreeSet<FileId> = spans.iter().map(|span| span.file).collect();
    for &file in &files {
        edits.extend(counted_steps(&analysis.sources, file, &edits));
    }
    try_out(workspace, analysis, &files, &edits, name)?;

    let mut changes: BTreeMap<String, Vec<TextEdit>> = BTreeMap::new();
    for (span, text) in edits {
        let place = analysis.location(span).ok_or("a file's path is not Unicode")?;
        changes.entry(place.uri).or_default().push(TextEdit::new(place.range, text));
    }
    Ok(json!({ "changes": changes }))
}

/// In a file with errors, a use may have gone unresolved, and would be left behind.
fn refuse_unread_uses(
    analysis: &Analysis,
    name: &str,
    home: FileId,
    edits: &Edits,
) -> Result<(), String> {
    let Analysis { sources, symbols, .. } = analysis;
    let readings = sources.files().map(|root| symbols.read_by(root));
    let mut related: BTreeSet<_> = readings.filter(|read| read.contains(&home)).flatten().collect();
    for error in errors(analysis).filter(|error| related.remove(&error.span.file)) {
        let is_unread = |&(span, class): &(Span, Class)| {
            class == Class::Name
                && syntax::composed(sources.slice(span)) == name
                && !edits.contains_key(&span)
                && symbols.at(span.file, span.start).is_none()
        };
        if syntax::highlight(sources, error.span.file).iter().any(is_unread) {
            return Err(format!("mend this first: {}", cited(sources, error.span, &error.message)));
        }
    }
    Ok(())
}

/// An origin's `count "act a Spark"` quotes a step, and must change as that step does.
fn counted_steps(sources: &Sources, file: FileId, edits: &Edits) -> Edits {
    let mut quotes = Edits::new();
    if Dialect::of(sources.path(file)) != Dialect::Plays {
        return quotes;
    }
    let plays = syntax::parse_plays(sources, file).0.plays;
    for pair in syntax::highlight(sources, file).windows(2) {
        let &[(word, Class::Keyword), (quoted, Class::Text)] = pair else { continue };
        if sources.slice(word) != "count" {
            continue;
        }
        let inside = Span { start: quoted.start + 1, end: quoted.end - 1, file };
        let text = syntax::canonical(sources.slice(inside));
        let play = plays.iter().find(|play| quoted.start < play.span.end);
        if let Some(step) =
            play.and_then(|play| play.all_steps().into_iter().find(|step| step.line.text == text))
        {
            let renamed = syntax::canonical(&applied(sources, step.line.span, edits));
            quotes.extend((renamed != text).then_some((inside, renamed)));
        }
    }
    quotes
}

/// Compiles the result. It must have no new error, and each name must mean what it did.
fn try_out(
    workspace: &Workspace,
    before: &Analysis,
    files: &BTreeSet<FileId>,
    edits: &Edits,
    name: &str,
) -> Result<(), String> {
    let mut renamed = workspace.clone();
    for &file in files {
        let whole = Span { file, start: 0, end: before.sources.text(file).len() as u32 };
        let uri = before.location(whole).ok_or("a file's path is not Unicode")?.uri;
        let document = Document { uri, version: 0, text: applied(&before.sources, whole, edits) };
        renamed.open.insert(before.path(file).to_owned(), document);
    }
    let after = Analysis::new(&renamed, |_| true);
    let line = |sources: &Sources, span: Span| {
        (sources.path(span.file).to_owned(), sources.position(span).0)
    };
    let known: BTreeSet<_> =
        errors(before).map(|error| line(&before.sources, error.span)).collect();
    if let Some(new) = errors(&after).find(|new| !known.contains(&line(&after.sources, new.span))) {
        let error = cited(&after.sources, new.span, &new.message);
        return Err(format!("that would cause an error: {error}"));
    }
    let meanings = |analysis: &Analysis| -> Vec<_> {
        let line = |span| line(&analysis.sources, span);
        let references = analysis.symbols.references();
        references.map(|each| (line(each.span), line(each.target))).collect()
    };
    if meanings(before) != meanings(&after) {
        return Err(format!("`{name}` is already in use where this name is"));
    }
    Ok(())
}

/// The text of a span, with the edits that lie in it made.
fn applied(sources: &Sources, within: Span, edits: &Edits) -> String {
    let at = |offset| Span { start: offset, end: offset, ..within };
    let (mut text, mut start) = (String::new(), within.start);
    for (span, new) in edits.range(at(within.start)..at(within.end)) {
        text.extend([sources.slice(Span { start, end: span.start, ..within }), new]);
        start = span.end;
    }
    text + sources.slice(Span { start, ..within })
}

fn errors(analysis: &Analysis) -> impl Iterator<Item = &Diagnostic> {
    analysis.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
}
