//! Plays.

use super::*;

impl Generator {
    pub(super) fn plays(&mut self) {
        self.margin = 0;
        self.comment(0);
        self.line(0, "catalog game.ledger");
        for _ in 0..2 {
            self.comment(0);
            let title = self.word(&[
                "",
                "2 fast",
                "{braces} {0} \\ */ ```",
                "\u{202e}Сила 魔力",
                "fn",
                "fn",
            ]);
            let seeds = self.word(&["", "", " over 3 seeds"]);
            self.line(0, format!("play \"{title}\"{seeds}"));
            let mut place = Place { in_play: true, ..self.anywhere() };
            for _ in 0..3 {
                self.make(&mut place);
            }
            for _ in 0..40 {
                match self.dice.below(3) {
                    0 => self.statement(&mut place, 1),
                    1 => self.step(&place).map(|step| self.line(1, step)),
                    _ => self
                        .expectation(&place, !seeds.is_empty())
                        .map(|text| self.line(1, format!("expect {text}"))),
                };
            }
            self.line(1, "expect true");
        }
    }

    fn make(&mut self, place: &mut Place) -> Option<()> {
        let (archetype, name) = (self.archetype_or_thing()?, self.unused_name(&place.reserved));
        let clauses =
            self.word(&["", " team 1", " team 2 look 7"]).to_owned() + &self.making_clauses(place);
        self.line(1, format!("make {name} {archetype}{clauses}"));
        place.values.push((name.clone(), Type::Entity));
        place.reserved.push((name, Type::Entity));
        Some(())
    }

    /// An entity by its name, as a step needs it.
    pub(super) fn made(&mut self, place: &Place) -> Option<String> {
        self.dice.pick(&place.reserved).map(|(name, _)| name)
    }

    fn aim(&mut self, place: &Place, ability: &Holder, least: usize) -> Option<String> {
        let targets: Option<Vec<_>> =
            (0..self.dice.below(3).max(least)).map(|_| self.made(place)).collect();
        let at = Some(targets?.join(", "))
            .filter(|targets| !targets.is_empty())
            .map(|targets| format!(" at {targets}"));
        Some(at.unwrap_or_default() + &self.arguments(place, &ability.parameters))
    }

    fn step(&mut self, place: &Place) -> Option<String> {
        let (who, ability) = (self.made(place)?, self.dice.pick(&self.abilities));
        let outcome =
            self.word(&["", "\n  expect done", "\n  expect refused Dead", "\n  expect fault"]);
        let calm = &Place { dice: false, ..place.clone() };
        Some(match self.dice.below(14) {
            10 => format!("try act {who} {}", ability?.name),
            11 => format!("advance until {} up to 3 ticks", self.condition(calm)),
            12 => format!(
                "repeat until {} up to 2\n    make {}",
                self.condition(calm),
                self.archetype_or_thing()?
            ),
            13 => format!("report figure = {}", self.number(calm)),
            0 | 1 => format!(
                "act {who} {}{}{outcome}",
                ability.clone()?.name,
                self.aim(place, &ability?, 0)?
            ),
            2 => {
                let ability = ability.filter(|ability| ability.travels)?;
                format!("land {} by {who}{}", ability.name, self.aim(place, &ability, 1)?)
            }
            3 => format!("advance min({}, 5s)", self.duration(place)),
            4 => format!("leave {who}"),
            5 => self.word(&["save", "reload \"game.ledger\"", "covers {0} \\ */"]).to_owned(),
            6 => format!(
                "trade {who} {} {}{outcome}",
                self.made(place)?,
                self.dice.pick(&self.offers).unwrap_or("Absent".into())
            ),
            7 => format!("restock {who}{outcome}"),
            9 if self.has_owners || self.has_questions => self.step_of_things(place, &who)?,
            8 => format!(
                "let instance_ = {}\n  remove instance_",
                self.application(place).filter(|_| !self.is_named("instance_", place))?
            ),
            _ => return None,
        })
    }

    fn is_named(&self, name: &str, place: &Place) -> bool {
        self.taken.contains(name) || place.values.iter().any(|(other, _)| other == name)
    }

    fn expectation(&mut self, place: &Place, has_seeds: bool) -> Option<String> {
        let place = &Place { dice: false, ..place.clone() };
        let (who, ability, ty) =
            (self.made(place), self.dice.pick(&self.abilities), self.quantity());
        let [actual, expected, tolerance] = [(); 3].map(|()| self.expr(place, ty));
        Some(match self.dice.below(12) {
            0 => format!("{actual} = {expected} within {tolerance}"),
            1 if has_seeds => format!("mean {actual} = {expected} within {tolerance}"),
            2 if has_seeds => format!("mean ({}) = 0.5", self.condition(place)),
            3 => {
                let ability = ability?;
                let targets = self.aim(place, &Holder::default(), 0)?;
                let end = if self.dice.one_in(2) {
                    "refused Busy".into()
                } else {
                    format!("{}.team = 1", self.made(place)?)
                };
                format!("preview {} {}{targets} {end}", who?, ability.name)
            }
            4 => format!("coverage {} {} = 1", ability?.name, self.word(&["used", "refused"])),
            5 => {
                let effect = self.dice.pick(&self.effects).filter(|effect| effect.rules > 0)?;
                format!(
                    "coverage {} rule {} {} = 1",
                    effect.name,
                    effect.rules,
                    self.word(&["heard", "fired"])
                )
            }
            6 => format!(
                "{}({}) shows \"{{0}} \\\"",
                self.pool().filter(|pool| pool.kind == LiveKind::Coins)?.name,
                self.number(place)
            ),
            7 => format!("{} offers {}", who?, self.dice.pick(&self.offers)?),
            8 => format!("{}.{}.price.{} = 1", who?, ability?.name, self.pool()?.name),
            9 => {
                let Holder { name, values, .. } = ability?;
                let (shown, ty) = self.dice.pick(&values)?;
                format!(
                    "{}.{name}.{shown}.{} = {}",
                    who?,
                    self.word(&["low", "high"]),
                    self.expr(place, ty)
                )
            }
            _ => self.condition(place),
        })
    }
}
