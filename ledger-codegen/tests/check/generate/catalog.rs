//! Declarations.

use super::*;

impl Generator {
    pub(super) fn catalog(&mut self) {
        self.favoured = self.dice.below(1_000);
        (self.has_owners, self.has_questions) = (self.dice.one_in(2), self.dice.one_in(4));
        self.has_control = self.dice.one_in(2);
        // Each kind may be absent, since a catalog pays only for the features that it uses.
        let most = self.dice.pick(&[1, 2, 3, 5]).unwrap();
        let [
            constants,
            functions,
            choices,
            live,
            events,
            archetypes,
            abilities,
            effects,
            routines,
            draws,
            professions,
        ] = [(); 11].map(|()| self.dice.below(most + 1));
        let mut names = |count| (0..count).map(|_| self.declared_name()).collect::<Vec<_>>();
        let [
            constants,
            functions,
            choices,
            live,
            events,
            archetypes,
            abilities,
            effects,
            routines,
            draws,
            professions,
            species,
        ] = [
            constants,
            functions,
            choices * 3,
            live * 3,
            events,
            archetypes,
            abilities,
            effects,
            routines,
            draws,
            professions,
            professions,
        ]
        .map(&mut names);
        (self.events, self.archetypes, self.draws) = (events, archetypes, draws);
        let piles = if self.has_owners { 1 + self.dice.below(most) } else { 0 };
        self.piles = (0..piles).map(|_| self.declared_name()).collect();
        let picked = self.declared_name();
        self.abilities = abilities.into_iter().map(|name| self.holder(name, false)).collect();
        self.effects = effects.into_iter().map(|name| self.holder(name, true)).collect();
        self.plan_things();

        self.comment(0);
        let rate = self.word(&["", "", "rate 1", "rate 10", "rate 10000"]);
        self.line(0, format!("\n{rate}"));
        self.space_line();
        self.lists(most);
        for choice in choices.chunks(3) {
            let members = &choice[1..2 + self.dice.below(2)];
            self.declare("choice", &choice[0], &format!(" = {}", members.join(", ")));
            self.choices.push(choice[0].clone());
            self.constants.extend(members.iter().map(|member| (member.clone(), Type::Number)));
        }
        for name in constants {
            let ty = self.quantity();
            let value = self.expr(&Place::default(), ty);
            self.declare("const", &name, &format!(" = {value}"));
            self.constants.push((name, ty));
        }
        functions.into_iter().for_each(|name| self.function(name));
        live.into_iter().for_each(|name| self.stat_or_pool(name, choices.first()));
        let drained: Vec<_> = self
            .live
            .iter()
            .filter(|live| live.kind != LiveKind::Stat)
            .map(|pool| &*pool.name)
            .collect();
        if let Some(count) =
            self.dice.pick(&[0, 1, 1, 2, 3]).filter(|count| (1..=drained.len()).contains(count))
        {
            self.line(0, format!("damage {}", drained[..count].join(" ")));
        }
        species
            .iter()
            .zip(&professions)
            .for_each(|(species, profession)| self.trade(species, profession));
        self.declare_piles(picked);
        let entries: Vec<_> = (0..self.draws.len()).map(|index| self.entries(index)).collect();
        routines.into_iter().for_each(|name| self.routine(name));
        entries.iter().enumerate().for_each(|(index, entries)| self.draw(index, entries));
        let costs: Vec<_> = (0..self.abilities.len()).map(|index| self.ability(index)).collect();
        (0..self.effects.len()).for_each(|index| self.effect(index));
        for index in 0..self.archetypes.len() {
            self.archetype(index, &costs);
            if let Some((species, profession)) =
                self.dice.pick(&species).zip(self.dice.pick(&professions))
            {
                self.line(1, format!("trades {species} {profession}"));
            }
        }
    }

    pub(super) fn declare(&mut self, keyword: &str, name: &str, rest: &str) {
        self.margin = 0;
        self.line(0, "");
        self.comment(0);
        let was = if self.dice.one_in(8) {
            format!(" was Old{}", self.text.len())
        } else {
            String::new()
        };
        self.line(0, format!("{keyword} {name}{rest}{was}"));
    }

    fn holder(&mut self, name: String, is_effect: bool) -> Holder {
        let mut values = Vec::new();
        let parameters = self.dice.below(5) / 2;
        for index in 0..parameters + self.dice.below(5) / 2 {
            let ty =
                if is_effect && index >= parameters { self.any_type() } else { self.quantity() };
            let can_be_entity = self.has_owners && (is_effect || index < parameters);
            let ty = if can_be_entity && self.dice.one_in(4) { Type::Entity } else { ty };
            values.push((self.unused_name(&values), ty));
        }
        Holder {
            name,
            values: values.split_off(parameters),
            parameters: values,
            ..Holder::default()
        }
    }

