//! Prints the long scenario's record. `scripts/check-determinism` runs it on each target.

fn main() {
    print!("{}", ledger_proofs::scenario::record());
}

/// The record's next byte, then 0. Bare WebAssembly has nowhere to print.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
extern "C" fn next_byte() -> u32 {
    use std::sync::{LazyLock, Mutex};

    static BYTES: LazyLock<Mutex<std::vec::IntoIter<u8>>> =
        LazyLock::new(|| Mutex::new(ledger_proofs::scenario::record().into_bytes().into_iter()));
    BYTES.lock().ok().and_then(|mut bytes| bytes.next()).map_or(0, u32::from)
}
