//! Adding up a stat's modifiers.

use alloc::vec::Vec;

use crate::Num;
use crate::catalog::{Catalog, Tags};

/// What a modifier does to its stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operator {
    /// `Stat + e`
    Add,
    /// `Stat - e`
    Subtract,
    /// `Stat increased e`
    Increase,
    /// `Stat reduced e`
    Reduce,
    /// `Stat * e`
    Multiply,
    /// `Stat = e`
    Override,
}

/// The modifiers of one stat, oldest first.
pub struct Sum<C: Catalog> {
    /// The current tags, which a plain read has none of.
    pub tags: Tags<C>,
    /// Wide, so that the order of adding cannot matter even at saturation.
    added: i128,
    increased: i128,
    /// Those that cannot be applied as they come, and for a breakdown, all.
    pub(crate) terms: Vec<Term<C>>,
    pub(crate) lists_all: bool,
    pub(crate) instance: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Term<C: Catalog> {
    pub(crate) instance: u32,
    pub(crate) operator: Operator,
    pub(crate) value: Num,
    pub(crate) counts: bool,
    /// `None` once its rivals have been settled.
    rivalry: Option<C::Rivalry>,
}

impl<C: Catalog> Sum<C> {
    #[inline]
    pub(crate) fn new(tags: Tags<C>, terms: Vec<Term<C>>) -> Self {
        Self { tags, added: 0, increased: 0, terms, lists_all: false, instance: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, operator: Operator, value: Num) {
        if self.lists_all || matches!(operator, Operator::Multiply | Operator::Override) {
            self.defer(operator, value, None);
        } else {
            self.accumulate(operator, value);
        }
    }

    #[inline]
    pub fn push_rival(&mut self, operator: Operator, value: Num, rivalry: C::Rivalry) {
        self.defer(operator, value, Some(rivalry));
    }

    #[inline]
    pub(crate) fn total(&mut self, base: Num) -> Num {
        if self.terms.is_empty() { self.linear(base) } else { self.total_with_terms(base) }
    }

    fn defer(&mut self, operator: Operator, value: Num, rivalry: Option<C::Rivalry>) {
        self.terms.push(Term { instance: self.instance, operator, value, counts: true, rivalry });
    }

    #[inline(always)]
    fn accumulate(&mut self, operator: Operator, value: Num) {
        let value = i128::from(value.millionths());
        match operator {
            Operator::Add => self.added += value,
            Operator::Subtract => self.added -= value,
            Operator::Increase => self.increased += value,
            Operator::Reduce => self.increased -= value,
            Operator::Multiply | Operator::Override => {}
        }
    }

    #[inline]
    fn linear(&self, base: Num) -> Num {
        let flat = Num::saturating(i128::from(base.millionths()) + self.added);
        if self.increased == 0 {
            flat
        } else {
            flat * Num::saturating(1_000_000 + self.increased).max(Num::ZERO)
        }
    }

    fn total_with_terms(&mut self, base: Num) -> Num {
        for place in 0..self.terms.len() {
            self.settle_rivals(place);
            let term = self.terms[place];
            if term.counts {
                self.accumulate(term.operator, term.value);
            }
        }
        let counted = |operator| {
            let terms =
                self.terms.iter().filter(move |term| term.counts && term.operator == operator);
            terms.map(|term| term.value)
        };
        let product =
            || counted(Operator::Multiply).fold(self.linear(base), |total, factor| total * factor);
        counted(Operator::Override).next_back().unwrap_or_else(product)
    }

    /// Of the term at `first` and its later rivals, leaves only the strongest counting.
    fn settle_rivals(&mut self, first: usize) {
        let Term { operator, rivalry: rivalry @ Some(_), .. } = self.terms[first] else { return };
        let strength = |value: Num| {
            if operator == Operator::Multiply { (value - Num::ONE).abs() } else { value }
        };
        let mut strongest = first;
        for place in first..self.terms.len() {
            let term = &mut self.terms[place];
            if term.rivalry == rivalry && term.operator == operator {
                (term.rivalry, term.counts) = (None, false);
                if strength(term.value) > strength(self.terms[strongest].value) {
                    strongest = place;
                }
            }
        }
        self.terms[strongest].counts = true;
    }
}
