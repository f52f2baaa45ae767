//! The workloads special-cased by hand: the limit that a compiler could reach.
//!
//! Each effect is a field, nothing is dispatched, and nothing is checked that the workload's own
//! rules cannot need. Numbers are millionths, as Ledger's are.

mod cast;
mod stat;
mod tick;

pub use cast::Cast;
pub use stat::Stat;
pub use tick::Tick;

const ONE: i64 = 1_000_000;
const SECOND: u32 = 60;
