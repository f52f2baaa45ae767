//! The `delve` command.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use clap::{Parser, Subcommand, value_parser};
use delve::save::SaveFile;
use delve::ui::App;
use delve::{balance, terminal};

/// A short dungeon run. It is saved after every move.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Where the run is saved [default: delve/run.save in your data folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The seed of a new run [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Let a bot play on all cores, and report each class's win rate
    Balance {
        /// How many games, shared among the classes
        #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(3..))]
        games: u32,
    },
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.command {
        Some(Command::Balance { games }) => report_balance(games),
        None => play(arguments.save.map_or_else(SaveFile::usual, SaveFile::at), arguments.seed),
    };
    // `println!` would panic on a closed pipe, or on a terminal that has hung up.
    match result {
        Ok(text) => {
            writeln!(io::stdout(), "{text}").map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
        }
        Err(message) => {
            let _ = writeln!(io::stderr(), "delve: {message}");
            ExitCode::FAILURE
        }
    }
}

fn play(file: SaveFile, seed: Option<u64>) -> Result<String, String> {
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut app = App::open(file, seed)?;
    terminal::run(&mut app).map_err(|error| error.to_string())?;
    app.farewell()
}

fn report_balance(games: u32) -> Result<String, String> {
    let threads = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
    let start = Instant::now();
    let report = balance::measure(games, threads)?;
    Ok(format!("{report}\n\n{games} games in {:.1?}. Threads: {threads}.", start.elapsed()))
}
