//! A folder of content, and ways to run things in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const CATALOG: &str = "\
stat Power = 10
pool Health max 100
pool Mana max 100
damage Health
tags Spell

archetype Mage
  full Health Mana
  grants Spark Gamble

archetype Imp
  full Health

ability Spark
  tags Spell
  target one
  cost Mana 40
  cooldown 2s
  deal actor.Power to target

ability Gamble
  target one
  deal roll(1, 6) to target

effect Thrifty
  before Cost Mana by holder
    scale 0.7

effect Preparation
  before Cost Mana by holder
    reduce 20

effect Desperate
  before Cost Mana by holder when holder.Health < 10
    prevent

effect Mighty
  Power + 5
  Power * 2
";

pub const PLAYS: &str = "\
catalog game.ledger

play \"A spark costs 40\"
  make m Mage
  make t Imp
  act m Spark at t
  expect m.Mana = 60
";

pub const PASSING: &str = "1 play, 4 steps, all passing";

pub struct Folder(TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::Builder::new().prefix("a game ").tempdir().unwrap())
    }

    /// With `game.ledger` and `game.play`.
    pub fn game() -> Self {
        let folder = Self::empty();
        folder.write("game.ledger", CATALOG);
        folder.write("game.play", PLAYS);
        folder
    }

    /// With `game.ledger`, and these plays of it in `game.play` from line 2.
    pub fn with_plays(plays: &str) -> Self {
        let folder = Self::game();
        folder.write("game.play", &format!("catalog game.ledger\n{plays}"));
        folder
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} has no `{old}`");
        self.write(file, &text.replacen(old, new, 1));
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ledger"));
        command.args(arguments).current_dir(self.0.path());
        command.env("LEDGER_CACHE", scratch("cache")).env("LEDGER_CACHE_MB", "300");
        command
    }

    pub fn ledger(&self, arguments: &[&str]) -> Ran {
        run(&mut self.command(arguments))
    }

    /// Every test's crate builds into one folder, so the compiler itself is built once.
    pub fn cargo(&self, arguments: &[&str]) -> Ran {
        let mut command = Command::new(env!("CARGO"));
        command.arg("--offline").args(arguments).current_dir(self.0.path());
        command.env("CARGO_TARGET_DIR", scratch("games")).env("CARGO_INCREMENTAL", "0");
        run(command.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_TERM_COLOR", "never"))
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.has(text), "no `{text}` in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.has(text), "`{text}` in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn ends_with(self, line: &str) -> Self {
        assert_eq!(self.out.lines().last(), Some(line), "{}{}", self.out, self.err);
        self
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn has(&self, text: &str) -> bool {
        self.out.contains(text) || self.err.contains(text)
    }
}

pub fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}
