//! The folder in which plays are built: where it is, who may use which part, and its size.
//!
//! An entry is a folder. Each run holds a lock for each entry that it uses, and an entry is thrown
//! out only under its lock. Lock files are never deleted, since a run may be waiting on one.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use super::progress::Progress;
use crate::exit::Trouble;

const DEFAULT_LIMIT_IN_MEGABYTES: u64 = 2048;

/// Builds share so many locks, which bounds the lock files and the files that one run holds open.
const BUILD_LOCKS: u64 = 128;

/// In each entry: its size in bytes. The file's time is that of the entry's last use.
const USED: &str = "used";

pub struct Cache {
    root: PathBuf,
    limit: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// The runtime, built by one compiler. Many runs use it at once.
    Runtime(u64),
    /// A catalog and the plays that start from it. One run uses it at a time.
    Build(u64),
}

/// A hash for telling inputs apart. It need only be the same for one build of this command.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Tells a built file from a damaged one.
pub fn digest(file: &Path) -> Option<u64> {
    let permissions = fs::metadata(file).ok()?.permissions();
    Some(fingerprint((fs::read(file).ok()?, format!("{permissions:?}"))))
}

/// Deletes a file or a folder, if it can. What stays is reported when it is next written.
pub fn discard(path: &Path) {
    let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
}

impl Cache {
    pub fn open() -> Result<Self, Trouble> {
        let root = variable("LEDGER_CACHE")
            .or_else(|| Some(system_cache()?.join("ledger-rules")))
            .ok_or_else(|| Trouble("there is no home folder: set LEDGER_CACHE".to_owned()))?;
        let megabytes = match variable("LEDGER_CACHE_MB") {
            None => DEFAULT_LIMIT_IN_MEGABYTES,
            Some(text) => text.to_string_lossy().parse().map_err(|_| {
                Trouble(format!("LEDGER_CACHE_MB must be a whole number, not {}", text.display()))
            })?,
        };
        let root = std::path::absolute(&root).map_err(|error| unusable(&root, &error))?;
        fs::create_dir_all(root.join("locks")).map_err(|error| unusable(&root, &error))?;
        Ok(Self { root, limit: megabytes.saturating_mul(1 << 20) })
    }

    pub fn folder(&self, entry: Entry) -> PathBuf {
        self.root.join(entry.name())
    }

    /// Keeps an entry from being thrown out for as long as the file is held.
    pub fn share(&self, entry: Entry) -> Result<File, Trouble> {
        let lock = || {
            let file = self.lock_file(&entry.lock_name())?;
            file.lock_shared().map(|()| file)
        };
        lock().map_err(|error| unusable(&self.root, &error))
    }

    /// Takes the builds of these keys for this run alone, for as long as the files are held.
    pub fn take(&self, keys: &[u64], progress: &Progress) -> Result<Vec<File>, Trouble> {
        // Every run takes its locks in one order, so none waits for another that waits for it.
        let names: BTreeSet<_> = keys.iter().map(|&key| Entry::Build(key).lock_name()).collect();
        let lock = |name: &String| {
            let file = self.lock_file(name)?;
            match file.try_lock() {
                Ok(()) => Ok(file),
                Err(TryLockError::Error(error)) => Err(error),
                Err(TryLockError::WouldBlock) => {
                    progress.describe("Waiting for another run of ledger");
                    file.lock().map(|()| file)
                }
            }
        };
        let files: io::Result<_> = names.iter().map(lock).collect();
        files.map_err(|error| unusable(&self.root, &error))
    }

    /// Records that an entry was used just now, and measures it if it may have changed.
    pub fn note_use(&self, entry: Entry, changed: bool) {
        let folder = self.folder(entry);
        let path = folder.join(USED);
        // A failure here costs at most an early rebuild.
        let _ = match File::options().write(true).open(&path) {
            Ok(file) if !changed => file.set_modified(SystemTime::now()),
            _ => fs::write(&path, size_of_folder(&folder).to_string()),
        };
    }

    /// Throws out the entries unused for longest until the rest fit, sparing those in use.
    pub fn trim(&self) {
        let Ok(listing) = fs::read_dir(&self.root) else { return };
        let mut entries: Vec<_> = listing
            .flatten()
            .filter_map(|item| Entry::parse(item.file_name().to_str()?))
            .map(|entry| (self.last_use_and_size(entry), entry))
            .collect();
        entries.sort_by_key(|&(usage, _)| usage);
        let mut total: u64 = entries.iter().map(|&((_, size), _)| size).sum();
        for ((_, size), entry) in entries {
            if total <= self.limit {
                break;
            }
            if let Ok(lock) = self.lock_file(&entry.lock_name())
                && lock.try_lock().is_ok()
                && fs::remove_dir_all(self.folder(entry)).is_ok()
            {
                total -= size;
            }
        }
    }

    fn last_use_and_size(&self, entry: Entry) -> (SystemTime, u64) {
        let folder = self.folder(entry);
        let path = folder.join(USED);
        let time = fs::metadata(&path).and_then(|metadata| metadata.modified());
        let size = fs::read_to_string(&path).ok().and_then(|text| text.parse().ok());
        (time.unwrap_or(SystemTime::UNIX_EPOCH), size.unwrap_or_else(|| size_of_folder(&folder)))
    }

    fn lock_file(&self, name: &str) -> io::Result<File> {
        let path = self.root.join("locks").join(name);
        File::options().read(true).write(true).create(true).truncate(false).open(path)
    }
}

impl Entry {
    fn name(self) -> String {
        match self {
            Self::Runtime(key) => format!("runtime-{key:016x}"),
            Self::Build(key) => format!("build-{key:016x}"),
        }
    }

    /// Only a name that we could have made is ours to delete.
    fn parse(name: &str) -> Option<Self> {
        let key = u64::from_str_radix(name.split_once('-')?.1, 16).ok()?;
        [Self::Runtime(key), Self::Build(key)].into_iter().find(|entry| entry.name() == name)
    }

    fn lock_name(self) -> String {
        match self {
            Self::Runtime(_) => self.name(),
            Self::Build(key) => format!("build-{:03}", key % BUILD_LOCKS),
        }
    }
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn system_cache() -> Option<PathBuf> {
    if cfg!(windows) {
        variable("LOCALAPPDATA")
    } else if cfg!(target_os = "macos") {
        Some(env::home_dir()?.join("Library/Caches"))
    } else {
        let named = variable("XDG_CACHE_HOME").filter(|path| path.is_absolute());
        named.or_else(|| Some(env::home_dir()?.join(".cache")))
    }
}

fn unusable(root: &Path, error: &io::Error) -> Trouble {
    Trouble(format!(
        "cannot use the cache in {}: {error}\nSet LEDGER_CACHE to a folder that can be written.",
        root.display()
    ))
}

fn size_of_folder(folder: &Path) -> u64 {
    let size = |item: fs::DirEntry| match item.metadata() {
        Ok(metadata) if metadata.is_dir() => size_of_folder(&item.path()),
        Ok(metadata) => metadata.len(),
        Err(_) => 0,
    };
    fs::read_dir(folder).map_or(0, |listing| listing.flatten().map(size).sum())
}
