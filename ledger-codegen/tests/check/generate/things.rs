//! Owners, piles, things and questions, which only some catalogs have.

use super::*;

impl Generator {
    /// Settles which abilities and effects are those of things.
    pub(super) fn plan_things(&mut self) {
        if !self.has_owners {
            return;
        }
        for holder in self.abilities.iter_mut().chain(&mut self.effects) {
            holder.is_thing = self.dice.one_in(3);
            self.things.extend(holder.is_thing.then(|| holder.name.clone()));
        }
    }

    /// The piles, and a thing for `one having` to find.
    pub(super) fn declare_piles(&mut self, name: String) {
        for pile in self.piles.clone() {
            let place = self.own_line(self.live.len());
            let clauses = [
                self.maybe(|this| Some(format!("up to {}", this.number(&place)))),
                self.maybe(|this| Some(this.having()?.replacen("having", "holding", 1))),
                self.word(&["", " worn", " worn", " away", " worn away"]).to_owned(),
            ];
            self.declare("pile", &pile, &clauses.concat());
        }
        if let Some(tag) = self.dice.pick(&self.tags).filter(|_| self.has_owners) {
            let like = self.maybe(|this| Some(format!("like {}", this.dice.pick(&this.things)?)));
            self.declare("thing", &name, &like);
            self.line(1, format!("tags {tag}"));
            self.things.push(name);
            self.picked_tag = Some(tag);
        }
    }

    /// Starts a thing, so that the lines which follow are its ability's or its effect's.
    pub(super) fn open_thing(&mut self, keyword: &str, name: &str) {
        self.declare("thing", name, "");
        self.tags_line();
        let pile = |this: &mut Self| this.dice.pick(&this.piles);
        let from = self.maybe(|this| Some(format!("from {} or {}", pile(this)?, pile(this)?)));
        let into = self.maybe(|this| Some(format!("into {}", pile(this)?)));
        self.line(1, if keyword == "ability" { format!("use{from}{into}") } else { "worn".into() });
        self.margin = 1;
    }

    pub(super) fn archetype_or_thing(&mut self) -> Option<String> {
        self.dice.pick(&[&self.archetypes[..], &self.things].concat())
    }

    /// An entity that is reached from `who`, or by a word of its own.
    pub(super) fn related(&mut self, place: &Place, who: &str) -> Option<String> {
        let pile = self.dice.pick(&self.piles)?;
        Some(match self.dice.below(8) {
            0 | 1 => format!("{who}.owner"),
            2 if place.subject => self.word(&["owner", "thing"]).to_owned(),
            3 => "nobody".to_owned(),
            4 if place.world => format!("{who}.{}.source", self.dice.pick(&self.effects)?.name),
            5 if place.world && place.subject => format!("{pile}(1)"),
            6 if place.world && place.dice => format!("{who}.{pile}(roll(1, 2))"),
            7 if place.world => format!("{who}.{pile}(2)"),
            _ => return None,
        })
    }

    pub(super) fn reading_of_piles(&mut self, who: &str, ty: Type) -> Option<String> {
        let pile = self.dice.pick(&self.piles)?;
        Some(match (self.dice.one_in(2), ty) {
            (true, Type::Number) => format!("{who}.{pile}.count"),
            (false, Type::Number) => format!("{who}.place"),
            (true, Type::Condition) => format!("({who} is in {pile})"),
            (false, Type::Condition) => format!("({who} is {})", self.archetype_or_thing()?),
            _ => return None,
        })
    }

    /// `into`, a pile and whose it is, and `with`, each now and then.
    pub(super) fn making_clauses(&mut self, place: &Place) -> String {
        let into = self.maybe(|this| Some(format!("into {}", this.pile_of(place)?)));
        let stat = self.stat().filter(|_| self.has_owners);
        into + &self.maybe(|this| Some(format!("with {} = {}", stat?.1, this.number(place))))
    }

