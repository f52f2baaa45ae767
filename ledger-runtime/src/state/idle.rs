//! What makes an instance idle.

use super::State;
use crate::catalog::Catalog;
use crate::store::{Held, Marks};
use crate::values::Entity;

impl<C: Catalog> State<'_, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_idle(&self, me: Held<C>) -> bool {
        C::USES.idling && self.instances[me].is_idle()
    }

    /// The instances that suppress this one, oldest first.
    pub(crate) fn suppressors(&self, me: Held<C>) -> impl Iterator<Item = Held<C>> {
        let info = C::lent(me.effect);
        let list = C::SUPPRESSORS.filter(|_| info.suppresses.is_none());
        let all = list.into_iter().flat_map(move |list| self.listed(me.holder, list));
        all.map(|(other, _)| other)
            .filter(|&other| C::info(other).suppresses.is_some_and(|matches| matches(info.tags)))
    }

    /// The one instance of a `strongest` effect that may be at work.
    pub(crate) fn strongest(&self, holder: Entity, effect: C::Effect) -> Option<Held<C>> {
        let info = C::lent(effect);
        if !info.strongest || info.suppresses.is_some() {
            return None;
        }
        let index = info.parameters.len() + info.keeps.len() - 1;
        let rivals = self.held_of(holder, effect).map(|(me, _)| me);
        let rivals = rivals.filter(|&me| C::info(me).strongest);
        rivals.min_by_key(|&me| core::cmp::Reverse(self.value(me, index)))
    }

    /// Whether an aura gives it, or gives the instance that lends it.
    pub(crate) fn is_of_aura(&self, me: Held<C>) -> bool {
        let own = self.partner(me).filter(|_| me.is_lent()).unwrap_or(me);
        self.instances[own].marks.has(Marks::AURA)
    }
}
