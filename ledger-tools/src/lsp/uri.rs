//! Between an editor's URIs and paths.
//!
//! A URI stays the text that the editor sent. Editors differ in what they escape, and some leave
//! characters such as `[` that a strict parser refuses.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// The file that a URI names, if it names one.
pub fn to_path(uri: &str) -> Option<PathBuf> {
    let (_, rest) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = rest.split(['?', '#']).next()?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest),
    };
    let path = percent_decode_str(path).decode_utf8().ok()?;
    Some(match path.as_bytes() {
        _ if !matches!(host, "" | "localhost") => format!("//{host}{path}").into(),
        [b'/', _, b':', ..] if cfg!(windows) => path[1..].into(),
        _ => path.into_owned().into(),
    })
}

/// The URI of an absolute path.
pub fn from_path(path: &Path) -> Option<String> {
    let mut path = path.to_str()?.to_owned();
    if cfg!(windows) {
        path = path.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "").replace('\\', "/");
    }
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    Some(format!("{start}{}", utf8_percent_encode(&path, ESCAPED)))
}
