//! The records and the fixed enums that calls take and give.

use ledger_runtime::{self as runtime, Catalog, Num, Ticks};

use crate::session::Bound;
use crate::types::{Enum, Field, Record, Type};
use crate::words::*;

/// After `from`, each is written from that type of the runtime. One that a later runtime adds has
/// the index -1, until a test finds it.
macro_rules! enums {
    ($(#[doc = $doc:literal] $name:ident $(from $source:ty as $path:ident)? { $($variant:ident)* })*) => {
        pub const ENUMS: &[Enum] = &[$(Enum { name: stringify!($name), doc: $doc, variants: &[$(stringify!($variant)),*] }),*];

        $(enums!(@one $name $($source, $path)? { $($variant)* });)*
    };
    (@one $name:ident { $($variant:ident)* }) => {
        #[derive(Clone, Copy)]
        pub enum $name { $($variant),* }

        impl Marker for $name {
            const TYPE: Type = Type::Enum(stringify!($name));
        }

        inputs! { $name: Self = |words| variant(&[$(Self::$variant),*], stringify!($name), words.word()?)?; }
        outputs! { $name: Self = |value| value as i64; }
    };
    (@one $name:ident $source:ty, $path:ident { $($variant:ident)* }) => {
        enums!(@one $name { $($variant)* });
        outputs! {
            $name: $source = |value| 'found: {
                $(if let runtime::$path::$variant { .. } = value { break 'found Self::$variant as i64; })*
                -1
            };
        }
    };
}

enums! {
    /// A kind of happening, or another change that an interface must follow.
    What from runtime::What<C> as What {
        Activate Cost Cooldown Hit Damage Drain Heal Gain Lose Apply Remove Interrupt Make Death Event Move
        AuraGained AuraLost Ended StacksLost CastStarted ChannelEnded CooldownCut SetBase SetPool SetTeam
        SetDrawCount SetXp Revived Left Drew Traded LevelGained Restocked SetOwner Shuffled Lent TakenBack
        CooldownDelayed Placed Unplaced
    }
    /// The check that an act, a trade or a restock failed.
    RefusalKind from runtime::Refusal<C> as Refusal {
        Dead NotGranted BadTarget Busy OnCooldown Unmet Prevented Reason CannotAfford NoSuchOffer SoldOut NotDue OutOfRange
    }
    /// What went wrong in content as it ran.
    FaultKind from runtime::FaultKind as FaultKind {
        DivisionByZero NegativeRoot TooDeep TooLong UndefinedPower UndefinedLog TooManyInstances TooManyEntities OwnsItself
    }
    /// The kinds of thing that a load can drop.
    DroppedKind from runtime::DroppedKind as DroppedKind { Base Pool Effect Cooldown Cast Offer Member Pile Thing Space }
    /// Which field of a value holds it. A duration is a number of ticks, and a condition is 0 or 1.
    ValueKind from runtime::Value<C> as Value { Number Duration Condition Ability Entity }
    /// What a modifier does to its stat.
    Operator from runtime::Operator as Operator { Add Subtract Increase Reduce Multiply Override }
    /// How an instance came to its holder.
    Origin from runtime::Origin as Origin { Applied Archetype Aura Lent }
    /// The side that a target must be on.
    Side from runtime::Side as Side { Own Any Ally Enemy Thing }
    /// Some of the world's entities, as one of them sees them.
    Group { Allies Team Enemies All Minions Fallen }
    /// Where in a pile something goes.
    At { Bottom Top Random }
    /// What has come of looking at the catalog's files.
    Tuning { Same Changed Refused }
}

impl From<Group> for runtime::Group {
    fn from(group: Group) -> Self {
        [Self::Allies, Self::Team, Self::Enemies, Self::All, Self::Minions, Self::Fallen]
            [group as usize]
    }
}

impl At {
    pub fn or_place(self, place: u32) -> runtime::At {
        let at = [runtime::At::Bottom, runtime::At::Top, runtime::At::Random][self as usize];
        if place == 0 { at } else { runtime::At::Place(place.into()) }
    }
}

markers! {
    Parameter = Type::Enum("Parameter");
    Outcome = Type::Enum("Outcome");
}

impl<C: Bound> Input<C> for Parameter {
    type Value<'a> = &'static str;

    fn read(words: &mut Words<'_>) -> Result<&'static str> {
        variant(C::PARAMETERS, "Parameter", words.word()?)
    }
}

impl<C: Bound> Output<C, runtime::Outcome<C>> for Outcome {
    fn write(outcome: runtime::Outcome<C>, out: &mut Vec<i64>) {
        out.push(C::OUTCOMES.binary_search(&outcome.name()).map_or(-1, |index| index as i64));
    }
}

/// A record is written from its source field by field, and read into what follows `into`.
macro_rules! records {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident $(from |$it:tt: $source:ty|)? { $($fields:tt)* } $(into $value:ty = $made:expr;)?
    )*) => {$(
        records!(@marker $name [$($doc)*] { $($fields)* });
        records!(@output $name [$($it $source)?] { $($fields)* });
        records!(@input $name [$($value, $made)?] { $($fields)* });
    )*};
    (@$part:ident $name:ident [] $fields:tt) => {};
    (@marker $name:ident [$($doc:literal)*] { $($(#[doc = $line:literal])* $field:ident: $marker:ty $(= $get:expr)?,)* }) => {
        markers! {
            $name = Type::Record(&Record {
                name: stringify!($name),
                doc: concat!($($doc, "\n"),*),
                fields: &[$(Field { name: stringify!($field), doc: concat!($($line, "\n"),*), ty: <$marker>::TYPE, is_optional: false }),*],
            });
        }
    };
    (@output $name:ident [$it:tt $source:ty] { $($(#[$line:meta])* $field:ident: $marker:ty = $get:expr,)* }) => {
        impl<C: Bound> Output<C, $source> for $name {
            fn write($it: $source, out: &mut Vec<i64>) {
                $(<$marker as Output<C, _>>::write($get, out);)*
            }
        }
    };
    (@input $name:ident [$value:ty, $made:expr] { $($(#[$line:meta])* $field:ident: $marker:ty $(= $get:expr)?,)* }) => {
        impl<C: Bound> Input<C> for $name {
            type Value<'a> = $value;

            fn read(words: &mut Words<'_>) -> Result<$value> {
                $(let $field = <$marker as Input<C>>::read(words)?;)*
                Ok($made)
            }
        }
    };
}

/// What one of some variants holds.
macro_rules! inside {
    ($value:expr, $kind:ident: $($variant:ident)|+) => {
        if let $(runtime::$kind::$variant(it, ..))|+ = $value { Some(it) } else { None }
    };
    ($value:expr, $kind:ident::$variant:ident.$field:tt) => {
        if let runtime::$kind::$variant { $field: it, .. } = $value { Some(it) } else { None }
    };
}

records! {
    /// A position. In two dimensions `z` is 0.
    Point from |it: runtime::Point| {
        x: Number = it.x,
        y: Number = it.y,
        z: Number = it.z,
    } into runtime::Point = runtime::Point { x, y, z };

    /// An entity, and where to put it.
    Placement {
        entity: Entity,
        point: Point,
    } into (runtime::Entity, runtime::Point) = (entity, point);

    /// A stat's base, for an entity that is being made.
    StatBase {
        stat: Stat,
        value: Number,
    } into (C::Stat, Num) = (stat, value);

    /// The value of a parameter: an entity, or else a number. A duration is a number of ticks.
    Argument {
        parameter: Parameter,
        number: Number,
        entity: Entity,
    } into (&'static str, Num, runtime::Entity) = (parameter, number, entity);

    /// One instance of an effect. It lasts through clones and loads.
    InstanceId from |it: runtime::InstanceId| {
        holder: Entity = it.holder(),
        age: Whole = it.to_bits()[1],
    } into runtime::InstanceId = runtime::InstanceId::from_bits([holder.to_bits(), age as u64]);

    /// Why an act, a trade or a restock was refused. It has changed nothing.
    Refusal from |it: runtime::Refusal<C>| {
        kind: RefusalKind = it,
        /// For `Reason`, the name after `else` or `refuse`.
        reason: Maybe<Reason> = inside!(it, Refusal: Reason),
        /// For `OnCooldown`, the longest wait left.
        left: Duration = inside!(it, Refusal::OnCooldown.left).unwrap_or_default(),
        /// For `CannotAfford`, the first pool that cannot pay.
        pool: Maybe<Pool> = inside!(it, Refusal::CannotAfford.pool),
        /// The price in that pool, after the rules.
        price: Number = inside!(it, Refusal::CannotAfford.price).unwrap_or_default(),
        /// What the payer has in that pool.
        have: Number = inside!(it, Refusal::CannotAfford.have).unwrap_or_default(),
        /// For `OutOfRange`, from the actor to the target. It is the largest number if either is not placed.
        distance: Number = inside!(it, Refusal::OutOfRange.distance).unwrap_or_default(),
        /// The ability's range.
        reach: Number = inside!(it, Refusal::OutOfRange.range).unwrap_or_default(),
    } into runtime::Refusal<C> = {
        use runtime::Refusal::*;
        let lacks = |field| Error::new(format_args!("the refusal has no {field}"));
        match kind {
            RefusalKind::Dead => Dead,
            RefusalKind::NotGranted => NotGranted,
            RefusalKind::BadTarget => BadTarget,
            RefusalKind::Busy => Busy,
            RefusalKind::OnCooldown => OnCooldown { left },
            RefusalKind::Unmet => Unmet,
            RefusalKind::Prevented => Prevented,
            RefusalKind::Reason => Reason(reason.ok_or_else(|| lacks("reason"))?),
            RefusalKind::CannotAfford => CannotAfford { pool: pool.ok_or_else(|| lacks("pool"))?, price, have },
            RefusalKind::NoSuchOffer => NoSuchOffer,
            RefusalKind::SoldOut => SoldOut,
            RefusalKind::NotDue => NotDue,
            RefusalKind::OutOfRange => OutOfRange { distance, range: reach },
        }
    };

    /// A cooldown, a refill, a cast or an effect that is running.
    Wait from |it: runtime::Wait<C>| {
        /// The time still to come.
        left: Duration = it.left,
        /// Its length in full.
        full: Duration = it.full,
        /// How much of it has passed, from 0 to 1.
        progress: Float = f64::from(it.progress()),
    }

    /// One cost of an ability or an offer.
    Price from |it: runtime::Price<C>| {
        pool: Pool = it.pool,
        /// Before the payer's rules.
        original: Number = it.original,
        /// After them.
        amount: Number = it.amount,
    }

    /// So much of a pool or an item.
    OfferGoods from |it: (C::Pool, Num)| {
        pool: Pool = it.0,
        amount: Number = it.1,
    }

    /// A parameter, a kept value or a tooltip's value.
    Value from |it: runtime::Value<C>| {
        kind: ValueKind = it,
        number: Number = number_of(it),
        ability: Maybe<Ability> = it.ability(),
        entity: Entity = it.entity(),
    }

    /// A parameter or a kept value of an instance.
    NamedValue from |it: (&'static str, runtime::Value<C>)| {
        name: Name = it.0,
        value: Value = it.1,
    }

    /// The range of one `show` line.
    Tooltip from |it: runtime::Tooltip<C>| {
        name: Name = it.name,
        /// With the worst luck.
        low: Value = it.low,
        /// With the best luck.
        high: Value = it.high,
    }

    /// The waits that an act would start. Each is 0 if the ability has no such line.
    Times from |it: runtime::Times<C>| {
        /// Its own cooldown, after the rules.
        cooldown: Duration = it.cooldown.unwrap_or_default(),
        /// The longest of its shared cooldowns.
        shared_cooldown: Duration = it.shared_cooldown.unwrap_or_default(),
        cast: Duration = it.cast.unwrap_or_default(),
        channel: Duration = it.channel.unwrap_or_default(),
        /// The time between its channel's beats.
        period: Duration = it.period.unwrap_or_default(),
    }

    /// A cast or a channel that is under way.
    Casting from |it: runtime::CastState<C>| {
        ability: Ability = it.ability,
        time: Wait = it.time,
        /// The time between a channel's beats, or 0 for a cast.
        period: Duration = it.period.unwrap_or_default(),
    }

    /// Whom an ability can be used on.
    Aim from |it: runtime::Aim| {
        side: Side = it.side,
        /// The most targets that it takes.
        most: Whole = it.most,
        /// It takes only the dead, in place of only the living.
        takes_dead: Flag = it.dead,
        /// Its `target` line says `many`.
        takes_many: Flag = it.many,
        /// An act may name no target.
        is_optional: Flag = it.optional,
    }

    /// One instance of an effect, on its holder.
    Instance from |it: runtime::Instance<'_, C>| {
        id: InstanceId = it.id(),
        effect: Effect = it.effect(),
        tags: Tags = it.tags(),
        source: Entity = it.source(),
        origin: Origin = it.origin(),
        stacks: Whole = it.stacks(),
        /// None if it has no time limit.
        time: Maybe<Wait> = it.time(),
        /// It is suppressed or outdone, and does nothing.
        is_idle: Flag = it.is_idle(),
        /// The instance that makes it so.
        idled_by: Maybe<InstanceId> = it.idled_by().map(runtime::Instance::id),
    }

    /// How far an aura reaches.
    Radius from |it: (C::Effect, Num)| {
        /// What it gives.
        effect: Effect = it.0,
        reach: Number = it.1,
    }

    /// One line of a stat's breakdown.
    Modifier from |it: runtime::Modifier<C>| {
        effect: Effect = it.effect,
        instance: InstanceId = it.instance,
        operation: Operator = it.operator,
        value: Number = it.value,
        /// A stronger one of its `strongest` group counts in its place.
        is_outdone: Flag = it.is_outdone,
    }

    /// One thing that happened.
    Entry from |it: runtime::Entry<C>| {
        /// Counts from 1 since the world was made or loaded.
        id: Whole = it.id,
        /// The id of the entry that set this one off, or 0.
        parent: Whole = it.parent.unwrap_or(0),
        /// The world's time.
        time: Duration = it.tick,
        what: What = it.what,
        actor: Entity = it.actor,
        target: Entity = it.target,
        /// The ability that it is about, or whose body set it off.
        ability: Maybe<Ability> = inside!(it.what, What: Activate | Cooldown | Hit | Interrupt | CastStarted | ChannelEnded | CooldownCut | CooldownDelayed).or(it.ability),
        /// The thing whose `use` that ability is.
        thing: Entity = it.thing(),
        pool: Maybe<Pool> = inside!(it.what, What: Cost | Drain | Gain | Lose | SetPool),
        effect: Maybe<Effect> = inside!(it.what, What: Apply | Remove | AuraGained | AuraLost | Ended | StacksLost | Lent | TakenBack),
        /// What was made.
        archetype: Maybe<Archetype> = inside!(it.what, What: Make),
        event: Maybe<Event> = inside!(it.what, What: Event),
        stat: Maybe<Stat> = inside!(it.what, What: SetBase),
        /// The pile that was moved into, or shuffled.
        pile: Maybe<Pile> = inside!(it.what, What::Move.1).flatten().or(inside!(it.what, What: Shuffled)),
        /// The pile that was moved out of.
        from_pile: Maybe<Pile> = inside!(it.what, What: Move).flatten(),
        draw: Maybe<Draw> = inside!(it.what, What: Drew | SetDrawCount),
        outcome: Maybe<Outcome> = inside!(it.what, What::Drew.1).flatten(),
        offer: Maybe<Offer> = inside!(it.what, What: Traded),
        /// Its tags, with those that rules added.
        tags: Tags = it.tags,
        /// Its amount before any rule. A duration is a number of ticks.
        original: Number = it.original,
        /// Its amount after the `before` rules.
        adjusted: Number = it.adjusted,
        /// What really changed.
        amount: Number = it.amount,
        /// The rest: overkill, overheal, or all of it if it was prevented.
        excess: Number = it.excess,
        is_prevented: Flag = it.prevented,
    }

    /// What an `ask` wants to know.
    Question from |it: &runtime::Question| {
        /// Who is asked.
        who: Entity = it.who,
        /// The ability, effect, routine or draw in which the `ask` stands.
        declaration: Name = it.declaration.as_str(),
        /// The name that it gives to what is chosen.
        name: Name = it.name.as_str(),
        /// The fewest to choose.
        least: Whole = it.least,
        /// The most to choose.
        most: Whole = it.most,
        /// It offers the members of a choice, and not entities.
        is_choice: Flag = matches!(it.options, runtime::Options::Members(_)),
    }

    /// The chance of one result of a draw.
    Odds from |it: runtime::Odds<C>| {
        /// None for nothing.
        outcome: Maybe<Outcome> = it.outcome,
        chance: Float = it.chance,
    }

    /// A trader as it stands.
    TraderState from |it: runtime::TraderState<C>| {
        profession: Profession = it.profession,
        /// The number that decides which offers it has.
        look: Whole = it.look,
        level: Whole = it.level,
        xp: Number = it.xp,
        /// The experience at which its level starts.
        xp_min: Number = it.xp_min,
        /// The experience at which the next starts.
        xp_max: Number = it.xp_max,
    }

    /// An offer that a trader has.
    OfferState from |(it, terms): (runtime::OfferState<C>, runtime::TunedTerms<C>)| {
        offer: Offer = it.offer,
        /// The level at which a trader may have it.
        level: Whole = it.terms.level,
        /// Its uses since the last restock.
        uses: Whole = it.uses,
        /// How often it can be used between restocks, if that has a limit.
        most_uses: Maybe<Whole> = terms.uses,
        /// The experience that a trade gives the trader.
        xp: Whole = terms.xp,
        /// Its steps of demand.
        demand: Whole = it.demand,
        /// Its first cost with demand, before the buyer's rules.
        price: Number = it.price,
        is_sold_out: Flag = it.is_sold_out,
    }

    /// A mistake that content made as it ran. The world is valid all the same.
    Fault from |it: runtime::Fault| {
        kind: FaultKind = it.kind(),
        declaration: Name = it.declaration(),
        file: Name = it.file(),
        /// It is 0 for a fault of the game's own call.
        line: Whole = it.line(),
        /// All of that, for a log.
        message: Name = it.to_string(),
    }

    /// Something that a save held, and the catalog has since lost.
    Dropped from |it: &runtime::Dropped| {
        kind: DroppedKind = it.kind,
        name: Name = it.name.as_str(),
    }
}

fn number_of<C: Catalog>(value: runtime::Value<C>) -> Num {
    let flag = value.condition().map(|holds| Num::new(holds.into()));
    value.number().or(value.duration().map(Ticks::to_num)).or(flag).unwrap_or_default()
}
