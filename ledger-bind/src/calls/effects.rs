//! What the game itself decides, and what a buff bar reads. With no `by`, the target is the actor.

use ledger_runtime::Application;

use super::*;

calls! {
    /// Deals damage. Gives what the pools took.
    changes deal(world, target: Present, amount: Number; by: Entity, tags: Tags) -> Number =
        attributed(world, target, by, tags).deal(target, amount)?;
    /// Heals the life pool. Gives what it gained.
    changes heal(world, target: Present, amount: Number; by: Entity, tags: Tags) -> Number =
        attributed(world, target, by, tags).heal(target, amount)?;
    /// Adds to a pool. Gives what it gained.
    changes gain(world, target: Present, pool: Pool, amount: Number; by: Entity, tags: Tags) -> Number =
        attributed(world, target, by, tags).gain(target, pool, amount)?;
    /// Takes from a pool. Gives what it lost.
    changes lose(world, target: Present, pool: Pool, amount: Number; by: Entity, tags: Tags) -> Number =
        attributed(world, target, by, tags).lose(target, pool, amount)?;
    /// Raises an event. Gives its amount after the rules, or 0 if it was prevented.
    changes raise(world, target: Present, event: Event; amount: Number, by: Entity, tags: Tags) -> Number =
        attributed(world, target, by, tags).raise(target, event, amount)?;
    /// Empties the life pool, with a death that rules may prevent.
    changes kill(world, target: Present; by: Entity, tags: Tags) = attributed(world, target, by, tags).kill(target)?;

    /// Applies an effect, perhaps with more stacks or another duration. Gives its instance, unless it was prevented.
    changes apply(
        world, holder: Present, effect: Effect;
        by: Entity, stacks: Maybe<Number>, lasting: Maybe<Duration>, arguments: List<Argument>, tags: Tags
    ) -> Maybe<InstanceId> = {
        let effect = given(Application::new(effect), arguments, |it, name, value| it.with(name, value))?;
        let effect = stacks.into_iter().fold(effect, Application::stacks);
        attributed(world, holder, by, tags).apply(holder, lasting.into_iter().fold(effect, Application::lasting))?
    };
    /// Removes every instance of an effect, but for what an aura gives.
    changes remove(world, holder: Present, effect: Effect; by: Entity, tags: Tags) =
        attributed(world, holder, by, tags).remove(holder, effect)?;
    /// Removes stacks of an effect, oldest instance first.
    changes remove_stacks(world, holder: Present, effect: Effect, stacks: Number; by: Entity, tags: Tags) =
        attributed(world, holder, by, tags).remove_stacks(holder, effect, stacks)?;
    /// Removes the instances that have a tag, oldest first. It spares `has` effects and `permanent` ones.
    changes remove_having(world, holder: Present, tag: Tag; up_to: Maybe<Number>, by: Entity, tags: Tags) =
        attributed(world, holder, by, tags).remove_having(holder, up_to, |its| its.has(tag))?;
    /// Removes one instance. Gives false if it was no longer held, or is lent or given by an aura.
    changes remove_instance(world, instance: InstanceId; by: Entity, tags: Tags) -> Flag =
        attributed(world, instance.holder(), by, tags).remove_instance(instance)?;
    /// Applies to another each instance of an effect, with its source, values, stacks and time left.
    changes copy_effect(world, holder: Present, effect: Effect, receiver: Present; by: Entity, tags: Tags) =
        attributed(world, holder, by, tags).copy_effect(holder, effect, receiver)?;
    /// The same, but each is removed first.
    changes pass_effect(world, holder: Present, effect: Effect, receiver: Present; by: Entity, tags: Tags) =
        attributed(world, holder, by, tags).pass_effect(holder, effect, receiver)?;

    /// Whether it holds an effect.
    reads has_effect(world, holder: Present, effect: Effect) -> Flag = world.has_effect(holder, effect);
    /// The stacks of an effect, summed over its instances.
    reads stacks(world, holder: Present, effect: Effect) -> Number = world.stacks(holder, effect);
    /// The longest time left among an effect's instances.
    reads remaining(world, holder: Present, effect: Effect) -> Duration = world.remaining(holder, effect);
    /// All that it holds, oldest first.
    reads instances(world, holder: Present) -> List<Instance> = world.instances(holder);
    /// One instance, if it is still held.
    reads instance(world, id: InstanceId) -> Maybe<Instance> = world.instance(id);
    /// The oldest instance of an effect.
    reads oldest(world, holder: Present, effect: Effect) -> Maybe<Instance> = world.oldest(holder, effect);
    /// An instance's parameters and kept values.
    reads instance_values(world, id: InstanceId) -> List<NamedValue> = world.instance(id).into_iter().flat_map(|it| it.values());
    /// What is left of each of an instance's counted limits.
    reads counts_left(world, id: InstanceId) -> List<Whole> = world.instance(id).into_iter().flat_map(|it| it.counts_left());
    /// How far each of an instance's auras reaches.
    reads radii(world, id: InstanceId) -> List<Radius> = world.instance(id).into_iter().flat_map(|it| it.radii());
}
