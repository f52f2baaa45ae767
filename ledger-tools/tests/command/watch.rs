//! `ledger play --watch`, and plays that run long.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::support::{CATALOG, Folder, PASSING, PLAYS};

/// Only a watcher that hangs comes near this.
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder, options: &[&str]) -> Self {
        Self::of("play", folder, options)
    }

    /// Runs a command, and reads both of its streams as one.
    pub fn of(command: &str, folder: &Folder, options: &[&str]) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let mut command = folder.command(&[command]);
        command.args(options).stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|at| sender.send(at))
        });
        Self { child: command.spawn().unwrap(), lines }
    }

    /// All that it prints up to and including this line.
    #[track_caller]
    pub fn until(&self, last: &str) -> String {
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
    let watching = Watching::start(&folder, &["--watch"]);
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

#[test]
fn it_follows_a_sheet_and_not_its_lock_files() {
    let folder = Folder::game();
    folder.write("costs.csv", "Id,Cost\nspark,40\n");
    let rows = "rows \"costs.csv\"\n  const {Id}Cost = {Cost}\n";
    folder.write("game.ledger", &(CATALOG.replace("Mana 40", "Mana SparkCost") + rows));
    let watching = Watching::start(&folder, &["--watch"]);
    watching.until("Watching for changes. Press Ctrl-C to stop.");
    folder.write(".~lock.costs.csv#", "someone");
    folder.write("~$costs.xlsx", "someone");
    folder.write("costs.csv", "Id,Cost\nspark,soon\n");
    let printed = watching.until("1 error, so no play was run");
    assert!(printed.contains("cell B2") && !printed.contains(PASSING), "{printed}");
}

const STILL_RUNNING: &str = "Still running after 5s: game.play:8 \"Ages pass\"";

/// Its second play would take days.
fn endless() -> Folder {
    let folder = Folder::game();
    folder.write("game.ledger", &format!("{CATALOG}effect Pulse\n  every 1s\n    gain Mana 1\n"));
    let play = "play \"Ages pass\"\n  make m Mage\n  apply Pulse to m\n  advance 100000000000s\n  \
                expect m.Mana = 100\n";
    folder.write("game.play", &format!("{PLAYS}{play}"));
    folder
}

#[test]
fn a_long_play_is_named_and_a_save_stops_it() {
    let folder = endless();
    let watching = Watching::start(&folder, &["--watch"]);
    watching.until(STILL_RUNNING);
    folder.write("game.play", PLAYS);
    assert!(!watching.until(PASSING).contains("did not run"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_play_ends_when_the_command_is_killed() {
    let folder = endless();
    let running = Watching::start(&folder, &[]);
    running.until(STILL_RUNNING);
    let parent = format!("PPid:\t{}\n", running.child.id());
    let statuses = fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().path().join("status"));
    let read = |status: &_| fs::read_to_string(status).unwrap_or_default();
    let children: Vec<_> = statuses.filter(|status| read(status).contains(&parent)).collect();
    let [program] = &children[..] else { panic!("one program should run: {children:?}") };
    drop(running);
    let start = std::time::Instant::now();
    // Where nothing reaps orphans, one that has ended stays as a zombie.
    while !read(program).is_empty() && !read(program).contains("(zombie)") {
        assert!(start.elapsed() < PATIENCE, "the play outlived the command");
        thread::sleep(Duration::from_millis(10));
    }
}
