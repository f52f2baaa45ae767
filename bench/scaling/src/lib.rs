//! Ledger in large catalogs and large worlds.

pub mod arena;
pub mod copies;
pub mod crowd;
pub mod draws;
pub mod items;
pub mod question;

/// The `cast` workload among 2,000 other definitions.
pub mod crowded {
    subject::cast_workload!("crowded");
}
