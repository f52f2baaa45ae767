//! The C ABI, and all of Ledger's `unsafe`.
//!
//! Five functions are exported. The generated header and C# wrap them in typed calls. Each gives the
//! length of its reply in words, negated if the reply is an error's message. The reply is copied
//! if it fits, and is kept for `ledger_abi_reply` until the thread's next call.
//!
//! # Safety
//!
//! Worlds are numbers and all arguments are checked, so only two pointers are trusted. Unless it is
//! null, `arguments` must be good to read for `count` words, and `reply` to write for `room` words.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice};

use crate::session::{Bound, Session};
use crate::words::{Error, Result, write_bytes};
pub use crate::worlds::Worlds;

thread_local! {
    static REPLY: RefCell<Vec<i64>> = const { RefCell::new(Vec::new()) };
}

/// Exports a catalog's library to C and C#. A library has one catalog.
#[macro_export]
macro_rules! export_c {
    ($catalog:ty) => {
        const _: () = {
            static WORLDS: $crate::c::Worlds<$catalog> = $crate::c::Worlds::new();

            #[unsafe(no_mangle)]
            unsafe extern "C" fn ledger_abi_open(
                fingerprint: i64,
                seed: i64,
                reply: *mut i64,
                room: usize,
            ) -> isize {
                unsafe { WORLDS.c_open(fingerprint, seed, reply, room) }
            }

            #[unsafe(no_mangle)]
            extern "C" fn ledger_abi_close(world: usize) -> isize {
                WORLDS.c_close(world)
            }

            #[unsafe(no_mangle)]
            extern "C" fn ledger_abi_copy(into: usize, from: usize) -> isize {
                WORLDS.c_copy(into, from)
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn ledger_abi_call(
                world: usize,
                call: usize,
                arguments: *const i64,
                count: usize,
                reply: *mut i64,
                room: usize,
            ) -> isize {
                unsafe { WORLDS.c_call(world, call, arguments, count, reply, room) }
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn ledger_abi_reply(reply: *mut i64, room: usize) -> isize {
                unsafe { $crate::c::last_reply(reply, room) }
            }
        };
    };
}

impl<C: Bound> Worlds<C> {
    /// Replies with a handle.
    ///
    /// # Safety
    ///
    /// See the module.
    pub unsafe fn c_open(
        &self,
        fingerprint: i64,
        seed: i64,
        reply: *mut i64,
        room: usize,
    ) -> isize {
        let open = |out: &mut Vec<i64>| {
            self.open(Session::open(fingerprint, seed)?).map(|handle| out.push(handle as i64))
        };
        unsafe { replying(reply, room, open) }
    }

    pub fn c_close(&self, world: usize) -> isize {
        // SAFETY: the pointer is null.
        unsafe { replying(ptr::null_mut(), 0, |_| self.close(world)) }
    }

    pub fn c_copy(&self, into: usize, from: usize) -> isize {
        // SAFETY: the pointer is null.
        unsafe { replying(ptr::null_mut(), 0, |_| self.copy(into, from)) }
    }

    /// # Safety
    ///
    /// See the module.
    #[inline]
    pub unsafe fn c_call(
        &self,
        world: usize,
        call: usize,
        arguments: *const i64,
        count: usize,
        reply: *mut i64,
        room: usize,
    ) -> isize {
        let call = |out: &mut Vec<i64>| {
            let arguments = match count {
                0 => &[],
                _ if arguments.is_null()
                    || !arguments.is_aligned()
                    || count > isize::MAX as usize / 8 =>
                {
                    return Err(Error::new("the arguments are null, misaligned or too many"));
                }
                // SAFETY: the caller's promise. The slice is gone before `reply` is written, so the two may overlap.
                _ => unsafe { slice::from_raw_parts(arguments, count) },
            };
            self.with(world, |session| session.call(call, arguments, out))
        };
        unsafe { replying(reply, room, call) }
    }
}

/// # Safety
///
/// See the module.
pub unsafe fn last_reply(reply: *mut i64, room: usize) -> isize {
    REPLY.try_with(|kept| unsafe { give(&kept.borrow(), reply, room) }).unwrap_or(0)
}

/// A panic stops here. It has poisoned its world's lock, so that world takes no more calls.
#[inline]
unsafe fn replying(
    reply: *mut i64,
    room: usize,
    call: impl FnOnce(&mut Vec<i64>) -> Result,
) -> isize {
    let run = |kept: &RefCell<Vec<i64>>| {
        let out = &mut *kept.borrow_mut();
        out.clear();
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| call(out)));
        let Err(error) =
            outcome.unwrap_or_else(|_| Err(Error::new("Ledger panicked, which is a bug in it")))
        else {
            return unsafe { give(out, reply, room) };
        };
        out.clear();
        write_bytes(error.text().as_bytes(), out);
        -unsafe { give(out, reply, room) }
    };
    // A thread that is ending has nowhere to keep a reply.
    REPLY.try_with(run).unwrap_or(-1)
}

#[inline]
unsafe fn give(words: &[i64], reply: *mut i64, room: usize) -> isize {
    if !reply.is_null() && words.len() <= room {
        // SAFETY: the caller's promise. Bytes need no alignment.
        unsafe {
            ptr::copy_nonoverlapping(words.as_ptr().cast::<u8>(), reply.cast(), size_of_val(words))
        };
    }
    words.len() as isize
}
