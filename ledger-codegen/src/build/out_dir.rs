//! Our folder in `OUT_DIR`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

pub struct OutDir {
    root: PathBuf,
    written: HashSet<PathBuf>,
}

impl OutDir {
    pub fn new(root: PathBuf) -> Self {
        Self { root, written: HashSet::new() }
    }

    /// Leaves the file alone if it already holds this text.
    pub fn write(&mut self, name: &str, text: &str) -> Result<(), String> {
        let path = self.root.join(name);
        if !fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            fs::create_dir_all(path.parent().unwrap_or(&self.root))
                .and_then(|()| fs::write(&path, text))
                .map_err(|error| format!("error: cannot write {}: {error}", path.display()))?;
        }
        self.written.insert(fs::canonicalize(&path).unwrap_or(path));
        Ok(())
    }

    /// Otherwise a catalog that is no longer built could still be included, as it last stood.
    pub fn remove_stale_files(&self) {
        self.sweep(&fs::canonicalize(&self.root).unwrap_or_else(|_| self.root.clone()));
    }

    fn sweep(&self, folder: &Path) {
        for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if path.is_dir() {
                self.sweep(&path);
            } else if !self.written.contains(&path) {
                let _ = fs::remove_file(path);
            }
        }
    }
}
