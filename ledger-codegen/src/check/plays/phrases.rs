//! A phrase in quotes, which stands for the one number in it.

use unicode_normalization::UnicodeNormalization;

use super::*;

const WORDS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

impl Scope<'_> {
    pub fn phrase(&mut self, phrase: &ast::Text, row: Option<&ast::Name>) -> Option<Num> {
        let (facts, text) = (self.in_origin(phrase.span)?, &phrase.text);
        let row = match row {
            Some(name) => find_row(facts.rows, name, self.report)?,
            None => facts.quoted?,
        };
        if let Some(whole) = &row.text
            && !whole.text.nfc().collect::<String>().contains(&text.nfc().collect::<String>())
        {
            let message = format!(
                "the phrase \"{text}\" does not occur in the text of the row `{}`",
                row.name.text
            );
            let error =
                Diagnostic::error(phrase.span, message).label(whole.span, "its text is here");
            return self.report.fail(
                error.hint("quote it exactly, letter case too, or name another row with `in ROW`"),
            );
        }
        let hint = "a phrase stands for the one number in it: digits, a percentage, or a word from zero to twenty";
        match numbers(text).as_slice() {
            [number] => Some(*number),
            [] => {
                self.error(phrase.span, format!("the phrase \"{text}\" has no number in it"), hint)
            }
            several => {
                let several: Vec<_> = several.iter().map(Num::to_string).collect();
                let message = format!(
                    "the phrase \"{text}\" has several numbers in it: {}",
                    several.join(", ")
                );
                self.error(phrase.span, message, hint)
            }
        }
    }
}

fn numbers(mut text: &str) -> Vec<Num> {
    let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut found = Vec::new();
    while let Some(start) = text.find(in_word) {
        text = &text[start..];
        let digits = number_length(text);
        if digits > 0 {
            let percent = text[digits..].starts_with('%');
            let written = text[..digits + usize::from(percent)].replace(',', "");
            found.push(written.parse().unwrap_or(Num::MAX));
        }
        // This passes over a whole word, or the unit after a number.
        let end =
            text[digits..].find(|letter| !in_word(letter)).map_or(text.len(), |end| digits + end);
        let word = WORDS.iter().position(|word| word.eq_ignore_ascii_case(&text[..end]));
        found.extend(word.map(|value| Num::new(value as i64)));
        text = &text[end..];
    }
    found
}

/// How much of the start of a text is a number such as `40`, `0.5`, `1_000` or `1,000`.
fn number_length(text: &str) -> usize {
    let digits = |from: usize| {
        text.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_digit()).count()
    };
    let (mut length, mut has_point) = (digits(0), false);
    while length > 0 {
        match text.as_bytes().get(length) {
            Some(b'_') if digits(length + 1) > 0 => {}
            Some(b',') if digits(length + 1) == 3 && !has_point => {}
            Some(b'.') if digits(length + 1) > 0 && !has_point => has_point = true,
            _ => break,
        }
        length += 1 + digits(length + 1);
    }
    length
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_phrase_gives_the_numbers_in_it() {
        for (phrase, numbers) in [
            ("25% off", "0.25"),
            ("Three lives", "3"),
            ("someone often", ""),
            ("G259 takes -20", "20"),
            ("for 1.5s.", "1.5"),
            ("1,000 or 1_000", "1000 1000"),
            ("1,5", "1 5"),
            ("point (of two)", "2"),
            ("twenty-one", "20 1"),
        ] {
            let found: Vec<_> = super::numbers(phrase).iter().map(ToString::to_string).collect();
            assert_eq!(found.join(" "), numbers, "{phrase}");
        }
    }
}
