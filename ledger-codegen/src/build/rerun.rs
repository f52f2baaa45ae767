//! Telling Cargo when to run the build script again.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::walk;

/// Watches these files, and these folders for new plays.
pub fn when_changed<'a>(paths: impl Iterator<Item = &'a PathBuf>, out_dir: &Path) {
    let out_dir = fs::canonicalize(out_dir).unwrap_or_else(|_| out_dir.to_owned());
    let mut watched = BTreeSet::new();
    for path in paths {
        // To Cargo a missing file has always just changed, so watch where it would appear.
        let folder = path.ancestors().find(|folder| folder.exists());
        match folder.filter(|folder| !holds(folder, &out_dir)) {
            Some(nearest) => drop(watched.insert(nearest.to_owned())),
            None if path.exists() => watch_around(path, &out_dir, &mut watched),
            None => drop(watched.insert(path.clone())),
        }
    }
    // With no such line at all, Cargo would watch the whole package.
    if watched.is_empty() {
        println!("cargo::rerun-if-env-changed=OUT_DIR");
    }
    for path in watched {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}

/// A folder that holds the build's own output changes with every build, so only its other folders
/// are watched.
fn watch_around(folder: &Path, out_dir: &Path, watched: &mut BTreeSet<PathBuf>) {
    let entries = walk::entries(folder).unwrap_or_default().into_iter();
    watched.extend(entries.filter(|path| path.is_dir() && !holds(path, out_dir)));
}

fn holds(folder: &Path, out_dir: &Path) -> bool {
    fs::canonicalize(folder).is_ok_and(|folder| out_dir.starts_with(folder))
}
