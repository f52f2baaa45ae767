//! Whose label or text a play reads.

use super::*;

const DESCRIBED: [Kind; 5] = [Kind::Ability, Kind::Effect, Kind::Stat, Kind::Pool, Kind::Pile];

impl Scope<'_> {
    /// Parts what stands before `.label` or `.text` into an entity and what of its.
    pub(super) fn about(&mut self, written: &ast::Expr) -> Option<(Expr, About)> {
        let ast::ExprKind::Path(root, fields) = &written.kind else {
            return Some((self.entity(written)?, About::Itself));
        };
        let (last, before) = fields.split_last()?;
        let is_value_of_effect =
            before.last().is_some_and(|it| self.names.find(&it.text, Kind::Effect).is_some());
        if is_value_of_effect
            || (last.text == "owner" && !self.may_be_declared("owner", &DESCRIBED))
        {
            return Some((self.entity(written)?, About::Itself));
        }
        let who = match before.last() {
            Some(end) => self.entity(&ast::Expr {
                kind: ast::ExprKind::Path(root.clone(), before.to_vec()),
                span: root.span.to(end.span),
            }),
            None => self.entity(root),
        };
        let about = self.declaration_about(last);
        Some((who?, about?))
    }

    fn declaration_about(&mut self, name: &ast::Name) -> Option<About> {
        if let Some(thing) = self.names.find(&name.text, Kind::Thing)
            && let Some(about) = self.part_of_thing(ArchetypeId(thing.index))
        {
            self.report.refer(name.span, thing.span);
            return Some(about);
        }
        let named = self.declared_among(name, &DESCRIBED)?;
        Some(match named.kind {
            Kind::Ability => About::Ability(AbilityId(named.index)),
            Kind::Effect => About::Effect(EffectId(named.index)),
            Kind::Stat => About::Stat(StatId(named.index)),
            Kind::Pile => About::Pile(PileId(named.index)),
            _ => About::Pool(PoolId(named.index)),
        })
    }

    /// Its `use`, or else its nearest `worn`. Either may be inherited.
    fn part_of_thing(&self, thing: ArchetypeId) -> Option<About> {
        let line = std::iter::successors(Some(thing), |&id| self.catalog[id].like);
        let mut worn = line
            .take(self.catalog.archetypes.len())
            .filter_map(|id| self.names.thing_parts.get(&(id.0, Kind::Effect)));
        let used = self.catalog[thing].uses.as_ref().map(|it| About::Ability(it.ability));
        used.or_else(|| worn.next().map(|&index| About::Effect(EffectId(index))))
    }
}
