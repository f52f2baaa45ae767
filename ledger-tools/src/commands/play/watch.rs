//! `ledger play --watch`.
//!
//! Folders are watched, not files, since many editors save by putting a new file in the old one's
//! place. An event only prompts a look: plays run when the content really differs.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use ledger_codegen::driver::{Compiler, Seen};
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

/// While plays run, the content is looked at this often.
const LOOK_MEANWHILE: Duration = Duration::from_millis(250);

pub fn run(arguments: &Arguments) -> Outcome {
    // A wrong call ends the command. Later, a file that has gone may well come back.
    inputs::find(&arguments.paths)?;
    let (sender, events) = mpsc::channel();
    let mut memory = Memory::default();
    loop {
        let listing = || play_files(&arguments.paths).map_err(|Trouble(text)| text);
        let (listed, seen) = (listing(), Seen::default());
        let has_changed = || seen.has_changed() || listing() != listed;
        let stop = memory.stop.clone();
        let outcome = stopping_when(has_changed, &stop, || {
            run_once(arguments, &mut Compiler::new(&seen), &mut memory)
        });
        match (outcome, stop.swap(false, Ordering::Relaxed)) {
            (Err(_), true) if arguments.format == Format::Text => {
                output::remark("A file has changed. Starting again.");
                continue;
            }
            (Err(_), true) => continue,
            (Err(trouble), false) => trouble.print(),
            (Ok(_), _) => {}
        }
        let _watcher = watch(seen.paths().iter(), sender.clone());
        if arguments.format == Format::Text {
            output::remark("Watching for changes. Press Ctrl-C to stop.");
        }
        while !has_changed() {
            wait(&events);
        }
        if arguments.format == Format::Text {
            output::say("");
        }
    }
}

/// Does `work`, and sets `stop` if the content changes meanwhile.
fn stopping_when(
    has_changed: impl Fn() -> bool + Send,
    stop: &AtomicBool,
    work: impl FnOnce() -> Outcome,
) -> Outcome {
    thread::scope(|scope| {
        let (_working, over) = mpsc::channel::<()>();
        scope.spawn(move || {
            while over.recv_timeout(LOOK_MEANWHILE) == Err(RecvTimeoutError::Timeout) {
                stop.fetch_or(has_changed(), Ordering::Relaxed);
            }
        });
        work()
    })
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
