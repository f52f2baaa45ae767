//! What a save holds, field by field in the order of its bytes.
//!
//! A field that a later format added says so, with the value that it has in an older save:
//! `name: Type [since 2, else value]`. That is the whole migration. No field is ever taken out.

use alloc::vec::Vec;

use super::LoadError;
use super::field::{Field, Reader, Writer};
use super::json::Json;
use crate::state::Caps;
use crate::values::Num;

macro_rules! records {
    ($($(#[$doc:meta])* $record:ident $(<$life:lifetime>)? { $($(#[$note:meta])* $field:ident: $type:ty $([since $since:literal, else $older:expr])?,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(super) struct $record $(<$life>)? {
            $($(#[$note])* pub(super) $field: $type,)*
        }

        impl<'a> Field<'a> for $record $(<$life>)? {
            fn write(&self, writer: &mut Writer<'a>) {
                $(self.$field.write(writer);)*
            }

            fn read(reader: &mut Reader<'a>) -> Result<Self, LoadError> {
                Ok(Self {$(
                    $field: $(if reader.version < $since { $older } else)? { Field::read(reader)? },
                )*})
            }

            fn show(&self, json: &mut Json) {
                json.open('{');
                $(self.$field.show(json.key(stringify!($field)));)*
                json.close('}');
            }
        }
    )*};
}

records! {
    Snapshot<'a> {
        rate: u32,
        now: u64,
        seed: u64,
        /// How many numbers each of the three generators has given.
        rolled: u64,
        drawn: u64,
        shuffled: u64 [since 2, else 0],
        next_birth: u64,
        next_age: u64,
        instance_limit: u32 [since 2, else Caps::USUAL.instances],
        entity_limit: u32 [since 2, else Caps::USUAL.entities],
        drew: Option<DrawEntry<'a>>,
        /// Every item and purse that the catalog declared.
        items: Vec<&'a str>,
        archetypes: Vec<Archetype<'a>>,
        /// In the order in which they will be used again.
        vacant: Vec<Vacancy>,
        entities: Vec<Entity<'a>>,
    }

    Archetype<'a> {
        name: &'a str,
        has: Vec<&'a str>,
        is_thing: bool [since 2, else false],
    }

    Vacancy {
        slot: u32,
        generation: u32,
    }

    Entity<'a> {
        slot: u32,
        generation: u32,
        birth: u64,
        archetype: &'a str,
        dead: bool,
        left: bool,
        team: u32,
        owner: Option<u32> [since 2, else None],
        pile: Option<InPile<'a>> [since 2, else None],
        /// A coordinate for each dimension. There are none unless it has a position of its own.
        position: Vec<Num> [since 2, else Vec::new()],
        /// Only for one that has left, which reads as it last stood.
        last_stats: Vec<Stat<'a>>,
        bases: Vec<Stat<'a>>,
        pools: Vec<Pool<'a>>,
        cooldowns: Vec<Cooldown<'a>>,
        shared_cooldowns: Vec<Cooldown<'a>>,
        cast: Option<Cast<'a>>,
        instances: Vec<Instance<'a>>,
        draws: Vec<Amount<'a>>,
        taken: Vec<Taken<'a>>,
        trader: Option<Trader<'a>>,
    }

    InPile<'a> {
        name: &'a str,
        place: u32,
    }

    Amount<'a> {
        name: &'a str,
        value: Num,
    }

    Stat<'a> {
        name: &'a str,
        value: Num,
        /// The member of its choice that the value stood for. It counts in place of the value.
        member: Option<&'a str> [since 2, else None],
    }

    /// In ticks.
    Wait {
        left: u64,
        full: u64,
    }

    Pool<'a> {
        name: &'a str,
        value: Num,
        refill: Option<Wait>,
        history: Option<History> [since 2, else None],
    }

    /// It holds only for a pool that still has this way of following and this max, and its value.
    History {
        follows: u32,
        max: Num,
        owed: Num,
        ratio: Option<Ratio>,
        carried: Num,
    }

    Ratio {
        value: Num,
        max: Num,
    }

    Cooldown<'a> {
        name: &'a str,
        wait: Wait,
    }

    Cast<'a> {
        ability: &'a str,
        wait: Wait,
        /// 0 for a cast.
        period: u64,
        next_beat: Option<u64>,
        targets: Vec<u32>,
        parameters: Vec<Kept<'a>>,
        paid: Vec<Amount<'a>>,
        thing: Option<u32> [since 2, else None],
    }

    Instance<'a> {
        effect: &'a str,
        age: u64,
        source: u32,
        of_archetype: bool,
        of_aura: bool,
        /// The age of its source's instance that lends it.
        lent_by: Option<u64> [since 2, else None],
        stacks: u32,
        time: Option<Wait>,
        values: Vec<Kept<'a>>,
        counts_left: Vec<u64>,
        /// The ticks to each `every` block's next run. They stop for the dead.
        beats: Vec<Option<u64>>,
        /// By the effect that each aura gives.
        radii: Vec<Amount<'a>> [since 2, else Vec::new()],
    }

    Kept<'a> {
        name: &'a str,
        value: Value<'a>,
    }

    DrawEntry<'a> {
        draw: &'a str,
        entry: &'a str,
    }

    Taken<'a> {
        asked: &'a str,
        entry: DrawEntry<'a>,
        count: i64,
    }

    Trader<'a> {
        look: i64,
        xp: u64,
        level: u32,
        last_restock: Option<u64>,
        restocks_that_day: u64,
        used_since: bool,
        offers: Vec<Offer<'a>>,
    }

    Offer<'a> {
        name: &'a str,
        uses: u64,
        demand: u64,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value<'a> {
    Number(Num),
    Ticks(Num),
    Condition(bool),
    Ability(Option<&'a str>),
    Member(&'a str),
    Entity(Option<u32>),
}

impl Default for Value<'_> {
    fn default() -> Self {
        Self::Number(Num::ZERO)
    }
}

impl<'a> Field<'a> for Value<'a> {
    fn write(&self, writer: &mut Writer<'a>) {
        let (kind, _, value) = self.parts();
        writer.whole(kind);
        value.write(writer);
    }

    fn read(reader: &mut Reader<'a>) -> Result<Self, LoadError> {
        match reader.whole()? {
            0 => Field::read(reader).map(Self::Number),
            1 => Field::read(reader).map(Self::Ticks),
            2 => Field::read(reader).map(Self::Condition),
            3 => Field::read(reader).map(Self::Ability),
            4 if reader.version >= 2 => Field::read(reader).map(Self::Member),
            5 if reader.version >= 2 => Field::read(reader).map(Self::Entity),
            _ => Err(LoadError::Impossible("a value has no known type")),
        }
    }

    fn show(&self, json: &mut Json) {
        let (_, label, value) = self.parts();
        json.open('{');
        value.show(json.key(label));
        json.close('}');
    }
}

impl<'a> Value<'a> {
    fn parts(&self) -> (u64, &'static str, &dyn Field<'a>) {
        match self {
            Self::Number(number) => (0, "number", number),
            Self::Ticks(ticks) => (1, "ticks", ticks),
            Self::Condition(holds) => (2, "condition", holds),
            Self::Ability(ability) => (3, "ability", ability),
            Self::Member(member) => (4, "member", member),
            Self::Entity(slot) => (5, "entity", slot),
        }
    }
}
