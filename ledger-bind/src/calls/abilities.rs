//! Acting, and what a hotbar reads.

use super::*;

calls! {
    /// Uses an ability. A parameter with no argument comes from the grant, or else from its default.
    changes act(world, actor: Entity, ability: Ability; targets: List<Entity>, arguments: List<Argument>) -> Maybe<Refusal> =
        world.act_untyped(actor, call_of(ability, arguments)?, targets).err();
    /// Makes an ability that `travels` strike.
    changes land(world, actor: Present, ability: Ability; targets: List<Entity>, arguments: List<Argument>) =
        world.land(actor, call_of(ability, arguments)?, targets)?;
    /// Why an act would be refused. It changes nothing.
    reads check(world, actor: Entity, ability: Ability; targets: List<Entity>, arguments: List<Argument>) -> Maybe<Refusal> =
        world.check(actor, call_of(ability, arguments)?, targets).err();
    /// Why its button is grey, before a target is chosen. Where a rule reads the target, the actor stands in.
    reads readiness(world, actor: Entity, ability: Ability; arguments: List<Argument>) -> Maybe<Refusal> =
        world.readiness(actor, call_of(ability, arguments)?).err();
    /// A refusal in English, such as "on cooldown for 2s".
    manages describe(_session, refusal: Refusal) -> Str = refusal.to_string();

    /// Makes each read see the world as it would be right after an act, with each roll at its middle.
    /// That lasts until the preview is ended, or the world is changed.
    manages begin_preview(session, actor: Entity, ability: Ability; targets: List<Entity>, arguments: List<Argument>) -> Maybe<Refusal> =
        session.begin_preview(Preview::Act(actor, call_of(ability, arguments)?), targets)?;
    /// Makes reads see the world as it is.
    manages end_preview(session) = session.preview = None;

    /// Those that it is granted now.
    reads abilities(world, entity: Present) -> List<Ability> = world.abilities(entity);
    /// Whom an ability can be used on.
    reads aim(world, ability: Ability) -> Aim = world.aim(ability);
    /// An ability's tags.
    reads ability_tags(world, ability: Ability) -> Tags = world.ability_tags(ability);
    /// Whether the game must say when it lands.
    reads travels(world, ability: Ability) -> Flag = world.travels(ability);
    /// What an act would cost, after the rules.
    reads prices(world, actor: Present, ability: Ability; targets: List<Entity>, arguments: List<Argument>) -> List<Price> =
        world.prices_at(actor, call_of(ability, arguments)?, targets);
    /// The range of each of its `show` lines.
    reads tooltips(world, actor: Present, ability: Ability; targets: List<Entity>, arguments: List<Argument>) -> List<Tooltip> =
        world.tooltips_at(actor, call_of(ability, arguments)?, targets);
    /// The waits that an act would start.
    reads times(world, actor: Present, ability: Ability; targets: List<Entity>, arguments: List<Argument>) -> Maybe<Times> =
        world.times(actor, call_of(ability, arguments)?, targets);
    /// How far it reaches, if it has a `range`.
    reads range_of(world, actor: Present, ability: Ability; targets: List<Entity>, arguments: List<Argument>) -> Maybe<Number> =
        world.range(actor, call_of(ability, arguments)?, targets);

    /// The longest of an ability's cooldowns that is running.
    reads cooldown(world, entity: Present, ability: Ability) -> Maybe<Wait> = world.cooldown(entity, ability);
    /// Ends an ability's own cooldown.
    changes reset_cooldown(world, entity: Present, ability: Ability) = world.reset_cooldown(entity, ability)?;
    /// Starts it again.
    changes restart_cooldown(world, entity: Present, ability: Ability) = world.restart_cooldown(entity, ability)?;
    /// Shortens it.
    changes hasten_cooldown(world, entity: Present, ability: Ability, time: Duration) = world.hasten_cooldown(entity, ability, time)?;
    /// Lengthens it.
    changes delay_cooldown(world, entity: Present, ability: Ability, time: Duration) = world.delay_cooldown(entity, ability, time)?;

    /// The cast or the channel that is under way.
    reads casting(world, entity: Present) -> Maybe<Casting> = world.cast(entity);
    /// The targets of that.
    reads cast_targets(world, entity: Present) -> List<Entity> = world.cast(entity).into_iter().flat_map(|it| it.targets);
    /// Ends a cast or a channel, if there is one.
    changes interrupt(world, caster: Present; by: Entity, tags: Tags) = attributed(world, caster, by, tags).interrupt(caster)?;
}

impl<C: Bound> Session<C> {
    pub(super) fn begin_preview(
        &mut self,
        preview: Preview<C>,
        targets: impl IntoIterator<Item = runtime::Entity>,
    ) -> Result<Option<runtime::Refusal<C>>> {
        let mut kept = std::mem::take(&mut self.targets);
        kept.clear();
        kept.extend(targets);
        self.preview = None;
        let refusal = self.read(|world| preview.of(world, &kept).err())?;
        (self.targets, self.preview) = (kept, refusal.is_none().then_some(preview));
        Ok(refusal)
    }
}
