//! What `ledger play` gives a program of plays as it starts: all that a changed number changes.
//!
//! It comes on standard input, as a count of parts and then each part after its length. Those of
//! the play file come first, and then four for each catalog. A test is given nothing.

use std::io::{self, Read};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use ledger_runtime::{Catalog, LoadError, LoadReport, Num, Numbers, World};

use super::play::PlayFile;

static GIVEN: OnceLock<Given> = OnceLock::new();
/// If it is asked for, whether each number has been read: a catalog's, then a play's, in turn.
static READ: OnceLock<Vec<AtomicBool>> = OnceLock::new();

struct Given {
    file: PlayFile,
    numbers: Vec<Num>,
    texts: Vec<&'static str>,
    /// For each: its `GLUE_FILE`, and what stands for its `NUMBERS`, `SOURCE_LINES` and `DECLARED`.
    catalogs: &'static [[&'static [u8]; 4]],
    tables: Vec<[&'static str; 2]>,
}

pub fn read() -> io::Result<()> {
    let mut input = io::stdin().lock();
    let count = |input: &mut dyn Read| {
        let mut bytes = [0; 8];
        input.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes) as usize)
    };
    let mut parts: Vec<&'static [u8]> = Vec::new();
    for _ in 0..count(&mut input)? {
        let mut part = vec![0; count(&mut input)?];
        input.read_exact(&mut part)?;
        parts.push(part.leak());
    }
    let &mut [path, source, continued, numbers, texts, ref catalogs @ ..] = parts.leak() else {
        return Err(io::ErrorKind::InvalidData.into());
    };
    let text = |part| str::from_utf8(part).unwrap_or_default();
    let step =
        |row: &'static str| row.split_once('\t').and_then(|it| Some((it.0.parse().ok()?, it.1)));
    let continued = text(continued).lines().filter_map(step).collect::<Vec<_>>().leak();
    let numbers =
        numbers.as_chunks().0.iter().map(|it| Num::from_millionths(i64::from_le_bytes(*it)));
    let catalogs = catalogs.as_chunks().0;
    GIVEN.get_or_init(|| Given {
        file: PlayFile { path: text(path), text: text(source), continued },
        numbers: numbers.collect(),
        texts: text(texts).split('\n').collect(),
        catalogs,
        tables: catalogs.iter().map(|&[.., lines, declared]| [lines, declared].map(text)).collect(),
    });
    Ok(())
}

fn given() -> &'static Given {
    GIVEN.get().expect("a program of plays reads its input first")
}

pub fn file() -> &'static PlayFile {
    &given().file
}

/// A number of a play's step.
pub fn number(place: usize) -> Num {
    note_read(2 * place + 1);
    given().numbers[place]
}

/// The values of a table that a step reads.
pub fn numbers(first: usize, end: usize) -> &'static [Num] {
    (first..end).for_each(|place| note_read(2 * place + 1));
    &given().numbers[first..end]
}

/// A part of a step, as a report quotes it.
pub fn text(place: usize) -> &'static str {
    given().texts[place]
}

fn place_of<C: Catalog>() -> Option<usize> {
    GIVEN.get()?.catalogs.iter().position(|[name, ..]| C::GLUE_FILE.as_bytes().ends_with(name))
}

pub(super) fn source_lines<C: Catalog>() -> &'static str {
    place_of::<C>().map_or(C::SOURCE_LINES, |place| given().tables[place][0])
}

pub(super) fn declared<C: Catalog>() -> &'static str {
    place_of::<C>().map_or(C::DECLARED, |place| given().tables[place][1])
}

fn numbers_of<C: Catalog>() -> Numbers<C> {
    Numbers::unchecked(place_of::<C>().map_or(C::NUMBERS, |place| given().catalogs[place][1]))
}

pub(super) fn new_world<C: Catalog>(seed: u64) -> World<C> {
    World::new_tuned(seed, &numbers_of())
}

pub(super) fn load<C: Catalog>(bytes: &[u8]) -> Result<(World<C>, LoadReport), LoadError> {
    World::load_tuned(bytes, &numbers_of())
}

pub(super) fn start_noting_reads() {
    let counts = given().catalogs.iter().map(|it| it[1].len() / 8).chain([given().numbers.len()]);
    READ.get_or_init(|| {
        (0..2 * counts.max().unwrap_or(0)).map(|_| AtomicBool::new(false)).collect()
    });
}

pub(super) fn note_read(place: usize) {
    if let Some(read) = READ.get() {
        read[place].store(true, Ordering::Relaxed);
    }
}

/// Those since the last call.
pub(super) fn take_reads() -> impl Iterator<Item = usize> {
    let all = READ.get().into_iter().flatten().enumerate();
    all.filter(|(_, is_read)| is_read.swap(false, Ordering::Relaxed)).map(|(place, _)| place)
}
