//! Telling a play where a number saturates.
//!
//! `Num` knows no catalog, so this cannot go through the probe. It is compiled only with debug
//! assertions, which leaves the arithmetic of a shipped game as it was.

use core::panic::Location;

/// It is given the place of the arithmetic, or `None` for this crate's own.
pub type Watcher = fn(Option<&'static Location<'static>>);

#[cfg(all(debug_assertions, feature = "std"))]
std::thread_local! {
    static WATCHER: core::cell::Cell<Option<Watcher>> = const { core::cell::Cell::new(None) };
}

/// It holds for this thread.
pub fn watch_saturation(_watcher: Watcher) {
    #[cfg(all(debug_assertions, feature = "std"))]
    WATCHER.set(Some(_watcher));
}

#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn saturated_if(_has_saturated: bool) {
    #[cfg(all(debug_assertions, feature = "std"))]
    if _has_saturated && let Some(watcher) = WATCHER.get() {
        let sources = &file!()[..file!().len() - "values/saturation.rs".len()];
        watcher(Some(Location::caller()).filter(|at| !at.file().starts_with(sources)));
    }
}
