//! Every call that the bindings have. One that is added here reaches each language.
//!
//! A call `reads` the world, `changes` it, or `manages` what lies around it. One that changes the
//! world as it does so is a `manages_change`. A parameter after `;` may be left out.

/// Describes a section of calls, and gives their bodies.
macro_rules! calls {
    ($(
        $(#[doc = $doc:literal])*
        $kind:ident $name:ident($this:ident $(, $needed:ident: $first:ty)* $(; $($optional:ident: $second:ty),*)?)
            $(-> $result:ty)? = $body:expr;
    )*) => {
        pub const SIGNATURES: &[Signature] = &[$(Signature {
            changes: calls!(@is_change $kind),
            name: stringify!($name),
            doc: concat!($($doc, "\n"),*),
            parameters: &[
                $(Field { name: stringify!($needed), doc: "", ty: <$first>::TYPE, is_optional: false },)*
                $($(Field { name: stringify!($optional), doc: "", ty: <$second>::TYPE, is_optional: true },)*)?
            ],
            result: <calls!(@result $($result)?)>::TYPE,
        }),*];

        pub const fn bodies<C: Bound>() -> &'static [Body<C>] {
            const { &[$(calls!(@$kind |$this, #[allow(unused_mut)] mut words, out| {
                $(let $needed = <$first as Input<C>>::read(&mut words)?;)*
                $($(let $optional = <$second as Input<C>>::read(&mut words)?;)*)?
                words.end()?;
                $(<$first as Input<C>>::check(&$needed, calls!(@view $kind $this))?;)*
                <calls!(@result $($result)?) as Output<C, _>>::write($body, out);
                Ok(())
            })),*] }
        }
    };
    (@result) => { Nothing };
    (@result $result:ty) => { $result };
    (@reads $body:expr) => { Body::<C>::Reads($body) };
    (@changes $body:expr) => { Body::<C>::Changes($body) };
    (@manages $body:expr) => { Body::<C>::Manages($body) };
    (@manages_change $body:expr) => { Body::<C>::Manages($body) };
    (@is_change reads) => { false };
    (@is_change manages) => { false };
    (@is_change $kind:ident) => { true };
    (@view manages_change $session:ident) => { &$session.world };
    (@view manages $session:ident) => { &$session.world };
    (@view $kind:ident $world:ident) => { &$world };
}

mod abilities;
mod economy;
mod effects;
mod entities;
mod texts;
mod things;
mod world;

use ledger_runtime::{self as runtime, AbilityCall, Attributed, Num, View, World};

pub use crate::records::ENUMS;
use crate::records::*;
use crate::session::{Body, Bound, Preview, Session};
use crate::types::{Field, Signature};
use crate::words::*;

/// A call's number is its place in its section times this, plus the section's place.
const SECTION_COUNT: usize = 8;

/// The catalog's own functions are one more section.
pub const SECTIONS: [(&str, &[Signature]); SECTION_COUNT - 1] = [
    ("The world", world::SIGNATURES),
    ("Entities", entities::SIGNATURES),
    ("Abilities", abilities::SIGNATURES),
    ("Effects and statements", effects::SIGNATURES),
    ("Things and questions", things::SIGNATURES),
    ("Draws and trades", economy::SIGNATURES),
    ("Labels and texts", texts::SIGNATURES),
];

pub const fn number(section: usize, place: usize) -> usize {
    place * SECTION_COUNT + section
}

impl<C: Bound> Session<C> {
    const BODIES: [&[Body<C>]; SECTION_COUNT] = [
        world::bodies(),
        entities::bodies(),
        abilities::bodies(),
        effects::bodies(),
        things::bodies(),
        economy::bodies(),
        texts::bodies(),
        C::FUNCTIONS,
    ];

    /// Makes a call, and puts its reply in place of what `reply` held.
    ///
    /// # Errors
    ///
    /// If the call cannot be made. Nothing has then changed.
    #[inline]
    pub fn call(&mut self, number: usize, arguments: &[i64], reply: &mut Vec<i64>) -> Result {
        reply.clear();
        let body = Self::BODIES[number % SECTION_COUNT].get(number / SECTION_COUNT);
        self.run(
            *body.ok_or_else(|| Error::new(format_args!("there is no call {number}")))?,
            arguments,
            reply,
        )
    }
}

/// Gives an ability or an effect its arguments, through its method `with`.
fn given<C: Bound, T: Copy>(
    call: T,
    mut arguments: Items<'_, C, Argument>,
    with: fn(T, &str, runtime::Value<C>) -> Option<T>,
) -> Result<T> {
    arguments.try_fold(call, |call, (name, number, entity)| {
        let set = |value: runtime::Value<C>| with(call, name, value);
        let as_entity = || set(entity.into()).filter(|_| number == Num::ZERO);
        let as_number =
            || set(number.into()).or_else(|| set(runtime::Ticks::from_num(number).into()));
        let found =
            as_entity().or_else(|| as_number().filter(|_| entity == runtime::Entity::NOBODY));
        found.ok_or_else(|| Error::new(format_args!("it has no parameter {name} of that type")))
    })
}

#[inline]
fn call_of<C: Bound>(
    ability: C::Ability,
    arguments: Items<'_, C, Argument>,
) -> Result<AbilityCall<C>> {
    given(AbilityCall::new(ability), arguments, |call, name, value| call.with(name, value))
}

fn use_of<C: Bound>(world: &View<'_, C>, thing: runtime::Entity) -> Result<AbilityCall<C>> {
    world.use_of(thing).ok_or_else(|| Error::new("that is no thing with a `use`"))
}

/// A statement's actor is its target, unless it has another.
fn attributed<C: Bound>(
    world: &mut World<C>,
    target: runtime::Entity,
    by: runtime::Entity,
    tags: runtime::Tags<C>,
) -> Attributed<'_, C> {
    let actor = if by == runtime::Entity::NOBODY { target } else { by };
    tags.iter().fold(world.by(actor), Attributed::tagged)
}
