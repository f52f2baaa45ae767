//! One run of the game: a world, and the moves that the player can make in it.

use ledger_runtime::{Group, Side};

use crate::rules::archetypes::Pedlar;
use crate::rules::{
    Ability, Archetype, Effect, Entity, Entry, Event, Num, Offer, Pile, Pool, Refusal, Setup, Stat,
    Tag, Ticks, View, World,
};

/// The archetypes that a player can choose.
pub const CLASSES: [Archetype; 3] = [Archetype::Knight, Archetype::Rogue, Archetype::Mage];

/// The piles that hold the hero's gear: each slot, then the pack.
pub const GEAR_PILES: [Pile; 5] = [Pile::Hand, Pile::Torso, Pile::Neck, Pile::Fingers, Pile::Pack];

/// Something that the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Use an ability.
    Act(Ability),
    /// Put on a piece of gear from the pack.
    Equip(Entity),
    /// Take one of the pedlar's offers.
    Trade(Offer),
    /// Let the monsters act, and start the next round.
    EndTurn,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The last guardian is dead.
    Won,
    /// The hero is dead.
    Lost,
}

/// A run. The world holds all of its state, so the world's save is the game's.
#[derive(Clone, Debug)]
pub struct Run {
    world: World,
    hero: Entity,
    pedlar: Entity,
}

impl Run {
    /// A hero of one of the [`CLASSES`], at the gate.
    pub fn new(class: Archetype, seed: u64) -> Self {
        let mut world = World::new(seed);
        let hero = world.make_untyped(class, Setup::new());
        let pedlar = world.make_with::<Pedlar>(Setup::new().look(seed.cast_signed())).entity();
        Self { world, hero, pedlar }
    }

    /// The run that a loaded world holds, if it holds one.
    pub fn resume(mut world: World) -> Option<Self> {
        let entities = world.entities();
        let hero = *entities.iter().find(|&&entity| world.has_tag(entity, Tag::Hero))?;
        let pedlar = *entities.iter().find(|&&entity| world.trader(entity).is_some())?;
        world.raise(hero, Event::Unpack, 0).ok()?;
        let run = Self { world, hero, pedlar };
        (run.place().is_some() || run.ending().is_some()).then_some(run)
    }

    /// The world, to read.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The player's entity.
    pub fn hero(&self) -> Entity {
        self.hero
    }

    /// The trader.
    pub fn pedlar(&self) -> Entity {
        self.pedlar
    }

    /// One of the hero's stats.
    pub fn stat(&self, stat: Stat) -> Num {
        self.world.stat(self.hero, stat).unwrap_or_default()
    }

    /// One of the hero's pools or items.
    pub fn pool(&self, pool: Pool) -> Num {
        self.world.pool(self.hero, pool).unwrap_or_default()
    }

    /// The living monsters, oldest first.
    pub fn monsters(&self) -> Vec<Entity> {
        self.world.group(self.hero, Group::Enemies)
    }

    /// The effect that says where the hero is. The dead are nowhere.
    pub fn place(&self) -> Option<Effect> {
        let place = self.world.instances(self.hero).find(|held| held.tags().has(Tag::Place));
        place.map(|held| held.effect())
    }

    /// Whether monsters bar the way.
    pub fn is_in_battle(&self) -> bool {
        self.world.has_effect(self.hero, Effect::Battle)
    }

