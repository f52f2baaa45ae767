//! `ledger new`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::Args;
use ledger_codegen::driver::{Compiler, Disk};
use ledger_codegen::emit;

use crate::carried::{self, CODEGEN, Library, RUNTIME, WATCH};
use crate::content;
use crate::exit::{Outcome, Trouble, Verdict};
use crate::output::{self, Format};

/// In each, `{name}` stands for the package's name.
const TEMPLATE: &[(&str, &str)] = &[
    (".gitignore", "/target\n"),
    ("README.md", include_str!("../../template/README.md")),
    ("build.rs", include_str!("../../template/build.rs")),
    ("content/game.ledger", include_str!("../../template/content/game.ledger")),
    ("content/game.play", include_str!("../../template/content/game.play")),
    ("src/main.rs", include_str!("../../template/src/main.rs")),
    ("src/rules.rs", include_str!("../../template/src/rules.rs")),
    ("tests/plays.rs", include_str!("../../template/tests/plays.rs")),
];

/// Cargo refuses these for a program, or they would clash with what the game depends on.
const TAKEN_NAMES: &[&str] =
    &["build", "deps", "examples", "incremental", "ledger-codegen", "ledger-runtime"];

/// Where the game keeps its own copy of the libraries.
const VENDOR: &str = "vendor";

#[derive(Args)]
#[command(after_help = "Example:\n  ledger new my-game && cd my-game && cargo run")]
pub struct Arguments {
    /// The folder to make. If it exists, it must be empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Take Ledger's libraries from this Git repository, not from a copy in the game
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
    /// Take Ledger's libraries from this checkout, not from a copy in the game
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let folder = &arguments.folder;
    match fs::read_dir(folder).map(|mut listing| listing.next().is_none()) {
        Ok(true) => {}
        Ok(false) => return Err(Trouble(format!("{} is not empty", folder.display()))),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(Trouble::cannot("make a game in", folder)(error)),
    }
    let name = package_name(folder);
    carried::write(&folder.join("Cargo.toml"), &manifest(&name, arguments)?)?;
    for (file, text) in TEMPLATE {
        carried::write(&folder.join(file), &text.replace("{name}", &name))?;
    }
    if arguments.git.is_none() && arguments.path.is_none() {
        RUNTIME.unpack(&folder.join(VENDOR))?;
        CODEGEN.unpack(&folder.join(VENDOR))?;
        WATCH.unpack(&folder.join(VENDOR))?;
    }
    let mut compiler = Compiler::new(&Disk);
    let Some(catalog) = compiler.catalog(folder.join("content/game.ledger")) else {
        content::report(&mut compiler, Format::Text);
        return Err(Trouble("the new game's catalog does not compile".to_owned()));
    };
    carried::write(&folder.join("generated/game.rs"), &emit::mirror(&catalog, compiler.sources()))?;
    output::say(format_args!(
        "Made the game `{name}` in {}. There, try `cargo run`, `cargo test` and `ledger play`.",
        folder.display()
    ));
    Ok(Verdict::Good)
}

fn manifest(name: &str, arguments: &Arguments) -> Result<String, Trouble> {
    let is_vendored = arguments.git.is_none() && arguments.path.is_none();
    Ok(format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\npublish = false\n\n\
         [dependencies]\n{}\n# For `ledger_watch::follow`, which gives a running game each saved number.\n# {}\n\n[build-dependencies]\n{}\n\n\
         # To make the game a member of a workspace around it, take this table out.\n\
         [workspace]\n{}",
        dependency(&RUNTIME, arguments)?,
        dependency(&WATCH, arguments)?,
        dependency(&CODEGEN, arguments)?,
        if is_vendored { format!("exclude = [\"{VENDOR}\"]\n") } else { String::new() },
    ))
}

fn dependency(library: &Library, arguments: &Arguments) -> Result<String, Trouble> {
    let name = library.name;
    let (key, value) = match (&arguments.git, &arguments.path) {
        (Some(url), _) => ("git", url.clone()),
        (_, Some(checkout)) => {
            let path = checkout.join(name);
            if !path.join("Cargo.toml").is_file() {
                let checkout = checkout.display();
                return Err(Trouble(format!(
                    "{checkout} is no checkout of Ledger: it has no {name}"
                )));
            }
            let path = std::path::absolute(&path).map_err(Trouble::cannot("find", &path))?;
            ("path", path.to_string_lossy().into_owned())
        }
        _ => ("path", format!("{VENDOR}/{name}")),
    };
    // A JSON string is a TOML string too.
    Ok(format!("{name} = {{ {key} = {} }}", serde_json::Value::from(value)))
}

/// The folder's name, made into one that Cargo takes.
fn package_name(folder: &Path) -> String {
    let folder = crate::inputs::identity(folder);
    let written = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words = written.split(|character: char| !character.is_ascii_alphanumeric());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    match name.chars().next() {
        None => "game".to_owned(),
        Some(first) if first.is_ascii_digit() || TAKEN_NAMES.contains(&name.as_str()) => {
            format!("game-{name}")
        }
        Some(_) => name,
    }
}
