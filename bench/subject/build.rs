//! Compiles the catalogs of the workloads that are switched on.

use workloads::{battle, generated};

fn main() {
    let mut build = ledger_codegen::Build::new().tunable(cfg!(feature = "tunable"));
    for (name, is_on) in [
        ("cast", cfg!(feature = "cast")),
        ("deck", cfg!(feature = "deck")),
        ("horde", cfg!(feature = "horde")),
        ("stat", cfg!(feature = "stat")),
        ("tick", cfg!(feature = "tick")),
    ] {
        if is_on {
            build = build.catalog(format!("../content/{name}.ledger"));
        }
    }
    if cfg!(feature = "battle") {
        build = build.catalog(generated::save("battle", &battle::catalog()));
    }
    build.run();
}
