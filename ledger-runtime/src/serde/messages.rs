//! What a server and its clients send each other: times, calls of abilities and the journal.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::record;
use crate::catalog::{Catalog, Named, find_named};
use crate::journal;
use crate::steps::frames;
use crate::values::{self, Entity, Num, Tags, Ticks, Used};

type Name = Cow<'static, str>;

/// A type that travels as a plainer one, which knows no catalog.
trait Sent: Copy {
    type Plain;

    fn to_plain(self) -> Self::Plain;
    fn from_plain(plain: Self::Plain) -> Result<Self, String>;
}

macro_rules! sent {
    ($($type:ty),*) => {$(
        impl<C: Catalog> Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.to_plain().serialize(to)
            }
        }

        impl<'de, C: Catalog> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Self::from_plain(Deserialize::deserialize(from)?).map_err(D::Error::custom)
            }
        }
    )*};
}

sent!(
    Ticks<C>,
    Tags<C>,
    values::Outcome<C>,
    journal::What<C>,
    journal::Entry<C>,
    frames::AbilityCall<C>
);

fn named<N: Named>(name: &str) -> Result<N, String> {
    find_named(N::ALL, N::name, name).map_err(|unknown| unknown.to_string())
}

impl<C: Catalog> Sent for Ticks<C> {
    type Plain = Num;

    fn to_plain(self) -> Num {
        self.to_num()
    }

    fn from_plain(ticks: Num) -> Result<Self, String> {
        Ok(Self::from_num(ticks))
    }
}

impl<C: Catalog> Sent for Tags<C> {
    type Plain = Vec<Name>;

    fn to_plain(self) -> Vec<Name> {
        self.iter().map(|tag| tag.name().into()).collect()
    }

    fn from_plain(names: Vec<Name>) -> Result<Self, String> {
        names.iter().map(|name| named::<C::Tag>(name)).collect()
    }
}

record!(Outcome { draw: Name, entry: Name });

impl<C: Catalog> Sent for values::Outcome<C> {
    type Plain = Outcome;

    fn to_plain(self) -> Outcome {
        Outcome { draw: self.draw.name().into(), entry: self.name().into() }
    }

    fn from_plain(Outcome { draw, entry }: Outcome) -> Result<Self, String> {
        let draw = named(&draw)?;
        let place = C::draw(draw).entries.iter().position(|it| it.name == entry);
        Ok(Self::new(draw, place.ok_or_else(|| format!("{draw} has no entry {entry:?}"))?))
    }
}

record!(What {
    kind: Name,
    about: Option<Name>,
    outcome: Option<Outcome>,
    from: Option<Name>,
});

/// One list serves both ways, and the first `match` makes the compiler check that it is whole.
macro_rules! kinds {
    ($($about:ident)*; $($bare:ident)*) => {
        impl<C: Catalog> Sent for journal::What<C> {
            type Plain = What;

            fn to_plain(self) -> What {
                let (kind, about, outcome) = match self {
                    $(Self::$about(it) => (stringify!($about), Some(it.name()), None),)*
                    $(Self::$bare => (stringify!($bare), None, None),)*
                    Self::Move(_, into) => ("Move", into.map(Named::name), None),
                    Self::Drew(draw, outcome) => ("Drew", Some(draw.name()), outcome),
                };
                let from = if let Self::Move(from, _) = self { from.map(|it| it.name().into()) } else { None };
                What { from, kind: kind.into(), about: about.map(Name::from), outcome: outcome.map(Sent::to_plain) }
            }

            fn from_plain(What { kind, about, outcome, from }: What) -> Result<Self, String> {
                let pile = |name: &Option<Name>| name.as_deref().map(named).transpose();
                if kind == "Move" {
                    return Ok(Self::Move(pile(&from)?, pile(&about)?));
                }
                let about = about.unwrap_or_default();
                Ok(match &*kind {
                    $(stringify!($about) => Self::$about(named(&about)?),)*
                    $(stringify!($bare) => Self::$bare,)*
                    "Drew" => Self::Drew(named(&about)?, outcome.map(Sent::from_plain).transpose()?),
                    _ => return Err(format!("the journal has no kind {kind:?}")),
                })
            }
        }
    };
}

kinds! {
    Activate Cost Cooldown Hit Drain Gain Lose Apply Remove Interrupt Make Event AuraGained AuraLost
    Ended StacksLost CastStarted ChannelEnded CooldownCut SetBase SetPool SetDrawCount Traded
    Shuffled Lent TakenBack CooldownDelayed;
    Damage Heal Death SetTeam SetXp Revived Left LevelGained Restocked SetOwner Placed Unplaced
}

record!(Entry {
    id: u64,
    parent: Option<u64>,
    tick: Num,
    what: What,
    actor: Entity,
    target: Entity,
    ability: Option<Name>,
    tags: Vec<Name>,
    original: Num,
    adjusted: Num,
    amount: Num,
    excess: Num,
    prevented: bool,
    thing: Option<Entity>,
});

impl<C: Catalog> Sent for journal::Entry<C> {
    type Plain = Entry;

    fn to_plain(self) -> Entry {
        let Self {
            id, parent, actor, target, original, adjusted, amount, excess, prevented, ..
        } = self;
        let (tick, what, tags) = (self.tick.to_num(), self.what.to_plain(), self.tags.to_plain());
        let ability = self.ability.map(|ability| ability.name().into());
        Entry {
            id,
            parent,
            tick,
            what,
            actor,
            target,
            ability,
            tags,
            original,
            adjusted,
            amount,
            excess,
            prevented,
            thing: self.thing(),
        }
    }

    fn from_plain(sent: Entry) -> Result<Self, String> {
        let Entry {
            id, parent, actor, target, original, adjusted, amount, excess, prevented, ..
        } = sent;
        let (what, tags) = (Sent::from_plain(sent.what)?, Sent::from_plain(sent.tags)?);
        let (tick, ability) =
            (Ticks::from_num(sent.tick), sent.ability.map(|it| named(&it)).transpose()?);
        Ok(Self {
            id,
            parent,
            tick,
            what,
            actor,
            target,
            ability,
            tags,
            original,
            adjusted,
            amount,
            excess,
            prevented,
            used: Used::new(sent.thing.unwrap_or(Entity::NOBODY)),
        })
    }
}

record!(AbilityCall {
    ability: Name,
    with: BTreeMap<Name, Num>,
    thing: Option<Entity>,
});

impl<C: Catalog> Sent for frames::AbilityCall<C> {
    type Plain = AbilityCall;

    fn to_plain(self) -> AbilityCall {
        let given = self.info.parameters.iter().zip(self.arguments.as_ref());
        let with = given.filter_map(|(parameter, value)| Some((parameter.name.into(), (*value)?)));
        AbilityCall {
            ability: self.ability.name().into(),
            with: with.collect(),
            thing: self.thing(),
        }
    }

    fn from_plain(AbilityCall { ability, with, thing }: AbilityCall) -> Result<Self, String> {
        with.into_iter().try_fold(
            Self::new(named(&ability)?).using(thing.unwrap_or(Entity::NOBODY)),
            |call, (name, value)| {
                let index = call.info.parameters.iter().position(|it| it.name == name);
                Ok(call.giving(
                    index.ok_or_else(|| format!("{ability} has no parameter {name:?}"))?,
                    value,
                ))
            },
        )
    }
}
