//! Abilities and effects.

use super::*;

impl Generator {
    /// Writes an ability, and gives the pools that it costs.
    pub(super) fn ability(&mut self, index: usize) -> Vec<String> {
        let ability = self.abilities[index].clone();
        let mut place = self
            .open("ability", &ability)
            .with(&["self", "actor"], Type::Entity)
            .with(&["ability"], Type::Ability);
        for (name, ty) in &ability.values {
            let value = self.expr(&place, *ty);
            self.line(1, format!("show {name} = {value}"));
        }
        let (aim, side, dead) = (
            self.word(&["self", "one", "one", "many"]),
            self.word(&["", " ally", " enemy"]),
            self.word(&["", "", " dead"]),
        );
        match aim {
            "one" if self.has_owners && self.dice.one_in(2) => {
                let form = self.word(&["thing", "optional", "thing optional"]);
                self.line(1, format!("target one {form}{dead}"))
            }
            "self" => self.some_of(&["target self"]),
            "many" if self.dice.one_in(2) => {
                self.line(1, format!("target many{side}{dead} up to 3"))
            }
            _ => self.line(1, format!("target {aim}{side}{dead}")),
        }
        place.targets = true;
        let hit = place.clone().with(&["target"], Type::Entity);
        place = if aim == "many" { place } else { hit.clone() };
        let costs = self.clauses(&Place { dice: false, ..place.clone() });
        self.abilities[index].travels = self.dice.one_in(4);
        if self.abilities[index].travels {
            self.line(1, "travels");
        }
        place.values.extend(self.pool().map(|pool| (format!("paid.{}", pool.name), Type::Number)));
        if !self.dice.one_in(5) {
            self.block(&place, 1);
        }
        if self.dice.one_in(3) {
            self.line(1, "on hit");
            self.block(&hit, 2);
        }
        costs
    }

    fn clauses(&mut self, place: &Place) -> Vec<String> {
        let mut costs: Vec<_> =
            (0..self.dice.below(3)).filter_map(|_| Some(self.pool()?.name)).collect();
        costs.dedup();
        for pool in &costs {
            let price = self.number(place);
            self.line(1, format!("cost {pool} {price}"));
        }
        if self.dimensions > 0 && self.dice.one_in(2) {
            let range = self.length(place);
            self.line(1, format!("range {range}"));
        }
        let [own, shared, length, period] = [(); 4].map(|()| self.duration(place));
        let (group, reason) = (self.any_name(), self.any_name());
        let (first, second) = (self.condition(place), self.condition(place));
        let timing = [
            format!("cast {length}"),
            format!("channel {length} every {period}"),
            "while busy".into(),
        ];
        let timing = self.dice.pick(&timing).unwrap();
        self.some_of(&[
            &format!("cooldown {own}"),
            &format!("cooldown {shared} shared {group}"),
            &format!("requires {first}"),
            &format!("requires {second} else {reason}"),
            &timing,
        ]);
        costs
    }

    /// Writes the lines that abilities and effects share.
    fn open(&mut self, keyword: &str, holder: &Holder) -> Place {
        match holder.is_thing {
            true => self.open_thing(keyword, &holder.name),
            false => self.declare(keyword, &holder.name, ""),
        }
        self.tags_line();
        for (name, ty) in &holder.parameters {
            if *ty == Type::Entity {
                self.line(1, format!("takes entity {name}"));
                continue;
            }
            let is_zero = *ty == Type::Number && self.dice.one_in(2);
            let default = if is_zero {
                String::new()
            } else {
                format!(" = {}", self.expr(&Place::default(), *ty))
            };
            self.line(1, format!("takes {name}{default}"));
        }
        let reserved = [&holder.parameters[..], &holder.values].concat();
        Place { values: holder.parameters.clone(), reserved, subject: true, ..self.anywhere() }
    }

