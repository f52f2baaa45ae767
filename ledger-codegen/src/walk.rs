//! Finding content in folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Each file under `folder` that has one of these extensions, in a stable order.
///
/// Hidden files and folders are passed over, since editors keep their lock and backup files so, and
/// so are build folders. Links are followed, but no folder is entered twice.
pub fn files_under(folder: &Path, extensions: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut entered = HashSet::new();
    let mut waiting = vec![folder.to_owned()];
    while let Some(folder) = waiting.pop() {
        let blame = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot read {}: {error}", folder.display()))
        };
        if !entered.insert(fs::canonicalize(&folder).map_err(blame)?) {
            continue;
        }
        for path in entries(&folder).map_err(blame)?.into_iter().rev() {
            if path.is_dir() {
                waiting.push(path);
            } else if extensions.iter().any(|extension| has_extension(&path, extension)) {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

/// What lies directly in `folder` and may be or hold content, sorted.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        let hidden = name.as_encoded_bytes().starts_with(b".");
        if !hidden && name != "node_modules" && !entry.path().join("CACHEDIR.TAG").exists() {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// Letter case does not count, as on the systems where designers mostly work.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
