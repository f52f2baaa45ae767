//! Writing the site without harming anything else in its folder.
//!
//! Each file's first line says that the book wrote it, and under what name. So no list of them can
//! go missing, and a copy that someone made under another name is theirs.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::exit::Trouble;

/// One file of the site.
pub struct Document {
    name: String,
    text: String,
}

impl Document {
    pub fn new(name: &str, body: &str) -> Self {
        Self { name: name.to_owned(), text: format!("{}\n{body}", signature(name)) }
    }
}

/// Fails if any of these names is taken by something that the book did not write.
pub fn check<'a>(folder: &Path, names: impl IntoIterator<Item = &'a str>) -> Result<(), Trouble> {
    if folder.exists() && !folder.is_dir() {
        return Err(Trouble(format!("{} is not a folder", folder.display())));
    }
    let is_foreign = |name: &&str| {
        fs::symlink_metadata(folder.join(name)).is_ok() && !is_ours(&folder.join(name), name)
    };
    match names.into_iter().find(is_foreign) {
        None => Ok(()),
        Some(name) => Err(Trouble(format!(
            "{} was not written by `ledger book`, so nothing was changed; \
             move it, or choose another --out",
            folder.join(name).display()
        ))),
    }
}

/// Writes the files that differ, and removes the pages of an earlier site that are now gone.
pub fn write(folder: &Path, documents: &[Document]) -> Result<(), Trouble> {
    let names: HashSet<_> = documents.iter().map(|document| document.name.as_str()).collect();
    check(folder, documents.iter().map(|document| document.name.as_str()))?;
    fs::create_dir_all(folder).map_err(Trouble::cannot("create", folder))?;
    for document in documents {
        let path = folder.join(&document.name);
        if !fs::read(&path).is_ok_and(|old| old == document.text.as_bytes()) {
            replace(&path, &document.text).map_err(Trouble::cannot("write", &path))?;
        }
    }
    for entry in fs::read_dir(folder).map_err(Trouble::cannot("read", folder))? {
        let path = entry.map_err(Trouble::cannot("read", folder))?.path();
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        if !names.contains(name) && is_ours(&path, name) {
            fs::remove_file(&path).map_err(Trouble::cannot("remove", &path))?;
        }
    }
    Ok(())
}

fn signature(name: &str) -> String {
    let words = format!("Written by ledger book as {name}. It will be written again.");
    if name.ends_with(".html") { format!("<!-- {words} -->") } else { format!("/* {words} */") }
}

fn is_ours(path: &Path, name: &str) -> bool {
    let signature = signature(name);
    let mut start = vec![0; signature.len()];
    fs::symlink_metadata(path).is_ok_and(|found| found.is_file())
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == signature.as_bytes()
}

/// A file cut off by a full disk would lose its signature, so it is finished before it is named.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let draft = path.with_extension(format!("{}.draft", std::process::id()));
    let written = File::create_new(&draft)?.write_all(text.as_bytes());
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}