    pub(super) fn effect(&mut self, index: usize) {
        let effect = self.effects[index].clone();
        let applying =
            self.open("effect", &effect).with(&["self", "holder", "source"], Type::Entity);
        let mut place =
            Place { in_effect: true, ..applying.clone() }.with(&["stacks"], Type::Number);
        for (name, ty) in &effect.values {
            let mut keeping = Place { keeps: index, calls: index > 0, ..place.clone() };
            keeping.values.extend((*ty == Type::Number).then(|| (name.clone(), *ty)));
            let value = self.expr(&keeping, *ty);
            self.line(1, format!("keep {name} = {value}"));
            place.values.push((name.clone(), *ty));
        }
        for _ in 0..self.dice.below(4) {
            self.modifier(&place);
        }
        let keeping = place.clone();
        if self.has_control {
            self.idling(&keeping);
        }
        place.settable = effect.values;
        place = place.with(&["remaining"], Type::Duration).with(&["ability"], Type::Ability);
        // The first effect is the one that auras give, so it has no limits.
        if self.has_owners && (effect.is_thing || self.dice.one_in(5)) {
            self.line(1, "worn");
        } else if index > 0 {
            self.limits(&applying, &place);
            self.aura(&Place { dice: false, ..keeping });
        }
        self.stacking(&applying);
        if !self.abilities.is_empty() && self.dice.one_in(3) {
            let ability = self.dice.below(self.abilities.len());
            self.grant(ability, &Place { dice: false, ..place.clone() });
        }
        for _ in 0..self.dice.below(5) {
            self.comment(1);
            let (header, inner) = match self.dice.below(5) {
                0 => (
                    format!("on {}", self.word(&["start", "apply", "expire", "end"])),
                    place.clone(),
                ),
                1 => (format!("every {}", self.duration(&place)), place.clone()),
                _ => {
                    self.effects[index].rules += 1;
                    self.rule_header(&place)
                }
            };
            self.line(1, header);
            self.block(&inner, 2);
        }
    }

    fn modifier(&mut self, place: &Place) -> Option<()> {
        let (live, stat) = self.stat()?;
        let mut place = Place { live, world: false, calls: false, dice: false, ..place.clone() };
        place.values.retain(|value| value.1 != Type::Entity || !place.reserved.contains(value));
        let (operator, value) =
            (self.word(&["+", "-", "increased", "reduced", "*", "="]), self.number(&place));
        let clauses = [
            self.maybe(Self::having),
            self.maybe(|this| Some(format!("strongest {}", this.word(&["Self", "type", "Food"])))),
            self.maybe(|this| Some(format!("when {}", this.condition(&place)))),
        ];
        self.line(1, format!("{stat} {operator} {value}{}", clauses.concat()));
        Some(())
    }

    fn limits(&mut self, applying: &Place, place: &Place) {
        let [first, second] = [(); 2].map(|()| format!("lasts {}", self.duration(applying)));
        let [counted, once] = [(); 2].map(|()| {
            let (pattern, inner) = self.pattern(place, false);
            pattern + &self.maybe(|this| Some(format!("when {}", this.condition(&inner))))
        });
        let count = self.number(applying);
        self.some_of(&[
            &first,
            &second,
            &format!("lasts ({count}) {counted}"),
            &format!("ends on {once}"),
        ]);
    }

    fn aura(&mut self, place: &Place) {
        let group = self.word(&["allies", "team", "enemies", "all"]);
        let has_radius = self.dimensions > 0 && !self.dice.one_in(3);
        let radius =
            if has_radius { format!(" within {}", self.length(place)) } else { String::new() };
        self.some_of(&[&format!("aura {} to {group}{radius}", self.effects[0].name)]);
    }

    fn stacking(&mut self, place: &Place) {
        let (count, time) = (self.number(place), self.duration(place));
        let stacks = format!("stacks {}", self.dice.pick(&["any", "3", &count]).unwrap());
        let separate = format!("separate{}", self.maybe(|_| Some(format!("up to {count}"))));
        let capped = format!("extend up to {time}");
        let again = self
            .dice
            .pick(&["refresh", "restart", "extend", &capped, "continue", "ignore"])
            .unwrap();
        self.some_of(&[
            &stacks,
            &separate,
            &format!("again {again}"),
            "permanent",
            "fades",
            "per source",
        ]);
    }

