//! Every identifier that is made from a user's name.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span};

use crate::model::*;

/// Words that cannot be raw identifiers.
const NEVER_IDENTIFIERS: &[&str] = &["", "Self", "self", "super", "crate"];

/// Names that setters and the standard derives write bare, and that a type of the same name would capture.
const DERIVE_WORDS: &[&str] =
    &["f", "other", "state", "value", "bool", "isize", "usize", "u8", "str"];

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// What generated functions call their own parameters and helpers.
const OWN_WORDS: &[&str] = &[
    "act",
    "applying",
    "as_written",
    "caller",
    "chance",
    "cx",
    "dice",
    "divide",
    "fires",
    "happening",
    "hears",
    "look_up",
    "me",
    "members",
    "millionths",
    "modulo",
    "num",
    "pow",
    "roll",
    "shortest",
    "slips",
    "sqrt",
    "sum",
    "tags",
    "ticks",
    "turns",
    "world",
];

/// The names of a catalog's declarations where Rust wants another letter case.
pub struct Names<'a> {
    catalog: &'a Catalog,
    /// `None` for one that would collide, and so keeps its spelling.
    snake: HashMap<&'a str, Option<String>>,
}

impl<'a> Names<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let Catalog {
            abilities,
            archetypes,
            consts,
            draws,
            effects,
            formulas,
            pools,
            professions,
            routines,
            species,
            stats,
            tables,
            ..
        } = catalog;
        let mut snake = HashMap::new();
        let mut add = |heads: &mut dyn Iterator<Item = &'a Head>| {
            let names: Vec<_> = heads.map(|head| head.name.as_str()).collect();
            snake.extend(names.iter().copied().zip(snake_names(&names)));
        };
        add(&mut abilities.iter().map(|it| &it.head));
        add(&mut archetypes.iter().map(|it| &it.head));
        add(&mut consts.iter().map(|it| &it.head).chain(tables.iter().map(|it| &it.head)));
        add(&mut draws.iter().map(|it| &it.head));
        add(&mut effects.iter().map(|it| &it.head));
        add(&mut formulas.iter().map(|it| &it.head));
        add(&mut pools.iter().map(|it| &it.head));
        add(&mut professions.iter().map(|it| &it.head));
        add(&mut routines.iter().map(|it| &it.head));
        add(&mut species.iter().map(|it| &it.head));
        add(&mut stats.iter().map(|it| &it.head));
        Self { catalog, snake }
    }

    /// The variant of an enum, spelled as written.
    pub fn variant(&self, name: &str) -> Ident {
        variant(name)
    }

    /// In the module `constants`.
    pub fn constant(&self, constant: ConstId) -> Ident {
        self.shouted(&self.catalog[constant].head, "")
    }

    /// In the module `constants`.
    pub fn table(&self, table: TableId) -> Ident {
        self.shouted(&self.catalog[table].head, "")
    }

    /// In the module `coins`.
    pub fn coins(&self, pool: PoolId) -> Ident {
        self.shouted(&self.catalog[pool].head, "")
    }

    /// In the module `formulas`.
    pub fn formula(&self, formula: FormulaId) -> Ident {
        let name = self.lowered(&self.catalog[formula].head);
        let stem = name.trim_end_matches('_');
        // Its module imports the helpers that formulas are written with.
        escaped(name, NEVER_IDENTIFIERS.contains(&stem) || OWN_WORDS.contains(&stem))
    }

    /// In the module `routines`.
    pub fn routine(&self, routine: RoutineId) -> Ident {
        self.function(&self.catalog[routine].head)
    }

    /// A function, a method or a field for a declaration.
    pub fn function(&self, head: &Head) -> Ident {
        variant(self.lowered(head))
    }

    /// A private item of a declaration's: `effect_poison`.
    pub fn prefixed(&self, kind: &str, head: &Head) -> Ident {
        plain(&format!("{kind}_{}", self.lowered(head)))
    }

    /// The path of a declaration's module.
    pub fn module(&self, kind: &str, head: &Head) -> proc_macro2::TokenStream {
        let name = self.prefixed(kind, head);
        quote::quote!(declared::#name)
    }

    /// A constant for a declaration: `MANA_COST`.
    pub fn shouted(&self, head: &Head, suffix: &str) -> Ident {
        variant(&(shout(&head.name, self.snake[head.name.as_str()].as_deref()) + suffix))
    }

    fn lowered<'s>(&'s self, head: &'s Head) -> &'s str {
        self.snake[head.name.as_str()].as_deref().unwrap_or(&head.name)
    }
}

/// A name as written. A keyword is raw, and the few words that cannot be gain an underscore. So
/// that two names never meet, those words gain one also when they already end in some.
pub fn variant(name: &str) -> Ident {
    escaped(name, NEVER_IDENTIFIERS.contains(&name.trim_end_matches('_')))
}

