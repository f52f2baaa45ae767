//! Expressions of a given type.

use super::*;

impl Generator {
    pub(super) fn expr(&mut self, place: &Place, ty: Type) -> String {
        if ty == Type::Entity {
            return self.entity(place).unwrap_or("nobody".into());
        }
        let depth = self.dice.below(4);
        self.nested(place, ty, depth)
    }

    pub(super) fn number(&mut self, place: &Place) -> String {
        self.expr(place, Type::Number)
    }

    pub(super) fn duration(&mut self, place: &Place) -> String {
        self.expr(place, Type::Duration)
    }

    pub(super) fn condition(&mut self, place: &Place) -> String {
        self.expr(place, Type::Condition)
    }

    pub(super) fn entity(&mut self, place: &Place) -> Option<String> {
        let name = self.named(place, Type::Entity)?;
        Some(match self.dice.below(24) {
            0 => format!(
                "(if {} then {name} else {})",
                self.nested(place, Type::Condition, 0),
                self.named(place, Type::Entity)?
            ),
            1 => self.call(place, Some(Type::Entity), 0).unwrap_or(name),
            2..=7 => self.related(place, &name).unwrap_or(name),
            _ => name,
        })
    }

    /// The call of something that gives this type. With `None`, of any routine, as a statement.
    pub(super) fn call(&mut self, place: &Place, ty: Option<Type>, depth: usize) -> Option<String> {
        let routines =
            self.routines.iter().filter(|routine| routine.may_be_called(place, ty.is_none()));
        let all = routines.chain(self.functions.iter().filter(|_| ty.is_some()));
        let fitting: Vec<_> =
            all.filter(|called| ty.is_none() || called.returns == ty).cloned().collect();
        let called = self.dice.pick(&fitting)?;
        self.call_of(&called, place, depth)
    }

    pub(super) fn call_of(
        &mut self,
        called: &Callable,
        place: &Place,
        depth: usize,
    ) -> Option<String> {
        let arguments = called.parameters.iter().map(|ty| match ty {
            Type::Entity => self.named(place, *ty),
            _ => Some(self.nested(place, *ty, depth)),
        });
        Some(format!("{}({})", called.name, arguments.collect::<Option<Vec<_>>>()?.join(", ")))
    }

    fn nested(&mut self, place: &Place, ty: Type, depth: usize) -> String {
        let found = (0..4).find_map(|_| match (depth, self.dice.below(3)) {
            (0, 0) => Some(self.literal(ty)),
            (0, 1) => self.named(place, ty),
            (0, _) => self.reading(place, ty),
            _ => self.compound(place, ty, depth - 1),
        });
        found.unwrap_or_else(|| self.literal(ty))
    }

    fn literal(&mut self, ty: Type) -> String {
        let named = match ty {
            Type::Number if self.dice.one_in(8) => {
                self.dice.pick(&self.coins).map(|coin| format!("(3 {coin})"))
            }
            Type::Ability if !self.dice.one_in(3) => {
                self.dice.pick(&self.abilities).map(|ability| ability.name)
            }
            _ => None,
        };
        let written = self.word(match ty {
            Type::Number => &[
                "0",
                "1",
                "1",
                "2",
                "7",
                "40",
                "0.5",
                "30%",
                "3.141593",
                "1_000",
                "9_000_000_000_000",
            ],
            Type::Duration => {
                &["0s", "1s", "2s", "250ms", "3 ticks", "1 tick", "2min", "1h", "0.001s"]
            }
            Type::Condition => &["true", "false"],
            _ => &["none"],
        });
        named.unwrap_or(written.to_owned())
    }

    pub(super) fn named(&mut self, place: &Place, ty: Type) -> Option<String> {
        let is_hidden = |name: &String| place.values.iter().any(|(local, _)| local == name);
        let constants = self.constants.iter().filter(|(name, _)| !is_hidden(name));
        let fitting: Vec<_> =
            place.values.iter().chain(constants).filter(|value| value.1 == ty).collect();
        self.dice.pick(&fitting).map(|(name, _)| name.clone())
    }

    fn compound(&mut self, place: &Place, ty: Type, depth: usize) -> Option<String> {
        use Type::{Condition, Duration, Number};
        let part = |this: &mut Self, ty| this.nested(place, ty, depth);
        let whole = |this: &mut Self| format!("floor({})", part(this, Number));
        Some(match (self.dice.below(12), ty) {
            (0, _) => format!(
                "(if {} then {} else {})",
                part(self, Condition),
                part(self, ty),
                part(self, ty)
            ),
            (1 | 2, _) => self.call(place, Some(ty), depth)?,
            (3 | 4, Number | Duration) => {
                format!("({} {} {})", part(self, ty), self.word(&["+", "-", "mod"]), part(self, ty))
            }
            (5, Number | Duration) => {
                format!("{} {} ({})", part(self, ty), self.word(&["*", "/"]), part(self, Number))
            }
            (6, Number | Duration) => format!("(-({}))", part(self, ty)),
            (7, Number | Duration) => match self.word(&["min", "max", "clamp", "abs"]) {
                "abs" => format!("abs({})", part(self, ty)),
                name if name == "clamp" || self.dice.one_in(2) => {
                    format!("{name}({}, {}, {})", part(self, ty), part(self, ty), part(self, ty))
                }
                name => format!("{name}({}, {})", part(self, ty), part(self, ty)),
            },
            (8, Number) => {
                format!("{}({})", self.word(&["floor", "ceil", "round", "sqrt"]), part(self, ty))
            }
            (9, Number) => format!("pow({}, {})", part(self, ty), self.word(&["2", "-1", "0"])),
            (10, Number) => format!("({} / ({}))", part(self, Duration), part(self, Duration)),
            (11, Number) if place.dice => {
                format!("{}({}, {})", self.word(&["roll", "dice"]), whole(self), whole(self))
            }
            (8, Duration) => format!("({} * ({}))", part(self, Number), part(self, ty)),
            (3 | 4, Condition) => {
                format!("({} {} {})", part(self, ty), self.word(&["and", "or"]), part(self, ty))
            }
            (5, Condition) => format!("(not {})", part(self, ty)),
            (6..=8, Condition) => {
                let ty = self.quantity();
                format!(
                    "({} {} {})",
                    part(self, ty),
                    self.word(&["<", "<=", ">", ">=", "=", "!="]),
                    part(self, ty)
                )
            }
            (9, Condition) => {
                let ty = self.any_type();
                format!("({} {} {})", part(self, ty), self.word(&["=", "!="]), part(self, ty))
            }
            (10, Condition) => format!(
                "({} {} {})",
                self.entity(place)?,
                self.word(&["=", "!="]),
                self.entity(place)?
            ),
            (11, Condition) if place.dice => format!("chance({})", part(self, Number)),
            _ => return None,
        })
    }

