//! Catalogs, and random runs over them, for the tests of the runtime's promises.
//!
//! It is `no_std`, so that `scripts/check-determinism` can build it for any target.

#![no_std]

extern crate alloc;

mod facts;
pub mod random;
mod run;
pub mod scenario;
mod step;

pub use facts::{Fact, Facts};
pub use random::Random;
pub use run::Run;
pub use step::{Answer, Statement, Step};

/// Uses every feature of the language but those of [`guild`] and [`field`].
pub mod realm {
    ledger_runtime::include_catalog!("realm");
}

/// Uses owners, piles, things and questions.
pub mod guild {
    ledger_runtime::include_catalog!("guild");
}

/// Uses control and space.
pub mod field {
    ledger_runtime::include_catalog!("field");
}

/// Uses costs and timed effects alone.
pub mod prices {
    ledger_runtime::include_catalog!("prices");
}

/// Uses stats, damage and beats alone.
pub mod brawl {
    ledger_runtime::include_catalog!("brawl");
}
