//! `ledger texts`: a gettext template of a catalog's labels and texts, and checks of translations.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use ferrocat_po::{Header, PoFile, PoItem, SerializeOptions};
use ledger_codegen::diagnostic::Diagnostic;
use ledger_codegen::driver::{Compiler, Disk};
use ledger_codegen::model::Text;
use ledger_runtime::rules::glue::{Piece, pieces};
use serde_json::json;

use crate::exit::{Outcome, Trouble, Verdict};
use crate::output::{self, Format, count};
use crate::{content, inputs};

#[derive(Args)]
#[command(after_help = "Examples:
  ledger texts content/game.ledger --out game.pot
  ledger texts content/game.ledger --check de.po")]
pub struct Arguments {
    /// Catalogs, or folders of them [default: this folder]
    #[arg(value_name = "CATALOG")]
    paths: Vec<PathBuf>,
    /// The file for the template [default: standard output]
    #[arg(long, value_name = "FILE.pot", conflicts_with = "check")]
    out: Option<PathBuf>,
    /// Write nothing, and report what this translation lacks or has wrong; it may be repeated
    #[arg(long, value_name = "FILE.po")]
    check: Vec<PathBuf>,
    /// How to print what is found
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// Texts by key and pattern, which are gettext's context and id. Two catalogs may share a key.
type Texts<'a> = BTreeMap<(&'a str, &'a str), &'a Text>;

pub fn run(arguments: &Arguments) -> Outcome {
    let inputs = inputs::find(&arguments.paths)?;
    let paths = content::whole_catalogs(&inputs);
    if paths.is_empty() {
        return Err(Trouble(format!("there is no catalog in {}", inputs::list(&arguments.paths))));
    }
    let mut compiler = Compiler::new(&Disk);
    let catalogs: Vec<_> = paths.iter().filter_map(|path| compiler.catalog(path)).collect();
    // Standard output may be the template's.
    let is_piped = arguments.out.is_none() && arguments.check.is_empty();
    let format = if is_piped { Format::Text } else { arguments.format };
    if content::report(&mut compiler, format).errors > 0 {
        return Ok(Verdict::Bad);
    }
    // To gettext, an empty id is the header.
    let all = catalogs.iter().flat_map(|it| &it.texts).filter(|text| !text.pattern.is_empty());
    let texts: Texts = all.map(|text| ((&*text.key, &*text.pattern), text)).collect();
    if let Some(text) = texts.values().find(|text| text.pattern.contains(['\0', '\u{4}'])) {
        let error = Diagnostic::error(text.line.span, "gettext cannot hold U+0000 or U+0004");
        content::print(&[error.hint("take it out of this text")], compiler.sources(), format);
        return Ok(Verdict::Bad);
    }
    let mut is_good = true;
    for path in &arguments.check {
        is_good &= check(path, &texts, format)?;
    }
    match &arguments.out {
        Some(path) => write(path, &template(&texts), format)?,
        None if is_piped => output::say(template(&texts).trim_end()),
        None => {}
    }
    Ok(Verdict::good_if(is_good))
}

/// It has no date and no line numbers, so that it changes only when a text does.
fn template(texts: &Texts) -> String {
    let headers = [
        ("Project-Id-Version", "PACKAGE VERSION"),
        ("PO-Revision-Date", "YEAR-MO-DA HO:MI+ZONE"),
        ("Last-Translator", "FULL NAME <EMAIL@ADDRESS>"),
        ("Language-Team", "LANGUAGE <LL@li.org>"),
        ("Language", ""),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
    ];
    let item = |text: &&Text| PoItem {
        msgctxt: Some(text.key.clone()),
        msgid: text.pattern.clone(),
        extracted_comments: text.doc.lines().map(comment).collect(),
        ..PoItem::default()
    };
    let file = PoFile {
        headers: headers.map(|(key, value)| Header { key: key.into(), value: value.into() }).into(),
        items: texts.values().map(item).collect(),
        ..PoFile::default()
    };
    // The library can fold a long line in the middle of an escape.
    ferrocat_po::stringify_po(&file, &SerializeOptions::default().with_fold_length(0))
}

/// Godot skips an entry if any comment above it says "fuzzy". To gettext, a backslash at the end
/// joins the next line to the comment.
fn comment(line: &str) -> String {
    let line = output::printable(line).replace("fuzzy", "fuz-zy");
    if line.ends_with('\\') { line + " " } else { line }
}

fn write(path: &Path, template: &str, format: Format) -> Result<(), Trouble> {
    // A slip of the hand must not cost a translation, or a catalog.
    if !ledger_codegen::walk::has_extension(path, "pot") {
        return Err(Trouble(format!("the name of a template ends in .pot: {}", path.display())));
    }
    fs::write(path, template).map_err(Trouble::cannot("write", path))?;
    super::generate::say_status(path, "written", format);
    Ok(())
}

/// Prints what is wrong with a translation, and gives whether nothing is.
fn check(path: &Path, texts: &Texts, format: Format) -> Result<bool, Trouble> {
    let bytes = fs::read(path).map_err(Trouble::cannot("read", path))?;
    let translation = ferrocat_po::parse_po_bytes(&bytes).map_err(|cause| {
        // The library names no line: it is the first up to which the file cannot be read.
        let ends: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at] == b'\n').collect();
        let good = ends.partition_point(|&end| ferrocat_po::parse_po_bytes(&bytes[..=end]).is_ok());
        Trouble(format!("cannot read {}:{}: {cause}", path.display(), good + 1))
    })?;
    let (found, file) = (findings(&translation, texts), path.display().to_string());
    for (key, problem, message) in &found {
        match format {
            Format::Text => {
                output::say(output::printable(&format!("{file}: {problem}: {key}: {message}")));
            }
            Format::Json => output::say(json!({
                "type": "translation", "file": file, "key": key, "problem": problem, "message": message,
            })),
        }
    }
    if format == Format::Text {
        let problems =
            if found.is_empty() { "no problems".into() } else { count(found.len(), "problem") };
        output::say(format_args!("{file}: {}, {problems}", count(texts.len(), "text")));
    }
    Ok(found.is_empty())
}

