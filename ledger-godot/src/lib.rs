//! Makes a catalog a Godot extension, for the GDScript that `ledger_bind::Bindings` writes.
//!
//! `ledger new DIR --godot` makes all of this. The game's crate is a `cdylib` that also depends on
//! `godot` 0.5, with the feature `api-4-4`. Its build script is:
//!
//! ```ignore
//! ledger_codegen::Build::new().catalog("content/game.ledger").run();
//! ledger_bind::Bindings::new("content/game.ledger").gdscript("godot/ledger").run();
//! ```
//!
//! Its library is:
//!
//! ```ignore
//! mod rules {
//!     ledger_runtime::include_catalog!("game");
//!     ledger_bind::include_bindings!();
//! }
//!
//! ledger_godot::export!(rules::Catalog);
//! ```
//!
//! The project has a `.gdextension` file that names the library, with the entry symbol
//! `gdext_rust_init`. A scene then has a `LedgerWorldNode`, here called `Rules`:
//!
//! ```gdscript
//! @onready var rules: LedgerWorldNode = $Rules
//!
//! func _ready() -> void:
//!     rules.damaged.connect(func(entry: LedgerEntry) -> void: print(entry.amount))
//!     var mage := rules.world.make(Ledger.Archetype.MAGE, 1)
//!     var troll := rules.world.make(Ledger.Archetype.TROLL, 2)
//!     var refusal := rules.world.act(mage, Ledger.Ability.ZAP, troll)
//!     if refusal:
//!         print(refusal)
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each module uses only those above it.
mod guarded;

#[allow(missing_docs)]
mod port;

mod class;

#[doc(hidden)]
pub use port::{Port, spelling};

/// This crate's own files, for the `ledger` command to unpack.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: &[(&str, &str)] = &[
    ("Cargo.toml", include_str!("../Cargo.toml")),
    ("src/class.rs", include_str!("class.rs")),
    ("src/guarded.rs", include_str!("guarded.rs")),
    ("src/lib.rs", include_str!("lib.rs")),
    ("src/port.rs", include_str!("port.rs")),
];
