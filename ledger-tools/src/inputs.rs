//! From the paths on a command line to the files that they stand for.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use ledger_codegen::walk::{files_under, has_extension};

use crate::exit::Trouble;

/// A `.ledger` or `.play` file.
#[derive(Clone, Debug)]
pub struct Input {
    pub path: PathBuf,
    /// It was named itself, not found in a folder.
    pub named: bool,
}

impl Input {
    pub fn is_play(&self) -> bool {
        has_extension(&self.path, "play")
    }
}

/// Each file named, and each catalog and play file under each folder named, once. No paths stand
/// for the current folder. It is trouble to find nothing.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Input>, Trouble> {
    let here = [PathBuf::from(".")];
    let paths = if paths.is_empty() { &here } else { paths };
    let mut inputs = Vec::new();
    for path in paths {
        if fs::metadata(path).map_err(Trouble::cannot("read", path))?.is_dir() {
            let found = files_under(path, &["ledger", "play"]);
            let found = found.map_err(|error| Trouble(error.to_string()))?;
            inputs.extend(found.iter().map(|path| Input { path: tidy(path), named: false }));
        } else if has_extension(path, "ledger") || has_extension(path, "play") {
            inputs.push(Input { path: tidy(path), named: true });
        } else {
            let path = path.display();
            return Err(Trouble(format!("{path} is not a .ledger file, a .play file or a folder")));
        }
    }
    if inputs.is_empty() {
        return Err(Trouble(format!("there is no .ledger or .play file in {}", list(paths))));
    }
    let named: HashSet<_> =
        inputs.iter().filter(|input| input.named).map(|input| identity(&input.path)).collect();
    let mut seen = HashSet::new();
    inputs.retain_mut(|input| {
        let identity = identity(&input.path);
        input.named = named.contains(&identity);
        seen.insert(identity)
    });
    Ok(inputs)
}

/// The paths of a command line, for a message.
pub fn list(paths: &[PathBuf]) -> String {
    if paths.is_empty() || paths == [Path::new(".")] {
        return "this folder".to_owned();
    }
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
}

/// The same for every path that leads to one file.
pub fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

fn tidy(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).to_owned()
}
