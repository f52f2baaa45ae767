//! The GDScript, for Godot 4.4 and later. It calls the native class of `ledger-godot`.
//!
//! Classes have no namespaces, so each of ours starts with `Ledger`.

mod arguments;
mod calls;
mod content;
mod layout;
mod records;
mod values;

use super::api::Api;
use super::text::MARK;

/// A script that is written by hand, by its file's name.
macro_rules! copied {
    ($($name:literal)*) => { [$(($name.to_owned(), include_str!($name).to_owned())),*] };
}

pub fn files(api: &Api) -> impl Iterator<Item = (String, String)> {
    let copied = copied!(
        "ledger_link.gd" "ledger_record.gd" "ledger_reply.gd" "ledger_request.gd" "ledger_world_node.gd"
    );
    let made =
        [("ledger.gd".into(), content::text(api)), ("ledger_world.gd".into(), calls::text(api))];
    let all = copied.into_iter().chain(made).chain(records::files(api));
    all.map(|(name, text)| {
        // The linter hears this only on the first line.
        let lint =
            if name == "ledger_world.gd" { " # gdlint: ignore=max-public-methods" } else { "" };
        (name, format!("# {MARK}{lint}\n{}\n", text.trim_end()))
    })
}
