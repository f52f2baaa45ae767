//! What generated code is written in. A game has no use for it, and it may change in any release.

#![allow(missing_docs)]

pub use crate::state::Given::Worked;
pub use crate::state::notations::*;
pub use crate::state::{Follows, Group, Keepable, Operator, Refill, Start, modifier, point};
pub use crate::steps::acting::{attempt, attempt_use, trigger, trigger_same, trigger_use};
pub use crate::steps::afterwards::afterwards;
pub use crate::steps::apply::apply;
pub use crate::steps::asking::{Asking, ask_choice};
pub use crate::steps::cast::interrupt;
pub use crate::steps::change::{deal, gain, heal, lose, raise, set_pool};
pub use crate::steps::cooldown::{delay, hasten, reset, restart};
pub use crate::steps::copying::{copy_effect, copy_having, pass_effect, pass_having};
pub use crate::steps::draw::{draw, running_sums, set_draw_count};
pub use crate::steps::ending::{
    remove, remove_all_having, remove_having, remove_own_stacks, remove_self, remove_stacks,
};
pub use crate::steps::frames::Cause;
pub use crate::steps::group::set_team;
pub use crate::steps::info::{
    Again, Aim, Beat, NamedValue, Repeats, Requirement, Restocks, Side, Stacks, Terms, Timing, Use,
    ValueType, aura, entry,
};
pub use crate::steps::instance::set_value;
pub use crate::steps::leaving::leave;
pub use crate::steps::life::{kill, revive};
pub use crate::steps::limits::{Checked, Flow, Stop, call, quietly};
pub use crate::steps::live::{set_base, stat_tagged};
pub use crate::steps::loops::{Turns, living, members, near, pile, targets};
pub use crate::steps::making::{Making, make, make_as};
pub use crate::steps::moving::{At, move_into, move_out, move_swapping, swap};
pub use crate::steps::owning::{set_owner, shuffle};
pub use crate::steps::placing::{place, unplace};
pub use crate::steps::refills::{delay_refill, hasten_refill, restart_refill};
pub use crate::steps::rows::{Row, in_live_row, in_row};
pub use crate::steps::together::{end_together, start_together};
pub use crate::steps::trade::{restock, set_xp};
pub use crate::values::{Entity, Num};

pub const NOBODY: Entity = Entity::NOBODY;

/// What only the glue around the rules needs, and the harness for plays.
pub mod glue {
    pub use crate::catalog::{Layout, Len, Length, List, Metric, Name, Uses, find_named};
    pub use crate::fault::SourceLine;
    pub use crate::probe::{NoProbe, Note, Probe, Roll, Seen, noted};
    pub use crate::save::file_of_numbers;
    pub use crate::state::{Derived, Modifier, PileInfo, PoolInfo, Reader, StatInfo, State, built};
    pub use crate::steps::apply::apply_in_place;
    pub use crate::steps::frames::{Act, Applying, Caller};
    pub use crate::steps::happening::Happening;
    pub use crate::steps::hearing::{
        Audience, Hearing, Relation, Round, Step, count, round, rule_from, still_hears,
        unless_running,
    };
    pub use crate::steps::info::{
        AbilityInfo, ArchetypeInfo, DrawInfo, EffectInfo, EntryInfo, ProfessionInfo, SpeciesInfo,
    };
    pub use crate::steps::kinds::{Hears, Kind};
    pub use crate::steps::limits::Faults;
    pub use crate::steps::rows::{Number, Unread, afterwards_in_row};
    pub use crate::steps::{Engine, Rules};
    pub use crate::store::Held;
    pub use crate::values::digest;
    pub use crate::values::saturation::watch_saturation;
    pub use crate::values::{Choices, Piece, Slot, pieces};

    /// A table's value, where it has only its compiled numbers.
    pub fn compiled_look_up(table: &[super::Num], place: super::Num) -> super::Num {
        table[place.to_i64().clamp(1, table.len() as i64) as usize - 1]
    }

    #[cfg(feature = "serde")]
    pub mod serde {
        pub use ::serde::{Deserialize, Deserializer, Serialize, Serializer};

        pub use crate::serde::{Path, read_name, read_path, write_path};
    }

    pub mod kinds {
        pub use crate::steps::kinds::*;
    }
}

use self::glue::Engine;
use crate::probe::{Roll, rolled};
use crate::values::saturation::saturated_if;
use crate::{Catalog, FaultKind};

#[inline]
#[cfg_attr(debug_assertions, track_caller)]
pub fn divide(dividend: Num, divisor: Num) -> Checked {
    Checked::new(dividend.checked_div(divisor), FaultKind::DivisionByZero)
}

#[inline]
pub fn modulo(dividend: Num, divisor: Num) -> Checked {
    Checked::new(dividend.checked_rem(divisor), FaultKind::DivisionByZero)
}

#[inline]
pub fn sqrt(square: Num) -> Checked {
    Checked::new(square.checked_sqrt(), FaultKind::NegativeRoot)
}

#[inline]
#[cfg_attr(debug_assertions, track_caller)]
pub fn pow(base: Num, exponent: Num) -> Checked {
    let (power, multiplications) = base.counted_pow(exponent);
    mind_saturation(power, exponent);
    let statements = (multiplications / 1_000) as u32;
    Checked { statements, ..Checked::new(power, FaultKind::DivisionByZero) }
}

#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
fn mind_saturation(power: Option<Num>, exponent: Num) {
    saturated_if(power.is_some_and(|power| power.abs() == Num::MAX) && exponent != Num::ONE);
}

/// In a module, so that these names stay free for the content's own.
pub mod real {
    use super::{Checked, FaultKind, Num};
    use crate::values::real;

    #[cfg_attr(debug_assertions, track_caller)]
    pub fn power(base: Num, exponent: Num) -> Checked {
        let divides = base == Num::ZERO && exponent < Num::ZERO;
        let fault = if divides { FaultKind::DivisionByZero } else { FaultKind::UndefinedPower };
        let power = real::power(base, exponent);
        super::mind_saturation(power, exponent);
        Checked::new(power, fault)
    }

    pub fn log(number: Num, base: Num) -> Checked {
        Checked::new(real::log(number, base), FaultKind::UndefinedLog)
    }
}

// These take the world last, so that their other arguments may use it too.

#[inline]
#[cfg_attr(debug_assertions, track_caller)]
pub fn chance<C: Catalog>(odds: Num, world: &mut Engine<'_, C>) -> bool {
    let holds = world.state.dice.chance(odds);
    rolled::<C>(Roll::Chance { odds, holds });
    holds
}

#[inline]
#[cfg_attr(debug_assertions, track_caller)]
pub fn roll<C: Catalog>(low: Num, high: Num, world: &mut Engine<'_, C>) -> Num {
    let result = Num::new(world.state.dice.roll(low.to_i64(), high.to_i64()));
    rolled::<C>(Roll::Between { low, high, result });
    result
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn dice<C: Catalog>(count: Num, sides: Num, world: &mut Engine<'_, C>) -> Num {
    let each = |&face: &i64| rolled::<C>(Roll::Die(face));
    let sum = Num::new(world.state.dice.sum(count.to_i64(), sides.to_i64(), each));
    rolled::<C>(Roll::Dice { count, sides, sum });
    sum
}
