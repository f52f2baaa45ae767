//! The first line of a declaration.

use super::expr::{expr, placeholder, sum};
use super::input::*;
use super::pool::pool;
use super::reader::possible_names;
use super::sheets::{members, rows_line, table};
use super::space::space;
use super::thing::pile;
use crate::model::Type;
use crate::syntax::ast::*;
use crate::syntax::text::{Role, SourceLine, TokenKind};
use crate::syntax::words::BLOCKS;

/// Reads the line as one that starts with `keyword`. It has no `was`, and no body yet.
pub fn first_line(input: &mut Input, keyword: &str) -> Parsed<ItemKind> {
    take(input, Role::Keyword, |_| true)?;
    Ok(match keyword {
        "include" => ItemKind::Include(exact_text(input, "a path")?),
        "rate" => ItemKind::Rate(expr(input)?),
        "space" => ItemKind::Space(Some(space(input)?)),
        "damage" => ItemKind::Damage(names(input, "a pool")?),
        "stages" => ItemKind::Stages(declared(names(input, "a stage")?)),
        "tags" => ItemKind::Tags {
            names: declared(names(input, "a tag")?),
            under: after(input, "under", |input| name(input, "a tag"))?,
        },
        "rows" => ItemKind::Rows(rows_line(input)?),
        "extend" if eat(input, "choice") => {
            ItemKind::ExtendChoice(name(input, "a choice")?, Vec::new())
        }
        "extend" => ItemKind::Extend {
            kind: one_of(input, BLOCKS)?.value,
            name: name(input, "the declaration to extend")?,
            members: Vec::new(),
        },
        _ => {
            let name = name(input, "the new declaration")?;
            ItemKind::Declaration(Declared { name, was: None }, declaration(input, keyword)?)
        }
    })
}

/// What can be made out of a first line that could not be read, so that its names stay declared.
pub fn broken_first_line(line: &SourceLine, keyword: &str) -> ItemKind {
    let mut names = possible_names(line, 1);
    let unknown = || placeholder(line.span);
    let is_simple = |name: &Name| {
        // A name cut short by a stray character is not the one that other lines use.
        let next = line.tokens.iter().find(|token| token.span.start == name.span.end);
        next.is_none_or(|next| matches!(next.text, "(" | "=" | ":" | "," | "\u{a0}"))
    };
    match keyword {
        "rows" if line.tokens.get(1).is_some_and(|path| path.kind == TokenKind::Text) => {
            let (text, span) = (line.word(1).trim_matches('"').to_owned(), line.tokens[1].span);
            let sheet = SheetName { path: Text { text, span }, ..SheetName::default() };
            return ItemKind::Rows(Rows { sheet, ..Rows::default() });
        }
        "include" | "rows" => return ItemKind::BrokenInclude,
        "space" => return ItemKind::Space(None),
        "damage" => return ItemKind::Damage(names),
        "tags" | "stages" | "rate" | "extend" | "choice" | "coins" => {
            return ItemKind::Error(names);
        }
        _ if names.first().is_none_or(|name| !is_simple(name)) => return ItemKind::Error(names),
        _ => {}
    }
    let name = names.remove(0);
    let declaration = match keyword {
        "const" => Declaration::Const(unknown()),
        "table" => Declaration::Table(Table { values: vec![unknown()], from: None }),
        "stat" => Declaration::Stat(Stat { base: Some(unknown()), ..Stat::default() }),
        "pool" => Declaration::Pool(Pool { max: Some(unknown()), ..Pool::default() }),
        "event" => Declaration::Event,
        "item" => Declaration::Item { stack: None },
        "pile" => Declaration::Pile(Pile::default()),
        "formula" | "routine" => return ItemKind::Error(vec![name]),
        _ => match block_kind(keyword) {
            Some(kind) => Declaration::Block { kind, like: None, members: Vec::new() },
            None => return ItemKind::Error(vec![name]),
        },
    };
    ItemKind::Declaration(Declared { name, was: None }, declaration)
}

pub fn block_kind(keyword: &str) -> Option<BlockKind> {
    BLOCKS.iter().find(|(word, _)| *word == keyword).map(|(_, kind)| *kind)
}

fn declared(names: Vec<Name>) -> Vec<Declared> {
    names.into_iter().map(|name| Declared { name, was: None }).collect()
}

/// What follows the name.
fn declaration(input: &mut Input, keyword: &str) -> Parsed<Declaration> {
    if matches!(keyword, "const" | "coins") {
        need(input, "=")?;
    }
    Ok(match keyword {
        "const" => Declaration::Const(expr(input)?),
        "table" => Declaration::Table(table(input)?),
        "choice" if input.is_empty() => Declaration::Choice(Vec::new()),
        "choice" => Declaration::Choice(need(input, "=").and_then(|_| members(input))?),
        "coins" => {
            Declaration::Coins(commas(input, |input| Ok((name(input, "a coin")?, expr(input)?)))?)
        }
        "formula" => {
            let parameters = parameters(input, |input| name(input, "a parameter"))?;
            need(input, "=")?;
            Declaration::Formula { parameters, body: expr(input)? }
        }
        "routine" => Declaration::Routine {
            parameters: parameters(input, typed_parameter)?,
            body: Vec::new(),
        },
        "stat" => Declaration::Stat(stat(input)?),
        "pool" => Declaration::Pool(pool(input)?),
        "event" => Declaration::Event,
        "pile" => Declaration::Pile(pile(input)?),
        "item" => Declaration::Item { stack: after(input, "stack", expr)? },
        _ => {
            let kind = block_kind(keyword).ok_or(Failure::Absent)?;
            let is_like =
                matches!(kind, BlockKind::Archetype | BlockKind::Thing) && eat(input, "like");
            let other = if kind == BlockKind::Thing { "a thing" } else { "an archetype" };
            let like = is_like.then(|| name(input, other)).transpose()?;
            Declaration::Block { kind, like, members: Vec::new() }
        }
    })
}

fn parameters<T>(input: &mut Input, one: fn(&mut Input) -> Parsed<T>) -> Parsed<Vec<T>> {
    if take(input, Role::Call, |token| token.text == "(").is_err() {
        need(input, "(")?;
    }
    let parameters = if ahead(input, 0) == ")" { Vec::new() } else { commas(input, one)? };
    need(input, ")")?;
    Ok(parameters)
}

fn typed_parameter(input: &mut Input) -> Parsed<RoutineParameter> {
    let ty = match name_ahead(input, 1) {
        true => one_of(input, &[("entity", Type::Entity), ("duration", Type::Duration)])?.value,
        false => Type::Number,
    };
    Ok(RoutineParameter { name: name(input, "a parameter")?, ty })
}

fn stat(input: &mut Input) -> Parsed<Stat> {
    let mut stat = Stat::default();
    clauses(input, &["=", "of", "min", "max", "round"], |input, clause| {
        match clause {
            "=" => stat.base = Some(expr(input)?),
            "of" => stat.choice = Some(name(input, "a choice")?),
            // A bound is never a comparison, so an `=` after it starts the base.
            "min" => stat.min = Some(sum(input)?),
            "max" => stat.max = Some(sum(input)?),
            _ => {
                let ways = [
                    ("down", Rounding::Down),
                    ("up", Rounding::Up),
                    ("nearest", Rounding::Nearest),
                ];
                stat.rounding = Some(one_of(input, &ways)?.value);
            }
        }
        Ok(())
    })?;
    Ok(stat)
}