    fn reading(&mut self, place: &Place, ty: Type) -> Option<String> {
        use Type::{Condition, Duration, Number};
        let who = self.entity(place)?;
        if self.has_owners && self.dice.one_in(5) {
            return self.reading_of_piles(&who, ty);
        }
        if self.dimensions > 0 && place.world && self.dice.one_in(4) {
            return self.reading_of_space(place, &who, ty);
        }
        let effect = self.dice.pick(&self.effects).map(|effect| effect.name);
        let has_tags =
            place.world && place.subject && place.values.iter().any(|(word, _)| word == "ability");
        Some(match (self.dice.below(14), ty) {
            (0..=6, Number) => {
                let Live { name, kind } = self.dice.pick(&self.live[..place.live])?;
                let part = match (kind, self.dice.below(4)) {
                    (LiveKind::Stat, 0) => ".base",
                    (LiveKind::Stat, 1) if has_tags => ".tagged",
                    (LiveKind::Pool { has_max: true }, 0) => ".max",
                    _ => "",
                };
                if place.subject && self.dice.one_in(3) {
                    format!("{name}{part}")
                } else {
                    format!("{who}.{name}{part}")
                }
            }
            (7, Number) => format!("{who}.{}.stacks", effect?),
            (8, Number) => format!("{who}.team"),
            (0..=2, Condition) => format!("({who} {} {})", self.word(&["has", "lacks"]), effect?),
            (3..=5, Condition) => {
                format!("({who} {} {})", self.word(&["has", "lacks"]), self.dice.pick(&self.tags)?)
            }
            (6..=8, Condition) => format!("({who} is {})", self.word(&["alive", "dead", "busy"])),
            _ if !place.world => return None,
            (9, Number) => format!("{}.count", self.group(place)),
            (10, Number) => format!("{who}.{}.count", self.dice.pick(&self.draws)?),
            (11, Number) if self.dice.one_in(2) => {
                format!("{who}.{}", self.word(&["level", "xp", "xp.min", "xp.max"]))
            }
            (11, Number) => format!(
                "{who}.{}.{}",
                self.dice.pick(&self.offers)?,
                self.word(&["uses", "demand", "price"])
            ),
            (10, Duration) => format!("{who}.{}.refill", self.pool()?.name),
            (0..=4, Duration) => format!("{who}.{}.remaining", effect?),
            (5..=9, Duration) => {
                format!("{who}.{}.cooldown", self.dice.pick(&self.abilities)?.name)
            }
            (9 | 10, Condition) if has_tags => format!("(tagged {})", self.dice.pick(&self.tags)?),
            (11, Condition) => format!(
                "(drew {})",
                self.dice
                    .pick(&self.outcomes)
                    .filter(|_| !self.dice.one_in(4))
                    .unwrap_or("nothing".into())
            ),
            _ => {
                let effect = self.dice.pick(&self.effects[..place.keeps])?;
                let values: Vec<_> = effect
                    .parameters
                    .iter()
                    .chain(&effect.values)
                    .filter(|value| value.1 == ty)
                    .collect();
                format!("{who}.{}.{}", effect.name, self.dice.pick(&values)?.0)
            }
        })
    }

    pub(super) fn group(&mut self, place: &Place) -> String {
        let pile = self.dice.pick(&self.piles).unwrap_or_default();
        let group = match place {
            Place { subject: false, .. } => "all",
            Place { targets: true, .. } if self.dice.one_in(2) => "targets",
            _ if self.has_owners && self.dice.one_in(2) => {
                self.dice.pick(&["minions", "fallen", &pile, &pile]).unwrap()
            }
            _ => self.word(&["allies", "team", "enemies", "all"]),
        };
        group.to_owned()
    }

    /// Now and then, a `with` clause.
    pub(super) fn arguments(&mut self, place: &Place, parameters: &[Value]) -> String {
        let given: Vec<_> = parameters.iter().rev().filter(|_| self.dice.one_in(2)).collect();
        let given: Vec<_> = given
            .into_iter()
            .map(|(name, ty)| format!("{name} = {}", self.expr(place, *ty)))
            .collect();
        if given.is_empty() { String::new() } else { format!(" with {}", given.join(", ")) }
    }
}

impl Callable {
    pub(super) fn may_be_called(&self, place: &Place, alone: bool) -> bool {
        // An entry calls no routine that changes anything, since that might draw the entry's draw.
        let may_change = alone && place.changes && !place.in_entry && !place.in_play;
        place.calls
            && (may_change || !self.changes)
            && (place.dice || !self.dice)
            && (place.subject || !self.uses_caller)
    }
}
