//! Stops a panic, and keeps what it may have left half changed from being used again.

use std::panic::{self, AssertUnwindSafe};

use ledger_bind::words::{Error, Result};

/// A value, or why there is none.
pub struct Guarded<T>(pub Result<T>);

impl<T> Guarded<T> {
    pub fn new(make: impl FnOnce() -> Result<T>) -> Self {
        Self(panic::catch_unwind(AssertUnwindSafe(make)).unwrap_or_else(|_| Err(panicked())))
    }

    #[inline]
    pub fn with(&mut self, call: impl FnOnce(&mut T) -> Result) -> Result {
        let value = self.0.as_mut().map_err(|cause| cause.clone())?;
        panic::catch_unwind(AssertUnwindSafe(|| call(value))).unwrap_or_else(|_| {
            self.0 = Err(panicked());
            Err(panicked())
        })
    }
}

fn panicked() -> Error {
    Error::new("Ledger panicked, which is a bug in it, and this world takes no more calls")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_poisons_and_an_error_does_not() {
        let mut guarded = Guarded::new(|| Ok(()));
        assert_eq!(guarded.with(|()| Err(Error::new("wrong"))).unwrap_err().text(), "wrong");
        assert!(guarded.with(|()| Ok(())).is_ok());
        assert!(guarded.with(|()| panic!("a bug")).unwrap_err().text().contains("panicked"));
        assert!(guarded.with(|()| Ok(())).unwrap_err().text().contains("no more calls"));
    }
}
