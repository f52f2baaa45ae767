//! Control and space, which only some catalogs have.

use super::*;

impl Generator {
    pub(super) fn space_line(&mut self) {
        if self.dice.one_in(2) {
            let space = self.word(&["2", "2", "3", "2 squares", "2 taxicab", "2 hexes"]);
            self.dimensions = if space == "3" { 3 } else { 2 };
            self.line(0, format!("space {space}"));
        }
    }

    /// A `together` or an `afterwards`, with its lines.
    pub(super) fn deferring(&mut self, place: &Place, depth: usize) {
        if !place.changes || self.dice.one_in(2) {
            self.line(depth, "together");
            return self.block(place, depth + 1);
        }
        self.line(depth, "afterwards");
        let queued = Place { settable: Vec::new(), before: false, returns: None, ..place.clone() };
        self.block(&queued, depth + 1);
    }

    pub(super) fn statement_of_control(&mut self, place: &Place) -> Option<String> {
        let up_to = self.maybe(|this| Some(format!("up to {}", this.number(place))));
        let timed = match self.dice.one_in(2) {
            true => self.dice.pick(&self.abilities).map(|ability| ability.name),
            false => self.pool().map(|pool| pool.name),
        };
        Some(match self.dice.below(9) {
            0 => format!("remove all {}{}{up_to}", self.having()?, self.aimed(place, "from")?),
            1 | 2 => {
                let which = if self.dice.one_in(2) {
                    self.having()?
                } else {
                    self.dice.pick(&self.effects)?.name
                };
                let (from, to) = (self.aimed(place, "from")?, self.entity(place)?);
                format!("{} {which}{from} to {to}{up_to}", self.word(&["copy", "pass"]))
            }
            3 => {
                format!("delay {}{} by {}", timed?, self.aimed(place, "of")?, self.duration(place))
            }
            4 => format!("restart {}{}", timed?, self.aimed(place, "of")?),
            5 if !place.in_play => format!("restock {}", self.named(place, Type::Entity)?),
            6 | 7 if place.hears_act => {
                format!(
                    "trigger same{}",
                    self.maybe(|this| Some(format!("at {}", this.entity(place)?)))
                )
            }
            _ => self.acting(place)?,
        })
    }

    /// An `act` or a `use` of a catalog's.
    pub(super) fn acting(&mut self, place: &Place) -> Option<String> {
        let ability = self.dice.pick(&self.abilities).filter(|_| !place.in_play)?;
        let (what, with) = match self.dice.below(4) {
            0 if self.has_owners => {
                (format!("use {}", self.entity(place)?), self.with_for_a_thing(place))
            }
            1 => (format!("act {}", self.expr(place, Type::Ability)), String::new()),
            _ => (format!("act {}", ability.name), self.arguments(place, &ability.parameters)),
        };
        let at = match self.dice.below(5) {
            0 => String::new(),
            1 => format!(" at {}, {}", self.entity(place)?, self.entity(place)?),
            2 => format!(" at {}{}", self.group(place), self.within(place)),
            _ => format!(" at {}", self.entity(place)?),
        };
        Some(what + &at + &with)
    }

    /// Now and then, an `as` clause.
    pub(super) fn tagging(&mut self) -> String {
        if self.has_control && self.dice.one_in(4) {
            let added = self.maybe(|this| this.some_tags(" "));
            return format!(
                " as same{added}{}",
                self.maybe(|this| Some(format!("without {}", this.some_tags(" ")?)))
            );
        }
        self.maybe(|this| Some(format!("as {}", this.some_tags(" ")?)))
    }

    /// An effect's lines that make instances idle. `place` is that of a `keep` line.
    pub(super) fn idling(&mut self, place: &Place) {
        let ty = self.quantity();
        let strongest = format!("strongest {}", self.expr(place, ty));
        let suppresses = self.having().map(|tags| tags.replacen("having", "suppresses", 1));
        self.some_of(&[&strongest]);
        self.some_of(suppresses.as_deref().as_slice());
    }

    pub(super) fn statement_of_space(&mut self, place: &Place) -> Option<String> {
        if self.dice.one_in(4) {
            return Some(format!("unplace {}", self.entity(place)?));
        }
        let placings: Option<Vec<_>> = (0..=self.dice.below(2))
            .map(|_| Some(format!("{} at {}", self.entity(place)?, self.point(place))))
            .collect();
        Some(format!("place {}", placings?.join(" and ")))
    }

    pub(super) fn point(&mut self, place: &Place) -> String {
        let count = 2 + self.dice.below(self.dimensions - 1);
        (0..count).map(|_| self.length(place)).collect::<Vec<_>>().join(", ")
    }

    /// Mostly a small number, so that things are often near each other.
    pub(super) fn length(&mut self, place: &Place) -> String {
        if self.dice.one_in(4) { self.number(place) } else { self.dice.below(6).to_string() }
    }

    fn spot(&mut self, place: &Place) -> String {
        let who = self.entity(place).filter(|_| self.dice.one_in(2));
        who.unwrap_or_else(|| format!("({})", self.point(place)))
    }

    /// In a catalog with a space, often the clause that makes a group a near one.
    pub(super) fn within(&mut self, place: &Place) -> String {
        if self.dimensions == 0 || self.dice.one_in(2) {
            return String::new();
        }
        let has_centre = !place.subject || self.dice.one_in(2);
        let centre = if has_centre { format!(" of {}", self.spot(place)) } else { String::new() };
        format!(" within {}{centre}", self.length(place))
    }

    pub(super) fn reading_of_space(
        &mut self,
        place: &Place,
        who: &str,
        ty: Type,
    ) -> Option<String> {
        Some(match (self.dice.below(3), ty) {
            (0, Type::Number) => format!("{who}.{}", self.word(&["x", "y", "z"])),
            (1, Type::Number) => format!("distance({who}, {})", self.spot(place)),
            (_, Type::Number) => format!("({}{}).count", self.group(place), self.within(place)),
            (_, Type::Condition) => format!("({who} is placed)"),
            _ => return None,
        })
    }
}
