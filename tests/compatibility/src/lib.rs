//! Makes random calls on the worlds of a catalog, and writes down all that can be seen of them.
//!
//! It is compiled against the old engine and against today's, so it uses only the documented API
//! that both have. `scripts/check-compatibility` runs it.

mod calls;
mod choices;
mod facts;
mod questions;
mod random;
mod run;
mod transcript;

use std::path::Path;
use std::{env, fs};

use ledger_runtime::{Catalog, Entity, World};

pub use random::Random;
use run::Run;
use transcript::Transcript;

/// The text of a call that names content in its types, and a function that makes it.
pub type TypedCall<C> = (&'static str, fn(&mut World<C>, Entity, Entity) -> String);

/// Makes one run. The arguments are `old` or `today`, the folder for its files, its number, and
/// perhaps the saves of a run under another edition of the catalog, to go on from the last of them.
pub fn main<C: Catalog>(typed_calls: &[TypedCall<C>]) {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [side, folder, number, inherited @ ..] = &arguments[..] else {
        panic!("too few arguments")
    };
    let mut transcript = Transcript::open(side, Path::new(folder).join(number));
    let saves = inherited.first().map(|file| transcript::split(&fs::read(file).expect(file)));
    let run = Run::new(number.parse().expect("a number"), typed_calls, &mut transcript);
    run.play(saves.and_then(|mut saves| saves.pop_back()));
}

/// Whether the script lists a result as corrected on purpose, and so to be left out.
pub fn is_corrected(result: &str) -> bool {
    env::var("CORRECTED").is_ok_and(|list| list.split(' ').any(|it| it == result))
}
