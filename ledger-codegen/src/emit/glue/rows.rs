//! What a catalog needs only if it has `rows`. Nothing here is an item for each row, but the
//! structs that a game may ask for.

use super::super::page::Page;
use super::{Emitter, Options, list, put};

pub fn words(out: &mut String, emitter: &Emitter) {
    if emitter.placed.borrow().is_empty() {
        return;
    }
    put!(out, "pub(super) use ::ledger_runtime::{{cells, rows}};");
    // A borrowed list would be a constant of its own in each row.
    put!(out, "pub const fn tags_of<const N: usize>(all: [Tag; N]) -> Tags {{ tags(&all) }}");
    put!(out, "pub(super) use ::ledger_runtime::rules::glue::afterwards_in_row as afterwards;");
    put!(out, "pub type Number = glue::Number<Catalog>;");
    put!(out, "pub type Applying = glue::Applying<Catalog>;");
}

/// What the rules name beside their own modules.
pub fn items(out: &mut String, emitter: &Emitter, options: Options) {
    for (name, all) in emitter.lowerer.lists.borrow().iter().filter(|it| it.1.len() != 1) {
        let all = all.iter().map(|id| emitter.lowerer.names.path(*id));
        put!(out, "const {name}: &[Archetype] = &[{}];", list(all));
    }
    let mut page = Page::default();
    emitter.structs_of_rows(&mut page, options.row_structs);
    out.push_str(&page.text());
}

/// A kind's table, if it has rows. `own` has the others, each as its variant and its table.
pub fn table(
    emitter: &Emitter,
    kind: &str,
    count: usize,
    own: impl Iterator<Item = String>,
) -> Option<String> {
    let placed = emitter.placed.borrow();
    let rows: Vec<_> = placed.lists.iter().filter(|it| it.0 == kind).map(|it| &it.1).collect();
    (!rows.is_empty()).then(|| {
        format!(
            "{{ let mut table = [{kind}Info::PLAIN; {count}];\n\
             let mut lists: &[&[({kind}, {kind}Info)]] = &[&[{}], {}];\n\
             while let &[mut rows, ref later @ ..] = lists {{\n\
             while let [(it, info), rest @ ..] = rows {{ table[*it as usize] = *info; rows = rest; }}\n\
             lists = later; }} table }}",
            list(own),
            list(rows)
        )
    })
}
