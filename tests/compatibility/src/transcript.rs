//! The files of one run: what each engine saw, and the old one's saves.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::{fmt, process};

enum Side {
    /// The old engine, which writes its saves here.
    Old(File),
    /// Today's, with what is still to come of the old one's transcript and saves.
    Today { text: VecDeque<u8>, saves: VecDeque<Vec<u8>> },
}

pub struct Transcript {
    side: Side,
    /// The files differ only in their extensions.
    path: PathBuf,
    file: File,
    unwritten: String,
}

impl Transcript {
    pub fn open(side: &str, path: PathBuf) -> Self {
        let read = |extension| fs::read(path.with_extension(extension)).expect(extension);
        let create = |extension| File::create(path.with_extension(extension)).expect(extension);
        let (side, file) = match side {
            "old" => (Side::Old(create("saves")), create("old")),
            _ => {
                let (text, saves) = (read("old").into(), split(&read("saves")));
                (Side::Today { text, saves }, create("today"))
            }
        };
        Self { side, path, file, unwritten: String::new() }
    }

    /// Writes a call down before it is made, in case it never returns.
    ///
    /// Today's engine stops at its first difference, since all that follows would differ too. It
    /// also stops where the old transcript does, which may be at a call that ran away.
    pub fn call(&mut self, text: fmt::Arguments<'_>) {
        self.line(format_args!("> {text}"));
        self.file.write_all(self.unwritten.as_bytes()).unwrap();
        if let Side::Today { text, .. } = &mut self.side
            && (!self.unwritten.bytes().all(|byte| text.pop_front() == Some(byte))
                || text.is_empty())
        {
            process::exit(0);
        }
        self.unwritten.clear();
    }

    pub fn line(&mut self, text: fmt::Arguments<'_>) {
        fmt::write(&mut self.unwritten, format_args!("{text}\n")).unwrap();
    }

    /// Takes this engine's save, and gives the one that the old engine made at the same point.
    pub fn old_save(&mut self, own: &[u8]) -> Vec<u8> {
        match &mut self.side {
            Side::Old(file) => {
                file.write_all(&[&(own.len() as u64).to_le_bytes(), own].concat()).unwrap();
                own.to_vec()
            }
            Side::Today { saves, .. } => saves.pop_front().unwrap_or_default(),
        }
    }

    /// Says where two saves differ, and leaves both as today's engine shows them in JSON.
    pub fn saves_differ(&mut self, old: &str, today: &str) {
        fs::write(self.path.with_extension("old.json"), old).unwrap();
        fs::write(self.path.with_extension("today.json"), today).unwrap();
        let mut lines = (1..).zip(old.lines().map(str::trim).zip(today.lines().map(str::trim)));
        let place = match lines.find(|(_, (old, today))| old != today) {
            Some((line, (old, today))) => format!("line {line} was `{old}` and is `{today}`"),
            None => "no line differs, so today's engine writes one world in other bytes".into(),
        };
        self.line(format_args!("  the save differs; in the .json files beside this, {place}"));
    }
}

/// Each save follows its length.
pub fn split(mut bytes: &[u8]) -> VecDeque<Vec<u8>> {
    let mut saves = VecDeque::new();
    while let Some((length, rest)) = bytes.split_first_chunk() {
        let save;
        (save, bytes) = rest.split_at(u64::from_le_bytes(*length) as usize);
        saves.push_back(save.to_vec());
    }
    saves
}