/// Each problem with its key, its kind and its message, in the order of the keys.
fn findings<'a>(
    translation: &'a PoFile,
    texts: &Texts<'a>,
) -> Vec<(&'a str, &'static str, String)> {
    let (mut found, mut seen, mut outdated) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for item in translation.items.iter().filter(|item| !item.obsolete) {
        let (key, said) = (item.msgctxt.as_deref().unwrap_or_default(), item.msgstr.first());
        let said = said.unwrap_or_default();
        let now = texts.range((key, "")..).next().filter(|((next, _), _)| *next == key);
        let is_first = seen.insert((key, item.msgid.as_str()));
        let (problem, message) = match now {
            None => ("stale", format!("the catalog has no such text: {:?}", item.msgid)),
            Some(((_, pattern), _)) if !texts.contains_key(&(key, &item.msgid)) => {
                outdated.insert(key);
                ("stale", format!("it translates {:?}, which is now {pattern:?}", item.msgid))
            }
            Some(_) if !is_first => ("stale", "it is in the file twice".into()),
            Some(_) if said.is_empty() => ("missing", "its translation is empty".into()),
            Some(_) if item.flags.iter().any(|flag| flag == "fuzzy") => {
                ("stale", "it is marked fuzzy".into())
            }
            Some(_) => match [said, &item.msgid].map(placeholders) {
                [has, wanted] if has == wanted => continue,
                [has, wanted] => {
                    ("placeholders", format!("it has {has}, but the text has {wanted}"))
                }
            },
        };
        found.push((key, problem, message));
    }
    let absent = texts.keys().filter(|it| !seen.contains(it) && !outdated.contains(it.0));
    found.extend(
        absent.map(|(key, pattern)| (*key, "missing", format!("no entry for {pattern:?}"))),
    );
    found.sort();
    found
}

/// Those of a pattern, sorted and each once, as a message lists them.
fn placeholders(pattern: &str) -> String {
    let spelled = pieces(pattern).filter_map(|(_, piece)| match piece {
        Piece::Plain(_) => None,
        Piece::Value { name, is_percent: false } => Some(format!("{{{name}}}")),
        Piece::Value { name, is_percent: true } => Some(format!("{{{name}%}}")),
        Piece::LoneBrace => Some("a lone brace".into()),
    });
    let all = Vec::from_iter(spelled.collect::<BTreeSet<_>>());
    if all.is_empty() { "none".into() } else { all.join(", ") }
}
