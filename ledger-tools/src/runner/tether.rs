//! Not a module of the command: the source of a library that each program of plays links.

use std::{io, process, thread};

/// Ends this program when the command ends, however that happens. The command holds the other end
/// of our standard input, which the system closes with it.
pub fn end_with_the_command() {
    // Where no thread can be had, the plays still run.
    let _ = thread::Builder::new().spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(1)
    });
}