    /// How the run ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        if self.world.is_alive(self.hero) {
            self.world.has_effect(self.hero, Effect::Daylight).then_some(Ending::Won)
        } else {
            Some(Ending::Lost)
        }
    }

    /// The moves that belong in this place, also those that would be refused just now. The one
    /// that moves the game on comes last.
    pub fn moves(&self) -> Vec<Move> {
        if self.ending().is_some() {
            return Vec::new();
        }
        let mut moves = Vec::new();
        if self.place() == Some(Effect::Market) {
            let offers = self.world.trader(self.pedlar).into_iter().flat_map(|it| it.offers);
            moves.extend(offers.map(|state| Move::Trade(state.offer)));
        }
        let mut abilities = self.world.abilities(self.hero);
        abilities.retain(|&ability| ability != Ability::Equip);
        if !self.is_in_battle() {
            abilities.retain(|&ability| !self.world.ability_tags(ability).has(Tag::Combat));
        }
        abilities.sort_by_key(|&it| (it == Ability::Descend, it == Ability::DrinkPotion));
        moves.extend(abilities.into_iter().map(Move::Act));
        // A market's offers leave no room in the list for gear.
        if self.place() != Some(Effect::Market) {
            let gear = self.world.pile(self.hero, Pile::Pack).map(Move::Equip);
            let at = moves.iter().position(|&it| it == Move::Act(Ability::DrinkPotion));
            let at = at.unwrap_or(0);
            moves.splice(at..at, gear.filter(|&it| self.check(it, None).is_ok()));
        }
        moves.extend(self.is_in_battle().then_some(Move::EndTurn));
        moves
    }

    /// Whom an ability of the hero's reaches, when the player has picked `monster`.
    pub fn targets(&self, ability: Ability, monster: Option<Entity>) -> Vec<Entity> {
        let mut options = target_lists(&self.world, self.hero, ability);
        let picked = options.iter().position(|targets| targets.first().copied() == monster);
        options.drain(..).nth(picked.unwrap_or(0)).unwrap_or_default()
    }

    /// Why a move would be refused, if it would.
    pub fn check(&self, choice: Move, monster: Option<Entity>) -> Result<(), Refusal> {
        match choice {
            Move::Act(ability) => {
                self.world.check(self.hero, ability, self.targets(ability, monster))
            }
            Move::Equip(piece) => self.world.check(self.hero, Ability::Equip, piece),
            Move::Trade(offer) => self.world.check_trade(self.hero, self.pedlar, offer),
            Move::EndTurn => self.is_in_battle().then_some(()).ok_or(Refusal::NotGranted),
        }
    }

    /// Makes a move. One that is refused changes nothing.
    pub fn play(&mut self, choice: Move, monster: Option<Entity>) -> Result<(), Refusal> {
        match choice {
            Move::Act(ability) => {
                self.world.act_untyped(self.hero, ability, self.targets(ability, monster))
            }
            Move::Equip(piece) => self.world.act_untyped(self.hero, Ability::Equip, piece),
            Move::Trade(offer) => self.world.trade(self.hero, self.pedlar, offer).map(|_| ()),
            Move::EndTurn => self.check(choice, monster).map(|()| self.end_turn()),
        }
    }

    /// Makes a move, and gives what happened.
    pub fn play_recorded(
        &mut self,
        choice: Move,
        monster: Option<Entity>,
    ) -> Result<Vec<Entry>, Refusal> {
        self.world.set_journal(true);
        let entries = self.play(choice, monster).map(|()| self.world.drain_journal().collect());
        self.world.set_journal(false);
        entries
    }

    /// What would happen if the turn ended now.
    pub fn forecast(&self) -> Vec<Entry> {
        self.clone().play_recorded(Move::EndTurn, None).unwrap_or_default()
    }

    fn end_turn(&mut self) {
        self.world.raise(self.hero, Event::TurnEnded, 0).expect("the hero never leaves");
        self.world.advance(Ticks::ONE);
    }
}

/// Each list of targets that a fighter could give an ability.
pub(crate) fn target_lists(world: &View, actor: Entity, ability: Ability) -> Vec<Vec<Entity>> {
    let aim = world.aim(ability);
    let group = match aim.side {
        Side::Own => return vec![Vec::new()],
        Side::Ally => Group::Team,
        Side::Enemy => Group::Enemies,
        _ => Group::All,
    };
    let mut fighters = world.group(actor, group);
    fighters.retain(|&entity| world.pool(entity, Pool::Health).is_some());
    fighters.chunks(aim.most as usize).map(<[_]>::to_vec).collect()
}
