//! Completion. The grammar says what could come next, and the symbols say which names fit that.

use std::collections::HashSet;

use ledger_codegen::source::{Cell, Span};
use ledger_codegen::symbols::{Definition, Kind, Symbols};
use ledger_codegen::syntax::{self, Dialect};
use lsp_types::{CompletionItem, CompletionItemKind, Documentation, TextEdit};

use super::analysis::{Analysis, Cursor, range};
use super::client::Client;

type Words = &'static str;

const FUNCTIONS: Words =
    "min max clamp abs floor ceil round sqrt pow power log chance roll dice distance all none";
const CATALOG_VALUES: Words = "self actor target holder source targets allies team enemies stacks \
                               remaining amount excess original count paid ability tagged owner thing \
                               nobody minions fallen";
const HAPPENINGS: Words = "Activate Cost Cooldown Hit Damage Drain Heal Gain Lose Apply Remove Interrupt Make Death \
     Move Leave";
const REFUSALS: Words = "Dead NotGranted BadTarget OutOfRange Busy OnCooldown Unmet Prevented CannotAfford \
                         NoSuchOffer SoldOut NotDue LostArchetype";
const POOLS: &[Kind] = &[Kind::Pool, Kind::Item, Kind::Coins];

pub fn completions(analysis: &Analysis, at: Cursor, client: Client) -> Option<Vec<CompletionItem>> {
    let dialect = Dialect::of(analysis.sources.path(at.file));
    let typed = analysis.sources.text(at.file).get(..at.offset as usize)?;
    if let Some(columns) = columns(analysis, at, typed) {
        return Some(columns);
    }
    let before = without_last_word(typed);
    let next = syntax::continuations(dialect, before);
    let line = before.rsplit('\n').next().unwrap_or_default();
    // The words of a half-typed line count as its own names, so that nothing below is reported.
    let is_being_typed = |each: &Definition| {
        each.kind == Kind::Local && each.span.start as usize >= before.len() - line.len()
    };
    let visible =
        || analysis.symbols.visible_at(at.file, at.offset).filter(|each| !is_being_typed(each));
    let texts = if dialect == Dialect::Plays { " label text" } else { "" };
    let (words, names): (String, Vec<&Definition>) = match (next.name, before.strip_suffix('.')) {
        (None, _) => (String::new(), Vec::new()),
        (Some(_), Some(path)) => {
            let last = syntax::composed(&path[without_last_word(path).len()..]);
            let is_field = without_last_word(path).ends_with('.');
            let owner = visible().find(|each| each.name == last && !fields(each.kind).is_empty());
            match (owner, last.as_str()) {
                (Some(owner), _) if is_field || owner.kind != Kind::Offer => {
                    let owned = analysis.symbols.owned_by(owner.span);
                    let owned = owned.filter(|each| match owner.kind {
                        Kind::Effect | Kind::Thing => true,
                        _ => each.kind == Kind::Show,
                    });
                    let is_described = !matches!(owner.kind, Kind::Draw | Kind::Offer);
                    let texts = if is_described { texts } else { "" };
                    (format!("{}{texts}", fields(owner.kind)), owned.collect())
                }
                (_, "paid" | "price") => {
                    (String::new(), visible().filter(|each| POOLS.contains(&each.kind)).collect())
                }
                (_, "xp") => ("min max".to_owned(), Vec::new()),
                _ if is_field && !gives_entity(&last, &analysis.symbols) => {
                    ("low high".to_owned(), Vec::new())
                }
                (_, group) if syntax::words::GROUPS.contains(&group) => {
                    ("count".into(), Vec::new())
                }
                _ if ends_with_group(path) => ("count".into(), Vec::new()),
                _ => {
                    let readable = visible().filter(|each| !fields(each.kind).is_empty());
                    (format!("team level xp owner place x y z{texts}"), readable.collect())
                }
            }
        }
        (Some("a parameter"), None) => {
            let is_named = |name: &str| line.split_whitespace().any(|word| word == name);
            // A `use` names an entity, which may be any thing.
            let is_use = is_named("use") || is_named("using");
            let owners = visible()
                .filter(|each| is_named(&each.name) || (is_use && each.kind == Kind::Thing));
            let owned = owners.flat_map(|owner| analysis.symbols.owned_by(owner.span));
            (String::new(), owned.filter(|each| each.kind == Kind::Parameter).collect())
        }
        (Some("the declaration to extend"), None) => {
            let kind = line.split_whitespace().last();
            (String::new(), visible().filter(|each| Some(each.kind.noun()) == kind).collect())
        }
        (Some(what), None) => {
            let fitting = visible().filter(|each| fits(what, each.kind, dialect));
            (built_in(what, dialect), fitting.collect())
        }
    };
    let keywords = next.keywords.into_iter().chain(words.split_whitespace());
    let names = names.into_iter().map(|each| name_item(each, client));
    let mut items: Vec<_> = names.chain(keywords.map(keyword_item)).collect();
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.label.clone()));
    Some(items)
}

