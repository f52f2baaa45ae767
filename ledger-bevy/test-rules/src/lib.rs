//! The catalogs of the plugin's tests.

ledger_runtime::include_catalog!("knights");

/// A second catalog, whose tick is no whole number of nanoseconds and is rounded down.
pub mod garden {
    ledger_runtime::include_catalog!("garden");
}

/// A catalog with a space.
pub mod rink {
    ledger_runtime::include_catalog!("rink");
}
