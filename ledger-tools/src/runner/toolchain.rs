//! Finding the Rust compiler.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::exit::Trouble;

const MINIMUM: &str = env!("CARGO_PKG_RUST_VERSION");

pub struct Toolchain {
    pub rustc: PathBuf,
    pub cargo: PathBuf,
    /// All that `rustc -vV` says, which tells one compiler from another.
    pub description: String,
    pub host: String,
}

impl Toolchain {
    /// The toolchain that `cargo` would use in the current folder.
    pub fn find() -> Result<Self, Trouble> {
        let named = PathBuf::from(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        // Calling the real programs spares each call rustup's search, and keeps to one toolchain
        // whichever folder they run in.
        let sysroot = PathBuf::from(ask(&named, &["--print", "sysroot"])?.trim_end());
        let program = |name: &str, otherwise: &OsStr| {
            let path = sysroot.join("bin").join(format!("{name}{}", env::consts::EXE_SUFFIX));
            if path.is_file() { path } else { otherwise.into() }
        };
        let rustc = program("rustc", named.as_os_str());
        let cargo = program("cargo", "cargo".as_ref());
        let description = ask(&rustc, &["-vV"])?;
        let field = |name| description.lines().find_map(|line| line.strip_prefix(name));
        let release = field("release: ").unwrap_or_default();
        if version(release) < version(MINIMUM) {
            return Err(Trouble(format!(
                "plays need Rust {MINIMUM} or later, and this is Rust {release}\n\
                 Run `rustup update`, then try again."
            )));
        }
        let host = field("host: ").unwrap_or_default().to_owned();
        Ok(Self { rustc, cargo, description, host })
    }
}

/// The trouble for a program of the toolchain that cannot be run.
pub fn missing(program: &Path, cause: &dyn std::fmt::Display) -> Trouble {
    Trouble(format!(
        "plays are compiled by Rust, and `{}` cannot be run: {cause}\n\
         Install Rust {MINIMUM} or later from https://rustup.rs, then try again. \
         `ledger check` works without it.",
        program.display()
    ))
}

/// `name=path`, as one argument.
pub fn flag(name: &str, path: &Path) -> OsString {
    let mut argument = OsString::from(format!("{name}="));
    argument.push(path);
    argument
}

fn ask(rustc: &Path, arguments: &[&str]) -> Result<String, Trouble> {
    let output = Command::new(rustc).args(arguments).stdin(Stdio::null()).output();
    let output = output.map_err(|error| missing(rustc, &error))?;
    if !output.status.success() {
        return Err(missing(rustc, &String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn version(text: &str) -> Vec<u32> {
    text.split('.').take(2).map(|part| part.parse().unwrap_or(0)).collect()
}
