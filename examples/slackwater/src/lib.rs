//! Slackwater: a deck-builder about a ferry on a tidal river.

/// The rules, compiled from `content/slackwater.ledger`.
pub mod rules {
    ledger_runtime::include_catalog!("slackwater");
}