    fn rule_header(&mut self, place: &Place) -> (String, Place) {
        let before = self.dice.one_in(2);
        let (pattern, inner) = self.pattern(place, before);
        let clauses = [
            self.maybe(|this| Some(format!("at {}", this.dice.pick(&this.stages)?))),
            self.maybe(|_| Some("chains".into())),
            self.maybe(|this| Some(format!("when {}", this.condition(&inner)))),
        ];
        (
            format!("{} {pattern}{}", if before { "before" } else { "after" }, clauses.concat()),
            inner,
        )
    }

    /// A header with no `when`, and the place under it.
    fn pattern(&mut self, place: &Place, before: bool) -> (String, Place) {
        let (kind, name, amount) = loop {
            if let Some(happening) = self.happening(before) {
                break happening;
            }
        };
        let mut inner =
            Place { before, amount, ..place.clone() }.with(&["actor", "target"], Type::Entity);
        if let Some(ty) = amount {
            inner = inner.with(&["amount", "original", "excess"][..if before { 2 } else { 3 }], ty);
        }
        inner.hears_act = matches!(kind.as_str(), "Activate" | "Hit");
        if kind == "Apply" {
            inner = inner.with(&["count"], Type::Number);
        }
        if before && matches!(kind.as_str(), "Cost" | "Activate") {
            inner = Place { pricing: true, dice: false, changes: false, ..inner };
        }
        let parties = ["holder", "holder", "source", "ally", "enemy", "anyone", "owner", "owned"];
        let [by, to] = [(); 2].map(|()| self.word(&parties[..if self.has_owners { 8 } else { 6 }]));
        let parties = [
            format!("by {by}"),
            format!("to {to}"),
            format!("of {to}"),
            format!("by {by} to {to}"),
        ];
        let can_be_prevented = !before
            && !matches!(kind.as_str(), "Activate" | "Remove" | "Interrupt" | "Make" | "Leave");
        let clauses = [
            self.dice.pick(&parties).unwrap(),
            self.maybe(Self::having),
            self.maybe(|this| Some(format!("without {}", this.some_tags(" ")?))),
            self.maybe(|_| can_be_prevented.then(|| "prevented".into())),
        ];
        (format!("{kind}{name} {}", clauses.concat()), inner)
    }

    /// Its word, the name after it, and the type of its amount.
    fn happening(&mut self, before: bool) -> Option<(String, String, Option<Type>)> {
        if self.has_owners && self.dice.one_in(4) {
            let piles = ["from", "into"].map(|word| {
                self.maybe(|this| Some(format!("{word} {}", this.dice.pick(&this.piles)?)))
            });
            let is_move = before || self.dice.one_in(2);
            return Some(if is_move {
                ("Move".into(), piles.concat(), None)
            } else {
                ("Leave".into(), String::new(), None)
            });
        }
        let ability = self.maybe(|this| Some(this.dice.pick(&this.abilities)?.name));
        let effect = self.maybe(|this| Some(this.dice.pick(&this.effects)?.name));
        let kind = self.word(&[
            "Activate",
            "Cost",
            "Cooldown",
            "Hit",
            "Damage",
            "Drain",
            "Heal",
            "Gain",
            "Lose",
            "Apply",
            "Remove",
            "Interrupt",
            "Make",
            "Death",
            "an event",
        ]);
        let (name, amount) = match kind {
            "Remove" | "Interrupt" | "Make" if before => return None,
            "Activate" | "Hit" | "Interrupt" => (ability, None),
            "Cooldown" => (ability, Some(Type::Duration)),
            "Apply" => (effect, Some(Type::Duration)),
            "Remove" => (effect, None),
            "Make" | "Death" => (String::new(), None),
            "Damage" | "Heal" => (String::new(), Some(Type::Number)),
            "an event" => {
                return Some((self.dice.pick(&self.events)?, String::new(), Some(Type::Number)));
            }
            _ => (format!(" {}", self.pool()?.name), Some(Type::Number)),
        };
        Some((kind.to_owned(), name, amount))
    }
}
