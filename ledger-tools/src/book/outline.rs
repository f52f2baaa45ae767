//! What a catalog's text says about itself: its title, its summary and its declarations.

use ledger_codegen::syntax::ast::{self, BlockKind, Declaration, ItemKind};

/// A first line longer than this is prose, and only its first clause is a title.
const LONGEST_TITLE: usize = 60;

/// The kinds of declaration, in the order that a page lists them, each with its heading.
pub const KINDS: [(&str, &str); 20] = [
    ("archetype", "Archetypes"),
    ("thing", "Things"),
    ("ability", "Abilities"),
    ("effect", "Effects"),
    ("draw", "Draws"),
    ("profession", "Professions"),
    ("species", "Species"),
    ("stat", "Stats"),
    ("pool", "Pools"),
    ("pile", "Piles"),
    ("item", "Items"),
    ("coins", "Coins"),
    ("event", "Events"),
    ("routine", "Routines"),
    ("formula", "Formulas"),
    ("table", "Tables"),
    ("const", "Constants"),
    ("choice", "Choices"),
    ("tag", "Tags"),
    ("stage", "Stages"),
];

#[derive(Debug, Default, PartialEq)]
pub struct Heading {
    pub title: String,
    /// Paragraphs.
    pub summary: Vec<String>,
}

impl Heading {
    /// Reads the comment that opens a file. Without a usable one, the title is `otherwise`.
    pub fn of(comment: &str, otherwise: &str) -> Self {
        let comment = comment.trim();
        let first = comment.lines().next().unwrap_or_default();
        let is_short = |text: &str| !text.is_empty() && text.chars().count() <= LONGEST_TITLE;
        let clause = first.split(". ").next().and_then(|text| text.split(": ").next());
        let (title, rest) = match clause.filter(|clause| is_short(clause)) {
            _ if is_short(first) => {
                (first.trim_end().trim_end_matches('.'), &comment[first.len()..])
            }
            Some(clause) if first[clause.len()..].starts_with('.') => {
                (clause, &comment[clause.len() + 1..])
            }
            Some(clause) => (clause, comment),
            None => ("", comment),
        };
        let lines: Vec<_> = rest.lines().map(str::trim).collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        Self {
            title: if title.is_empty() { otherwise } else { title }.to_owned(),
            summary: paragraphs.map(|lines| lines.join(" ")).collect(),
        }
    }
}

/// `damage_over_time` as `Damage over time`.
pub fn in_words(name: &str) -> String {
    let name = name.replace(['_', '-'], " ");
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The names that an item declares, each after its kind.
pub fn declared(item: &ast::Item) -> impl Iterator<Item = (&'static str, &ast::Name)> {
    let (kind, names) = match &item.kind {
        ItemKind::Stages(names) => ("stage", names.as_slice()),
        ItemKind::Tags { names, .. } => ("tag", names.as_slice()),
        ItemKind::Declaration(name, what) => (kind_of(what), std::slice::from_ref(name)),
        _ => ("", [].as_slice()),
    };
    names.iter().map(move |declared| (kind, &declared.name))
}

fn kind_of(declaration: &Declaration) -> &'static str {
    match declaration {
        Declaration::Const(_) => "const",
        Declaration::Formula { .. } => "formula",
        Declaration::Table(_) => "table",
        Declaration::Choice(_) => "choice",
        Declaration::Stat(_) => "stat",
        Declaration::Pool(_) => "pool",
        Declaration::Pile(_) => "pile",
        Declaration::Event => "event",
        Declaration::Item { .. } => "item",
        Declaration::Coins(_) => "coins",
        Declaration::Routine { .. } => "routine",
        Declaration::Block { kind, .. } => match kind {
            BlockKind::Archetype => "archetype",
            BlockKind::Thing => "thing",
            BlockKind::Ability => "ability",
            BlockKind::Effect => "effect",
            BlockKind::Draw => "draw",
            BlockKind::Species => "species",
            BlockKind::Profession => "profession",
            BlockKind::Routine => "routine",
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heading(comment: &str) -> (String, Vec<String>) {
        let heading = Heading::of(comment, &in_words("deep_sea"));
        (heading.title, heading.summary)
    }

    #[test]
    fn a_short_first_line_is_the_title_and_the_rest_is_paragraphs() {
        let (title, summary) = heading("Whales.\n\nThey are\nlarge.\n\nThey sing.");
        assert_eq!(title, "Whales");
        assert_eq!(summary, ["They are large.", "They sing."]);
    }

    #[test]
    fn a_long_first_line_gives_its_first_clause() {
        let rest = "everything that lives where no light reaches, and what it eats there";
        assert_eq!(heading(&format!("Fish. {rest}")), ("Fish".into(), vec![rest.into()]));
        let whole = format!("Fish: {rest}");
        assert_eq!(heading(&whole), ("Fish".into(), vec![whole.clone()]));
        assert_eq!(heading(rest), ("Deep sea".into(), vec![rest.into()]));
    }

    #[test]
    fn without_a_comment_the_file_gives_the_title() {
        assert_eq!(heading(""), ("Deep sea".into(), vec![]));
        assert_eq!(heading("..."), ("Deep sea".into(), vec![]));
    }
}
