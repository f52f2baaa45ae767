//! Takes the catalog and the program out of the embedding guide, and compiles the catalog.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PAGE: &str = "../../docs/embedding.md";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={PAGE}");
    let page = fs::read_to_string(PAGE)?;
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    write(&out.join("game.ledger"), &blocks(&page, "ledger"))?;
    write(&out.join("guide.rs"), &format!("{{{}}}", blocks(&page, "rust")))?;
    ledger_codegen::Build::new().catalog(out.join("game.ledger")).run();
    Ok(())
}

/// A page's blocks in one language. All other lines are blank, so errors give the page's numbers.
fn blocks(page: &str, language: &str) -> String {
    let mut code = String::new();
    let mut is_inside = false;
    for line in page.lines() {
        match line.strip_prefix("```") {
            Some(fence) => is_inside = fence.split(' ').next() == Some(language),
            None if is_inside => code += line,
            None => {}
        }
        code += "\n";
    }
    assert!(!code.trim().is_empty(), "{PAGE} has no `{language}` block");
    code
}

/// Cargo watches the catalog, so writing the same text again would make it build for ever.
fn write(file: &Path, text: &str) -> io::Result<()> {
    if fs::read_to_string(file).is_ok_and(|old| old == text) {
        Ok(())
    } else {
        fs::write(file, text)
    }
}
