//! `pile` lines.

use super::*;
use crate::check::scope::Owner;
use crate::syntax::words::PILE_FLAGS;

impl Checker<'_> {
    pub fn check_piles(&mut self) {
        for (index, written) in self.written.piles.clone().into_iter().enumerate() {
            let mut scope = self.scope(Context::live(Owner::Entity, "a `pile` line"));
            let up_to = written.up_to.as_ref().and_then(|most| scope.number(most));
            let holding = written.holding.as_ref();
            let (holding, flags) =
                holding.and_then(|tags| scope.tags_then_flags(tags, PILE_FLAGS)).unzip();
            let says = |word| flags.is_some_and(|flags| flags.iter().any(|flag| flag.text == word));
            let pile = &mut self.catalog.piles[index];
            (pile.up_to, pile.holding) = (up_to, holding);
            (pile.worn, pile.away) = (written.worn || says("worn"), written.away || says("away"));
        }
    }
}