    pub(super) fn making(&mut self, place: &Place) -> Option<String> {
        let made = match self.dice.below(4) {
            0 if self.has_owners => format!("copy of {}", self.entity(place)?),
            1 if self.has_owners => {
                let tag = self.picked_tag.clone()?;
                // Where `new` is a tag, it does not end the list.
                let can_be_new = self.dice.one_in(2) && !self.tags.iter().any(|tag| tag == "new");
                let new = if can_be_new { " new" } else { "" };
                return Some(format!("make one having {tag}{new} into {}", self.pile_of(place)?));
            }
            _ => self.archetype_or_thing()?,
        };
        let at =
            self.maybe(|this| (this.dimensions > 0).then(|| format!("at {}", this.point(place))));
        Some(format!("make {made}{at}{}", self.making_clauses(place)))
    }

    fn pile_of(&mut self, place: &Place) -> Option<String> {
        Some(format!("{} of {}", self.dice.pick(&self.piles)?, self.entity(place)?))
    }

    /// A `move` or a `swap`.
    pub(super) fn moving(&mut self, place: &Place) -> Option<String> {
        let (who, pile) = (self.entity(place)?, self.pile_of(place)?);
        let start = match self.dice.below(4) {
            0 => format!("move {who} out"),
            1 => format!("swap {who} with {}", self.entity(place)?),
            _ => {
                let at = format!(" at {}", self.number(place));
                let at = self.dice.pick(&["", " at top", " at bottom", " at random", &at])?;
                format!("move {who} into {pile}{at}{}", self.word(&["", "", " swapping"]))
            }
        };
        // A tag may be called `into`, which here would end the list.
        let tags = self.some_tags(" ").filter(|tags| !tags.contains("into"));
        Some(start + &self.by(place) + &self.maybe(|_| Some(format!("as {}", tags?))))
    }

    pub(super) fn statement_of_owners(&mut self, place: &Place) -> Option<String> {
        let who = self.entity(place)?;
        Some(match self.dice.below(8) {
            0 => format!("shuffle {}", self.pile_of(place)?),
            1 => format!("set {who}.owner = {}", self.entity(place)?),
            2 if !place.in_play => format!("leave {who}"),
            3 if !place.in_play => format!("kill {who}{}", self.by(place)),
            4 if !place.in_play => format!("trigger use {who}{}", self.with_for_a_thing(place)),
            _ => self.moving(place)?,
        })
    }

    pub(super) fn with_for_a_thing(&mut self, place: &Place) -> String {
        let used = self.dice.pick(&self.abilities).filter(|ability| ability.is_thing);
        self.arguments(place, &used.unwrap_or_default().parameters)
    }

    /// The first word of a loop, and the clauses before its `when`. `inner` has its name.
    pub(super) fn order_or_question(
        &mut self,
        outer: &Place,
        inner: &Place,
        name: &str,
    ) -> (&'static str, String) {
        let mut whole = outer.clone();
        whole.values.retain(|(other, _)| other != name);
        let count = self.number(&whole);
        if self.has_questions && outer.changes && !outer.in_play && self.dice.one_in(2) {
            let count =
                self.maybe(|this| Some(format!("{} {count}", this.word(&["exactly", "up to"]))));
            return ("ask", count + &self.by(&whole));
        }
        let ty = self.quantity();
        let order = match self.dice.below(4) {
            0 if outer.dice => " shuffled".to_owned(),
            1 => String::new(),
            _ => format!(" {} {}", self.word(&["lowest", "highest"]), self.expr(inner, ty)),
        };
        ("for each", order + &self.maybe(|_| Some(format!("up to {count}"))))
    }

    pub(super) fn step_of_things(&mut self, place: &Place, who: &str) -> Option<String> {
        let (other, calm) = (self.made(place)?, Place { dice: false, ..place.clone() });
        Some(match self.dice.below(6) {
            0 if self.has_questions => format!("expect asks {who} among {other}"),
            1 if self.has_questions => format!("answer {}", self.entity(&calm)?),
            2 => format!(
                "expect preview {who} using {other} {other}.price.{} = 1",
                self.pool()?.name
            ),
            _ => format!(
                "use {who} {other} at {}{}",
                self.entity(place)?,
                self.with_for_a_thing(place)
            ),
        })
    }
}
