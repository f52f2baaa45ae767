//! Hover, definitions, references, the outline and formatting.

use std::path::Path;

use ledger_codegen::driver::Files;
use ledger_codegen::source::{FileId, Sources, Span};
use ledger_codegen::symbols::{Definition, Kind};
use ledger_codegen::syntax::{self, Dialect, ast};
use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, SymbolKind, TextEdit};
use serde_json::{Value, json};

use super::analysis::{Analysis, Cursor, Location, cited, range};
use super::client::Client;
use super::workspace::Workspace;

/// The most lines of a declaration that a hover quotes.
const QUOTED_LINES: usize = 12;

pub fn hover(analysis: &Analysis, at: Cursor, client: Client) -> Option<Hover> {
    let (span, definition) = analysis.symbols.at(at.file, at.offset)?;
    let sources = &analysis.sources;
    let line = |span: Span| sources.line_number(span.file, span.start);
    let code = syntax::line_around(sources, definition.span).unwrap_or(definition.span);
    let whole = |offset| sources.line_span(code.file, sources.line_number(code.file, offset));
    let first = whole(code.start).to(whole(code.end));
    let is_local = matches!(definition.kind, Kind::Local | Kind::LoopName | Kind::Entity);
    let has_body =
        !is_local && definition.owner.is_none() && line(definition.extent) == line(first);
    let end = if has_body { definition.extent.end.max(first.end) } else { first.end };
    let mut lines: Vec<_> = sources.slice(Span { end, ..first }).trim_start().lines().collect();
    if lines.len() > QUOTED_LINES {
        lines.splice(QUOTED_LINES - 1.., ["  …"]);
    }
    let row = sources
        .row(definition.span)
        .map(|_| format!("# {}", cited(sources, definition.span, "from this row")));
    lines.splice(..0, row.as_deref());
    let code = lines.join("\n");
    // They may stand in an extension, or below the lines that are quoted.
    let texts = analysis.symbols.texts_of(definition.span);
    let texts = texts.map(|text| format!("{}: {}", text.key, text.pattern));
    let paragraphs: Vec<_> = [definition.doc.clone()].into_iter().chain(texts).collect();
    let about = paragraphs.join("\n\n");
    let about = about.trim_start();
    let (kind, value) = if client.markdown {
        let longest = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let (fence, doc) = ("`".repeat(longest.max(2) + 1), as_markdown(about));
        (MarkupKind::Markdown, format!("{fence}ledger-catalog\n{code}\n{fence}\n\n{doc}"))
    } else {
        (MarkupKind::PlainText, format!("{code}\n\n{about}"))
    };
    let contents = MarkupContent { kind, value: value.trim_end().to_owned() };
    Some(Hover { contents: HoverContents::Markup(contents), range: Some(range(sources, span)) })
}

/// A name leads to its declaration, and a path to its file.
pub fn definition(analysis: &Analysis, at: Cursor) -> Option<Location> {
    let is_here = |span: Span| span.file == at.file && (span.start..=span.end).contains(&at.offset);
    let target = match analysis.symbols.links().find(|(span, _)| is_here(*span)) {
        Some((_, file)) => Span { file, start: 0, end: 0 },
        None => analysis.symbols.at(at.file, at.offset)?.1.span,
    };
    analysis.location(target)
}

pub fn references(
    analysis: &Analysis,
    at: Cursor,
    with_declaration: bool,
) -> Option<Vec<Location>> {
    let declaration = analysis.symbols.at(at.file, at.offset)?.1.span;
    let spans = analysis.symbols.occurrences(declaration).into_iter();
    let spans = spans.filter(|span| with_declaration || *span != declaration);
    Some(spans.filter_map(|span| analysis.location(span)).collect())
}

