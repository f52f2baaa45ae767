//! Acts, damage, healing, gains and death.

use workloads::battle::Aim;

use super::{Engine, EntityId, Kind, Origin, Tags};

impl Engine {
    /// Tries an act, and tells whether it was done.
    pub fn act(&mut self, actor: EntityId, id: usize, target: EntityId) -> bool {
        let ability = &self.content.abilities[id];
        let entity = &self.entities[actor];
        let Some(slot) = entity.archetype.grants.iter().position(|&granted| granted == id) else {
            return false;
        };
        if !self.can_aim(actor, ability.aim, target) || entity.ready[slot] > self.now {
            return false;
        }
        let mut activate = self.begin(Kind::Activate, id, actor, target, ability.tags, 0.0);
        if !self.propose(&mut activate) {
            return false;
        }
        if let Some((pool, price)) = ability.cost
            && !self.pay(actor, pool, price, ability.tags)
        {
            return false;
        }
        if let Some(ticks) = ability.cooldown {
            let mut cooldown =
                self.begin(Kind::Cooldown, id, actor, actor, ability.tags, ticks.into());
            if self.propose(&mut cooldown) {
                self.entities[actor].ready[slot] = self.now + (cooldown.amount + 0.5) as u32;
                self.conclude(&mut cooldown);
            }
        }
        (ability.body)(self, actor, target);
        self.conclude(&mut activate);
        true
    }

    #[inline(always)]
    pub(super) fn can_aim(&self, actor: EntityId, aim: Aim, target: EntityId) -> bool {
        let aimed_well = match aim {
            Aim::Own => target == actor,
            Aim::Ally => self.same_team(actor, target),
            Aim::Enemy => !self.same_team(actor, target),
        };
        self.entities[actor].alive && aimed_well && self.entities[target].alive
    }

    /// Tells whether the actor could afford it.
    #[inline(always)]
    pub(super) fn pay(&mut self, actor: EntityId, pool: usize, price: f64, tags: Tags) -> bool {
        let mut cost = self.begin(Kind::Cost, pool, actor, actor, tags, price);
        if self.propose(&mut cost) {
            cost.amount = self.rounded(pool, cost.amount);
            match &mut self.entities[actor].pools[pool] {
                Some(held) if *held >= cost.amount => *held -= cost.amount,
                _ => return false,
            }
            self.conclude(&mut cost);
        }
        true
    }

    pub fn deal(&mut self, actor: EntityId, target: EntityId, amount: f64, tags: Tags) {
        let life = self.life_pool();
        let mut damage = self.begin(Kind::Damage, 0, actor, target, tags, amount);
        if !self.can_change(target, life)
            || !self.propose(&mut damage)
            || !self.entities[target].alive
        {
            return;
        }
        let mut left = self.rounded(life, damage.amount);
        damage.amount = 0.0;
        for &pool in &self.content.damage {
            if let Some(held) = &mut self.entities[target].pools[pool] {
                let taken = left.min(*held);
                *held -= taken;
                left -= taken;
                damage.amount += taken;
            }
        }
        self.conclude(&mut damage);
        if self.pool(target, life) <= 0.0 {
            self.kill(actor, target, damage.tags);
        }
    }

    pub fn heal(&mut self, actor: EntityId, target: EntityId, amount: f64, tags: Tags) {
        self.raise_pool(Kind::Heal, self.life_pool(), actor, target, amount, tags);
    }

    pub fn gain(
        &mut self,
        actor: EntityId,
        target: EntityId,
        pool: usize,
        amount: f64,
        tags: Tags,
    ) {
        self.raise_pool(Kind::Gain, pool, actor, target, amount, tags);
    }

    #[inline]
    fn raise_pool(
        &mut self,
        kind: Kind,
        pool: usize,
        actor: EntityId,
        target: EntityId,
        amount: f64,
        tags: Tags,
    ) {
        let mut happening = self.begin(kind, pool, actor, target, tags, amount);
        if self.can_change(target, pool)
            && self.propose(&mut happening)
            && self.entities[target].alive
        {
            let raised = self.pool(target, pool) + self.rounded(pool, happening.amount);
            happening.amount = self.set_pool(target, pool, raised);
            self.conclude(&mut happening);
        }
    }

    fn kill(&mut self, actor: EntityId, target: EntityId, tags: Tags) {
        if !self.entities[target].alive || std::mem::replace(&mut self.entities[target].dying, true)
        {
            return;
        }
        let mut death = self.begin(Kind::Death, 0, actor, target, tags, 0.0);
        if self.propose(&mut death) {
            self.entities[target].alive = false;
            while let Some(&aura) =
                self.auras.iter().find(|&&aura| self.instances[aura].holder == target)
            {
                self.lapse_aura(aura);
            }
            self.conclude(&mut death);
            while let Some(instance) =
                self.find(target, |instance| instance.origin != Origin::Archetype)
            {
                self.detach(instance);
            }
            self.entities[target].dormant = true;
        }
        self.entities[target].dying = false;
    }

    fn life_pool(&self) -> usize {
        *self.content.damage.last().expect("content that deals or heals names a life pool")
    }

    fn can_change(&self, entity: EntityId, pool: usize) -> bool {
        self.entities[entity].alive && self.entities[entity].pools[pool].is_some()
    }

    fn rounded(&self, pool: usize, amount: f64) -> f64 {
        // Amounts are never negative, and the cast is cheaper than `floor` on plain x86-64.
        if self.content.pools[pool].whole { amount as i64 as f64 } else { amount }
    }
}
