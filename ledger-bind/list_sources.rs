//! With the `sources` feature, lists this crate's files for the `ledger` command, which carries
//! them so that it needs no checkout. Without it, does nothing.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=list_sources.rs");
    if env::var_os("CARGO_FEATURE_SOURCES").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=src");
    let mut files = vec!["Cargo.toml".to_owned()];
    collect("src", &mut files)?;
    files.sort();
    let entry = |file: &String| {
        format!("({file:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {file:?}))),")
    };
    let list = format!("&[{}]", files.iter().map(entry).collect::<String>());
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("sources.rs"), list)
}

fn collect(folder: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        if Path::new(&path).is_dir() {
            collect(&path, files)?;
        } else if !name.starts_with('.') && !name.ends_with('~') {
            files.push(path);
        }
    }
    Ok(())
}
