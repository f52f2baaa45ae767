//! Species and professions.

use super::*;
use crate::check::scope::{all, optional};
use crate::check::{limits, lists};
use crate::symbols::Kind;

impl<'a> Checker<'a> {
    pub fn check_trades(&mut self) {
        for (index, block) in self.written.blocks(Kind::Species).iter().enumerate() {
            self.warn_of_repeats(block);
            self.catalog.species[index].levels = vec![0];
            block.members().for_each(|member| _ = self.species_line(SpeciesId(index), member));
        }
        for (index, block) in self.written.blocks(Kind::Profession).iter().enumerate() {
            self.warn_of_repeats(block);
            self.profession(ProfessionId(index), block);
        }
    }

    fn species_line(&mut self, id: SpeciesId, member: &ast::Member) -> Option<()> {
        match &member.kind {
            MemberKind::Offers(count) => {
                self.catalog[id].offers = self.small(count, "the number of `offers`", 0)
            }
            MemberKind::Levels(starts) => self.catalog[id].levels = self.levels(starts)?,
            MemberKind::Restocks { count, day, gap } => {
                let count = self.small(count, "the number of `restocks`", 0);
                let (day, gap) = (
                    self.ticks(day, "a day", 1),
                    optional(gap, |gap| self.ticks(gap, "a `gap`", 0)),
                );
                self.catalog[id].restocks =
                    Some(Restocks { count: count?, day: day?, gap: gap?.unwrap_or(0) });
            }
            _ => {}
        }
        Some(())
    }

    fn levels(&mut self, written: &[ast::Expr]) -> Option<Vec<u64>> {
        let starts = all(written.iter().map(|start| self.whole(start, "a level's start", 0)))?;
        let (place, message) = match starts.windows(2).position(|pair| pair[0] >= pair[1]) {
            _ if *starts.first()? != 0 => {
                (0, format!("the first level must start at 0, not {}", starts[0]))
            }
            Some(at) => (
                at + 1,
                format!("`levels` must rise, but {} follows {}", starts[at + 1], starts[at]),
            ),
            None => return Some(starts),
        };
        let hint = "list the experience at which each level starts, as in `levels 0, 10, 70`";
        self.report.fail(Diagnostic::error(written[place].span, message).hint(hint))
    }

    fn ticks(&mut self, written: &ast::Expr, what: &'static str, least: i64) -> Option<u64> {
        let mut scope = self.scope(Context::constant(what));
        let length = scope.duration(written)?;
        let ticks = scope.value(&length)?.round().to_i64();
        if ticks < least {
            let message = format!(
                "{what} {}",
                if least == 0 { "cannot be negative" } else { "must be at least a tick" }
            );
            return self.report.fail(Diagnostic::error(written.span, message));
        }
        u64::try_from(ticks).ok()
    }

    fn profession(&mut self, id: ProfessionId, block: &Parts<'a>) {
        let mut tags = Vec::new();
        for member in block.members() {
            match &member.kind {
                MemberKind::Tags(names) => {
                    tags.extend(self.resolver().tags(names).unwrap_or_default())
                }
                MemberKind::Offers(count) => {
                    self.catalog[id].places = self.small(count, "the number of `offers`", 0)
                }
                _ => {}
            }
        }
        let offers = self.listed(block, "offer", |kind| match kind {
            MemberKind::Offer(offer) => Some((&offer.declared, offer)),
            _ => None,
        });
        if let Some(extra) = offers.get(limits::DECLARATIONS) {
            self.report.add(limits::exceeded(
                extra.head.line.span,
                "a profession",
                limits::DECLARATIONS,
                "offers",
            ));
        }
        self.catalog[id].tags = lists::unique(tags);
        self.catalog[id].offers =
            offers.into_iter().filter_map(|offer| self.offer(offer, block.broken)).collect();
    }

    fn offer(
        &mut self,
        Listed { head, written }: Listed<ast::Offer>,
        broken: bool,
    ) -> Option<Offer> {
        let level = optional(&written.level, |level| self.small(level, "an offer's `level`", 1));
        let uses = optional(&written.uses, |uses| self.small(uses, "an offer's `uses`", 0));
        let xp = optional(&written.xp, |xp| self.whole(xp, "an offer's `xp`", 0));
        let demand =
            optional(&written.demand, |demand| self.whole(demand, "an offer's `demand`", 0));
        let costs =
            all(written.costs.iter().map(|goods| self.goods(goods, &head, "an offer's `cost`")));
        let gives = all(written
            .gives
            .iter()
            .map(|goods| self.goods(goods, &head, "what an offer `gives`")));
        self.refuse_second_costs(written.costs.iter().map(|goods| (&goods.pool, &goods.line)));
        if let Some((word, _)) = [("cost", &written.costs), ("gives", &written.gives)]
            .into_iter()
            .find(|(_, lines)| lines.is_empty())
        {
            let error = Diagnostic::error(
                head.line.span,
                format!("the offer `{}` has no `{word}` line", head.name),
            );
            let error = error
                .hint("an offer has at least one `cost Item N` and one `gives Item N` under it");
            return if broken { None } else { self.report.fail(error) };
        }
        let (level, xp, demand) = (level?.unwrap_or(1), xp?.unwrap_or(0), demand?.unwrap_or(0));
        Some(Offer { head, level, uses: uses?, xp, demand, costs: costs?, gives: gives? })
    }

    fn goods(
        &mut self,
        goods: &ast::Goods,
        offer: &Head,
        what: &'static str,
    ) -> Option<Stated<(PoolId, Num)>> {
        let ast::Name { text, span } = &goods.pool;
        let is_declared = self.names.shared.contains_key(text) || self.names.is_in_doubt(text);
        if !is_declared {
            let message = format!(
                "the offer `{}` is left out, since there is no item named `{text}`",
                offer.name
            );
            let warning = self.report.suggest(
                Diagnostic::warning(*span, message),
                text,
                self.names.of_kind(Kind::Pool),
            );
            self.report.add(
                warning.hint(format!("it comes back once `item {text}` is declared, by any file")),
            );
            // The amount may be in coins that the same absent file declares.
            if matches!(goods.amount.kind, ast::ExprKind::Coins(_)) {
                return None;
            }
        }
        let amount = self.whole(&goods.amount, what, 0);
        let pool = is_declared.then(|| self.resolver().resolve(&goods.pool))??;
        Some(stated((pool, Num::new(amount? as i64)), &goods.line))
    }
}
