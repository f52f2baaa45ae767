//! The build script of the package in which `engines` compiles catalogs against one engine.

fn main() {
    println!("cargo::rerun-if-changed=names.txt");
    let names = std::fs::read_to_string("names.txt").unwrap();
    let catalogs = names.lines().map(|name| format!("src/bin/{name}.ledger"));
    catalogs.fold(ledger_codegen::Build::new(), |build, path| build.catalog(path)).run();
}
