//! What every page has around its content, and the small parts that pages share.

use ledger_codegen::source::FileId;
use maud::{DOCTYPE, Markup, html};

use super::site::Site;
use super::{assets, index};

/// A whole document. The index has no `page_title`, and a search box of its own.
pub fn document(site: &Site<'_>, page_title: Option<&str>, body: &Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { @if let Some(title) = page_title { (title) " · " } (site.title) }
                link rel="icon" href="data:,";
                link rel="stylesheet" href=(assets::STYLE.name);
                script defer src=(assets::SCRIPT.name) {}
            }
            body {
                @if page_title.is_some() {
                    header.bar {
                        a.home href=(index::ADDRESS) { (site.title) }
                        form role="search" action=(index::ADDRESS) {
                            input type="search" name="q" placeholder="Search" aria-label="Search";
                        }
                        button popovertarget="contents" { "Contents" }
                    }
                }
                (body)
            }
        }
    }
}

/// Links to the pages of some files, by title.
pub fn links(site: &Site<'_>, files: Vec<FileId>) -> Markup {
    html! {
        @for (at, page) in files.into_iter().map(|file| site.page(file)).enumerate() {
            @if at > 0 { " · " }
            a href=(page.address) { (page.heading.title) }
        }
    }
}

/// A comment's text, with what it puts between backticks set as code.
pub fn prose(text: &str) -> Markup {
    let pieces: Vec<_> = text.split('`').collect();
    html! {
        @if pieces.len() % 2 == 0 {
            (text)
        } @else {
            @for (at, piece) in pieces.iter().enumerate() {
                @if at % 2 == 1 { code { (piece) } } @else { (piece) }
            }
        }
    }
}

/// A line to type, with each word quoted if a shell would otherwise read something into it.
pub fn command(words: &[&str]) -> Markup {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-./".contains(letter);
    let quoted = |word: &&str| match word.chars().all(is_plain) {
        true => (*word).to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    };
    html! { code.command { (words.iter().map(quoted).collect::<Vec<_>>().join(" ")) } }
}
