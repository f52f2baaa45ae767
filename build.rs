//! Compiles each page of the cookbook, as a game's build script compiles its rules.

use std::path::PathBuf;
use std::{env, fs, io};

const COOKBOOK: &str = "content/cookbook";

/// Plays of the language's corners. They are tests alone, with no page and no mirror.
const EDGES: &str = "content/edges";

fn main() -> io::Result<()> {
    let mut build = ledger_codegen::Build::new().plays(COOKBOOK).plays(EDGES).mirror("generated");
    let mut modules = String::new();
    for page in pages()? {
        build = build.catalog(format!("{COOKBOOK}/{page}.ledger"));
        modules += &format!(
            "/// The rules of `{COOKBOOK}/{page}.ledger`.\n\
             pub mod {} {{ ledger_runtime::include_catalog!({page:?}); }}\n",
            page.replace('-', "_")
        );
    }
    build.run();

    // A game names its few catalogs in `src/`. The cookbook has many, so their list is made here.
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("pages.rs"), modules)
}

/// The name of each catalog that lies directly in the cookbook's folder.
fn pages() -> io::Result<Vec<String>> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(COOKBOOK)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let page = name.strip_suffix(".ledger").filter(|page| !page.starts_with('.'));
        pages.extend(page.map(str::to_owned));
    }
    pages.sort();
    Ok(pages)
}
