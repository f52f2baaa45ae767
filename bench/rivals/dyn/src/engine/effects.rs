//! How instances start, stack and end, and the auras that give them.

use super::{Engine, EntityId, Group, Instance, InstanceId, Kind, Origin};

impl Engine {
    pub fn apply(&mut self, source: EntityId, holder: EntityId, effect: usize) {
        let definition = &self.content.effects[effect];
        let ticks = definition.lasts.unwrap_or(0).into();
        let mut apply = self.begin(Kind::Apply, effect, source, holder, definition.tags, ticks);
        if !self.entities[holder].alive || !self.propose(&mut apply) {
            return;
        }
        let lasts = definition.lasts.map(|_| (apply.amount + 0.5) as u32);
        if lasts == Some(0) {
            return;
        }
        let held = self.find(holder, |held| {
            held.effect == effect
                && held.origin != Origin::Aura
                && (!definition.per_source || held.source == source)
        });
        if let Some(instance) = held {
            let state = &mut self.instances[instance];
            state.source = source;
            state.stacks = (state.stacks + 1).min(definition.stacks.max(1));
            self.refresh(instance, lasts);
        } else {
            self.start(effect, source, holder, Origin::Applied, lasts);
        }
        self.conclude(&mut apply);
    }

    pub fn remove(&mut self, actor: EntityId, holder: EntityId, effect: usize) {
        let began = self.started;
        while let Some(instance) = self.find(holder, |held| {
            held.effect == effect && held.origin != Origin::Aura && held.age <= began
        }) {
            self.remove_instance(actor, instance);
        }
    }

    pub fn remove_instance(&mut self, actor: EntityId, instance: InstanceId) {
        if self.instances[instance].live {
            self.detach(instance);
            self.announce_removal(actor, instance);
        }
    }

    pub(super) fn spend_charge(&mut self, instance: InstanceId) {
        self.instances[instance].charges -= 1;
        if self.instances[instance].charges == 0 {
            self.detach(instance);
            self.run_out(instance);
        }
    }

    /// Runs what follows the running out of an instance that has been detached.
    pub(super) fn run_out(&mut self, instance: InstanceId) {
        if let Some(block) = &self.instances[instance].definition.on_expire {
            block(self, instance);
        }
        self.announce_removal(self.instances[instance].holder, instance);
    }

    pub(super) fn start(
        &mut self,
        effect: usize,
        source: EntityId,
        holder: EntityId,
        origin: Origin,
        lasts: Option<u32>,
    ) {
        let definition = &self.content.effects[effect];
        self.started += 1;
        let state = Instance {
            holder,
            source,
            stacks: 1,
            kept: 0.0,
            ends: 0,
            effect,
            definition,
            origin,
            live: true,
            age: self.started,
            beats: 0,
            charges: 0,
            running: 0,
        };
        if self.depth == 0 && self.free.is_empty() {
            std::mem::swap(&mut self.free, &mut self.ended);
        }
        let instance = self.free.pop().unwrap_or(self.instances.len());
        match self.instances.get_mut(instance) {
            Some(slot) => *slot = state,
            None => self.instances.push(state),
        }
        self.entities[holder].instances.push(instance);
        self.refresh(instance, lasts);
        self.listen(instance);
        if let Some((period, _)) = definition.every {
            self.set_beat(instance, period);
        }
        if definition.aura.is_some() {
            self.auras.push(instance);
            for entity in 0..self.entities.len() {
                self.give_aura(instance, entity);
            }
        }
    }

    pub(super) fn detach(&mut self, instance: InstanceId) {
        let state = &mut self.instances[instance];
        state.live = false;
        let has_aura = state.definition.aura.is_some();
        self.entities[state.holder].instances.retain(|&held| held != instance);
        self.forget_stats(instance);
        self.stop_listening(instance);
        if has_aura && self.auras.contains(&instance) {
            self.lapse_aura(instance);
        }
        self.ended.push(instance);
    }

    #[inline]
    pub(super) fn find(
        &self,
        holder: EntityId,
        fits: impl Fn(&Instance) -> bool,
    ) -> Option<InstanceId> {
        self.entities[holder]
            .instances
            .iter()
            .copied()
            .find(|&instance| fits(&self.instances[instance]))
    }

    /// An instance that auras give uses its charges to count them.
    pub(super) fn give_aura(&mut self, aura: InstanceId, entity: EntityId) {
        let Some(effect) = self.aura_effect(aura, entity) else { return };
        match self.find(entity, |held| held.effect == effect && held.origin == Origin::Aura) {
            Some(given) => self.instances[given].charges += 1,
            None => self.start(effect, self.instances[aura].holder, entity, Origin::Aura, None),
        }
    }

    pub(super) fn lapse_aura(&mut self, aura: InstanceId) {
        self.auras.retain(|&other| other != aura);
        for entity in 0..self.entities.len() {
            if let Some(effect) = self.aura_effect(aura, entity)
                && let Some(given) =
                    self.find(entity, |held| held.effect == effect && held.origin == Origin::Aura)
            {
                match self.instances[given].charges.checked_sub(1) {
                    Some(others) => self.instances[given].charges = others,
                    None => self.detach(given),
                }
            }
        }
    }

    /// The effect that an aura gives an entity, if it reaches it.
    fn aura_effect(&self, aura: InstanceId, entity: EntityId) -> Option<usize> {
        let Instance { holder, definition, .. } = self.instances[aura];
        let (effect, group) = definition.aura?;
        let in_group = self.same_team(holder, entity) == matches!(group, Group::Team);
        (in_group && (self.entities[entity].alive || entity == holder)).then_some(effect)
    }

    fn refresh(&mut self, instance: InstanceId, lasts: Option<u32>) {
        let definition = self.instances[instance].definition;
        self.instances[instance].charges = definition.charges;
        if let Some(keep) = &definition.keep {
            keep(self, instance);
        }
        if let Some(ticks) = lasts {
            self.set_ending(instance, ticks);
        }
        self.forget_stats(instance);
    }

    fn forget_stats(&mut self, instance: InstanceId) {
        let state = &self.instances[instance];
        for modifier in &state.definition.modifiers {
            self.entities[state.holder].stats[modifier.stat] = None;
        }
    }

    fn announce_removal(&mut self, actor: EntityId, instance: InstanceId) {
        let Instance { holder, effect, definition, .. } = self.instances[instance];
        if self.entities[holder].alive {
            self.conclude(&mut self.begin(
                Kind::Remove,
                effect,
                actor,
                holder,
                definition.tags,
                0.0,
            ));
        }
    }
}
