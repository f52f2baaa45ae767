//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyEvent, KeyEventKind};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::{Frame, Terminal};

/// Held while drawing or making a move, so that a signal never cuts either in half.
static WORKING: Mutex<()> = Mutex::new(());
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// What [`run`] shows.
pub trait Screen {
    /// Draws all of it.
    fn draw(&mut self, frame: &mut Frame);

    /// Handles a key. Returns false to quit.
    fn press(&mut self, key: KeyEvent) -> bool;
}

/// Shows a screen until it quits. The terminal is restored then, and on a panic or a signal.
pub fn run(screen: &mut impl Screen) -> io::Result<()> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(io::Error::other(
            "the game needs a terminal for its input and output (`delve balance` does not)",
        ));
    }
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        give_back();
        report_panic(panic);
    }));
    #[cfg(unix)]
    exit_on_signals()?;

    let result = take().and_then(|()| show(screen));
    give_back();
    result
}

fn show(screen: &mut impl Screen) -> io::Result<()> {
    // Dropping it would print, and so panic, once the terminal has hung up.
    let mut terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
    let mut key = None;
    loop {
        let working = start_work();
        if key.is_some_and(|key| !screen.press(key)) {
            return Ok(());
        }
        terminal.draw(|frame| screen.draw(frame))?;
        drop(working);
        key = match event::read()? {
            Event::Key(key) if key.kind == KeyEventKind::Press => Some(key),
            _ => None,
        };
    }
}

fn start_work() -> MutexGuard<'static, ()> {
    WORKING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take() -> io::Result<()> {
    let _working = start_work();
    IS_TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen)
}

fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // These fail only if the terminal is gone, and then there is no one to tell.
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    }
}

/// Waits on a thread of its own, since reading from a terminal that has hung up may never return.
#[cfg(unix)]
fn exit_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _working = start_work();
            give_back();
            std::process::exit(128 + signal);
        }
    });
    Ok(())
}
