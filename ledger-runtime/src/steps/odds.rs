//! The odds of a draw's outcomes, worked out without drawing.
//!
//! It uses only `+`, `-`, `*` and `/` of floats, which give the same result on every machine.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Engine;
use super::draw::{Standing, Turn, entry_of};
use super::info::EntryInfo;
use crate::catalog::Catalog;
use crate::values::{Entity, Num, Outcome};

/// The chance of each outcome. What they fall short of 1 is the chance of nothing.
pub(crate) type Chances<C> = BTreeMap<Outcome<C>, f64>;

/// An entry that the pick by weight may find.
struct Candidate {
    index: usize,
    weight: f64,
    /// That it passes its `chance`.
    passes: f64,
    /// That it does, and then gives an outcome.
    stays: f64,
}

struct Reckoning<C: Catalog> {
    turn: Turn<C>,
    nested: BTreeMap<C::Draw, Chances<C>>,
}

/// It counts the draw, so it is for an overlay.
pub(crate) fn odds<C: Catalog>(
    world: &mut Engine<'_, C>,
    draw: C::Draw,
    who: Entity,
) -> Chances<C> {
    Reckoning { turn: Turn::begin(world, draw, who), nested: BTreeMap::new() }.of_draw(world, draw)
}

impl<C: Catalog> Reckoning<C> {
    fn of_draw(&mut self, world: &mut Engine<'_, C>, draw: C::Draw) -> Chances<C> {
        let info = C::draw(draw);
        let (mut chances, mut undecided, mut candidates) = (Chances::new(), 1.0, Vec::new());
        for (index, entry) in info.entries.iter().enumerate() {
            let standing = self.turn.standing(world, Outcome::new(draw, index));
            if standing == Standing::Closed {
                continue;
            }
            let passes =
                if standing == Standing::Due { 1.0 } else { self.of_passing(world, entry) };
            let stays = passes * self.of_giving(world, entry);
            if standing == Standing::Due || index < info.first_count {
                self.credit(&mut chances, Outcome::new(draw, index), undecided * passes);
                undecided *= (1.0 - stays).max(0.0);
            } else {
                let weight =
                    self.turn.clause(world, entry, &entry.weight).unwrap_or(Num::ONE).to_f64();
                candidates.extend((weight > 0.0 && stays > 0.0).then_some(Candidate {
                    index,
                    weight,
                    passes,
                    stays,
                }));
            }
        }
        for (candidate, wins) in candidates.iter().zip(chances_of_winning(&candidates)) {
            self.credit(
                &mut chances,
                Outcome::new(draw, candidate.index),
                undecided * candidate.passes * wins,
            );
        }
        chances.retain(|_, chance| *chance > 0.0);
        chances
    }

    fn of_passing(&self, world: &mut Engine<'_, C>, entry: &EntryInfo<C>) -> f64 {
        let odds = self.turn.clause(world, entry, &entry.chance).unwrap_or(Num::ONE);
        odds.clamp(Num::ZERO, Num::ONE).to_f64()
    }

    fn of_giving(&mut self, world: &mut Engine<'_, C>, entry: &EntryInfo<C>) -> f64 {
        let Some(nested) = entry.nested else { return 1.0 };
        if !self.nested.contains_key(&nested) {
            let chances = self.of_draw(world, nested);
            self.nested.insert(nested, chances);
        }
        // A draw that always gives must count as certain, whatever its sum was rounded to.
        let gives: f64 = self.nested[&nested].values().sum();
        if gives > 1.0 - 1e-12 { 1.0 } else { gives }
    }

    /// Adds the outcomes of an entry that is tried with some chance.
    fn credit(&self, chances: &mut Chances<C>, entry: Outcome<C>, tried: f64) {
        match entry_of(entry).nested {
            None => *chances.entry(entry).or_default() += tried,
            Some(nested) => {
                for (&outcome, chance) in &self.nested[&nested] {
                    *chances.entry(outcome).or_default() += tried * chance;
                }
            }
        }
    }
}

/// For each candidate, the chance that it is picked if it stays in.
///
/// A pick by weight is a race in which each runs for a time that is exponential at the rate of its
/// weight. So the chance is the integral, over time, of its finishing then while every other has
/// dropped out or is still running. On a logarithmic scale of time, even steps find that integral
/// to about twelve digits, where a sum over who drops out would take exponential time.
fn chances_of_winning(candidates: &[Candidate]) -> Vec<f64> {
    const STEP: f64 = 0.25;
    let total: f64 = candidates.iter().map(|candidate| candidate.weight).sum();
    if candidates.iter().all(|candidate| candidate.stays == 1.0) {
        return candidates.iter().map(|candidate| candidate.weight / total).collect();
    }
    let lightest = candidates.iter().fold(total, |least, candidate| least.min(candidate.weight));
    let mut wins = alloc::vec![0.0; candidates.len()];
    let mut time = 1e-14 / total;
    while time * lightest < 40.0 {
        let running: Vec<_> =
            candidates.iter().map(|candidate| decay(candidate.weight * time)).collect();
        let unbeaten = |place: usize| 1.0 - candidates[place].stays * (1.0 - running[place]);
        let mut by_later = alloc::vec![1.0; candidates.len() + 1];
        for place in (0..candidates.len()).rev() {
            by_later[place] = by_later[place + 1] * unbeaten(place);
        }
        let mut by_earlier = 1.0;
        for (place, candidate) in candidates.iter().enumerate() {
            wins[place] +=
                STEP * time * candidate.weight * running[place] * by_earlier * by_later[place + 1];
            by_earlier *= unbeaten(place);
        }
        time /= decay(STEP);
    }
    wins
}

/// e to the power of `-x`, which `core` lacks.
fn decay(x: f64) -> f64 {
    if x > 50.0 {
        return 0.0;
    }
    let small = -x / 64.0;
    let series = (1..=18).rev().fold(1.0, |rest, term| 1.0 + small / f64::from(term) * rest);
    (0..6).fold(series, |power, _| power * power)
}
