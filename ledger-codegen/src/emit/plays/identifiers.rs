//! Names for tests, their modules and their variables, made from any text.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

/// A long title is cut to about so many bytes, since names also become the names of files.
const LONGEST: usize = 160;

/// Gives out names in snake case, each once.
#[derive(Default)]
pub struct Identifiers(HashSet<String>);

impl Identifiers {
    /// With these names already taken.
    pub fn without(taken: &[&str]) -> Self {
        Self(taken.iter().map(|&name| name.to_owned()).collect())
    }

    /// The words of `text`. Where they alone are no name, `kind` goes before them.
    pub fn fresh(&mut self, text: &str, kind: &str) -> String {
        let mut stem = words(text);
        // `gen` is reserved in the newest edition, which syn does not assume.
        if stem == "gen" || syn::parse_str::<syn::Ident>(&stem).is_err() {
            stem = format!("{kind}_{stem}").trim_end_matches('_').to_owned();
        }
        let mut name = stem.clone();
        let mut number = 1;
        while !self.0.insert(name.clone()) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }
}

fn words(text: &str) -> String {
    // Rust compares names in their composed form, and warns of those that only look like others.
    let plain: String = text.nfkc().collect::<String>().to_lowercase().nfc().collect();
    let plain = plain.replace(['\'', '’'], "");
    let is_gap = |letter: char| {
        !letter.is_alphanumeric()
            || !unicode_ident::is_xid_continue(letter)
            || letter.is_uppercase()
    };
    let words = plain.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    words[..words.floor_char_boundary(LONGEST)].trim_end_matches('_').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_gives_a_name_of_its_own() {
        let mut names = Identifiers::without(&["world"]);
        let texts =
            ["W1 A spark's cost: 15%", "", "match", "42", "Größe", "world", "a 2", "a", "A!"];
        assert_eq!(
            texts.map(|text| names.fresh(text, "play")).join(" "),
            "w1_a_sparks_cost_15 play play_match play_42 größe world_2 a_2 a a_3"
        );
    }
}
