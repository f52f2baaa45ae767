//! The battle's content as data. `catalog.rs` says what each kind means.

use super::{Aim, Choices, SLOTS};

/// The tags that damage and debuffs come in.
pub const ELEMENTS: [&str; 4] = ["Fire", "Frost", "Nature", "Shadow"];

/// Every definition of the battle. Rows name each other by position.
pub struct Table {
    /// The effects. A row links only to earlier ones.
    pub effects: Vec<EffectRow>,
    /// The abilities.
    pub abilities: Vec<AbilityRow>,
    /// The archetypes.
    pub archetypes: Vec<ArchetypeRow>,
}

/// An effect. Each kind reads only the fields that it needs.
#[derive(Clone, Copy)]
pub struct EffectRow {
    /// Its shape.
    pub kind: EffectKind,
    /// A position in [`ELEMENTS`].
    pub element: usize,
    /// A whole amount.
    pub flat: f64,
    /// A share or a chance, in eighths.
    pub share: f64,
    /// How long it lasts.
    pub seconds: u32,
    /// The effect that it applies or gives.
    pub link: usize,
}

/// The shapes of effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    /// Stacking damage over time, for each source.
    Blight,
    /// Stacking loss of armor.
    Sunder,
    /// More damage taken from an element.
    Expose,
    /// No acts.
    Stun,
    /// Healing over time.
    Renew,
    /// Increased power.
    Might,
    /// Halves the next three blows of an element.
    Ward,
    /// A shield that soaks damage until it is used up.
    Bubble,
    /// Added power, given by a [`Banner`](Self::Banner).
    Rally,
    /// Lost armor, given by a [`Menace`](Self::Menace).
    Dread,
    /// Armor lessens attacks.
    Armored,
    /// Mana comes back.
    Meditation,
    /// A chance of a critical attack.
    Keen,
    /// A chance that an attack applies a [`Blight`](Self::Blight).
    Venom,
    /// Attackers take damage.
    Thorns,
    /// Attacks heal.
    Leech,
    /// An aura for the team.
    Banner,
    /// An aura against enemies.
    Menace,
    /// An ally's death gives [`Might`](Self::Might).
    Vengeance,
    /// The first death is prevented.
    Defiance,
    /// An element costs less.
    Thrift,
}

/// An ability. Each kind reads only the fields that it needs.
#[derive(Clone, Copy)]
pub struct AbilityRow {
    /// Its shape.
    pub kind: AbilityKind,
    /// A position in [`ELEMENTS`].
    pub element: usize,
    /// A whole amount.
    pub flat: f64,
    /// Its price in mana.
    pub cost: f64,
    /// Its cooldown in seconds, or 0 for none.
    pub cooldown: u32,
    /// The effect that it applies.
    pub link: usize,
}

/// The shapes of ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AbilityKind {
    /// An attack with no cooldown.
    Strike,
    /// An attack that leaves a debuff.
    Afflict,
    /// An attack that is doubled against the wounded.
    Execute,
    /// Damage to some of the enemies.
    Nova,
    /// A buff.
    Bless,
    /// Healing.
    Mend,
    /// A gain of the shield pool.
    Barrier,
}

/// A kind of fighter.
pub struct ArchetypeRow {
    /// Its base health, power and armor.
    pub bases: [f64; 3],
    /// The effects that it has.
    pub effects: Vec<usize>,
    /// The abilities that it is granted.
    pub abilities: [usize; SLOTS],
}

impl AbilityKind {
    /// Whom it is used on.
    #[inline]
    pub fn aim(self) -> Aim {
        match self {
            Self::Strike | Self::Afflict | Self::Execute => Aim::Enemy,
            Self::Bless | Self::Mend | Self::Barrier => Aim::Ally,
            Self::Nova => Aim::Own,
        }
    }
}

impl Table {
    /// The same table on every call.
    #[expect(clippy::new_without_default, reason = "a full table is no default")]
    pub fn new() -> Self {
        let mut table = Self { effects: Vec::new(), abilities: Vec::new(), archetypes: Vec::new() };
        let mut choices = Choices(7);
        table.add_effects(&mut choices);
        table.add_abilities(&mut choices);
        table.add_archetypes(&mut choices);
        table
    }

    /// The name of an effect in the catalog.
    pub fn effect_name(&self, effect: usize) -> String {
        format!("{:?}{effect}", self.effects[effect].kind)
    }

