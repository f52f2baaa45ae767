//! Ledger in large catalogs and large worlds.

pub mod arena;
pub mod copies;
pub mod crowd;
pub mod draws;
pub mod items;

/// The `cast` workload in catalogs that declare more than it uses.
pub mod casts {
    /// Among 2,000 other definitions.
    pub mod crowded {
        subject::cast_workload!("crowded");
    }

    /// Beside the rest of the language.
    pub mod features {
        subject::cast_workload!("features");
    }
}
