//! Who hears a happening, and in what order.

use super::{Engine, EntityId, InstanceId, Kind, Phase, Rule, Tags, Who, channel};

const MAX_DEPTH: u32 = 64;

pub struct Happening {
    pub actor: EntityId,
    pub target: EntityId,
    pub tags: Tags,
    pub amount: f64,
    pub prevented: bool,
    /// Of a Move, the target's new owner until it has moved, and then its old one.
    pub(super) other_owner: u32,
    kind: Kind,
    name: usize,
    /// The age of the youngest instance that can hear it.
    began: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Listener {
    instance: InstanceId,
    rule: &'static Rule,
    bit: u32,
}

impl Engine {
    #[inline]
    pub(super) fn begin(
        &self,
        kind: Kind,
        name: usize,
        actor: EntityId,
        target: EntityId,
        tags: Tags,
        amount: f64,
    ) -> Happening {
        Happening {
            actor,
            target,
            tags,
            amount: amount.max(0.0),
            prevented: false,
            other_owner: u32::MAX,
            kind,
            name,
            began: self.started,
        }
    }

    /// Runs the `before` rules, and tells whether the happening goes ahead.
    #[inline]
    pub(super) fn propose(&mut self, happening: &mut Happening) -> bool {
        self.announce(Phase::Before, happening);
        !happening.prevented
    }

    #[inline]
    pub(super) fn is_heard_before(&self, kind: Kind) -> bool {
        self.listening[channel(kind, Phase::Before)] > 0
    }

    /// Runs the `after` rules, then lets effects count the happening.
    #[inline]
    pub(super) fn conclude(&mut self, happening: &mut Happening) {
        self.announce(Phase::After, happening);
        self.announce(Phase::Count, happening);
    }

    pub(super) fn listen(&mut self, instance: InstanceId) {
        let (holder, definition) =
            (self.instances[instance].holder, self.instances[instance].definition);
        for (index, rule) in definition.rules.iter().enumerate() {
            self.entities[holder].listeners[rule.channel()].push(Listener {
                instance,
                rule,
                bit: 1 << index,
            });
            self.listening[rule.channel()] += 1;
            if rule.is_wide() {
                let watchers = &mut self.watchers[rule.channel()];
                watchers.insert(watchers.partition_point(|&other| other < holder), holder);
            }
        }
    }

    pub(super) fn stop_listening(&mut self, instance: InstanceId) {
        let (holder, definition) =
            (self.instances[instance].holder, self.instances[instance].definition);
        for rule in &definition.rules {
            self.entities[holder].listeners[rule.channel()]
                .retain(|listener| listener.instance != instance);
            self.listening[rule.channel()] -= 1;
            if rule.is_wide() {
                let watchers = &mut self.watchers[rule.channel()];
                watchers.remove(watchers.partition_point(|&other| other < holder));
            }
        }
    }

    #[inline]
    fn announce(&mut self, phase: Phase, happening: &mut Happening) {
        let channel = channel(happening.kind, phase);
        if self.listening[channel] > 0 && self.depth < MAX_DEPTH {
            self.dispatch(channel, happening);
        }
    }

    fn dispatch(&mut self, channel: usize, happening: &mut Happening) {
        let first = self.queue.len();
        self.enqueue(happening.actor, channel, happening, first);
        if happening.target != happening.actor {
            self.enqueue(happening.target, channel, happening, first);
        }
        let mut previous = None;
        for index in 0..self.watchers[channel].len() {
            let holder = self.watchers[channel][index];
            if previous.replace(holder) != Some(holder)
                && holder != happening.actor
                && holder != happening.target
            {
                self.enqueue(holder, channel, happening, first);
            }
        }
        self.depth += 1;
        for index in first..self.queue.len() {
            let Listener { instance, rule, bit } = self.queue[index];
            let state = &mut self.instances[instance];
            // An earlier rule may have changed the tags, or ended this instance.
            if happening.tags & (rule.having | rule.without) == rule.having
                && state.live
                && state.running & bit == 0
                && !self.entities[state.holder].dormant
            {
                state.running |= bit;
                (rule.body)(self, instance, happening);
                self.instances[instance].running &= !bit;
                happening.amount = happening.amount.max(0.0);
                if happening.prevented {
                    break;
                }
            }
        }
        self.depth -= 1;
        self.queue.truncate(first);
    }

    /// Queues one holder's rules, keeping the queue from `first` on in the order of the stages.
    #[inline]
    fn enqueue(&mut self, holder: EntityId, channel: usize, happening: &Happening, first: usize) {
        for &listener in &self.entities[holder].listeners[channel] {
            let is = |who, entity| match who {
                Who::Anyone => true,
                Who::Holder => entity == holder,
                Who::Ally => entity != holder && self.same_team(holder, entity),
                Who::Owned => {
                    self.owner(entity) == Some(holder)
                        || (entity == happening.target && happening.other_owner as usize == holder)
                }
            };
            let rule = listener.rule;
            if is(rule.by, happening.actor)
                && is(rule.to, happening.target)
                && rule.name.is_none_or(|name| name == happening.name)
                && self.instances[listener.instance].age <= happening.began
            {
                let mut place = self.queue.len();
                self.queue.push(listener);
                while place > first && self.queue[place - 1].rule.stage > rule.stage {
                    self.queue.swap(place - 1, place);
                    place -= 1;
                }
            }
        }
    }
}
