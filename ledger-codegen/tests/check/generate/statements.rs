//! Statements and blocks.

use super::*;

impl Generator {
    /// At least one statement.
    pub(super) fn block(&mut self, place: &Place, depth: usize) {
        let mut place = place.clone();
        for _ in 0..=self.dice.below(3) {
            while self.statement(&mut place, depth).is_none() {}
        }
    }

    pub(super) fn statement(&mut self, place: &mut Place, depth: usize) -> Option<()> {
        let nests = depth < 4;
        match self.dice.below(14) {
            0 | 1 => return self.binding(place, depth),
            2 if nests => self.branches(place, depth),
            3 if nests && !place.pricing => {
                let times = self.number(place);
                self.line(depth, format!("repeat min({times}, 3)"));
                self.block(place, depth + 1);
            }
            4 if nests && !place.pricing => self.for_loop(place, depth),
            5 if nests && !place.pricing && !place.in_play && self.has_control => {
                self.deferring(place, depth)
            }
            choice => {
                let statement =
                    if choice < 9 { self.steering(place) } else { self.changing(place) }?;
                let when = self.maybe(|this| Some(format!("when {}", this.condition(place))));
                self.line(depth, statement + &when);
            }
        }
        Some(())
    }

    fn binding(&mut self, place: &mut Place, depth: usize) -> Option<()> {
        let (value, ty) = match self.dice.below(8) {
            0 if place.changes => (self.amount_change(place)?, Type::Number),
            1 if place.changes && !place.in_play => (self.making(place)?, Type::Entity),
            4 if place.changes && self.has_owners => (self.moving(place)?, Type::Condition),
            5 if place.changes && !place.in_play && self.has_questions => {
                (format!("ask {}{}", self.dice.pick(&self.choices)?, self.by(place)), Type::Number)
            }
            6 if place.changes && self.has_control => (self.acting(place)?, Type::Condition),
            2 => (self.entity(place)?, Type::Entity),
            3 => {
                let routine = self
                    .dice
                    .pick(&self.routines)
                    .filter(|routine| routine.may_be_called(place, true))?;
                (self.call_of(&routine, place, 1)?, routine.returns?)
            }
            _ => {
                let ty = self.any_type();
                (self.expr(place, ty), ty)
            }
        };
        let name = self.bind(place, ty);
        place.settable.push((name.clone(), ty));
        self.line(depth, format!("let {name} = {value}"));
        Some(())
    }

    /// A new name, which may hide an earlier one.
    fn bind(&mut self, place: &mut Place, ty: Type) -> String {
        let name = self.unused_name(&place.reserved);
        place.values.retain(|(other, _)| *other != name);
        place.settable.retain(|(other, _)| *other != name);
        place.values.push((name.clone(), ty));
        name
    }

    fn branches(&mut self, place: &Place, depth: usize) {
        for keyword in ["if", "else if", "else if"].into_iter().take(1 + self.dice.below(5) / 2) {
            let condition = self.condition(place);
            self.line(depth, format!("{keyword} {condition}"));
            self.block(place, depth + 1);
        }
        if self.dice.one_in(2) {
            self.line(depth, "else");
            self.block(place, depth + 1);
        }
    }

    fn for_loop(&mut self, place: &Place, depth: usize) {
        let mut group = self.group(place);
        if let Some(who) = self.entity(place).filter(|_| self.dice.one_in(3)) {
            group = format!("{} of {who}", self.word(&["allies", "team", "enemies", "all"]));
        }
        group += &self.within(place);
        let mut inner = place.clone();
        let name = self.bind(&mut inner, Type::Entity);
        let (how, clauses) = match self.dice.below(4) {
            0 if place.dice => ("for one", String::new()),
            1 | 2 => self.order_or_question(place, &inner, &name),
            _ => ("for each", String::new()),
        };
        let when = self.maybe(|this| Some(format!("when {}", this.condition(&inner))));
        self.line(depth, format!("{how} {name} in {group}{clauses}{when}"));
        self.block(&inner, depth + 1);
    }

    /// A statement about the block, its happening or its own values.
    fn steering(&mut self, place: &Place) -> Option<String> {
        let amount = place.amount.filter(|_| place.before);
        Some(match self.dice.below(9) {
            0 if !place.pricing => {
                let (name, ty) = self.dice.pick(&place.settable)?;
                format!("set {name} = {}", self.expr(place, ty))
            }
            1 if !place.pricing && !place.in_play => self.call(place, None, 1)?,
            2 => match place.returns? {
                Some(Type::Entity) => format!("return {}", self.entity(place)?),
                Some(ty) => format!("return {}", self.expr(place, ty)),
                None => "return".to_owned(),
            },
            3 => format!(
                "{} {} * 1",
                self.word(&["add", "reduce", "set amount ="]),
                self.expr(place, amount?)
            ),
            4 => format!("scale {}", amount.map(|_| self.number(place))?),
            5 if place.before => "prevent".to_owned(),
            6 if place.before => {
                format!("{} {}", self.word(&["tag", "untag"]), self.some_tags(" ")?)
            }
            7 if place.pricing => format!("refuse {}", self.any_name()),
            8 if place.before && place.values.iter().any(|(word, _)| word == "count") => {
                format!("set count = {}", self.number(place))
            }
            _ => return None,
        })
    }

