//! The module of a `rows` block: the code that its rows share, and then a line for each declaration.
//!
//! A row is lowered as any declaration is. `code` takes the cells out of its functions, and those
//! that are then the same are kept once. `line` prints the rest.

mod code;
mod line;

use std::collections::HashMap;

use proc_macro2::TokenStream;

use self::code::Functions;
pub use self::line::one_line;
use self::line::{Line, Row};
use super::{Declared, Emitter, FunctionNames, Page, entries_in_order};
use crate::lower::names;
use crate::model::*;

/// Where the glue finds what rows declare.
#[derive(Default)]
pub struct Placed {
    /// The paths of the lists of rows, each with its kind.
    pub lists: Vec<(&'static str, String)>,
    /// The path of each draw's entries.
    pub entries: HashMap<DrawId, String>,
    /// The module of each effect, and its functions.
    pub functions: HashMap<EffectId, (String, FunctionNames)>,
    /// How many blocks have had each name.
    modules: HashMap<String, usize>,
}

impl Placed {
    pub fn is_empty(&self) -> bool {
        self.lists.is_empty() && self.entries.is_empty()
    }
}

/// The head of a constant, and its elements.
type List<'a> = (String, Vec<Line<'a>>);

impl<'a> Emitter<'a> {
    /// All that one block declares. Only abilities, archetypes, effects and draws share their code.
    pub(super) fn block_of_rows(&self, page: &mut Page<'a>, all: &[(&'a Head, Declared)]) {
        let (module, mut functions) = (self.name_of_block(all[0].0), Functions::default());
        let mut kinds =
            [("Ability", "ABILITIES"), ("Archetype", "ARCHETYPES"), ("Effect", "EFFECTS")]
                .map(|(kind, name)| (kind, name, Vec::new()));
        let [(.., abilities), (.., archetypes), (.., effects)] = &mut kinds;
        let (mut draws, names) = (Vec::new(), &self.lowerer.names);
        for &(head, declared) in all {
            let mut row = Row::new(self, &mut functions, head);
            match declared {
                Declared::Ability(id) => {
                    abilities.push(row.line(Some(names.path(id)), || self.ability_parts(id)));
                }
                Declared::Archetype(id) => {
                    archetypes.push(row.line(Some(names.path(id)), || self.archetype_parts(id)));
                }
                Declared::Effect(id) => {
                    let mut own = FunctionNames::of(&self.catalog[id], self.catalog);
                    effects.push(row.line(Some(names.path(id)), || self.effect_parts(id, &own)));
                    own.rules.iter_mut().chain(&mut own.limits).for_each(|it| row.rename(it));
                    self.placed.borrow_mut().functions.insert(id, (module.clone(), own));
                }
                Declared::Draw(id) => draws.push(self.entry_lines(&module, &mut functions, id)),
                Declared::Other(..) => self.declaration(page, head, declared),
            }
        }
        let mut lists = Vec::new();
        for (kind, name, lines) in kinds.into_iter().filter(|it| !it.2.is_empty()) {
            self.placed.borrow_mut().lists.push((kind, format!("rules::{module}::{name}")));
            lists.push((format!("{name}: &[({kind}, {kind}Info)]"), lines));
        }
        lists.extend(draws);
        if !lists.is_empty() {
            self.shared_module(page, &module, functions, lists);
        }
    }

    /// A draw that is no row, but has entries that are.
    pub(super) fn draw_of_rows(&self, page: &mut Page<'a>, id: DrawId) {
        let (head, mut functions) = (&self.catalog[id].head, Functions::default());
        let module = self.lowerer.names.prefixed("draw", head).to_string();
        let entries = self.entry_lines(&module, &mut functions, id);
        page.doc(&head.doc);
        self.shared_module(page, &module, functions, vec![entries]);
    }

    /// A stat, a pool or a pile. That of a row takes one line, unless it has code.
    pub(super) fn constant(&self, page: &mut Page<'a>, head: &'a Head, item: TokenStream) {
        match self.lowerer.is_row(head).then(|| one_line(item.clone())).flatten() {
            Some(text) => page.row(&text, vec![page.site(&head.line)]),
            None => self.write(page, self.quoted(&head.line, item)),
        }
    }

    fn entry_lines(&self, module: &str, functions: &mut Functions<'a>, id: DrawId) -> List<'a> {
        let draw = &self.catalog[id];
        let name = self.lowerer.names.shouted(&draw.head, "DRAW_");
        self.placed.borrow_mut().entries.insert(id, format!("rules::{module}::{name}"));
        let lines = entries_in_order(draw).into_iter().map(|entry| {
            let take = (!entry.body.statements.is_empty()).then(|| names::plain("take"));
            Row::of_entry(self, functions, &draw.head, entry)
                .line(None, || self.entry_parts(entry, take.as_ref()))
        });
        (format!("{name}: &[EntryInfo]"), lines.collect())
    }

    /// After its sheet.
    fn name_of_block(&self, row: &Head) -> String {
        let sheet = self.lowerer.sources.path(row.line.span.file).file_stem().unwrap_or_default();
        let name = format!("rows_{}", code::snake_words(&sheet.to_string_lossy()));
        let modules = &mut self.placed.borrow_mut().modules;
        match *modules.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name}__{count}"),
        }
    }

    fn shared_module(
        &self,
        page: &mut Page<'a>,
        name: &str,
        functions: Functions<'a>,
        lists: Vec<List<'a>>,
    ) {
        page.block(&format!("mod {name}"), |page| {
            page.line("use super::words::*;");
            functions.write(page, self.lowerer.sources);
            for (head, lines) in lists {
                page.lead(&format!("pub const {head} = rows!["));
                lines.into_iter().for_each(|it| page.row(&format!("    {},", it.text), it.sites));
                page.line("];");
            }
        });
    }
}
