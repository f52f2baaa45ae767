//! `ledger play --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::support::{CATALOG, Folder, PLAYS};

/// Only a watcher that hangs comes near this.
const PATIENCE: Duration = Duration::from_secs(600);

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder) -> Self {
        let mut command = folder.command(&["play", "--watch"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|at| sender.send(at))
        });
        Self { child, lines }
    }

    /// All that it prints up to and including this line.
    #[track_caller]
    fn until(&self, last: &str) -> String {
        let mut printed = String::new();
        loop {
            let line = self.lines.recv_timeout(PATIENCE);
            let line = line.unwrap_or_else(|_| panic!("no `{last}` after:\n{printed}"));
            printed.extend([&line, "\n"]);
            if line == last {
                return printed;
            }
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn it_follows_saves_errors_and_new_files_and_runs_only_what_they_touch() {
    let folder = Folder::game();
    let save_by_renaming = |file: &str, text: &str| {
        folder.write("draft", text);
        fs::rename(folder.path("draft"), folder.path(file)).unwrap();
    };
    let watching = Watching::start(&folder);
    watching.until("1 play, 4 steps, all passing");

    save_by_renaming("game.ledger", &CATALOG.replace("Mana 40", "Mana 30"));
    assert!(watching.until("1 play, 4 steps, 1 failing").contains("70"));
    save_by_renaming("game.ledger", &CATALOG.replace("Mana 40", "Manna 40"));
    watching.until("1 error, so no play was run");
    folder.write("game.ledger", CATALOG);
    watching.until("1 play, 4 steps, all passing");

    save_by_renaming("more.play", PLAYS);
    let printed = watching.until("2 plays, 8 steps, all passing");
    assert!(printed.contains("more.play") && !printed.contains("game.play"), "{printed}");
}
