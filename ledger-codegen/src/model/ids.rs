//! Typed indices into a [`Catalog`]'s lists, which are in reading order.

use std::ops::{Index, IndexMut};

use super::*;

macro_rules! ids {
    ($($id:ident => $list:ident: $item:ty,)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        impl Index<$id> for Catalog {
            type Output = $item;
            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }

        impl IndexMut<$id> for Catalog {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[id.0]
            }
        }
    )*};
}

ids! {
    AbilityId => abilities: Ability,
    ArchetypeId => archetypes: Archetype,
    ChoiceId => choices: Choice,
    ConstId => consts: Const,
    DrawId => draws: Draw,
    EffectId => effects: Effect,
    EventId => events: Head,
    FormulaId => formulas: Formula,
    PileId => piles: Pile,
    PoolId => pools: Pool,
    ProfessionId => professions: Profession,
    ReasonId => reasons: String,
    RivalryId => rivalries: String,
    RoutineId => routines: Routine,
    SharedCooldownId => shared_cooldowns: String,
    SpeciesId => species: Species,
    StageId => stages: Head,
    StatId => stats: Stat,
    TableId => tables: Table,
    TagId => tags: Tag,
}

/// An index into the `locals` of the enclosing block, formula or play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub usize);
