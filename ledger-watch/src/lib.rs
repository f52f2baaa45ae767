//! Gives a running game the new numbers of its catalog, whenever one of its files is saved.
//!
//! The catalog must be built with `Build::tunable`. If it is not, nothing here does anything, and an
//! optimised build links none of it.
//!
//! ```no_run
//! # fn frame<C: ledger_runtime::Catalog>(mut world: ledger_runtime::World<C>) {
//! // Once in each frame:
//! ledger_watch::follow(&mut world, "content/game.ledger");
//! # }
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod looking;

use std::any::Any;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use ledger_runtime::{Catalog, Numbers, World};

/// Watches a catalog, with its includes and its sheets, on a thread that ends when this is dropped.
pub struct Watcher<C> {
    found: looking::Found,
    thread: Option<JoinHandle<()>>,
    numbers: Option<Numbers<C>>,
}

/// Why a world has kept the numbers that it had. As text, it names the file and the line.
#[derive(Clone, Debug)]
pub struct Problem(String);

/// Keeps a world on the catalog's latest numbers, and says on standard error what came of each save.
pub fn follow<C: Catalog>(world: &mut World<C>, catalog: impl AsRef<Path>) {
    static ALL: Mutex<Vec<(PathBuf, Box<dyn Any + Send>)>> = Mutex::new(Vec::new());
    if C::SHAPE.is_none() {
        return;
    }
    let (mut all, path) = (locked(&ALL), catalog.as_ref());
    let place = all.iter().position(|it| it.0 == path && it.1.is::<Watcher<C>>());
    let place = place.unwrap_or_else(|| {
        all.push((path.to_owned(), Box::new(Watcher::<C>::new(path))));
        all.len() - 1
    });
    match all[place].1.downcast_mut::<Watcher<C>>().map(|watcher| watcher.update(world)) {
        Some(Ok(true)) => eprintln!("{}: the world has its new numbers", path.display()),
        Some(Err(problem)) => eprintln!("{problem}"),
        Some(Ok(false)) | None => {}
    }
}

impl<C: Catalog> Watcher<C> {
    /// Starts to watch. A relative path is from the folder that the game runs in.
    pub fn new(catalog: impl AsRef<Path>) -> Self {
        let found = Arc::default();
        let thread = C::SHAPE.and_then(|shape| looking::start(catalog.as_ref(), shape, &found));
        Self { found, thread, numbers: None }
    }

    /// Gives the world the latest numbers, unless it has them, and tells whether it did. A world
    /// that was made or loaded since the save gets them too.
    ///
    /// # Errors
    ///
    /// Once for each save that has a mistake or needs a rebuild. The world is as it was.
    pub fn update(&mut self, world: &mut World<C>) -> Result<bool, Problem> {
        if C::SHAPE.is_none() {
            return Ok(false);
        }
        if let Some(found) = locked(&self.found).take() {
            self.numbers =
                Some(Numbers::from_bytes(&found.map_err(Problem)?).map_err(Problem::from)?);
        }
        let Some(numbers) = self.numbers.take_if(|it| !world.runs_on(it)) else { return Ok(false) };
        world.tune(&numbers).map_err(Problem::from)?;
        self.numbers = Some(numbers);
        Ok(true)
    }

    /// Those of the latest save that could be taken, for `World::new_tuned` and `World::load_tuned`.
    pub fn numbers(&self) -> Option<&Numbers<C>> {
        self.numbers.as_ref()
    }
}

/// It waits for the thread, whose code a host such as Godot may unload next.
impl<C> Drop for Watcher<C> {
    fn drop(&mut self) {
        drop(std::mem::take(&mut self.found));
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}

impl Problem {
    fn from(cause: impl fmt::Display) -> Self {
        Self(format!("error: the world cannot take the new numbers: {cause}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Problem {}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// This crate's own files, for the `ledger` command to unpack.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: &[(&str, &str)] = &[
    ("Cargo.toml", include_str!("../Cargo.toml")),
    ("src/lib.rs", include_str!("lib.rs")),
    ("src/looking.rs", include_str!("looking.rs")),
];
