//! A cell that is wholly one number, as spreadsheets write them.

/// `12 500`, `-1,5 s` or `1E+06`.
pub struct Number<'a> {
    /// As a catalog writes it, with any sign.
    pub digits: String,
    pub unit: &'a str,
}

/// `None` if the text is no number, and a hint if it is one that could be read in two ways.
pub fn number(text: &str, decimal_comma: bool) -> Option<Result<Number<'_>, &'static str>> {
    let (sign, rest) = match text.strip_prefix(['-', '−']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (written, rest) = split_where(rest, |it| is_digit(it) || "., ".contains(it));
    let written = written.trim_end();
    let (exponent, unit) = match rest.strip_prefix(['e', 'E']) {
        Some(after) if after.trim_start_matches(['+', '-']).starts_with(is_digit) => {
            split_where(after, |it| is_digit(it) || "+-".contains(it))
        }
        _ => ("", rest),
    };
    let unit = unit.trim_start();
    let is_unit = unit == "%" || unit.chars().all(char::is_alphabetic);
    if !(is_unit && written.starts_with(is_digit) && written.ends_with(is_digit)) {
        return None;
    }
    let (mark, other) = if decimal_comma { (',', '.') } else { ('.', ',') };
    let (whole, fraction) = match written.split_once(mark) {
        Some(parts) => parts,
        None if decimal_comma && !is_grouped(written, '.') => {
            written.split_once('.').unwrap_or((written, ""))
        }
        None => (written, ""),
    };
    let is_plain = whole.chars().all(is_digit) || is_grouped(whole, ' ');
    if !(fraction.chars().all(is_digit) && (is_plain || !decimal_comma && is_grouped(whole, other)))
    {
        return Some(Err(match decimal_comma {
            true => "in this sheet a comma is the decimal mark, so write `1,5`, `1500` or `1 500`",
            false => {
                "in this sheet a point is the decimal mark, unless its line says `decimal comma`"
            }
        }));
    }
    let point = if fraction.is_empty() { "" } else { "." };
    let mut digits = format!("{sign}{}{point}{fraction}", whole.replace([' ', ','], ""));
    if !exponent.is_empty() {
        let value = format!("{digits}e{exponent}").parse::<f64>().ok()?;
        digits = value.clamp(-1e20, 1e20).to_string();
    }
    Some(Ok(Number { digits, unit }))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

fn split_where(text: &str, holds: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|it| !holds(it)).unwrap_or(text.len()))
}

/// One to three digits that do not start with 0, then groups of three.
fn is_grouped(text: &str, separator: char) -> bool {
    text.split_once(separator).is_some_and(|(first, rest)| {
        let is_group =
            |group: &str, least| (least..=3).contains(&group.len()) && group.chars().all(is_digit);
        is_group(first, 1)
            && !first.starts_with('0')
            && rest.split(separator).all(|it| is_group(it, 3))
    })
}
