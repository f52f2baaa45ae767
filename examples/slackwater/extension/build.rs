//! Compiles the rules, and gives the Godot project their GDScript and their translation.

use std::{env, fs, io};

const CATALOG: &str = "../content/slackwater.ledger";
const GERMAN: &str = "../content/de.po";
const COPY: &str = "../godot/locale/catalog.de.po";

fn main() -> io::Result<()> {
    let is_debug = env::var("PROFILE").is_ok_and(|profile| profile == "debug");
    ledger_codegen::Build::new().catalog(CATALOG).tunable(is_debug).run();
    ledger_bind::Bindings::new(CATALOG).gdscript("../godot/ledger").run();

    // Godot exports only what is inside its project.
    println!("cargo::rerun-if-changed={GERMAN}");
    println!("cargo::rerun-if-changed={COPY}");
    if fs::read(COPY).ok() != Some(fs::read(GERMAN)?) {
        fs::copy(GERMAN, COPY)?;
    }
    Ok(())
}
