//! Owners, piles, the use of things, and questions.

use ledger_runtime::{Answer, Making, Options};

use super::*;

calls! {
    /// Makes an entity at the bottom of a pile. Gives nobody if the pile does not take it.
    changes make_into(world, archetype: Archetype, pile: Pile, holder: Present; bases: List<StatBase>) -> Entity =
        world.make_from(Making::of(archetype).into(pile, holder).with(&bases.collect::<Vec<_>>()));
    /// The same, with another's archetype and the bases that were set on that.
    changes copy_into(world, original: Present, pile: Pile, holder: Present) -> Entity =
        world.make_from(Making::copy_of(original).into(pile, holder));
    /// A pile, from the top.
    reads pile(world, holder: Present, pile: Pile) -> List<Entity> = world.pile(holder, pile);
    /// How many are in a pile.
    reads pile_count(world, holder: Present, pile: Pile) -> Whole = world.pile_count(holder, pile);
    /// The pile that it is in.
    reads pile_of(world, entity: Present) -> Maybe<Pile> = world.pile_of(entity);
    /// Its place in that pile, from 1 at the top, or 0.
    reads place_in_pile(world, entity: Present) -> Whole = world.place_in_pile(entity).unwrap_or(0);
    /// Its owner, or nobody.
    reads owner_of(world, entity: Present) -> Entity = world.owner(entity);
    /// Gives it an owner, or with nobody none. Gives whether that was done.
    changes set_owner(world, entity: Present, holder: Entity) -> Flag =
        world.set_owner(entity, Some(holder).filter(|it| *it != runtime::Entity::NOBODY))?;
    /// Whether it is a thing.
    reads is_thing(world, entity: Present) -> Flag = world.is_thing(entity);
    /// Moves an entity into a pile, and gives whether that was done. A place from 1 counts for more than `at`.
    changes move_into(world, entity: Present, pile: Pile, holder: Present; at: At, place: Count) -> Flag =
        world.move_into(entity, pile, holder, at.or_place(place))?;
    /// The same, but a full pile swaps its top member with it.
    changes move_swapping(world, entity: Present, pile: Pile, holder: Present; at: At, place: Count) -> Flag =
        world.move_swapping(entity, pile, holder, at.or_place(place))?;
    /// Moves an entity out of its pile, to have no owner.
    changes move_out(world, entity: Present) -> Flag = world.move_out(entity)?;
    /// Gives two members of piles each other's places.
    changes swap(world, one: Present, other: Present) -> Flag = world.swap(one, other)?;
    /// Shuffles a pile.
    changes shuffle(world, holder: Present, pile: Pile) = world.shuffle(holder, pile)?;

    /// Uses a thing, such as a card.
    changes use_thing(world, actor: Entity, thing: Entity; targets: List<Entity>) -> Maybe<Refusal> =
        world.use_untyped(actor, thing, targets).err();
    /// The ability that is a thing's `use`, if it has one.
    reads use_of(world, thing: Present) -> Maybe<Ability> = world.use_of(thing).map(|call| call.ability());
    /// Why that use would be refused. It changes nothing.
    reads check_thing(world, actor: Entity, thing: Present; targets: List<Entity>) -> Maybe<Refusal> =
        world.use_of(thing).map_or(Some(runtime::Refusal::NotGranted), |call| world.check(actor, call, targets).err());
    /// Why a card is grey, before a target is chosen. Where a rule reads the target, the actor stands in.
    reads thing_readiness(world, actor: Entity, thing: Present) -> Maybe<Refusal> =
        world.use_of(thing).map_or(Some(runtime::Refusal::NotGranted), |call| world.readiness(actor, call).err());
    /// What using a thing would cost, after the rules.
    reads thing_prices(world, actor: Present, thing: Present; targets: List<Entity>) -> List<Price> =
        world.prices_at(actor, use_of(world, thing)?, targets);
    /// The range of each `show` line of its use.
    reads thing_tooltips(world, actor: Present, thing: Present; targets: List<Entity>) -> List<Tooltip> =
        world.tooltips_at(actor, use_of(world, thing)?, targets);
    /// The waits that its use would start.
    reads thing_times(world, actor: Present, thing: Present; targets: List<Entity>) -> Maybe<Times> =
        world.times(actor, use_of(world, thing)?, targets);
    /// How far its use reaches, if it has a `range`.
    reads thing_range(world, actor: Present, thing: Present; targets: List<Entity>) -> Maybe<Number> =
        world.range(actor, use_of(world, thing)?, targets);
    /// Begins a preview of using a thing.
    manages begin_thing_preview(session, actor: Entity, thing: Entity; targets: List<Entity>) -> Maybe<Refusal> = {
        session.preview = None;
        match session.read(|world| world.use_of(thing))? {
            Some(call) => session.begin_preview(Preview::Act(actor, call), targets)?,
            None => Some(runtime::Refusal::NotGranted),
        }
    };

    /// Makes each changing call stop at a question. Until then, a question takes its first options.
    /// What a call gives as it stops is only as far as it got. The journal has how it ends.
    manages set_asking(session, is_on: Flag) = session.asks = is_on;
    /// The question at which a call has stopped. While it waits, reads see the world as it stood there, and nothing can change.
    manages question(session) -> Maybe<Question> = session.stopped.as_ref().map(|it| &it.question);
    /// The entities that it offers.
    manages question_options(session) -> List<Entity> = match options(session) {
        Some(Options::Entities(all)) => all.as_slice(),
        _ => &[],
    }.iter().copied();
    /// The members of a choice that it offers.
    manages question_members(session) -> List<Name> = members(session).iter().map(String::as_str);
    /// Answers it, and the call goes on, perhaps to another. A wrong answer is an error that changes nothing.
    manages_change answer(session, chosen: List<Entity>) = session.answer(Answer::Entities(chosen.collect()))?;
    /// Answers it with one of its members, counted from 0.
    manages_change answer_member(session, index: Count) = {
        let member = members(session).get(index as usize).cloned();
        session.answer(Answer::Member(member.unwrap_or_default()))?
    };
    /// Forgets the call that stopped. It has changed nothing.
    manages_change cancel_question(session) = (session.stopped, session.preview) = (None, None);
}

fn options<C: Bound>(session: &Session<C>) -> Option<&Options> {
    session.stopped.as_ref().map(|it| &it.question.options)
}

fn members<C: Bound>(session: &Session<C>) -> &[String] {
    if let Some(Options::Members(all)) = options(session) { all } else { &[] }
}
