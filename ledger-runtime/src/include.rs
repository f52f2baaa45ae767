//! The macros that bring generated code into a crate.

/// Includes a catalog that `ledger_codegen::Build` compiled, as the items of the current module.
///
/// The name is the catalog's file name without `.ledger`. Where two catalogs share one, add the
/// folders that tell them apart: `"arena/game"`. Give each catalog a module of its own.
///
/// ```ignore
/// // src/rules.rs
/// ledger_runtime::include_catalog!("game");
/// ```
#[macro_export]
macro_rules! include_catalog {
    ($name:literal) => {
        type Probe = $crate::rules::NoProbe;
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/ledger/names/", $name, ".rs"));
    };
}

/// Includes one `#[test]` for each play that `ledger_codegen::Build` found.
///
/// The tests carry their own copy of each catalog, which counts and traces what the rules do. They
/// need this crate's `std` feature, which is on by default.
///
/// ```ignore
/// // tests/plays.rs
/// ledger_runtime::include_plays!();
/// ```
#[macro_export]
macro_rules! include_plays {
    () => {
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/ledger/plays.rs"));
    };
}
