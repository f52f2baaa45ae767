//! Reads `catalog.grammar`, whose head explains its notation, and expands its rules.
//!
//! The build script of `tests/tuning` includes this file too.

use std::collections::{BTreeMap, BTreeSet};

use ledger_compatibility::{Random, is_corrected};

const TEXT: &str = include_str!("catalog.grammar");

/// The conditions that hold.
type Flags = BTreeSet<&'static str>;

struct Alternative {
    weight: usize,
    conditions: Vec<&'static str>,
    template: &'static str,
}

impl Alternative {
    fn parse(line: &'static str) -> Self {
        let weighted = line.split_once("x ").and_then(|(n, rest)| Some((n.parse().ok()?, rest)));
        let (weight, line) = weighted.unwrap_or((1, line));
        let guarded = line.strip_prefix('[').and_then(|line| line.split_once("] "));
        let (conditions, template) = guarded.unwrap_or(("", line));
        Self { weight, conditions: conditions.split_whitespace().collect(), template }
    }

    fn fits(&self, flags: &Flags) -> bool {
        self.conditions.iter().all(|condition| match condition.strip_prefix('!') {
            Some(flag) => !flags.contains(flag),
            None => flags.contains(condition),
        })
    }
}

pub struct Grammar(BTreeMap<&'static str, Vec<Alternative>>);

impl Grammar {
    pub fn read() -> Self {
        let (mut rules, mut name) = (BTreeMap::<_, Vec<_>>::new(), "");
        for line in TEXT.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match line.strip_prefix("  ") {
                Some(line) => rules.entry(name).or_default().push(Alternative::parse(line)),
                None => name = line.trim_end_matches(':'),
            }
        }
        Self(rules)
    }

    /// An even seed and the next are two editions of one game, which load each other's saves. They
    /// differ in some features, in some declarations and in their order.
    pub fn catalog(&self, seed: u64) -> String {
        let (mut game, mut edition) = (Random::new(seed / 2), Random::new(!seed));
        let percent = [15, 25, 40, 55, 85][(seed / 2 % 5) as usize];
        let mut has = |feature: &&str| match feature.strip_prefix("corrected_") {
            Some(correction) => is_corrected(correction),
            None => {
                let is_usual = self.0["usual"].iter().any(|it| it.template == *feature);
                let percent = if is_usual { 85 } else { percent };
                let [shared, own] = [&mut game, &mut edition].map(|it| it.below(100) < percent);
                if edition.one_in(4) { own } else { shared }
            }
        };
        let features: Flags = self.features().into_iter().filter(&mut has).collect();
        let mut declarations = Vec::new();
        for declaration in &self.0["catalog"] {
            let (shared, own) = (game.bits(), edition.bits());
            if declaration.fits(&features) {
                let random = Random::new(if edition.one_in(3) { own } else { shared });
                declarations.push(self.expand(declaration, &features, random));
            }
        }
        if seed % 2 == 1 {
            declarations.reverse();
        }
        declarations.join("\n")
    }

    /// The conditions that no `+` sets.
    fn features(&self) -> Flags {
        let set: Flags = TEXT.split([' ', '}']).filter_map(|it| it.strip_prefix('+')).collect();
        let conditions = self.0.values().flatten().flat_map(|it| &it.conditions);
        conditions.map(|it| it.trim_start_matches('!')).filter(|it| !set.contains(it)).collect()
    }

    fn expand(&self, alternative: &Alternative, flags: &Flags, random: Random) -> String {
        let mut expansion = Expansion { grammar: self, random, bound: BTreeMap::new() };
        let text = expansion.template(alternative.template, flags).expect(alternative.template);
        let lines = text.lines().filter(|line| !line.trim().is_empty()).map(|line| {
            let indent = line.len() - line.trim_start_matches('\t').len();
            "  ".repeat(indent) + &line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n"
        });
        lines.collect()
    }
}

struct Expansion<'g> {
    grammar: &'g Grammar,
    random: Random,
    bound: BTreeMap<&'static str, String>,
}

impl Expansion<'_> {
    fn template(&mut self, mut template: &'static str, flags: &Flags) -> Option<String> {
        let mut text = String::new();
        while let Some((before, rest)) = template.split_once('{') {
            let (reference, rest) = rest.split_once('}').expect("a closing brace");
            text += before;
            text += &self.reference(reference, flags.clone())?;
            template = rest;
        }
        Some((text + template).replace(';', "\n"))
    }

    fn reference(&mut self, reference: &'static str, mut flags: Flags) -> Option<String> {
        let mut words = reference.split(' ');
        let name = words.next()?;
        for word in words {
            match word.split_at(1) {
                ("+", flag) => flags.insert(flag),
                (_, flag) => flags.remove(flag),
            };
        }
        if let Some((variable, name)) = name.split_once('=') {
            let text = self.rule(name, &flags)?;
            self.bound.insert(variable, text.clone());
            return Some(text);
        }
        match name.split_at(1) {
            ("?", _) if self.random.one_in(2) => Some(String::new()),
            ("?", name) => Some(self.rule(name, &flags).unwrap_or_default()),
            ("*", name) => {
                let lines = (0..=self.random.below(3)).map(|_| self.rule(name, &flags));
                Some(lines.collect::<Option<Vec<_>>>()?.join("\n"))
            }
            (">", name) => Some(format!("\n{}", self.rule(name, &flags)?).replace('\n', "\n\t")),
            _ if name == "nothing" => Some(String::new()),
            _ => self.bound.get(name).cloned().or_else(|| self.rule(name, &flags)),
        }
    }

    fn rule(&mut self, name: &str, flags: &Flags) -> Option<String> {
        let all = self.grammar.0.get(name).unwrap_or_else(|| panic!("there is no rule {name}"));
        let fitting = all.iter().filter(|it| it.fits(flags));
        let mut left: Vec<_> = fitting.flat_map(|it| vec![it.template; it.weight]).collect();
        loop {
            let template = self.random.pick(&left)?;
            if let Some(text) = self.template(template, flags) {
                return Some(text);
            }
            left.retain(|&other| other != template);
        }
    }
}
