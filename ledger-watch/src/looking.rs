//! The thread that looks at the files, and compiles them when they have changed.
//!
//! It compares their bytes, which works on every file system and however an editor saves.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use ledger_codegen::driver::{Compiler, Files, Seen};
use ledger_codegen::emit::Tuning;
use ledger_codegen::source::Sources;

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A save may be several writes, so what is wrong is said only if it stands for this long.
const QUIET: Duration = Duration::from_millis(250);
/// The compiler recurses as deeply as content nests.
const STACK_SIZE: usize = 64 << 20;

/// Each line of each file, or each row of a sheet. A workbook's sheets follow each other.
type Lines = BTreeMap<PathBuf, Vec<(usize, String)>>;

/// What has come of the latest save: a file of numbers, or why there is none.
pub type Found = Arc<Mutex<Option<Result<Vec<u8>, String>>>>;

pub fn start(catalog: &Path, shape: u64, found: &Found) -> Option<JoinHandle<()>> {
    let (catalog, shared) = (catalog.to_owned(), Arc::downgrade(found));
    let look = move || {
        let mut taken = Lines::new();
        while shared.strong_count() > 0 {
            let seen = Seen::default();
            let outcome = compile(&catalog, &seen, shape, &mut taken);
            if outcome.is_err() {
                wait(QUIET, &seen, &shared);
            }
            let Some(found) = shared.upgrade() else { return };
            if !seen.has_changed() {
                *crate::locked(&found) = Some(outcome);
            }
            drop(found);
            wait(Duration::MAX, &seen, &shared);
        }
    };
    let thread =
        thread::Builder::new().name("ledger-watch".into()).stack_size(STACK_SIZE).spawn(look);
    let failed = |cause| {
        *crate::locked(found) = Some(Err(format!("error: cannot watch the catalog: {cause}")))
    };
    thread.map_err(failed).ok()
}

/// It ends early if a file changes, or the watcher is dropped.
fn wait<T>(most: Duration, seen: &Seen, watcher: &Weak<T>) {
    let start = Instant::now();
    while start.elapsed() < most && !seen.has_changed() && watcher.strong_count() > 0 {
        thread::park_timeout(LOOK_EVERY);
    }
}

/// The file of numbers. `taken` is the content as it last fitted the game.
fn compile(
    path: &Path,
    files: &dyn Files,
    shape: u64,
    taken: &mut Lines,
) -> Result<Vec<u8>, String> {
    let mut compiler = Compiler::new(files);
    let catalog = compiler.catalog(path);
    let (diagnostics, sources) = (compiler.take_diagnostics(), compiler.sources());
    let Some(catalog) = catalog else {
        let errors =
            diagnostics.iter().filter(|it| it.is_error()).map(|it| it.render(sources, false));
        return Err(errors.map(|it| it + "\n").collect::<String>()
            + "The world keeps the numbers that it had.");
    };
    let (tuning, now) = (Tuning::of(&catalog, sources), lines(sources));
    if tuning.shape == shape {
        *taken = now;
        return Ok(tuning.file());
    }
    let place = first_change(taken, &now).map(|(file, line)| format!("{}:{line}", file.display()));
    let place = place.unwrap_or_else(|| path.display().to_string());
    Err(format!(
        "error: {place}: more than tunable numbers has changed since the game was built, so it needs a rebuild"
    ))
}

fn lines(sources: &Sources) -> Lines {
    let mut all = Lines::new();
    for file in sources.files() {
        let lines = sources.text(file).lines().map(|line| line.trim().to_owned());
        all.insert(sources.path(file).to_owned(), (1..).zip(lines).collect());
    }
    for (file, sheet) in sources.sheets() {
        let rows =
            sheet.rows.iter().map(|cells| cells.iter().flat_map(|it| [&it.text, " "]).collect());
        all.entry(sources.path(file).to_owned()).or_default().extend((1..).zip(rows));
    }
    all.values_mut().for_each(|lines| lines.retain(|(_, text)| !text.is_empty()));
    all
}

/// The first line that differs in more than its digits, or else in those.
fn first_change<'a>(old: &Lines, new: &'a Lines) -> Option<(&'a Path, usize)> {
    let without_digits: fn(&str) -> String =
        |text| text.replace(|it: char| it.is_ascii_digit() || "._".contains(it), "");
    [without_digits, str::to_owned].into_iter().find_map(|kept| {
        new.iter().find_map(|(file, lines)| {
            let before = old.get(file)?;
            let text = |lines: &[(usize, String)], at: usize| lines.get(at).map(|it| kept(&it.1));
            let at = (0..lines.len().max(before.len()))
                .find(|&at| text(lines, at) != text(before, at))?;
            Some((file.as_path(), lines.get(at).or(lines.last())?.0))
        })
    })
}
