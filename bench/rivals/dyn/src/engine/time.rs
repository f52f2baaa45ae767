//! Beats and endings, on a wheel each.

use super::{Engine, EntityId, Instance, InstanceId};

const SLOTS: usize = 4_096;

/// A timer is never cancelled: it lapses if its instance has ended or has another deadline.
pub(super) struct Wheel(Vec<Vec<u32>>);

impl Engine {
    pub fn advance(&mut self, ticks: u32) {
        let mut due = std::mem::take(&mut self.due);
        for _ in 0..ticks {
            self.now += 1;
            self.free.append(&mut self.ended);
            self.depth += 1;
            self.beats.collect(self.now, &self.instances, |instance| instance.beats, &mut due);
            for &(_, _, instance) in &due {
                self.beat(instance);
            }
            self.endings.collect(self.now, &self.instances, |instance| instance.ends, &mut due);
            for together in due.chunk_by_mut(|one, other| one.0 == other.0) {
                self.end_together(together);
            }
            self.depth -= 1;
        }
        self.due = due;
    }

    pub(super) fn set_beat(&mut self, instance: InstanceId, ticks: u32) {
        self.instances[instance].beats = self.now + ticks;
        self.beats.set(self.now + ticks, instance);
    }

    pub(super) fn set_ending(&mut self, instance: InstanceId, ticks: u32) {
        self.instances[instance].ends = self.now + ticks;
        self.endings.set(self.now + ticks, instance);
    }

    fn beat(&mut self, instance: InstanceId) {
        let Instance { live, beats, holder, definition, .. } = self.instances[instance];
        if live
            && beats == self.now
            && self.entities[holder].alive
            && let Some((period, block)) = &definition.every
        {
            block(self, instance);
            self.set_beat(instance, *period);
        }
    }

    /// One holder's instances all go before any of their blocks runs.
    fn end_together(&mut self, timers: &mut [(EntityId, u64, InstanceId)]) {
        let mut gone = 0;
        for index in 0..timers.len() {
            let instance = timers[index].2;
            if self.instances[instance].live && self.instances[instance].ends == self.now {
                self.detach(instance);
                timers.swap(gone, index);
                gone += 1;
            }
        }
        for &(_, _, instance) in &timers[..gone] {
            self.run_out(instance);
        }
    }
}

impl Wheel {
    pub(super) fn new() -> Self {
        Self(vec![Vec::new(); SLOTS])
    }

    fn set(&mut self, due: u32, instance: InstanceId) {
        self.0[due as usize % SLOTS].push(instance as u32);
    }

    /// Lists what is due, by holder and then by age. Timers of a later lap stay.
    #[inline]
    fn collect(
        &mut self,
        now: u32,
        instances: &[Instance],
        deadline: impl Fn(&Instance) -> u32,
        due: &mut Vec<(EntityId, u64, InstanceId)>,
    ) {
        due.clear();
        self.0[now as usize % SLOTS].retain(|&id| {
            let instance = &instances[id as usize];
            let deadline = deadline(instance);
            if instance.live && deadline == now {
                due.push((instance.holder, instance.age, id as usize));
            }
            instance.live && deadline > now && ((deadline - now) as usize).is_multiple_of(SLOTS)
        });
        // Timers arrive in a few sorted runs, which the stable sort merges.
        due.sort_by_key(|&(holder, age, _)| (holder as u64) << 40 | age);
    }
}