/// A catalog's declarations with what they hold, or a play file's rows and plays.
pub fn outline(analysis: &Analysis, file: FileId, client: Client) -> Vec<Value> {
    let sources = &analysis.sources;
    let symbol = |name: &str, detail: &str, kind: SymbolKind, own: Span, extent: Span| {
        let all = Span { start: own.start.min(extent.start), end: own.end.max(extent.end), file };
        let name = if name.trim().is_empty() { detail } else { name };
        let kind = if client.later_symbol_kinds { kind } else { in_first_version(kind) };
        let (range, selection) = (range(sources, all), range(sources, own));
        json!({ "name": name, "detail": detail, "kind": kind, "range": range,
                "selectionRange": selection, "children": [] })
    };
    let defined = |each: &Definition, extent| {
        Some(symbol(&each.name, each.kind.noun(), symbol_kind(each.kind)?, each.span, extent))
    };
    let in_file = analysis.symbols.definitions().filter(|each| each.span.file == file);
    let (owned, free): (Vec<_>, Vec<_>) = in_file.partition(|each| each.owner.is_some());
    let mut tops: Vec<(Span, Value)> = Vec::new();
    tops.extend(free.iter().filter_map(|each| Some((each.extent, defined(each, each.extent)?))));
    if Dialect::of(sources.path(file)) == Dialect::Plays {
        for play in syntax::parse_plays(sources, file).0.plays {
            let title = &play.title;
            tops.push((
                play.span,
                symbol(&title.text, "play", SymbolKind::METHOD, title.span, play.span),
            ));
        }
    } else {
        for item in syntax::parse_catalog(sources, file).0.items {
            if let ast::ItemKind::Extend { name, .. } | ast::ItemKind::ExtendChoice(name, _) =
                &item.kind
            {
                let kind = SymbolKind::NAMESPACE;
                tops.push((item.span, symbol(&name.text, "extension", kind, name.span, item.span)));
            } else if let ast::ItemKind::Rows(rows) = &item.kind {
                let (path, kind) = (&rows.sheet.path, SymbolKind::ARRAY);
                tops.push((item.span, symbol(&path.text, "rows", kind, path.span, item.span)));
            }
        }
    }
    tops.sort_by_key(|(extent, _)| extent.start);
    for each in owned {
        let above = tops.partition_point(|(extent, _)| extent.start <= each.span.start);
        if let Some((_, top)) = tops[..above].last_mut()
            && let Some(children) = top["children"].as_array_mut()
        {
            children.extend(defined(each, each.span));
        }
    }
    let tops = tops.into_iter().map(|(_, symbol)| symbol);
    if client.nested_outline {
        return tops.collect();
    }
    let uri = analysis.location(Span { file, start: 0, end: 0 }).map(|start| start.uri);
    tops.flat_map(|top| flattened(&top, uri.as_deref().unwrap_or_default())).collect()
}

/// A symbol and its children, in the protocol's older form.
fn flattened(top: &Value, uri: &str) -> Vec<Value> {
    let flat = |symbol: &Value| {
        let location = json!({ "uri": uri, "range": symbol["range"] });
        json!({ "name": symbol["name"], "kind": symbol["kind"], "location": location })
    };
    let children = top["children"].as_array().into_iter().flatten().map(|child| {
        let mut child = flat(child);
        child["containerName"] = top["name"].clone();
        child
    });
    [flat(top)].into_iter().chain(children).collect()
}

/// One edit, of only the lines between the first and the last that change.
pub fn formatting(workspace: &Workspace, path: &Path) -> Option<Vec<TextEdit>> {
    let mut sources = Sources::new();
    let file = sources.add(path, workspace.read(path).ok()?);
    let (old, new) = (sources.text(file), syntax::format(&sources, file).ok()?);
    if old == new {
        return Some(Vec::new());
    }
    let same = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let lines = str::split_inclusive::<char>;
    let start: usize = lines(old, '\n').zip(lines(&new, '\n')).map_while(same).sum();
    let (old, new) = (&old[start..], &new[start..]);
    let kept: usize = lines(old, '\n').rev().zip(lines(new, '\n').rev()).map_while(same).sum();
    let span = Span { file, start: start as u32, end: (start + old.len() - kept) as u32 };
    let line_end = if sources.layout(file).crlf { "\r\n" } else { "\n" };
    Some(vec![TextEdit::new(
        range(&sources, span),
        new[..new.len() - kept].replace('\n', line_end),
    )])
}

/// A comment is text, so nothing in it may become a link, an image or a heading.
fn as_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_[]<>#&|~".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// `None` for the names that an outline leaves out.
fn symbol_kind(kind: Kind) -> Option<SymbolKind> {
    Some(match kind {
        Kind::Const | Kind::Table => SymbolKind::CONSTANT,
        Kind::Formula | Kind::Routine | Kind::Ability => SymbolKind::FUNCTION,
        Kind::Choice | Kind::Draw | Kind::Profession => SymbolKind::ENUM,
        Kind::Member | Kind::Outcome | Kind::Offer | Kind::Coin => SymbolKind::ENUM_MEMBER,
        Kind::Stat | Kind::Pool | Kind::Item | Kind::Coins | Kind::Pile => SymbolKind::PROPERTY,
        Kind::Stage | Kind::Tag | Kind::Row => SymbolKind::KEY,
        Kind::Event => SymbolKind::EVENT,
        Kind::Archetype | Kind::Thing | Kind::Species => SymbolKind::CLASS,
        Kind::Effect => SymbolKind::STRUCT,
        Kind::Parameter | Kind::Kept | Kind::Show => SymbolKind::FIELD,
        Kind::Reason | Kind::SharedCooldown | Kind::Rivalry => return None,
        Kind::Local | Kind::LoopName | Kind::Entity => return None,
    })
}

/// The nearest kind that every editor knows.
fn in_first_version(kind: SymbolKind) -> SymbolKind {
    match kind {
        SymbolKind::STRUCT => SymbolKind::CLASS,
        SymbolKind::ENUM_MEMBER | SymbolKind::KEY | SymbolKind::EVENT => SymbolKind::CONSTANT,
        _ => kind,
    }
}
