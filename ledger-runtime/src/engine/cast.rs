//! Casts and channels.

use super::{Act, Arguments, Attempt, Cause, Context, Who};
use crate::catalog::{Catalog, Kind, Length, Named, Side};
use crate::store::{Cell, Status};
use crate::{Num, What};

/// The head of a cast's block. Its arguments, what it paid and its targets follow.
#[derive(Clone, Copy)]
pub(crate) struct Cast<C: Catalog> {
    pub(crate) ability: C::Ability,
    /// The tick of the next beat, or of the end.
    pub(crate) due: u64,
    pub(crate) ends: u64,
    pub(crate) length: u64,
    /// 0 for a cast.
    pub(crate) period: u64,
    /// False if a channel's end comes between two beats.
    pub(crate) beats_when_due: bool,
}

const HEAD: usize = 6;

impl<C: Catalog> Context<'_, C> {
    pub fn interrupt(&mut self, by: Cause<C>, who: Who) {
        if let Some(cast) = self.cast(who)
            && self.descend()
        {
            self.drop_cast(who);
            self.settle();
            self.announce_interrupt(by.by, who, cast.ability);
            self.ascend();
        }
    }

    pub(crate) fn cast(&self, who: Who) -> Option<Cast<C>> {
        let (start, _) = self.cast_block(who)?;
        let field = |offset| self.blocks[(start, offset)] as u64;
        let ability = C::Ability::ALL[field(0) as usize];
        Some(Cast {
            ability,
            due: field(1),
            ends: field(2),
            length: field(3),
            period: field(4),
            beats_when_due: field(5) != 0,
        })
    }

    /// The arguments of the cast under way, and what it paid.
    pub(crate) fn cast_act(&self, who: Who, ability: C::Ability) -> Act<C> {
        let mut act = Act::<C>::new(ability, who, who, Arguments::none());
        act.target_count = 0;
        if let Some((start, _)) = self.cast_block(who) {
            let mut values =
                (HEAD..).map(|offset| Num::from_millionths(self.blocks[(start, offset)]));
            for index in 0..C::ParameterCount::LEN {
                act.arguments = act.arguments.with(index, values.next());
            }
            for (paid, value) in act.paid.as_mut().iter_mut().zip(values) {
                *paid = value;
            }
        }
        act
    }

    pub(crate) fn cast_targets(&self, who: Who) -> impl Iterator<Item = Who> {
        let (start, len) = self.cast_block(who).unwrap_or_default();
        (Self::FIRST_TARGET..len).map(move |offset| Who(self.blocks[(start, offset)] as u32))
    }

    /// `period` is 0 for a cast.
    pub(super) fn start_cast(&mut self, act: &Act<C>, length: u64, period: u64) {
        let ends = self.globals.now + length;
        let cast =
            Cast { ability: act.ability, due: ends, ends, length, period, beats_when_due: false };
        self.mention(What::CastStarted(act.ability), act.actor, act.target, length.into());
        self.store_cast(act, self.with_next_beat(cast));
        self.status_changed(act.actor);
        self.settle();
    }

    pub(crate) fn store_cast(&mut self, act: &Act<C>, cast: Cast<C>) {
        let len = Self::FIRST_TARGET + act.target_count as usize;
        let start = self.blocks.take(len);
        let arguments = (0..C::ParameterCount::LEN).map(|index| act.arguments.get(index));
        for (offset, value) in (HEAD..).zip(arguments.chain(act.paid.as_ref().iter().copied())) {
            self.blocks[(start, offset)] = value.millionths();
        }
        for place in 0..act.target_count {
            let target = self.target_at(act, place);
            self.blocks[(start, Self::FIRST_TARGET + place as usize)] = target.0.into();
            self.retain(target);
        }
        self.set_cell(act.actor, Cell::Cast, 0, Some([start.into(), len as i64]));
        self.row_mut(act.actor).status.set(Status::BUSY, true);
        self.store_head(act.actor, start, cast);
    }

    /// Ends a cast or channel, if there is one, with no happening.
    pub(super) fn drop_cast(&mut self, who: Who) {
        let Some((start, len)) = self.cast_block(who) else { return };
        for offset in Self::FIRST_TARGET..len {
            self.work.released.push(Who(self.blocks[(start, offset)] as u32));
        }
        self.blocks.give_back(start, len);
        self.set_cell(who, Cell::Cast, 0, None);
        self.row_mut(who).status.set(Status::BUSY, false);
        self.status_changed(who);
    }

    /// Resolves the cast, or the channel's beat, that is due on this tick.
    pub(super) fn run_cast(&mut self, who: Who) {
        let Some(cast) = self.cast(who).filter(|cast| cast.due <= self.globals.now) else { return };
        let mut act = self.cast_act(who, cast.ability);
        if let Some((start, len)) = self.cast_block(who) {
            for offset in Self::FIRST_TARGET..len {
                self.add_target(&mut act, Who(self.blocks[(start, offset)] as u32));
            }
        }
        let has_failed = if cast.period == 0 {
            self.drop_cast(who);
            self.settle();
            self.attempt(&act, true, Attempt::CastEnd).is_err()
        } else {
            !self.beat_channel(&act, cast)
        };
        if has_failed && self.descend() {
            self.announce_interrupt(who, who, cast.ability);
            self.ascend();
        }
        self.finish();
    }

    /// Returns false if the beat found its one target dead.
    fn beat_channel(&mut self, act: &Act<C>, cast: Cast<C>) -> bool {
        let aim = C::ability(cast.ability).aim;
        let needs_target = !aim.many && !aim.dead && aim.side != Side::Own;
        let has_failed = cast.beats_when_due && needs_target && self.is_dead(act.target);
        if cast.beats_when_due && !has_failed {
            self.run_body(act, C::ability(cast.ability));
        }
        match self.cast_block(act.actor) {
            Some((start, _)) if !has_failed && cast.ends > self.globals.now => {
                self.store_head(act.actor, start, self.with_next_beat(cast));
            }
            Some(_) => {
                self.drop_cast(act.actor);
                self.settle();
                if !has_failed {
                    self.mention(
                        What::ChannelEnded(cast.ability),
                        act.actor,
                        act.target,
                        Num::ZERO,
                    );
                }
            }
            None => {}
        }
        !has_failed
    }

    fn with_next_beat(&self, cast: Cast<C>) -> Cast<C> {
        let beat = self.globals.now + cast.period;
        let beats_when_due = cast.period > 0 && beat <= cast.ends;
        Cast { due: if beats_when_due { beat } else { cast.ends }, beats_when_due, ..cast }
    }

    fn announce_interrupt(&mut self, by: Who, who: Who, ability: C::Ability) {
        let cause = Cause { by, tags: C::ability(ability).tags, ability: Some(ability) };
        let mut interrupt = self.happening(What::Interrupt(ability), cause, who, Num::ZERO);
        self.announce((Kind::Interrupt, self.everyone()), &mut interrupt, |_| {});
    }

    const FIRST_TARGET: usize = HEAD + C::ParameterCount::LEN + C::CostCount::LEN;

    #[inline]
    fn cast_block(&self, who: Who) -> Option<(u32, usize)> {
        let [start, len] = self.is_busy(who).then(|| self.cell(who, Cell::Cast, 0))??;
        Some((start as u32, len as usize))
    }

    fn store_head(&mut self, who: Who, start: u32, cast: Cast<C>) {
        let head: [u64; HEAD] = [
            cast.ability.index() as u64,
            cast.due,
            cast.ends,
            cast.length,
            cast.period,
            cast.beats_when_due.into(),
        ];
        for (offset, field) in head.into_iter().enumerate() {
            self.blocks[(start, offset)] = field as i64;
        }
        self.wake_by(who, cast.due);
    }
}