    fn lists(&mut self, most: usize) {
        // Now and then there are more tags than fit in one machine word.
        let count = if self.dice.one_in(12) { 200 } else { self.dice.below(most * 2) };
        for tag in self.own_names(count) {
            let under = self.maybe(|this| Some(format!("under {}", this.dice.pick(&this.tags)?)));
            self.comment(0);
            self.line(0, format!("tags {tag}{under}"));
            self.tags.push(tag);
        }
        let count = self.dice.below(most + 1);
        self.stages = self.own_names(count);
        if count > 0 {
            self.line(0, format!("stages {}", self.stages.join(" ")));
        }
        self.events.clone().iter().for_each(|event| self.declare("event", event, ""));
    }

    fn parameters(&mut self, types: &[Type]) -> Vec<Value> {
        let mut parameters = Vec::new();
        for _ in 0..if self.dice.one_in(12) { 9 } else { self.dice.below(4) } {
            parameters.push((self.unused_name(&parameters), self.dice.pick(types).unwrap()));
        }
        parameters
    }

    fn function(&mut self, name: String) {
        let (mut returns, mut parameters) = (self.quantity(), vec![Type::Number]);
        if self.dice.one_in(3) {
            let values: Vec<_> =
                (0..=self.dice.below(3)).map(|_| self.expr(&Place::default(), returns)).collect();
            self.declare("table", &name, &format!(" = {}", values.join(", ")));
        } else {
            returns = if self.dice.one_in(5) { Type::Condition } else { returns };
            let values = self.parameters(&[Type::Number]);
            let names: Vec<_> = values.iter().map(|(name, _)| name.clone()).collect();
            parameters = vec![Type::Number; names.len()];
            let body = self.expr(&Place { values, ..Place::default() }, returns);
            self.declare("formula", &name, &format!("({}) = {body}", names.join(", ")));
        }
        self.functions.push(Callable {
            name,
            parameters,
            returns: Some(returns),
            ..Callable::default()
        });
    }

    pub(super) fn own_line(&self, live: usize) -> Place {
        Place { live, subject: true, ..Place::default() }.with(&["self"], Type::Entity)
    }

    fn stat_or_pool(&mut self, name: String, choice: Option<&String>) {
        let place = self.own_line(self.live.len());
        let mut clause = |word| self.maybe(|this| Some(format!("{word} {}", this.number(&place))));
        let (base, min, max, refill) =
            (clause("="), clause("min"), clause("max"), clause("refill"));
        let (keyword, kind, rest) = match self.dice.below(8) {
            0 => ("item", LiveKind::Item, self.word(&["", " stack 1", " stack 16"]).to_owned()),
            1 => {
                let mut coins = self.own_names(3);
                coins.retain(|coin| !self.coins.contains(coin));
                coins.insert(0, format!("coin{}", self.coins.len()));
                coins.truncate(3);
                self.coins.extend(coins.iter().cloned());
                let worths: Vec<_> = coins
                    .iter()
                    .zip([1, 100, 10_000])
                    .map(|(coin, worth)| format!("{coin} {worth}"))
                    .collect();
                ("coins", LiveKind::Coins, format!(" = {}", worths.join(", ")))
            }
            2..=4 => {
                let max = if self.dice.one_in(2) { " max 100".to_owned() } else { max };
                let period = if refill.is_empty() {
                    String::new()
                } else {
                    format!(" every {}", self.duration(&place))
                };
                let (whole, follows) =
                    (self.word(&["", " whole"]), self.word(&["", "", " grows", " keeps ratio"]));
                (
                    "pool",
                    LiveKind::Pool { has_max: !max.is_empty() },
                    format!("{min}{max}{whole}{follows}{refill}{period}"),
                )
            }
            _ => {
                let of = self.maybe(|_| Some(format!("of {}", choice?)));
                let round = self.word(&["", "", "", " round down", " round up", " round nearest"]);
                ("stat", LiveKind::Stat, format!("{base}{of}{min}{max}{round}"))
            }
        };
        self.declare(keyword, &name, &rest);
        self.live.push(Live { name, kind });
    }

    fn trade(&mut self, species: &str, profession: &str) {
        self.declare("species", species, "");
        self.some_of(&["offers 1", "levels 0, 10, 70", "restocks 2 per 20min gap 2min"]);
        self.declare("profession", profession, "");
        self.some_of(&["offers 2"]);
        self.tags_line();
        let count = self.dice.below(4);
        for offer in self.own_names(count) {
            let clauses = ["level 2", "uses 3", "xp 20", "demand 1"]
                .map(|clause| self.maybe(|_| Some(clause.into())));
            let [cost, gives] =
                [(); 2].map(|()| self.pool().map_or("Absent".into(), |pool| pool.name));
            self.comment(1);
            self.line(
                1,
                format!(
                    "offer {offer}{}\n    cost {cost} 3\n    gives {gives} 1",
                    clauses.concat()
                ),
            );
            // As a reading, an offer's name gives way to an effect's.
            self.offers.extend((!self.taken.contains(&offer)).then_some(offer));
        }
    }

    pub(super) fn some_of(&mut self, lines: &[&str]) {
        for line in lines {
            if self.dice.one_in(3) {
                self.line(1, line);
            }
        }
    }

