//! Where the compiler's files come from.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::source::MAX_FILE_BYTES;

/// Where the compiler gets its files. It does no other I/O.
pub trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The same for every path to one file.
    fn identity(&self, path: &Path) -> PathBuf {
        without_dots(path)
    }
}

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Opening a pipe would wait for ever.
        match std::fs::metadata(path)? {
            found if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            found if !found.is_file() => {
                return Err(io::Error::other("it is not an ordinary file"));
            }
            _ => {}
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| without_dots(path))
    }
}

/// Files in memory, by path.
impl<Text: AsRef<[u8]>> Files for HashMap<PathBuf, Text> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let text = self.get(&without_dots(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(text.as_ref().to_vec())
    }
}

/// The disk, and what was last read from it. A file that could not be read has no bytes.
#[derive(Default)]
pub struct Seen(Mutex<BTreeMap<PathBuf, Option<Vec<u8>>>>);

impl Files for Seen {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let read = Disk.read(path);
        self.files().insert(path.to_owned(), read.as_ref().ok().cloned());
        read
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }
}

impl Seen {
    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Option<Vec<u8>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.files().keys().cloned().collect()
    }

    pub fn has_changed(&self) -> bool {
        self.files().iter().any(|(path, bytes)| Disk.read(path).ok() != *bytes)
    }
}

/// The path with no `.`, and with each `..` taking out the folder before it.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut short = PathBuf::new();
    for part in path.components() {
        match (part, short.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = short.pop(),
            _ => short.push(part),
        }
    }
    short
}
