//! Compiles a copy of the catalog, since a test changes its numbers, and writes its GDScript.

use std::{fs, io};

const ORIGINAL: &str = "../../tests/bindings/content/tour.ledger";
const COPY: &str = "tour.ledger";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={ORIGINAL}");
    if fs::read(COPY).ok() != Some(fs::read(ORIGINAL)?) {
        fs::copy(ORIGINAL, COPY)?;
    }
    ledger_codegen::Build::new().catalog(COPY).tunable(true).run();
    ledger_bind::Bindings::new(COPY).gdscript("godot/ledger").run();
    Ok(())
}