/// A struct or an enum, spelled as written where the derives allow.
pub fn type_name(name: &str) -> Ident {
    let stem = name.trim_end_matches('_');
    escaped(
        name,
        NEVER_IDENTIFIERS.contains(&stem) || DERIVE_WORDS.contains(&stem) || name.starts_with("__"),
    )
}

/// The fields or methods for a list of names.
pub fn fields(names: &[&str]) -> Vec<Ident> {
    names
        .iter()
        .zip(snake_names(names))
        .map(|(name, snake)| variant(snake.as_deref().unwrap_or(name)))
        .collect()
}

/// The constants for a list of names, each after a prefix.
pub fn constants(prefix: &str, names: &[&str]) -> Vec<Ident> {
    names
        .iter()
        .zip(snake_names(names))
        .map(|(name, snake)| plain(&format!("{prefix}{}", shout(name, snake.as_deref()))))
        .collect()
}

/// An identifier of our own.
pub fn plain(word: &str) -> Ident {
    Ident::new(word, Span::call_site())
}

/// Hands out the names of one function's variables, so that none hides another or a helper.
pub struct Variables(HashSet<String>);

impl Variables {
    pub fn new() -> Self {
        Self(OWN_WORDS.iter().map(|word| (*word).into()).collect())
    }

    /// One that is never read starts with an underscore, and no other does.
    pub fn fresh(&mut self, name: &str, is_read: bool) -> Ident {
        let mut stem = snake_case(name).trim_start_matches('_').to_owned();
        if !stem.starts_with(|first: char| {
            first.is_lowercase() || (first.is_alphabetic() && !first.is_uppercase())
        }) {
            stem.insert_str(0, "value_");
        }
        let mut unique = stem.clone();
        for number in 2.. {
            if !NEVER_IDENTIFIERS.contains(&unique.as_str()) && self.0.insert(unique.clone()) {
                break;
            }
            unique = format!("{stem}_{number}");
        }
        if is_read { escaped(&unique, false) } else { plain(&format!("_{unique}")) }
    }

    /// A name for a value that is used at once, which later ones may share.
    pub fn passing(&self, word: &str) -> Ident {
        let mut name = word.to_owned();
        while self.0.contains(&name) {
            name.push('_');
        }
        plain(&name)
    }
}

impl Default for Variables {
    fn default() -> Self {
        Self::new()
    }
}

fn escaped(name: &str, gains_underscore: bool) -> Ident {
    if gains_underscore {
        plain(&format!("{name}_"))
    } else if KEYWORDS.contains(&name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        plain(name)
    }
}

/// Each name in snake case, or `None` for those that would then collide.
fn snake_names(names: &[&str]) -> Vec<Option<String>> {
    let snakes: Vec<_> = names.iter().map(|name| snake_case(name)).collect();
    let mut counts = HashMap::<_, usize>::new();
    snakes.iter().for_each(|snake| *counts.entry(snake.as_str()).or_default() += 1);
    snakes.iter().map(|snake| (counts[snake.as_str()] == 1).then(|| snake.clone())).collect()
}

fn shout(name: &str, snake: Option<&str>) -> String {
    snake.map_or_else(|| name.into(), str::to_ascii_uppercase)
}

/// Only ASCII letters change case. Elsewhere a change can alter a name's length or normal form.
fn snake_case(name: &str) -> String {
    let letters: Vec<_> = name.chars().collect();
    let mut snake = String::new();
    for (place, letter) in letters.iter().enumerate() {
        let before = place.checked_sub(1).map(|before| letters[before]);
        let ends_capitals = before.is_some_and(|before| before.is_ascii_uppercase())
            && letters.get(place + 1).is_some_and(char::is_ascii_lowercase);
        let follows_word =
            before.is_some_and(|before| before.is_lowercase() || before.is_ascii_digit());
        if letter.is_ascii_uppercase() && (follows_word || ends_capitals) {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(idents: Vec<Ident>) -> Vec<String> {
        idents.iter().map(Ident::to_string).collect()
    }

    #[test]
    fn fields_are_snake_case_unless_they_would_collide() {
        let names = ["MaxHealth", "HPRegen", "Type", "HP", "Hp", "Self", "Self_", "魔力"];
        assert_eq!(
            texts(fields(&names)),
            ["max_health", "hp_regen", "r#type", "HP", "Hp", "self_", "self__", "魔力"]
        );
    }

    #[test]
    fn constants_stay_apart() {
        let names = texts(constants("KEPT_", &["BasePrice", "HP", "Hp", "hp", "HP_", "hp_"]));
        assert_eq!(names[0], "KEPT_BASE_PRICE");
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len(), "{names:?}");
    }

    #[test]
    fn variables_hide_nothing() {
        let mut variables = Variables::new();
        let names = ["cx", "Total", "total", "_", "None", "Ok"]
            .map(|name| variables.fresh(name, true).to_string());
        assert_eq!(names, ["cx_2", "total", "total_2", "value_", "none", "ok"]);
    }
}
