//! A type for each kind of happening, and a way for each to reach the rules that hear it.

use super::Engine;
use super::frames::{Act, Arguments};
use super::happening::Happening;
use super::hearing::{Audience, Hearing, Step};
use super::info::EffectInfo;
use crate::catalog::{ArrayOf, Catalog};
use crate::journal::What;
use crate::store::Held;
use crate::values::{Entity, Num};

pub trait Happens<C: Catalog>: Copy {
    const KIND: Kind;
    const HEARING: Hearing;
    /// The pool, effect, ability or other thing that it is about.
    type Subject: Copy + PartialEq;

    fn what(subject: Self::Subject) -> What<C>;
    fn hear(
        step: Step,
        world: &mut Engine<'_, C>,
        it: &mut Happening<C, Self>,
        audience: &Audience<C>,
    );

    /// Whether rules can change its amount.
    fn has_amount(&self) -> bool {
        true
    }

    /// For a Move, the old owner of its target and the new.
    fn owners(&self) -> Option<[Entity; 2]> {
        None
    }

    /// The act of an Activate or a Hit.
    fn act(&mut self) -> Option<&mut Act<C>> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct Activate<C: Catalog> {
    pub(crate) act: ArrayOf<C::HasRepeats, Act<C>>,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub(crate) owners: [Entity; 2],
    /// How often its target had been moved when it began.
    pub(crate) moves: u32,
}

#[derive(Clone, Copy)]
pub struct Apply<C: Catalog> {
    /// The stacks that it brings.
    pub count: Num,
    pub(crate) info: &'static EffectInfo<C>,
    pub(crate) arguments: Arguments<C>,
    pub(crate) has_duration: bool,
    /// The head of the list on which its holder would have it, where no rule can change that.
    pub(crate) first: Option<u32>,
    pub(crate) is_copy: bool,
    pub(crate) applied: Option<Held<C>>,
}

#[derive(Clone, Copy)]
pub struct Hit<C: Catalog> {
    pub(crate) act: Act<C>,
}

macro_rules! kinds {
    ($(
        $kind:ident $(<$catalog:ident>)? ($subject:ty) = $what:expr, $hearing:ident, $hear:ident $({ $more:item })?;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $($kind,)*
        }

        /// A catalog states these for the kinds that it hears.
        pub trait Hears: Sized {$(
            const $hearing: Hearing = Hearing::NONE;

            #[inline]
            fn $hear(_: Step, _: &mut Engine<'_, Self>, _: &mut Happening<Self, $kind $(<kinds!(@self $catalog)>)?>, _: &Audience<Self>)
            where
                Self: Catalog,
            {
            }
        )*}

        $(
            kinds!(@declare $kind $($catalog)?);

            impl<C: Catalog> Happens<C> for $kind $(<$catalog>)? {
                const KIND: Kind = Kind::$kind;
                const HEARING: Hearing = C::$hearing;
                type Subject = $subject;

                #[inline]
                fn what(subject: $subject) -> What<C> {
                    $what(subject)
                }

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn hear(step: Step, world: &mut Engine<'_, C>, it: &mut Happening<C, Self>, audience: &Audience<C>) {
                    C::$hear(step, world, it, audience);
                }

                $($more)?
            }
        )*
    };
    (@self $catalog:ident) => { Self };
    (@declare $kind:ident $catalog:ident) => {};
    (@declare Move) => {};
    (@declare $kind:ident) => {
        #[derive(Clone, Copy)]
        pub struct $kind;
    };
}

kinds! {
    Activate<C>(C::Ability) = What::Activate, ACTIVATE_HEARING, hear_activate {
        fn act(&mut self) -> Option<&mut Act<C>> { self.act.as_mut().first_mut() }
    };
    Cost(C::Pool) = What::Cost, COST_HEARING, hear_cost;
    Cooldown(C::Ability) = What::Cooldown, COOLDOWN_HEARING, hear_cooldown;
    Hit<C>(C::Ability) = What::Hit, HIT_HEARING, hear_hit {
        fn act(&mut self) -> Option<&mut Act<C>> { Some(&mut self.act) }
    };
    Damage(()) = |()| What::Damage, DAMAGE_HEARING, hear_damage;
    Drain(C::Pool) = What::Drain, DRAIN_HEARING, hear_drain;
    Heal(()) = |()| What::Heal, HEAL_HEARING, hear_heal;
    Gain(C::Pool) = What::Gain, GAIN_HEARING, hear_gain;
    Lose(C::Pool) = What::Lose, LOSE_HEARING, hear_lose;
    Apply<C>(C::Effect) = What::Apply, APPLY_HEARING, hear_apply {
        fn has_amount(&self) -> bool { self.has_duration }
    };
    Remove(C::Effect) = What::Remove, REMOVE_HEARING, hear_remove;
    Interrupt(C::Ability) = What::Interrupt, INTERRUPT_HEARING, hear_interrupt;
    Make(C::Archetype) = What::Make, MAKE_HEARING, hear_make;
    Death(()) = |()| What::Death, DEATH_HEARING, hear_death;
    Raised(C::Event) = What::Event, RAISED_HEARING, hear_raised;
    Move((Option<C::Pile>, Option<C::Pile>)) = |(from, into)| What::Move(from, into), MOVE_HEARING, hear_move {
        fn owners(&self) -> Option<[Entity; 2]> { Some(self.owners) }
    };
    Leave(()) = |()| What::Left, LEAVE_HEARING, hear_leave;
}
