//! The runtime's promises. They are one test binary, since each takes long to link.

mod bad_input;
mod control;
mod economy;
mod interface;
mod memory;
mod messages;
mod properties;
mod rollback;
mod rows;
mod runaway;
mod saves;
mod scenario;
mod space;
mod support;
mod taking_back;
mod texts;
mod things;

/// The catalogs that the long scenario does not need.
mod catalogs {
    pub mod expedition {
        ledger_runtime::include_catalog!("expedition");
    }

    pub mod first_edition {
        ledger_runtime::include_catalog!("first_edition");
    }

    pub mod second_edition {
        ledger_runtime::include_catalog!("second_edition");
    }

    pub mod market {
        ledger_runtime::include_catalog!("market");
    }

    pub mod runaway {
        ledger_runtime::include_catalog!("runaway");
    }

    pub mod worded {
        ledger_runtime::include_catalog!("worded");
    }
}
