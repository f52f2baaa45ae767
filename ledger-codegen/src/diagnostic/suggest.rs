//! Finding the word that was meant.

/// The candidate closest to what was written, if it is close enough to be a slip of the hand.
///
/// Letter case counts least, and swapping two neighbours is one slip. Of equals the first in
/// alphabetical order wins, so the order of the candidates does not matter.
pub fn did_you_mean<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let folded = |word: &str| word.chars().flat_map(char::to_lowercase).collect::<Vec<_>>();
    let letters = folded(written);
    let allowed = (letters.len() / 3).min(3);
    let scored =
        candidates.into_iter().filter(|candidate| *candidate != written).filter_map(|word| {
            if word.chars().count().abs_diff(letters.len()) > allowed {
                return None;
            }
            Some((slips(&letters, &folded(word), allowed)?, word))
        });
    scored.min().map(|(_, word)| word)
}

/// How many letters must be added, dropped, changed or swapped, unless that is over `allowed`.
fn slips(from: &[char], to: &[char], allowed: usize) -> Option<usize> {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let (from, to) = (&from[shared..], &to[shared..]);
    if from.is_empty() || to.is_empty() {
        return Some(from.len() + to.len()).filter(|count| *count <= allowed);
    }
    let allowed = allowed.checked_sub(1)?;
    let swapped = from.get(1) == to.first() && to.get(1) == from.first();
    let steps = [(1, 0), (0, 1), (1, 1)].into_iter().chain(swapped.then_some((2, 2)));
    steps.filter_map(|(a, b)| slips(&from[a..], &to[b..], allowed)).min().map(|count| count + 1)
}

#[cfg(test)]
mod tests {
    use super::did_you_mean;

    #[test]
    fn slips_of_the_hand_are_matched_and_other_words_are_not() {
        let names = ["Mana", "MaxHealth", "Poison", "Сила", "X"];
        for (written, meant) in [
            ("Mnaa", Some("Mana")),
            ("maxhealth", Some("MaxHealth")),
            ("Poisson", Some("Poison")),
            ("сила", Some("Сила")),
            ("Rage", None),
            ("Y", None),
            ("Mana", None),
        ] {
            assert_eq!(did_you_mean(written, names), meant, "{written}");
        }
    }
}
