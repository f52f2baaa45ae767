//! Running a compiler or a program of plays, in a way that can be stopped.

use std::io::{self, BufRead, BufReader, Read};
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

/// Runs a program to its end, or kills it once `stop` is set. `attend` is told how many lines it
/// has printed, after each line and now and then between them.
pub fn run(
    command: &mut Command,
    stop: &AtomicBool,
    mut attend: impl FnMut(usize),
) -> io::Result<Ended> {
    if stop.load(Ordering::Relaxed) {
        return Err(io::ErrorKind::Interrupted.into());
    }
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn()?;
    // A program of plays ends when this closes, which `wait` would do at once. See `tether.rs`.
    let _tether = child.stdin.take();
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
        attend(lines.len());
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
