//! The workloads on a general engine whose effects are data and boxed closures.
//!
//! The engine knows no workload. It does what can be done without seeing the content at compile
//! time: it files each rule under the happening that it hears, skips a happening that nobody
//! hears, caches stats, pools instances and keeps timers on a wheel.

mod battle;
mod cast;
mod deck;
mod engine;
mod stat;
mod tick;

pub use battle::battle;
pub use cast::Cast;
pub use deck::Deck;
pub use stat::Stat;
pub use tick::Tick;

const SECOND: u32 = 60;
