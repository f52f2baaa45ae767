//! The game as a whole. Its rules are tested by the plays in `content/`.

mod runs;
mod saves;
mod screens;
#[cfg(unix)]
mod terminal;
