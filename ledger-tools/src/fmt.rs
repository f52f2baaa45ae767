//! `ledger fmt`: one layout for catalogs and plays.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use ledger_codegen::driver::{Disk, Files};
use ledger_codegen::source::Sources;
use ledger_codegen::syntax;

use crate::exit::{Outcome, Trouble, Verdict};
use crate::inputs;
use crate::output::{self, count};

#[derive(Args)]
#[command(after_help = "Example:\n  ledger fmt content\n  ledger fmt --check content/game.ledger")]
pub struct Arguments {
    /// Catalogs, play files or folders [default: this folder]
    paths: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a file is not formatted
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let inputs = inputs::find(&arguments.paths)?;
    let (mut changed, mut refused) = (0, 0);
    for input in &inputs {
        let path = &input.path;
        let bytes = Disk.read(path).map_err(Trouble::cannot("read", path))?;
        let mut sources = Sources::new();
        let file = sources.add(path, &bytes);
        let text = match syntax::format(&sources, file) {
            Ok(text) => text,
            Err(diagnostics) => {
                let colour = output::wants_colour(&io::stderr());
                for diagnostic in diagnostics {
                    output::remark(diagnostic.render(&sources, colour) + "\n");
                }
                output::say(format_args!("{}: left as it is", path.display()));
                refused += 1;
                continue;
            }
        };
        let formatted = sources.layout(file).encode(&text);
        if formatted == bytes {
            continue;
        }
        changed += 1;
        if arguments.check {
            let pairs = sources.text(file).split('\n').zip(text.split('\n'));
            let line = pairs.take_while(|(old, new)| old == new).count() + 1;
            let line = line.min(sources.text(file).lines().count().max(1));
            output::say(format_args!("{}:{line}: not formatted", path.display()));
        } else {
            replace(path, &formatted).map_err(Trouble::cannot("write", path))?;
            output::say(format_args!("{}: formatted", path.display()));
        }
    }
    let verb = if arguments.check { "to format" } else { "changed" };
    let unread = if refused == 0 { String::new() } else { format!(", {refused} with problems") };
    output::say(format_args!("{}, {changed} {verb}{unread}", count(inputs.len(), "file")));
    Ok(Verdict::good_if(refused == 0 && (changed == 0 || !arguments.check)))
}

/// Writes beside the file and then renames, so that a full disk cannot leave half of it.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link.
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let draft = path.with_file_name(format!(".ledger-fmt-{}", std::process::id()));
    let mut file = fs::File::create_new(&draft)?;
    let written = file.write_all(bytes).and_then(|()| file.set_permissions(permissions));
    let written = written.and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}