/// The header of a `rows` block's sheet, if a placeholder is being typed.
fn columns(analysis: &Analysis, at: Cursor, typed: &str) -> Option<Vec<CompletionItem>> {
    let block = syntax::last_block_of_rows(typed)?;
    let inside = block.rsplit_once('{').map(|(_, it)| it).filter(|it| !it.contains(['}', '\n']))?;
    let is_its_path =
        |path: &Span| path.file == at.file && path.start as usize >= typed.len() - block.len();
    let (_, file) = analysis.symbols.links().find(|(path, _)| is_its_path(path))?;
    let header = analysis.sources.sheet(file)?.rows.get(analysis.symbols.header(file)? - 1)?;
    // A header may have spaces, so the editor is told what it replaces.
    let replaced = Span { file: at.file, start: at.offset - inside.len() as u32, end: at.offset };
    let item = |cell: &Cell| CompletionItem {
        label: cell.text.clone(),
        kind: Some(CompletionItemKind::FIELD),
        text_edit: Some(
            TextEdit::new(range(&analysis.sources, replaced), cell.text.clone()).into(),
        ),
        ..CompletionItem::default()
    };
    Some(
        header
            .iter()
            .filter(|it| !it.is_empty() && !it.text.contains(['{', '}', '\n']))
            .map(item)
            .collect(),
    )
}

/// Whether a field may hold an entity, so that a read can go on from it.
fn gives_entity(field: &str, symbols: &Symbols) -> bool {
    let is_value = |each: &Definition| matches!(each.kind, Kind::Parameter | Kind::Kept);
    matches!(field, "owner" | "source")
        || symbols.definitions().any(|each| each.name == field && is_value(each))
}

/// Whether a text ends with a group in brackets, such as `(enemies within 5)`.
fn ends_with_group(text: &str) -> bool {
    let mut depth = 0;
    let open = text.rfind(|letter| {
        depth += i32::from(letter == ')') - i32::from(letter == '(');
        depth == 0
    });
    let second_word = open.and_then(|open| text[open..].split_whitespace().nth(1));
    matches!(second_word, Some("of" | "within"))
}

fn without_last_word(text: &str) -> &str {
    text.trim_end_matches(|last: char| syntax::is_name(&format!("X{last}")))
}

/// Whether a kind of name is what the grammar described, as in "an ability or a pool".
fn fits(what: &str, kind: Kind, dialect: Dialect) -> bool {
    use Kind::*;
    match what {
        // A play has no subject, so it reads these only after a dot.
        "a value" if dialect == Dialect::Plays && matches!(kind, Stat | Pool | Item | Pile) => {
            false
        }
        "a value" => !matches!(
            kind,
            Stage
                | Tag
                | Event
                | Archetype
                | Effect
                | Draw
                | Outcome
                | Species
                | Profession
                | Offer
                | Reason
                | SharedCooldown
                | Rivalry
                | Show
                | Row
                | Coin
        ),
        "something to set" => matches!(kind, Local | LoopName | Entity | Kept | Parameter),
        "a happening" => kind == Event,
        "a reason" => kind == Reason,
        "the shared cooldown" => kind == SharedCooldown,
        "a group of modifiers" => kind == Rivalry,
        "an entry or an offer" => matches!(kind, Outcome | Draw | Offer),
        "a declaration" | "what was dropped" => !matches!(kind, Entity | Local | Row),
        "a choice" => kind == Choice,
        "an entity or a choice member" => matches!(kind, Entity | Local | Member),
        // A thing's name is also that of its `use` and its `worn`.
        _ if kind == Thing => {
            [Thing, Archetype, Ability, Effect].iter().any(|it| what.contains(it.described()))
        }
        _ if POOLS.contains(&kind) => what.contains("a pool"),
        _ => what.contains(kind.described()),
    }
}

/// The words that need no declaration, where the grammar wants such a name.
fn built_in(what: &str, dialect: Dialect) -> String {
    match (what, dialect) {
        ("a value", Dialect::Catalog) => format!("{FUNCTIONS} {CATALOG_VALUES}"),
        ("a value", Dialect::Plays) => {
            format!("{FUNCTIONS} nobody now allies team enemies minions fallen")
        }
        ("an entity or a choice member", _) => "none".to_owned(),
        ("something to set", Dialect::Catalog) => {
            "self actor target holder source owner thing amount count".into()
        }
        ("a happening", _) => HAPPENINGS.to_owned(),
        ("a reason", Dialect::Plays) => REFUSALS.to_owned(),
        _ => String::new(),
    }
}

/// What can follow `who.Name.`, for the kinds that an entity has.
fn fields(kind: Kind) -> Words {
    match kind {
        Kind::Stat => "base tagged",
        Kind::Pool => "max refill",
        Kind::Item | Kind::Coins => "max",
        Kind::Effect => "stacks remaining source",
        Kind::Thing => "stacks remaining source cooldown price",
        Kind::Ability => "cooldown price cost",
        Kind::Draw | Kind::Pile => "count",
        Kind::Offer => "uses demand price",
        _ => "",
    }
}

fn name_item(definition: &Definition, client: Client) -> CompletionItem {
    let doc = &definition.doc;
    CompletionItem {
        label: definition.name.clone(),
        kind: Some(match definition.kind {
            Kind::Formula | Kind::Routine | Kind::Table | Kind::Ability => {
                CompletionItemKind::FUNCTION
            }
            Kind::Const | Kind::Member if client.later_completion_kinds => {
                CompletionItemKind::CONSTANT
            }
            Kind::Const | Kind::Member => CompletionItemKind::VALUE,
            Kind::Local | Kind::LoopName | Kind::Entity => CompletionItemKind::VARIABLE,
            Kind::Archetype | Kind::Thing | Kind::Effect => CompletionItemKind::CLASS,
            _ => CompletionItemKind::FIELD,
        }),
        detail: Some(definition.kind.noun().to_owned()),
        documentation: (!doc.is_empty()).then(|| Documentation::String(doc.clone())),
        ..CompletionItem::default()
    }
}

fn keyword_item(word: &str) -> CompletionItem {
    let kind = Some(CompletionItemKind::KEYWORD);
    CompletionItem { label: word.to_owned(), kind, ..CompletionItem::default() }
}
