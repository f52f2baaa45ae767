//! Names joined by dots: `who.Stat.base`, `allies.count`, `paid.Mana`.

use super::resolve::either;
use super::words::ENTITIES;
use super::*;
use crate::check::names::{self, Named};
use crate::symbols::Kind;
use crate::syntax::ast::{self, Name};

impl Scope<'_> {
    pub fn path(&mut self, root: &ast::Expr, fields: &[Name], span: Span) -> Option<Expr> {
        let number = |kind| Some(Expr { kind, ty: Type::Number, span });
        let mut fields = fields.to_vec();
        let mut who = None;
        if spelled(&fields) == ["count"]
            && let Some(group) = self.as_group(root)
        {
            if group.within.is_some() || self.names.find(&group.name.text, Kind::Pile).is_none() {
                return number(ExprKind::GroupCount(self.members(&group, span)?));
            }
            // A whole pile's count is a reading of its owner, which a modifier can follow.
            let owner = match &group.of {
                Some(owner) => self.entity(owner),
                None => self.subject(span, || {
                    format!("say whose it is, as in `hero.{}.count`", group.name.text)
                }),
            };
            fields.insert(0, group.name);
            return self.readings(owner?, root.span, &fields, span);
        }
        if let ast::ExprKind::Name(name) = &root.kind
            && !self.is_named_entity(&name.text)
        {
            let text = name.text.as_str();
            let kind = self.names.shared.get(text).map(|named| named.kind);
            match (kind, spelled(&fields).as_slice()) {
                (Some(Kind::Pile), ["count"]) => {}
                (_, ["cost"]) if self.names.find(text, Kind::Ability).is_some() => {
                    return number(ExprKind::Literal(self.first_cost(name, span)?));
                }
                (Some(Kind::Stat), ["base" | "tagged"])
                | (Some(Kind::Pool | Kind::Item | Kind::Coins), ["max" | "refill"]) => {}
                (_, [_]) if text == "paid" => return number(self.paid(&fields[0], span)?),
                _ if ENTITIES.contains(&text) => who = Some(self.entity(root)?),
                (Some(Kind::Effect | Kind::Ability | Kind::Draw | Kind::Thing), _)
                    if !self.names.is_in_doubt(text) =>
                {
                    let whose = match self.context.owner {
                        Owner::Effect(_) => "holder",
                        Owner::Play => "hero",
                        _ => "self",
                    };
                    let written = self.quoted(span);
                    return self.error(
                        span,
                        format!("`{written}` does not say whose"),
                        format!("name the entity, as in `{whose}.{written}`"),
                    );
                }
                (Some(Kind::Choice), [member, ..]) => {
                    let message = format!("a member of `{text}` is written with no dot");
                    return self.error(span, message, format!("write `{member}` alone"));
                }
                (Some(Kind::Stat | Kind::Pool | Kind::Item | Kind::Coins | Kind::Pile), _) => {}
                _ => who = Some(self.entity(root)?),
            }
            if who.is_none() {
                let written = self.quoted(span);
                who = Some(
                    self.subject(span, || format!("say whose it is, as in `hero.{written}`"))?,
                );
                fields.insert(0, name.clone());
            }
        }
        let who = who.or_else(|| self.entity(root))?;
        self.readings(who, root.span, &fields, span)
    }

    /// What some fields read, each of the entity that those before it give.
    fn readings(
        &mut self,
        mut who: Expr,
        root: Span,
        mut fields: &[Name],
        span: Span,
    ) -> Option<Expr> {
        while !fields.is_empty() {
            let (reading, ty, used) = self.first_reading(fields, span)?;
            let span = if used == fields.len() { span } else { root.to(fields[used - 1].span) };
            self.may_read_of_entity(&reading, span)?;
            let kind = ExprKind::Read(who.into(), reading);
            who =
                if ty == Type::Entity { self.linked(kind, span)? } else { Expr { kind, ty, span } };
            fields = &fields[used..];
        }
        Some(who)
    }

    fn paid(&mut self, pool: &Name, span: Span) -> Option<ExprKind> {
        let pool = self.resolve(pool)?;
        let hint = match self.context.part {
            Part::Body => return Some(ExprKind::Paid(pool)),
            Part::Hit => "a hit can land long after the act: read `paid` in the ability's body",
            _ => "only an ability's body knows what its act paid",
        };
        self.error(span, format!("`paid` cannot be read in {}", self.context.what), hint)
    }

    fn may_read_of_entity(&mut self, reading: &Reading, span: Span) -> Option<()> {
        let (reach, thing) = match reading {
            Reading::Stat(_) | Reading::Pool(_) | Reading::StatBase(_) | Reading::PoolMax(_) => {
                return Some(());
            }
            Reading::Coordinate(axis) => {
                return self.may_read_positions([".x", ".y", ".z"][*axis], span);
            }
            Reading::StatTagged(_) => return self.may_read_tags(span),
            Reading::Price(..) | Reading::ThingPrice(_) | Reading::Shown { .. }
                if self.context.owner != Owner::Play =>
            {
                let message = format!("`{}` cannot be read in a catalog", self.quoted(span));
                return self.error(
                    span,
                    message,
                    "`low`, `high` and `price` are for plays and the game's interface",
                );
            }
            Reading::Price(..) | Reading::ThingPrice(_) | Reading::Shown { .. } => {
                (Reach::World, "tooltips")
            }
            Reading::SourceOf(_) => (Reach::World, "the source of an effect through an entity"),
            Reading::Remaining(_) | Reading::Cooldown(_) | Reading::Refill(_) => {
                (Reach::World, "time")
            }
            Reading::Value(..) => {
                (Reach::World, "an instance's parameters and kept values through an entity")
            }
            Reading::DrawCount(_) => (Reach::World, "draw counts"),
            Reading::Level | Reading::Xp | Reading::XpMin | Reading::XpMax | Reading::Offer(..) => {
                (Reach::World, "traders")
            }
            _ => (Reach::Live, "an entity's state"),
        };
        self.may_read(reach, thing, span)
    }

    /// What some fields start by reading, and how many that takes: all, unless it gives an entity.
    fn first_reading(&mut self, fields: &[Name], span: Span) -> Option<(Reading, Type, usize)> {
        if let Some(reading) = self.entity_of_effect(fields) {
            return Some((reading?, Type::Entity, 2));
        }
        let (first, words) = (&fields[0], spelled(fields));
        let declared = self.names.shared.get(&first.text).copied();
        let parts = [Kind::Effect, Kind::Ability].map(|kind| self.names.find(&first.text, kind));
        for named in parts.into_iter().flatten().chain(declared) {
            if let Some(found) = self.declared_reading(named, fields, span) {
                self.report.refer(first.span, named.span);
                return found.map(|(reading, ty)| (reading, ty, fields.len()));
            }
        }
        let is_of_offer = matches!(words[..], [_, "uses" | "demand" | "price"])
            && self.find_listed(&first.text, Kind::Offer).is_some();
        if first.text == "owner" && !is_of_offer {
            self.report.uses_owners = true;
            return Some((Reading::Owner, Type::Entity, 1));
        }
        let of_offer = |scope: &mut Self, reading| {
            Some(Reading::Offer(scope.listed(first, Kind::Offer)?, reading))
        };
        let may_be_offer =
            declared.is_none() || self.find_listed(&first.text, Kind::Offer).is_some();
        let reading = match words.as_slice() {
            ["team"] => Reading::Team,
            ["level"] => Reading::Level,
            ["xp"] => Reading::Xp,
            ["xp", "min"] => Reading::XpMin,
            ["xp", "max"] => Reading::XpMax,
            [_, "uses"] if may_be_offer => of_offer(self, OfferReading::Uses)?,
            [_, "demand"] if may_be_offer => of_offer(self, OfferReading::Demand)?,
            [_, "price"] if may_be_offer => of_offer(self, OfferReading::Price)?,
            ["place"] => Reading::Place,
            [word] if self.names.doubted.contains(*word) => return None,
            ["x"] => Reading::Coordinate(0),
            ["y"] => Reading::Coordinate(1),
            ["z"] => Reading::Coordinate(2),
            ["price", _] => Reading::ThingPrice(self.resolve(&fields[1])?),
            _ => return self.report_wrong_reading(declared, fields, span),
        };
        self.report.uses_owners |= reading == Reading::Place;
        Some((reading, Type::Number, fields.len()))
    }

    /// The outer `None` means that this declaration has no such reading, and the inner an error.
    fn declared_reading(
        &mut self,
        named: Named,
        fields: &[Name],
        span: Span,
    ) -> Option<Option<(Reading, Type)>> {
        let index = named.index;
        let kind = if named.is(Kind::Pool) { Kind::Pool } else { named.kind };
        if let (Kind::Effect, [_, name]) = (kind, fields)
            && let Some(found) = self.effect_value(EffectId(index), name)
        {
            return Some(found);
        }
        let (reading, ty) = match (kind, &spelled(fields)[1..]) {
            (Kind::Stat, []) => (Reading::Stat(StatId(index)), Type::Number),
            (Kind::Stat, ["base"]) => (Reading::StatBase(StatId(index)), Type::Number),
            (Kind::Stat, ["tagged"]) => (Reading::StatTagged(StatId(index)), Type::Number),
            (Kind::Pool, []) => (Reading::Pool(PoolId(index)), Type::Number),
            (Kind::Pool, ["max"]) => {
                let bounded =
                    self.bounded(PoolId(index), span, "give it one in its `pool` line, with `max`");
                return Some(bounded.map(|pool| (Reading::PoolMax(pool), Type::Number)));
            }
            (Kind::Pool, ["refill"]) => (Reading::Refill(PoolId(index)), Type::Duration),
            (Kind::Effect, ["stacks"]) => (Reading::Stacks(EffectId(index)), Type::Number),
            (Kind::Effect, ["remaining"]) => (Reading::Remaining(EffectId(index)), Type::Duration),
            (Kind::Ability, ["cooldown"]) => (Reading::Cooldown(AbilityId(index)), Type::Duration),
            (Kind::Ability | Kind::Effect, [shown, end @ ("low" | "high")])
                if *shown != "price"
                    || kind == Kind::Effect
                    || !self.names.shared.contains_key(*end) =>
            {
                // A thing's `use` comes before its `worn`.
                let used = self.names.find(&fields[0].text, Kind::Ability).map(|it| it.index);
                let is_shown =
                    |it: &usize| names::position(&self.names.abilities[*it].shows, shown).is_some();
                let (of, shows) = match used.filter(is_shown) {
                    Some(it) => (Showing::Ability(AbilityId(it)), &self.names.abilities[it].shows),
                    None if kind == Kind::Ability => return None,
                    None => (Showing::Effect(EffectId(index)), &self.names.effects[index].shows),
                };
                let at = names::position(shows, shown)?;
                let shown = &shows[at];
                self.report.refer(fields[1].span, shown.span);
                let reading = Reading::Shown { of, index: at, high: *end == "high" };
                // In a catalog the type may not be known yet, and the reading is refused anyway.
                let in_catalog = (self.context.owner != Owner::Play).then_some(Type::Number);
                return Some(shown.ty.or(in_catalog).map(|ty| (reading, ty)));
            }
            (Kind::Ability, ["price", _]) => {
                let pool = self.resolve(&fields[2]);
                return Some(
                    pool.map(|pool| (Reading::Price(AbilityId(index), pool), Type::Number)),
                );
            }
            (Kind::Pile, ["count"]) => (Reading::PileCount(PileId(index)), Type::Number),
            (Kind::Draw, ["count"]) => (Reading::DrawCount(DrawId(index)), Type::Number),
            _ => return None,
        };
        Some(Some((reading, ty)))
    }

    pub(super) fn effect_value(
        &mut self,
        effect: EffectId,
        name: &Name,
    ) -> Option<Option<(Reading, Type)>> {
        let Signature { parameters, keeps, .. } = &self.names.effects[effect.0];
        let (index, value) = parameters
            .iter()
            .chain(keeps)
            .enumerate()
            .find(|(_, value)| value.name == name.text)?;
        self.report.refer(name.span, value.span);
        let ty = match index.checked_sub(parameters.len()) {
            Some(kept) => self.kept_type(effect, kept, name.span),
            None => value.ty,
        };
        Some(ty.map(|ty| (Reading::Value(effect, index), ty)))
    }

    /// Succeeds if a pool has a max.
    pub fn bounded(&mut self, pool: PoolId, span: Span, hint: &str) -> Option<PoolId> {
        if self.names.bounded[pool.0] {
            return Some(pool);
        }
        let Head { name, line, .. } = &self.catalog[pool].head;
        let error = Diagnostic::error(span, format!("`{name}` has no max"));
        self.report.fail(error.label(line.span, "declared here").hint(hint))
    }

    fn report_wrong_reading<T>(
        &mut self,
        declared: Option<Named>,
        fields: &[Name],
        span: Span,
    ) -> Option<T> {
        let (names, first) = (self.names, &fields[0]);
        let text = first.text.as_str();
        if fields.iter().any(|field| names.doubted.contains(&field.text)) {
            return None;
        }
        let own = |values: &'_ [names::Value], end: &str| -> Vec<String> {
            values.iter().map(|value| format!("{}{end}", value.name)).collect()
        };
        let list = |words: &[&str]| words.iter().map(|word| word.to_string()).collect::<Vec<_>>();
        let of_effect = |index: usize| {
            let Signature { parameters, keeps, shows, .. } = &names.effects[index];
            let values =
                [own(parameters, ""), own(keeps, ""), own(shows, ".low"), own(shows, ".high")];
            [list(&["stacks", "remaining", "source"]), values.concat()].concat()
        };
        let of_ability = |index: usize| {
            let shows = &names.abilities[index].shows;
            [list(&["cooldown", "price.Pool"]), own(shows, ".low"), own(shows, ".high")].concat()
        };
        let (effect, ability) = (names.find(text, Kind::Effect), names.find(text, Kind::Ability));
        let endings = match declared.map(|named| (named.kind, named.index)) {
            Some((Kind::Stat, _)) => list(&["base", "tagged"]),
            Some((Kind::Pool, _)) => list(&["max", "refill"]),
            Some((Kind::Item | Kind::Coins, _)) => list(&["max"]),
            Some((Kind::Draw, _)) => list(&["count"]),
            Some((Kind::Pile, _)) => list(&["count"]),
            _ if effect.or(ability).is_some() => {
                let of_effect = effect.map(|named| of_effect(named.index)).unwrap_or_default();
                [of_effect, ability.map(|named| of_ability(named.index)).unwrap_or_default()]
                    .concat()
            }
            _ if self.find_listed(text, Kind::Offer).is_some() => {
                list(&["uses", "demand", "price"])
            }
            _ if text == "xp" => list(&["min", "max"]),
            None if matches!(text, "alive" | "dead" | "busy" | "placed") => {
                return self.error(
                    span,
                    format!("`{text}` is not read with a dot"),
                    format!("write `who is {text}`"),
                );
            }
            None if matches!(text, "team" | "level" | "place" | "x" | "y" | "z") => {
                return self.error(span, format!("nothing can follow `.{text}`"), "it is a number");
            }
            _ => {
                let kinds: &[Kind] = match fields.get(1).map(|field| field.text.as_str()) {
                    None => &[Kind::Stat, Kind::Pool],
                    Some("base" | "tagged") => &[Kind::Stat],
                    Some("max" | "refill") => &[Kind::Pool],
                    Some("cooldown" | "price") => &[Kind::Ability],
                    Some("count") => &[Kind::Draw, Kind::Pile],
                    Some(_) if fields.len() > 2 => &[Kind::Ability],
                    Some(_) => &[Kind::Effect],
                };
                return self.declared_among(first, kinds).and(None);
            }
        };
        declared.inspect(|named| self.report.refer(first.span, named.span));
        let written = spelled(&fields[1..]).join(".");
        let message = match written.as_str() {
            "" => format!("`{text}` alone is not something that an entity has"),
            _ => format!("`{text}` has no `.{written}`"),
        };
        let error = self.report.suggest(
            Diagnostic::error(span, message),
            &written,
            endings.iter().map(String::as_str),
        );
        let readable = either(endings.iter().take(8).map(|ending| format!("`{text}.{ending}`")));
        self.report.fail(error.hint(format!("what can be read is {readable}")))
    }
}

fn spelled(fields: &[Name]) -> Vec<&str> {
    fields.iter().map(|field| field.text.as_str()).collect()
}
