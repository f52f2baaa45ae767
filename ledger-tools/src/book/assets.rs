//! The files that are the same in every site.

pub struct Asset {
    pub name: &'static str,
    pub text: &'static str,
}

pub const STYLE: Asset = Asset { name: "book.css", text: include_str!("assets/book.css") };
pub const SCRIPT: Asset = Asset { name: "book.js", text: include_str!("assets/book.js") };
pub const SEARCH: Asset = Asset { name: "search.js", text: include_str!("assets/search.js") };
pub const LIBRARY: Asset =
    Asset { name: "minisearch.js", text: include_str!("vendor/minisearch.js") };
pub const SHEET: Asset = Asset { name: "sheet.js", text: include_str!("assets/sheet.js") };

pub const ALL: [Asset; 5] = [STYLE, SCRIPT, SEARCH, LIBRARY, SHEET];
