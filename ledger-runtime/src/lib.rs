//! What every game built on Ledger shares.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod num;

pub use num::{Num, ParseNumError};
