//! `ledger new`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::Args;
use ledger_codegen::driver::{Compiler, Disk};
use ledger_codegen::emit;

use crate::carried::{self, BIND, CODEGEN, Library, RUNTIME, WATCH};
use crate::content;
use crate::exit::{Outcome, Trouble, Verdict};
use crate::output::{self, Format};

/// Each file's path, and its text from the folder `template/FOLDER`.
macro_rules! files {
    ($folder:literal: $($path:literal)*) => {
        &[$(($path, include_str!(concat!("../../template/", $folder, $path)))),*]
    };
}

/// In each, `{name}` stands for the package's name, and `{library}` for that of its library.
type Files = &'static [(&'static str, &'static str)];

const SHARED: Files = files!("": "content/game.ledger" "content/game.play" "tests/plays.rs");

/// What a game is written in.
struct Template {
    files: &'static [Files],
    ignored: &'static str,
    /// The manifest's middle. A line that is a library's name and its features takes that from where the game has it.
    manifest: &'static str,
    libraries: &'static [Library],
    advice: &'static str,
}

const RUST: Template = Template {
    files: &[files!("": "README.md" "build.rs" "src/main.rs" "src/rules.rs")],
    ignored: "/target\n",
    manifest: "[dependencies]\nledger-runtime\n\
        # For `ledger_watch::follow`, which gives a running game each saved number.\n# ledger-watch\n\n\
        [build-dependencies]\nledger-codegen",
    libraries: &[RUNTIME, CODEGEN, WATCH],
    advice: "`cargo run`, `cargo test` and `ledger play`",
};

const CSHARP: Template = Template {
    files: &[
        files!("csharp/": "README.md" "build.rs" "src/lib.rs" "Game.csproj" "Rules.targets" "game/Program.cs"),
    ],
    ignored: "/bin\n/obj\n/target\n",
    manifest: "[lib]\ncrate-type = [\"cdylib\"]\n\n[dependencies]\nledger-bind watch\nledger-runtime\n\n\
        [build-dependencies]\nledger-bind build\nledger-codegen",
    libraries: &[RUNTIME, CODEGEN, WATCH, BIND],
    advice: "`dotnet run` and `ledger play`",
};

const GODOT: Template = Template {
    files: &[
        files!("godot/": "README.md" "build.rs" "src/lib.rs"),
        files!("godot/": "godot/project.godot" "godot/rules.gdextension" "godot/main.gd" "godot/main.tscn"),
        // Without it, Godot crashes as it ends its first import.
        &[("godot/.godot/extension_list.cfg", "res://rules.gdextension\n")],
    ],
    ignored: "/godot/.godot/*\n!/godot/.godot/extension_list.cfg\n/target\n",
    manifest: "[lib]\ncrate-type = [\"cdylib\"]\n\n[dependencies]\n\
        godot = { version = \"0.5.5\", default-features = false, features = [\"api-4-4\"] }\n\
        ledger-bind watch\nledger-godot\nledger-runtime\n\n\
        [build-dependencies]\nledger-bind build\nledger-codegen\n\n[profile.dev]\ndebug = false",
    libraries: &[RUNTIME, CODEGEN, WATCH, BIND, carried::GODOT],
    advice: "`cargo build`, and then `godot --editor --path godot`",
};

/// Cargo refuses these for a program, or they would clash with what the game depends on.
const TAKEN_NAMES: &[&str] = &[
    "build",
    "deps",
    "examples",
    "godot",
    "incremental",
    "ledger-bind",
    "ledger-codegen",
    "ledger-godot",
    "ledger-runtime",
    "ledger-watch",
];

/// Where the game keeps its own copy of the libraries.
const VENDOR: &str = "vendor";

#[derive(Args)]
#[command(after_help = "Example:\n  ledger new my-game && cd my-game && cargo run")]
pub struct Arguments {
    /// The folder to make. If it exists, it must be empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Make a console game in C#
    #[arg(long)]
    csharp: bool,
    /// Make a Godot project in GDScript, in DIR/godot
    #[arg(long, conflicts_with = "csharp")]
    godot: bool,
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
    let template = match arguments {
        Arguments { csharp: true, .. } => CSHARP,
        Arguments { godot: true, .. } => GODOT,
        _ => RUST,
    };
    // On Windows, a library named for the game would be the same file as its assembly.
    let name = package_name(folder) + if arguments.csharp { "-rules" } else { "" };
    carried::write(&folder.join("Cargo.toml"), &manifest(&name, &template, arguments)?)?;
    carried::write(&folder.join(".gitignore"), template.ignored)?;
    for (file, text) in SHARED.iter().chain(template.files.iter().copied().flatten()) {
        let text = text.replace("{name}", &name).replace("{library}", &name.replace('-', "_"));
        carried::write(&folder.join(file), &text)?;
    }
    if arguments.git.is_none() && arguments.path.is_none() {
        template.libraries.iter().try_for_each(|library| library.unpack(&folder.join(VENDOR)))?;
    }
    let mut compiler = Compiler::new(&Disk);
    let Some(catalog) = compiler.catalog(folder.join("content/game.ledger")) else {
        content::report(&mut compiler, Format::Text);
        return Err(Trouble("the new game's catalog does not compile".to_owned()));
    };
    carried::write(&folder.join("generated/game.rs"), &emit::mirror(&catalog, compiler.sources()))?;
    output::say(format_args!(
        "Made the game `{name}` in {}. There, try {}.",
        folder.display(),
        template.advice
    ));
    Ok(Verdict::Good)
}

fn manifest(name: &str, template: &Template, arguments: &Arguments) -> Result<String, Trouble> {
    let mut text = format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\npublish = false\n\n"
    );
    for line in template.manifest.lines() {
        let (remark, rest) = line.split_at(if line.starts_with("# ") { 2 } else { 0 });
        let (library, feature) = rest.split_once(' ').unwrap_or((rest, ""));
        let features = if feature.is_empty() {
            String::new()
        } else {
            format!(", features = [\"{feature}\"]")
        };
        match template.libraries.iter().any(|it| it.name == library) {
            true => {
                text += &format!(
                    "{remark}{library} = {{ {}{features} }}\n",
                    source(library, arguments)?
                )
            }
            false => text.extend([line, "\n"]),
        }
    }
    text += "\n# To make the game a member of a workspace around it, take this table out.\n[workspace]\n";
    if arguments.git.is_none() && arguments.path.is_none() {
        text += &format!("exclude = [\"{VENDOR}\"]\n");
    }
    Ok(text)
}

/// Where a library comes from, as a manifest says it.
fn source(name: &str, arguments: &Arguments) -> Result<String, Trouble> {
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
    Ok(format!("{key} = {}", serde_json::Value::from(value)))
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
