//! Every identifier that is made from a user's name.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::form::Code;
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

/// What generated functions call their own parameters, and the functions that they call.
const OWN_WORDS: &str = "act apply applying call caller carried chance compiled_look_up deal dice \
    divide draw duration fault gain hasten hasten_refill heal interrupt living lose make me members \
    modulo noted noted_time play pow quietly raise remove remove_having remove_instance remove_own_stacks \
    remove_self remove_stacks reset restart revive roll set_base set_draw_count set_pool set_team \
    set_value set_xp sqrt stat_tagged tags targets trigger world";

/// The same, in a play and in a catalog that has owners or questions.
pub const WORDS_OF_THINGS: &str = "ask_choice kill leave make_as move_into move_out move_swapping pile \
    set_owner shuffle step swap trigger_use";

/// The same, in a play and in a catalog that has one of the statements of control.
pub const WORDS_OF_CONTROL: &str = "afterwards attempt attempt_use copy_effect copy_having delay \
    delay_refill end_together pass_effect pass_having remove_all_having restart_refill restock \
    start_together trigger_same";

/// The same, in a play and in a catalog that has a space.
pub const WORDS_OF_SPACE: &str = "make_as near place point unplace";

/// A public formula of one of these names has an underscore after it.
const TAKEN_FROM_FORMULAS: &str = "act applying as_written caller chance cx dice divide fires \
    happening hears look_up me members millionths modulo num pow roll shortest slips sqrt sum tags \
    ticks turns world";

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
            piles,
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
            for (name, found) in names.iter().copied().zip(snake_names(&names)) {
                // A thing is in up to three lists, and keeps its spelling if it collides in any.
                if found.is_none() || !snake.contains_key(name) {
                    snake.insert(name, found);
                }
            }
        };
        add(&mut abilities.iter().map(|it| &it.head));
        add(&mut archetypes.iter().map(|it| &it.head));
        add(&mut consts.iter().map(|it| &it.head).chain(tables.iter().map(|it| &it.head)));
        add(&mut draws.iter().map(|it| &it.head));
        add(&mut effects.iter().map(|it| &it.head));
        add(&mut formulas.iter().map(|it| &it.head));
        add(&mut piles.iter().map(|it| &it.head));
        add(&mut pools.iter().map(|it| &it.head));
        add(&mut professions.iter().map(|it| &it.head));
        add(&mut routines.iter().map(|it| &it.head));
        add(&mut species.iter().map(|it| &it.head));
        add(&mut stats.iter().map(|it| &it.head));
        Self { catalog, snake }
    }

    /// `Pool::Mana`.
    pub fn path(&self, id: impl Variant) -> TokenStream {
        let (kind, name) = id.names(self.catalog);
        let (kind, name) = (plain(kind), variant(name));
        quote!(#kind::#name)
    }

    pub fn code(&self, id: impl Variant) -> Code {
        Code::Word(self.path(id))
    }

    pub fn list(&self, ids: impl IntoIterator<Item = impl Variant>) -> Code {
        Code::List(ids.into_iter().map(|id| self.code(id)).collect())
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
        escaped(
            name,
            NEVER_IDENTIFIERS.contains(&stem)
                || TAKEN_FROM_FORMULAS.split(' ').any(|it| it == stem),
        )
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

    /// A constant for a declaration, after a prefix: `POOL_MANA`.
    pub fn shouted(&self, head: &Head, prefix: &str) -> Ident {
        variant(&format!(
            "{prefix}{}",
            shout(&head.name, self.snake[head.name.as_str()].as_deref())
        ))
    }

    fn lowered<'s>(&'s self, head: &'s Head) -> &'s str {
        self.snake[head.name.as_str()].as_deref().unwrap_or(&head.name)
    }
}

/// Something that an enum of the catalog has a variant for.
pub trait Variant: Copy {
    /// The enum's name, and its own.
    fn names(self, catalog: &Catalog) -> (&'static str, &str);
}

macro_rules! variants {
    ($($id:ident => $kind:literal $(.$field:ident)*;)*) => {$(
        impl Variant for $id {
            fn names(self, catalog: &Catalog) -> (&'static str, &str) {
                ($kind, &catalog[self]$(.$field)*)
            }
        }
    )*};
}

variants! {
    AbilityId => "Ability".head.name;
    ArchetypeId => "Archetype".head.name;
    DrawId => "Draw".head.name;
    EffectId => "Effect".head.name;
    EventId => "Event".name;
    PileId => "Pile".head.name;
    PoolId => "Pool".head.name;
    ProfessionId => "Profession".head.name;
    ReasonId => "Reason";
    SharedCooldownId => "SharedCooldown";
    StatId => "Stat".head.name;
    TagId => "Tag".head.name;
}

/// A variant of one of the runtime's enums, which the model's has the name of.
pub fn case(kind: &str, case: impl std::fmt::Debug) -> Code {
    let (kind, case) = (plain(kind), plain(&format!("{case:?}")));
    Code::Word(quote!(#kind::#case))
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

/// The fields of a struct of parameters.
pub fn fields(parameters: &[Parameter]) -> Vec<Ident> {
    fields_of(&parameters.iter().map(|parameter| parameter.name.as_str()).collect::<Vec<_>>())
}

fn fields_of(names: &[&str]) -> Vec<Ident> {
    names
        .iter()
        .zip(snake_names(names))
        .map(|(name, snake)| variant(snake.as_deref().unwrap_or(name)))
        .collect()
}

/// An identifier of our own.
pub fn plain(word: &str) -> Ident {
    Ident::new(word, Span::call_site())
}

/// Hands out the names of one function's variables, so that none hides another or a helper.
#[derive(Clone)]
pub struct Variables {
    /// Lists of words, with spaces between. Most functions ask for no name, so these are not split.
    reserved: Vec<&'static str>,
    given: HashSet<String>,
}

impl Variables {
    pub fn new() -> Self {
        Self { reserved: vec![OWN_WORDS], given: HashSet::new() }
    }

    pub fn take(&mut self, words: &'static str) {
        self.reserved.push(words);
    }

    fn is_taken(&self, name: &str) -> bool {
        let has = |words: &&str| words.contains(name) && words.split(' ').any(|word| word == name);
        self.given.contains(name) || self.reserved.iter().any(has)
    }

    pub fn fresh(&mut self, name: &str) -> Ident {
        let mut stem = snake_case(name).trim_start_matches('_').to_owned();
        if !stem.starts_with(|first: char| {
            first.is_lowercase() || (first.is_alphabetic() && !first.is_uppercase())
        }) {
            stem.insert_str(0, "value_");
        }
        let mut unique = stem.clone();
        for number in 2.. {
            if !NEVER_IDENTIFIERS.contains(&unique.as_str()) && !self.is_taken(&unique) {
                break;
            }
            unique = format!("{stem}_{number}");
        }
        let name = escaped(&unique, false);
        self.given.insert(unique);
        name
    }

    /// A name for a value that is used at once, which later ones may share.
    pub fn passing(&self, word: &str) -> Ident {
        let mut name = word.to_owned();
        while self.is_taken(&name) {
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
pub fn snake_case(name: &str) -> String {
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
            texts(fields_of(&names)),
            ["max_health", "hp_regen", "r#type", "HP", "Hp", "self_", "self__", "魔力"]
        );
    }

    #[test]
    fn variables_hide_nothing() {
        let mut variables = Variables::new();
        let names = ["world", "Total", "total", "_", "None", "Ok"]
            .map(|name| variables.fresh(name).to_string());
        assert_eq!(names, ["world_2", "total", "total_2", "value_", "none", "ok"]);
    }
}