    /// The clause that names the entity acted on, which may be left out where there is a subject.
    pub(super) fn aimed(&mut self, place: &Place, word: &str) -> Option<String> {
        Some(if place.subject && self.dice.one_in(2) {
            String::new()
        } else {
            format!(" {word} {}", self.entity(place)?)
        })
    }

    pub(super) fn by(&mut self, place: &Place) -> String {
        self.maybe(|this| Some(format!("by {}", this.entity(place)?)))
    }

    fn amount_change(&mut self, place: &Place) -> Option<String> {
        let amount = self.number(place);
        let start = match self.word(&["deal", "heal", "gain", "lose", "raise"]) {
            "gain" => format!("gain {} {amount}{}", self.pool()?.name, self.aimed(place, "to")?),
            "lose" => format!("lose {} {amount}{}", self.pool()?.name, self.aimed(place, "from")?),
            "raise" => {
                let amount = self.maybe(|_| Some(format!("amount {amount}")));
                format!(
                    "raise {}{}{amount}",
                    self.dice.pick(&self.events)?,
                    self.aimed(place, "of")?
                )
            }
            word => format!("{word} {amount}{}", self.aimed(place, "to")?),
        };
        Some(start + &self.by(place) + &self.tagging())
    }

    pub(super) fn application(&mut self, place: &Place) -> Option<String> {
        let effect = self.dice.pick(&self.effects)?;
        let clauses = [
            self.aimed(place, "to")?,
            self.by(place),
            self.maybe(|this| Some(format!("for {}", this.duration(place)))),
            self.maybe(|this| Some(format!("stacks {}", this.number(place)))),
            self.arguments(place, &effect.parameters),
        ];
        Some(format!("apply {}{}", effect.name, clauses.concat()))
    }

    fn changing(&mut self, place: &Place) -> Option<String> {
        let who = self.named(place, Type::Entity).filter(|_| place.changes)?;
        if self.has_owners && self.dice.one_in(3) {
            return self.statement_of_owners(place);
        }
        if self.has_control && self.dice.one_in(3) {
            return self.statement_of_control(place);
        }
        if self.dimensions > 0 && self.dice.one_in(4) {
            return self.statement_of_space(place);
        }
        let ability = self.dice.pick(&self.abilities);
        let stacks = self.maybe(|this| Some(format!("({}) stacks of", this.number(place))));
        Some(match self.dice.below(22) {
            0..=3 => self.amount_change(place)?,
            4 | 5 => self.application(place)?,
            6 => format!(
                "remove{stacks} {}{}",
                self.dice.pick(&self.effects)?.name,
                self.aimed(place, "from")?
            ),
            7 if place.in_effect => format!("remove{stacks} self"),
            8 => {
                let up_to = self.maybe(|this| Some(format!("up to {}", this.number(place))));
                format!("remove {}{}{up_to}", self.having()?, self.aimed(place, "from")?)
            }
            9 if !place.in_play => {
                format!("trigger {}{}", self.expr(place, Type::Ability), self.aimed(place, "at")?)
            }
            10 if !place.in_play => {
                let Holder { name, parameters, .. } = ability?;
                format!(
                    "trigger {name}{}{}",
                    self.aimed(place, "at")?,
                    self.arguments(place, &parameters)
                )
            }
            11 => format!("interrupt {who}"),
            12 => format!(
                "{} {}{}",
                self.word(&["reset", "restart"]),
                ability?.name,
                self.aimed(place, "of")?
            ),
            13 => {
                let name = if self.dice.one_in(2) { ability?.name } else { self.pool()?.name };
                format!("hasten {name}{} by {}", self.aimed(place, "of")?, self.duration(place))
            }
            14 if !place.in_play => self.making(place)?,
            15 => format!("revive {who} with {}", self.number(place)),
            16 => format!(
                "draw {}{}",
                self.dice.pick(&self.draws[..place.draws])?,
                self.aimed(place, "for")?
            ),
            17 => format!("set {who}.{}.base = {}", self.stat()?.1, self.number(place)),
            18 => format!("set {who}.{} = {}", self.pool()?.name, self.number(place)),
            19 => format!("set {who}.{} = {}", self.word(&["team", "xp"]), self.number(place)),
            20 => {
                format!("set {who}.{}.count = {}", self.dice.pick(&self.draws)?, self.number(place))
            }
            _ => return None,
        })
    }
}
