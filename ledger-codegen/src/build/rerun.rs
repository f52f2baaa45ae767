//! Telling Cargo when to run the build script again.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::walk;

/// Watches these files, and these folders for new plays.
pub fn when_changed<'a>(paths: impl Iterator<Item = &'a PathBuf>, out_dir: &Path) {
    let out_dir = fs::canonicalize(out_dir).unwrap_or_else(|_| out_dir.to_owned());
    let mut watched = BTreeSet::new();
    let (mut paths, missing): (Vec<_>, Vec<_>) = paths.partition(|path| path.exists());
    match links_to(&missing, &out_dir) {
        Some(folder) => drop(watched.insert(folder)),
        None => paths.extend(missing),
    }
    for path in paths {
        // Without links, watch the folder where a missing file would appear.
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

/// Gives a watched file that we wrote the time of its newest source. With the present time, Cargo
/// would take it for a change, and build everything a second time.
pub fn date_as_newest(file: &Path, sources: &[PathBuf]) {
    let newest = sources.iter().flat_map(|path| fs::metadata(path)?.modified()).max();
    if let (Some(time), Ok(file)) = (newest, File::options().write(true).open(file)) {
        let _ = file.set_modified(time);
    }
}

/// A folder that changes when any of these files appears. To Cargo a missing file has always just
/// changed, but it passes over a broken link in a folder.
#[cfg(unix)]
fn links_to(missing: &[&PathBuf], out_dir: &Path) -> Option<PathBuf> {
    let folder = out_dir.join("ledger-missing");
    let _ = fs::remove_dir_all(&folder);
    missing.first()?;
    fs::create_dir(&folder).ok()?;
    for (at, path) in missing.iter().enumerate() {
        let path = std::path::absolute(path).ok()?;
        std::os::unix::fs::symlink(path, folder.join(at.to_string())).ok()?;
    }
    File::open(&folder).ok()?.set_modified(std::time::UNIX_EPOCH).ok()?;
    Some(folder)
}

#[cfg(not(unix))]
fn links_to(_: &[&PathBuf], _: &Path) -> Option<PathBuf> {
    None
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
