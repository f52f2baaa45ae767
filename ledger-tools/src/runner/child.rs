//! Running a compiler or a program of plays, in a way that can be stopped.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(50);

pub struct Ended {
    pub status: ExitStatus,
    /// Its standard output.
    pub lines: Vec<String>,
    /// Its standard error.
    pub complaint: String,
}

/// Runs a program to its end, or kills it once `stop` is set. `attend` is shown the lines that it
/// has printed, after each line and now and then between them. It must read all of `input` first.
pub fn run(
    command: &mut Command,
    input: &[u8],
    stop: &AtomicBool,
    mut attend: impl FnMut(&[String]),
) -> io::Result<Ended> {
    if stop.load(Ordering::Relaxed) {
        return Err(io::ErrorKind::Interrupted.into());
    }
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn()?;
    // A program of plays ends when this closes, which `wait` would do at once. See `tether.rs`.
    let mut tether = child.stdin.take();
    // One that ends before it has read this says why by its status.
    tether.iter_mut().for_each(|pipe| _ = pipe.write_all(input));
    let (output, errors) = child.stdout.take().zip(child.stderr.take()).expect("both are piped");
    let (sender, printed) = mpsc::channel();
    // The readers are not joined after a kill: a child of the child may still hold the pipes.
    thread::Builder::new().spawn(move || {
        BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    })?;
    let complaint = thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        let _ = BufReader::new(errors).read_to_end(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    })?;
    let mut lines = Vec::new();
    while !stop.load(Ordering::Relaxed) {
        attend(&lines);
        match printed.recv_timeout(LOOK_EVERY) {
            Ok(line) => lines.push(line),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                let complaint = complaint.join().unwrap_or_default();
                return Ok(Ended { status: child.wait()?, lines, complaint });
            }
        }
    }
    child.kill()?;
    child.wait()?;
    Err(io::ErrorKind::Interrupted.into())
}