    pub(super) fn tags_line(&mut self) {
        if let Some(tags) = self.some_tags(" ").filter(|_| self.dice.one_in(2)) {
            self.line(1, format!("tags {tags}"));
        }
    }

    fn routine(&mut self, name: String) {
        let values = self.parameters(&[Type::Number, Type::Duration, Type::Entity]);
        let written = values.iter().map(|(name, ty)| match ty {
            Type::Entity => format!("entity {name}"),
            Type::Duration => format!("duration {name}"),
            _ => name.clone(),
        });
        self.declare("routine", &name, &format!("({})", written.collect::<Vec<_>>().join(", ")));
        let (changes, dice) = (self.dice.one_in(3), self.dice.one_in(3));
        let uses_caller = changes || self.dice.one_in(2);
        let ty = if uses_caller && self.dice.one_in(6) { Type::Entity } else { self.any_type() };
        let returns = Some(ty).filter(|_| !self.dice.one_in(4));
        let parameters = values.iter().map(|(_, ty)| *ty).collect();
        // Only the first effect's kept values are read here, and they call no routine.
        let keeps = self.effects.len().min(1);
        let mut place = Place {
            values,
            changes,
            dice,
            keeps,
            subject: uses_caller,
            returns: Some(returns),
            ..self.anywhere()
        };
        if uses_caller {
            place = place.with(&["self"], Type::Entity).with(&["ability"], Type::Ability);
        }
        for _ in 0..=self.dice.below(3) {
            while self.statement(&mut place, 1).is_none() {}
        }
        if let Some(ty) = returns {
            let mut value =
                || if ty == Type::Entity { "self".to_owned() } else { self.expr(&place, ty) };
            let (first, second, condition) = (value(), value(), self.condition(&place));
            let branched =
                format!("if {condition}\n    return {first}\n  else\n    return {second}");
            let last = if self.dice.one_in(3) { branched } else { format!("return {first}") };
            self.line(1, last);
        }
        self.routines.push(Callable { name, parameters, returns, changes, dice, uses_caller });
    }

    fn entries(&mut self, draw: usize) -> Vec<String> {
        let count = self.dice.below(4);
        let mut names = self.own_names(count);
        names.retain(|name| !self.draws.contains(name));
        self.outcomes.extend(names.iter().cloned());
        names.extend(self.dice.pick(&self.draws[..draw]));
        names
    }

    fn draw(&mut self, index: usize, entries: &[String]) {
        let name = self.draws[index].clone();
        self.declare("draw", &name, "");
        let place = Place { draws: index, subject: true, in_entry: true, ..self.anywhere() };
        let place = place.with(&["self", "actor"], Type::Entity).with(&["ability"], Type::Ability);
        for entry in entries {
            let mut clause =
                |word| self.maybe(|this| Some(format!("{word} {}", this.number(&place))));
            let (weight, rest) =
                (clause("weight"), ["chance", "floor", "ceiling"].map(clause).concat());
            let weight = if self.dice.one_in(4) { " first" } else { &weight };
            let repeats = self.word(&["", "", " once", " recurring"]);
            let when = self.maybe(|this| Some(format!("when {}", this.condition(&place))));
            self.comment(1);
            self.line(1, format!("entry {entry}{weight}{rest}{repeats}{when}"));
            if self.dice.one_in(2) {
                self.block(&place, 2);
            }
        }
        if let Some(entry) = self.dice.pick(entries).filter(|_| self.dice.one_in(4)) {
            self.line(0, format!("extend draw {name}\n  drop {entry}"));
        }
    }

    fn archetype(&mut self, index: usize, costs: &[Vec<String>]) {
        let like =
            self.maybe(|this| Some(format!("like {}", this.dice.pick(&this.archetypes[..index])?)));
        self.declare("archetype", &self.archetypes[index].clone(), &like);
        self.tags_line();
        let granted: Vec<_> = (0..self.abilities.len()).filter(|_| self.dice.one_in(2)).collect();
        for (rank, Live { name, kind }) in self.live.clone().into_iter().enumerate() {
            let value = self.number(&self.own_line(rank));
            let is_costed = granted.iter().any(|ability| costs[*ability].contains(&name));
            match kind {
                _ if !is_costed && self.dice.one_in(2) => {}
                LiveKind::Stat => self.line(1, format!("base {name} {value}")),
                LiveKind::Pool { has_max: true } if self.dice.one_in(2) => {
                    self.line(1, format!("full {name}"))
                }
                _ => self.line(1, format!("start {name} {value}")),
            }
        }
        for effect in self.effects.clone() {
            self.some_of(&[&format!("has {}", effect.name)]);
        }
        let place = Place { subject: true, dice: false, ..self.anywhere() }
            .with(&["self", "actor"], Type::Entity);
        granted.into_iter().for_each(|ability| self.grant(ability, &place));
    }

    pub(super) fn grant(&mut self, ability: usize, place: &Place) {
        let Holder { name, parameters, is_thing: false, .. } = self.abilities[ability].clone()
        else {
            return;
        };
        let with = self.arguments(place, &parameters);
        self.line(1, format!("grants {name}{with}"));
    }
}
