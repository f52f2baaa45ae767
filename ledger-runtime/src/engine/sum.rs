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
pub struct Sum<'t, C: Catalog> {
    /// The current tags, which a plain read has none of.
    pub tags: Tags<C>,
    /// Wide, so that the order of adding cannot matter even at saturation.
    added: i128,
    increased: i128,
    /// Where they are listed, for a breakdown or a stat that cannot be added up as they come.
    terms: Option<&'t mut Vec<Term<C>>>,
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

impl<'t, C: Catalog> Sum<'t, C> {
    #[inline]
    pub(crate) fn new(tags: Tags<C>, terms: Option<&'t mut Vec<Term<C>>>) -> Self {
        Self { tags, added: 0, increased: 0, terms, instance: 0 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push(&mut self, operator: Operator, value: Num) {
        self.push_term(operator, value, None);
    }

    #[inline]
    pub fn push_rival(&mut self, operator: Operator, value: Num, rivalry: C::Rivalry) {
        self.push_term(operator, value, Some(rivalry));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn total(mut self, base: Num) -> Num {
        match self.terms.take() {
            Some(terms) => Self::total_of(terms, base),
            None => self.linear(base),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push_term(&mut self, operator: Operator, value: Num, rivalry: Option<C::Rivalry>) {
        match &mut self.terms {
            Some(terms) => list(terms, self.instance, operator, value, rivalry),
            None => self.accumulate(operator, value),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn linear(&self, base: Num) -> Num {
        let flat = i128::from(base.millionths()) + self.added;
        match i64::try_from(flat) {
            Ok(flat) if self.increased == 0 => Num::from_millionths(flat),
            _ => increase(flat, self.increased),
        }
    }

    fn total_of(terms: &mut [Term<C>], base: Num) -> Num {
        let mut sum = Self::new(Tags::none(), None);
        for place in 0..terms.len() {
            settle_rivals(&mut terms[place..]);
            if terms[place].counts {
                sum.accumulate(terms[place].operator, terms[place].value);
            }
        }
        let counted = |operator| {
            let terms = terms.iter().filter(move |term| term.counts && term.operator == operator);
            terms.map(|term| term.value)
        };
        let product =
            || counted(Operator::Multiply).fold(sum.linear(base), |total, factor| total * factor);
        counted(Operator::Override).next_back().unwrap_or_else(product)
    }
}

#[inline(never)]
fn list<C: Catalog>(
    terms: &mut Vec<Term<C>>,
    instance: u32,
    operator: Operator,
    value: Num,
    rivalry: Option<C::Rivalry>,
) {
    terms.push(Term { instance, operator, value, counts: true, rivalry });
}

/// Of the first term and its later rivals, leaves only the strongest counting.
fn settle_rivals<C: Catalog>(terms: &mut [Term<C>]) {
    let Term { operator, rivalry: rivalry @ Some(_), .. } = terms[0] else { return };
    let strength =
        |value: Num| if operator == Operator::Multiply { (value - Num::ONE).abs() } else { value };
    let mut strongest = 0;
    for place in 0..terms.len() {
        let term = &mut terms[place];
        if term.rivalry == rivalry && term.operator == operator {
            (term.rivalry, term.counts) = (None, false);
            if strength(term.value) > strength(terms[strongest].value) {
                strongest = place;
            }
        }
    }
    terms[strongest].counts = true;
}

#[inline(never)]
fn increase(flat: i128, increased: i128) -> Num {
    Num::saturating(flat) * Num::saturating(1_000_000 + increased).max(Num::ZERO)
}