    /// The name of an ability in the catalog.
    pub fn ability_name(&self, ability: usize) -> String {
        format!("{:?}{ability}", self.abilities[ability].kind)
    }

    /// The name of an archetype in the catalog.
    pub fn archetype_name(&self, archetype: usize) -> String {
        format!("Fighter{archetype}")
    }

    fn add_effects(&mut self, choices: &mut Choices) {
        use EffectKind::*;
        #[rustfmt::skip]
        let counts = [
            (Blight, 20), (Sunder, 6), (Expose, 8), (Stun, 2), (Renew, 6), (Might, 6), (Ward, 8),
            (Bubble, 8), (Rally, 4), (Dread, 3), (Armored, 1), (Meditation, 4), (Keen, 8), (Venom, 12),
            (Thorns, 6), (Leech, 6), (Banner, 5), (Menace, 3), (Vengeance, 4), (Defiance, 4), (Thrift, 6),
        ];
        for (kind, count) in counts {
            for _ in 0..count {
                let link = match kind {
                    Venom => self.pick_effect(choices, &[Blight]),
                    Banner => self.pick_effect(choices, &[Rally]),
                    Menace => self.pick_effect(choices, &[Dread]),
                    Vengeance => self.pick_effect(choices, &[Might]),
                    _ => 0,
                };
                let flat = match kind {
                    Bubble | Defiance => choices.between(40, 90),
                    Renew | Meditation => choices.between(8, 16),
                    _ => choices.between(2, 6),
                };
                let seconds =
                    if kind == Stun { choices.between(1, 3) } else { choices.between(4, 12) };
                self.effects.push(EffectRow {
                    kind,
                    element: choices.next() % ELEMENTS.len(),
                    flat: flat as f64,
                    share: choices.between(1, 4) as f64 / 8.0,
                    seconds: seconds as u32,
                    link,
                });
            }
        }
    }

    fn add_abilities(&mut self, choices: &mut Choices) {
        use {AbilityKind::*, EffectKind::*};
        let counts = [
            (Strike, 12),
            (Afflict, 30),
            (Execute, 6),
            (Nova, 4),
            (Bless, 20),
            (Mend, 4),
            (Barrier, 4),
        ];
        for (kind, count) in counts {
            for _ in 0..count {
                let link = match kind {
                    Afflict => self.pick_effect(choices, &[Blight, Sunder, Expose, Stun]),
                    Bless => self.pick_effect(choices, &[Renew, Might, Ward, Bubble]),
                    _ => 0,
                };
                let (cost, cooldown) = match kind {
                    Strike => (choices.between(1, 4), 0),
                    _ => (choices.between(8, 24), choices.between(1, 4)),
                };
                self.abilities.push(AbilityRow {
                    kind,
                    element: choices.next() % ELEMENTS.len(),
                    flat: choices.between(10, 40) as f64,
                    cost: cost as f64,
                    cooldown: cooldown as u32,
                    link,
                });
            }
        }
    }

    fn add_archetypes(&mut self, choices: &mut Choices) {
        use {AbilityKind::*, EffectKind::*};
        let passives: [&[EffectKind]; 5] = [
            &[Armored],
            &[Meditation],
            &[Keen, Venom],
            &[Thorns, Leech, Thrift],
            &[Banner, Menace, Vengeance, Defiance],
        ];
        let slots: [&[AbilityKind]; SLOTS] =
            [&[Strike], &[Afflict], &[Execute, Nova], &[Bless, Mend, Barrier]];
        for _ in 0..40 {
            let bases = [(600, 1_200), (12, 32), (8, 24)]
                .map(|(low, high)| choices.between(low, high) as f64);
            let effects = passives.iter().map(|kinds| self.pick_effect(choices, kinds)).collect();
            let abilities =
                slots.map(|kinds| pick(choices, &self.abilities, |row| kinds.contains(&row.kind)));
            self.archetypes.push(ArchetypeRow { bases, effects, abilities });
        }
    }

    fn pick_effect(&self, choices: &mut Choices, kinds: &[EffectKind]) -> usize {
        pick(choices, &self.effects, |row| kinds.contains(&row.kind))
    }
}

fn pick<T>(choices: &mut Choices, rows: &[T], fits: impl Fn(&T) -> bool) -> usize {
    let fitting: Vec<usize> = (0..rows.len()).filter(|&row| fits(&rows[row])).collect();
    fitting[choices.next() % fitting.len()]
}
