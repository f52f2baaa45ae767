//! `ledger play --watch`.
//!
//! Folders are watched, not files, since many editors save by putting a new file in the old one's
//! place. An event only prompts a look: plays run when the content really differs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{cell::RefCell, io};

use ledger_codegen::driver::{Compiler, Disk, Files};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{Arguments, folder_of, play_files, run_once};
use crate::exit::{Outcome, Trouble};
use crate::inputs;
use crate::output::{self, Format};
use crate::runner::Memory;

/// A save may be several events, so a look waits for this much quiet, up to [`LONGEST_WAIT`].
const QUIET: Duration = Duration::from_millis(60);
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Some changes send no event: those on a network drive, or in a folder that was replaced.
const LOOK_ANYWAY: Duration = Duration::from_secs(1);

/// The disk, and what was last read from it. A file that could not be read has no bytes.
#[derive(Default)]
struct Seen(RefCell<BTreeMap<PathBuf, Option<Vec<u8>>>>);

impl Files for Seen {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let read = Disk.read(path);
        self.0.borrow_mut().insert(path.to_owned(), read.as_ref().ok().cloned());
        read
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }
}

impl Seen {
    fn has_changed(&self) -> bool {
        self.0.borrow().iter().any(|(path, bytes)| Disk.read(path).ok() != *bytes)
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    // A wrong call ends the command. Later, a file that has gone may well come back.
    inputs::find(&arguments.paths)?;
    let (sender, events) = mpsc::channel();
    let mut memory = Memory::default();
    loop {
        let listing = || play_files(&arguments.paths).map_err(|Trouble(text)| text);
        let (listed, seen) = (listing(), Seen::default());
        if let Err(trouble) = run_once(arguments, &mut Compiler::new(&seen), &mut memory) {
            trouble.print();
        }
        let _watcher = watch(seen.0.borrow().keys(), sender.clone());
        if arguments.format == Format::Text {
            output::remark("Watching for changes. Press Ctrl-C to stop.");
        }
        while !seen.has_changed() && listing() == listed {
            wait(&events);
        }
        if arguments.format == Format::Text {
            output::say("");
        }
    }
}

/// Where the system gives no watcher, the regular looks still find each change.
fn watch<'a>(
    files: impl Iterator<Item = &'a PathBuf>,
    sender: Sender<()>,
) -> Option<RecommendedWatcher> {
    let handler = move |event: notify::Result<notify::Event>| {
        // Our own reading is an event too.
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(handler).ok()?;
    for file in files {
        let _ = watcher.watch(folder_of(&inputs::identity(file)), RecursiveMode::NonRecursive);
    }
    Some(watcher)
}

fn wait(events: &Receiver<()>) {
    if events.recv_timeout(LOOK_ANYWAY).is_ok() {
        let start = Instant::now();
        while start.elapsed() < LONGEST_WAIT && events.recv_timeout(QUIET).is_ok() {}
    }
}
