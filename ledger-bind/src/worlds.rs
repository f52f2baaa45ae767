//! The worlds that C holds. A handle is a number and not a pointer, so a stale one is only an error.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::session::{Bound, Session};
use crate::words::{Error, Result};

/// The slots of a shelf, and the shelves. A shelf never moves, so finding a slot takes no lock.
const SHELF: usize = 256;
const SLOTS: usize = SHELF * SHELF;

pub struct Worlds<C: Bound> {
    shelves: [OnceLock<Shelf<C>>; SHELF],
    /// The handles to give out next, and how many slots have been used.
    free: Mutex<(Vec<usize>, usize)>,
}

type Shelf<C> = Box<[Mutex<Slot<C>>]>;

/// A handle is its slot plus a multiple of `SLOTS`, which grows with each use of the slot.
type Slot<C> = Option<(usize, Box<Session<C>>)>;

impl<C: Bound> Default for Worlds<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Bound> Worlds<C> {
    pub const fn new() -> Self {
        Self { shelves: [const { OnceLock::new() }; SHELF], free: Mutex::new((Vec::new(), 0)) }
    }

    pub(crate) fn open(&self, session: Session<C>) -> Result<usize> {
        let (free, used) = &mut *self.free.lock().unwrap_or_else(PoisonError::into_inner);
        let handle = match free.pop() {
            Some(handle) => handle,
            None if *used < SLOTS => SLOTS + std::mem::replace(used, *used + 1),
            None => {
                return Err(Error::new(format_args!(
                    "{SLOTS} worlds are open: close or dispose of some"
                )));
            }
        };
        *self.lock(handle)? = Some((handle, Box::new(session)));
        Ok(handle)
    }

    pub(crate) fn close(&self, handle: usize) -> Result {
        let slot = self.slot(handle);
        let closed =
            slot.lock().unwrap_or_else(PoisonError::into_inner).take_if(|it| it.0 == handle);
        closed.ok_or_else(closed_error)?;
        slot.clear_poison();
        let next = handle.checked_add(SLOTS).unwrap_or(handle % SLOTS + SLOTS);
        self.free.lock().unwrap_or_else(PoisonError::into_inner).0.push(next);
        Ok(())
    }

    #[inline]
    pub(crate) fn with<T>(
        &self,
        handle: usize,
        call: impl FnOnce(&mut Session<C>) -> Result<T>,
    ) -> Result<T> {
        match &mut *self.lock(handle)? {
            Some((own, session)) if *own == handle => call(session),
            _ => Err(closed_error()),
        }
    }

    /// The lower slot is locked first, so that two copies cannot wait for each other.
    pub(crate) fn copy(&self, into: usize, from: usize) -> Result {
        let copy = |into: &mut Session<C>, from: &mut Session<C>| {
            into.copy_from(from);
            Ok(())
        };
        match (into % SLOTS).cmp(&(from % SLOTS)) {
            std::cmp::Ordering::Less => {
                self.with(into, |into| self.with(from, |from| copy(into, from)))
            }
            std::cmp::Ordering::Greater => {
                self.with(from, |from| self.with(into, |into| copy(into, from)))
            }
            std::cmp::Ordering::Equal => {
                [into, from].into_iter().try_for_each(|it| self.with(it, |_| Ok(())))
            }
        }
    }

    #[inline]
    fn slot(&self, handle: usize) -> &Mutex<Slot<C>> {
        let shelf = &self.shelves[handle / SHELF % SHELF];
        &shelf.get_or_init(|| (0..SHELF).map(|_| Mutex::new(None)).collect())[handle % SHELF]
    }

    #[inline]
    fn lock(&self, handle: usize) -> Result<MutexGuard<'_, Slot<C>>> {
        self.slot(handle).lock().map_err(|_| {
            Error::new("an earlier call on this world panicked, so it can only be closed")
        })
    }
}

fn closed_error() -> Error {
    Error::new("the world is closed, or was never opened")
}
