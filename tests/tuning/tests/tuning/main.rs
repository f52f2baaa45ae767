//! Tunable builds, through the public API.

mod files;
mod watching;
mod worlds;

use ledger_codegen::driver::{Compiler, Disk};
use ledger_codegen::emit::Tuning;

macro_rules! catalogs {
    ($($module:ident = $name:literal)*) => {
        $(mod $module { ledger_runtime::include_catalog!($name); })*
    };
}

catalogs!(realm = "realm" guild = "guild" field = "field" mustered = "mustered" duel = "duel");
catalogs!(random_0 = "random_0" random_1 = "random_1" random_2 = "random_2");

/// As a game that is not tunable has them.
macro_rules! constant_catalogs {
    ($($module:ident)*) => {$(
        mod $module {
            type Probe = ledger_runtime::rules::glue::NoProbe;
            include!(concat!(env!("OUT_DIR"), "/ledger/catalogs/", stringify!($module), ".glue.rs"));
        }
    )*};
}

constant_catalogs!(patched patched_0 patched_1 patched_2);

const DUEL: &str = include_str!("../../content/duel.ledger");

/// What `ledger tune` writes.
fn file_of(path: impl AsRef<std::path::Path>) -> Vec<u8> {
    let mut compiler = Compiler::new(&Disk);
    let catalog = compiler.catalog(path.as_ref()).unwrap();
    Tuning::of(&catalog, compiler.sources()).file()
}

fn file_of_duel(old: &str, new: &str) -> Vec<u8> {
    assert!(DUEL.contains(old));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("other.ledger");
    std::fs::write(&path, DUEL.replace(old, new)).unwrap();
    file_of(path)
}

fn health_after_a_lunge(mut world: duel::World) -> i64 {
    use duel::{Ticks, abilities::Lunge, archetypes::Fencer};
    let (fencer, foe) = (world.make::<Fencer>(), world.make::<Fencer>());
    world.act(fencer, Lunge, foe).unwrap();
    world.advance(Ticks::from_seconds(10));
    world.get(foe).unwrap().health().to_i64()
}
