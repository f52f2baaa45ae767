//! Random valid catalogs and plays, over the whole language, with awkward names and comments.

mod catalog;
mod control;
mod expr;
mod holders;
mod names;
mod play;
mod statements;
mod things;

use std::collections::HashSet;

use ledger_codegen::driver::Compiler;
use ledger_codegen::model::Type;

use crate::dice::{Dice, seeds};

#[test]
fn generated_content_is_accepted() {
    for seed in seeds("LEDGER_GENERATED_RUNS", 100) {
        let (catalog, play) = content(seed);
        let files = crate::in_memory(&[("game.play", &play), ("game.ledger", &catalog)]);
        let mut compiler = Compiler::new(&files);
        assert!(
            compiler.plays("game.play").is_some(),
            "seed {seed}:\n{}",
            crate::rendered_errors(&mut compiler)
        );
    }
}

/// A catalog, and a play file that names it as `game.ledger`. The plays need not pass.
pub fn content(seed: u64) -> (String, String) {
    let mut generator = Generator { dice: Dice(seed), ..Generator::default() };
    generator.catalog();
    let catalog = std::mem::take(&mut generator.text);
    generator.plays();
    (catalog, generator.text)
}

type Value = (String, Type);

#[derive(Default)]
struct Generator {
    dice: Dice,
    text: String,
    /// Where in the list of names this catalog takes most of its own.
    favoured: usize,
    /// The names in the shared namespace.
    taken: HashSet<String>,
    /// Constants and choice members.
    constants: Vec<Value>,
    /// Formulas and tables.
    functions: Vec<Callable>,
    routines: Vec<Callable>,
    /// The stats and pools. Each reads only those before it, so there is no loop.
    live: Vec<Live>,
    coins: Vec<String>,
    tags: Vec<String>,
    stages: Vec<String>,
    events: Vec<String>,
    archetypes: Vec<String>,
    abilities: Vec<Holder>,
    effects: Vec<Holder>,
    draws: Vec<String>,
    outcomes: Vec<String>,
    offers: Vec<String>,
    choices: Vec<String>,
    has_owners: bool,
    /// Few catalogs have any, since a random play stops at the first that it does not answer.
    has_questions: bool,
    has_control: bool,
    /// Of its space, or 0.
    dimensions: usize,
    piles: Vec<String>,
    things: Vec<String>,
    /// A tag of a thing that no other is `like`.
    picked_tag: Option<String>,
    /// The further steps of indent under a `use` or a `worn`.
    margin: usize,
}

#[derive(Clone, Default)]
struct Callable {
    name: String,
    parameters: Vec<Type>,
    returns: Option<Type>,
    changes: bool,
    dice: bool,
    uses_caller: bool,
}

#[derive(Clone)]
struct Live {
    name: String,
    kind: LiveKind,
}

#[derive(Clone, Copy, PartialEq)]
enum LiveKind {
    Stat,
    Pool { has_max: bool },
    Item,
    Coins,
}

/// An ability or an effect.
#[derive(Clone, Default)]
struct Holder {
    name: String,
    parameters: Vec<Value>,
    /// An effect's kept values, or an ability's tooltip values.
    values: Vec<Value>,
    travels: bool,
    /// It is the `use` or the `worn` of a thing.
    is_thing: bool,
    rules: usize,
}

/// What may be written in one place. The default is a constant.
#[derive(Clone, Default)]
struct Place {
    /// The words and names that can be read.
    values: Vec<Value>,
    settable: Vec<Value>,
    /// The enclosing declaration's parameters and kept values, which no `let` may hide.
    reserved: Vec<Value>,
    /// How many of the stats and pools can be read.
    live: usize,
    /// How many effects' kept values can be read.
    keeps: usize,
    /// How many draws can be made.
    draws: usize,
    subject: bool,
    world: bool,
    calls: bool,
    dice: bool,
    changes: bool,
    targets: bool,
    in_effect: bool,
    in_entry: bool,
    in_play: bool,
    before: bool,
    pricing: bool,
    /// It is in an Activate or Hit rule.
    hears_act: bool,
    amount: Option<Type>,
    /// In a routine, what it gives.
    returns: Option<Option<Type>>,
}

impl Place {
    fn with(mut self, words: &[&str], ty: Type) -> Self {
        self.values.extend(words.iter().map(|word| (word.to_string(), ty)));
        self
    }
}

impl Generator {
    fn line(&mut self, depth: usize, text: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "  ".repeat(depth + self.margin), text.as_ref());
    }

    fn word(&mut self, words: &[&'static str]) -> &'static str {
        self.dice.pick(words).unwrap()
    }

    /// Now and then, a clause with a space before it.
    fn maybe(&mut self, clause: impl FnOnce(&mut Self) -> Option<String>) -> String {
        let clause = self.dice.one_in(3).then(|| clause(self)).flatten();
        clause.map(|clause| format!(" {clause}")).unwrap_or_default()
    }

    fn quantity(&mut self) -> Type {
        if self.dice.one_in(3) { Type::Duration } else { Type::Number }
    }

    fn any_type(&mut self) -> Type {
        let other = self.dice.pick(&[Type::Condition, Type::Ability]).unwrap();
        if self.dice.one_in(3) { other } else { self.quantity() }
    }

    /// A place that can read the whole world and use dice, but has no entity yet.
    fn anywhere(&self) -> Place {
        let (live, keeps, draws) = (self.live.len(), self.effects.len(), self.draws.len());
        Place {
            live,
            keeps,
            draws,
            world: true,
            calls: true,
            dice: true,
            changes: true,
            ..Place::default()
        }
    }

    fn pool(&mut self) -> Option<Live> {
        let pools: Vec<_> = self.live.iter().filter(|live| live.kind != LiveKind::Stat).collect();
        self.dice.pick(&pools).cloned()
    }

    fn stat(&mut self) -> Option<(usize, String)> {
        let stats: Vec<_> =
            self.live.iter().enumerate().filter(|(_, live)| live.kind == LiveKind::Stat).collect();
        self.dice.pick(&stats).map(|(rank, stat)| (rank, stat.name.clone()))
    }

    fn some_tags(&mut self, joint: &str) -> Option<String> {
        let tags: Option<Vec<_>> =
            (0..=self.dice.below(2)).map(|_| self.dice.pick(&self.tags)).collect();
        Some(tags?.join(joint))
    }

    fn having(&mut self) -> Option<String> {
        let joint = self.word(&[" ", " or "]);
        Some(format!("having {}", self.some_tags(joint)?))
    }
}
