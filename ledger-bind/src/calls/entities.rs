//! Making and reading entities, and their positions.

use ledger_runtime::{Making, Setup};

use super::*;

calls! {
    /// Makes an entity. Teams count from 1, and a trader's look decides its offers.
    changes make(world, archetype: Archetype; team: Count, look: Whole, bases: List<StatBase>) -> Entity = {
        match &bases.collect::<Vec<_>>()[..] {
            [] => Some(world.make_untyped(archetype, Setup::new().team(team).look(look))),
            bases => world.make_from(Making::of(archetype).team(team).look(look).with(bases)),
        }
    };
    /// Makes one that has its position from the start.
    changes make_at(world, archetype: Archetype, point: Point; team: Count, look: Whole, bases: List<StatBase>) -> Entity =
        world.make_from(Making::of(archetype).at(point).team(team).look(look).with(&bases.collect::<Vec<_>>()));
    /// Makes one with another's archetype and the bases that were set on that.
    changes make_copy(world, original: Present; team: Count) -> Entity = world.make_from(Making::copy_of(original).team(team));
    /// Takes an entity out of the world, with its things. Its id never names another.
    changes leave(world, entity: Present) = world.leave(entity)?;
    /// Brings one of the dead back, with so much life.
    changes revive(world, entity: Present, life: Number) = world.revive(entity, life)?;

    /// Whether an id names an entity in this world. The dead stay until they leave.
    reads contains(world, entity: Entity) -> Flag = world.contains(entity);
    /// Whether an id names a living entity.
    reads is_alive(world, entity: Entity) -> Flag = world.is_alive(entity);
    /// Whether it is casting or channelling.
    reads is_busy(world, entity: Entity) -> Flag = world.is_busy(entity);
    /// What it is, or none if it is not in this world.
    reads archetype_of(world, entity: Entity) -> Maybe<Archetype> = world.archetype(entity);
    /// Every entity, in the order of making.
    reads entities(world) -> List<Entity> = world.entities();
    /// Those that are alive.
    reads living(world) -> List<Entity> = world.living();
    /// The members of a group, as one entity sees them.
    reads group(world, entity: Present, group: Group) -> List<Entity> = listed(|all| world.group_into(entity, group.into(), all));
    /// Its team, or 0 for none.
    reads team(world, entity: Present) -> Whole = world.team(entity).unwrap_or_default();
    /// Puts it on a team, or with 0 on none.
    changes set_team(world, entity: Present, team: Count) = world.set_team(entity, team)?;
    /// Whether its archetype or one of its effects has a tag.
    reads has_tag(world, entity: Present, tag: Tag) -> Flag = world.has_tag(entity, tag);

    /// A stat, after its modifiers.
    reads stat(world, entity: Present, stat: Stat) -> Number = world.stat(entity, stat).unwrap_or_default();
    /// A stat, with the modifiers that count only for these tags.
    reads stat_tagged(world, entity: Present, stat: Stat, tags: Tags) -> Number = world.stat_tagged(entity, stat, tags).unwrap_or_default();
    /// A stat before its modifiers.
    reads base_of(world, entity: Present, stat: Stat) -> Number = world.base(entity, stat).unwrap_or_default();
    /// Sets a stat's base.
    changes set_base(world, entity: Present, stat: Stat, value: Number) = world.set_base(entity, stat, value)?;
    /// The modifiers that take a stat from its base to its value, oldest first.
    reads breakdown(world, entity: Present, stat: Stat; tags: Tags) -> List<Modifier> =
        world.breakdown_tagged(entity, stat, tags).into_iter().flat_map(|it| it.modifiers);

    /// Whether its archetype has a pool.
    reads has_pool(world, entity: Present, pool: Pool) -> Flag = world.pool(entity, pool).is_some();
    /// What it has in a pool, or 0 if it lacks the pool.
    reads pool(world, entity: Present, pool: Pool) -> Number = world.pool(entity, pool).unwrap_or_default();
    /// The least that a pool can hold.
    reads pool_min(world, entity: Present, pool: Pool) -> Number = world.pool_min(entity, pool).unwrap_or_default();
    /// The most that a pool can hold.
    reads pool_max(world, entity: Present, pool: Pool) -> Number = world.pool_max(entity, pool).unwrap_or_default();
    /// Sets a pool, with no happening.
    changes set_pool(world, entity: Present, pool: Pool, value: Number) = world.set_pool(entity, pool, value)?;
    /// The wait for a pool's next refill.
    reads refill(world, entity: Present, pool: Pool) -> Maybe<Wait> = world.refill(entity, pool);
    /// Brings that refill nearer.
    changes hasten_refill(world, entity: Present, pool: Pool, time: Duration) = world.hasten_refill(entity, pool, time)?;
    /// Puts that refill off.
    changes delay_refill(world, entity: Present, pool: Pool, time: Duration) = world.delay_refill(entity, pool, time)?;
    /// Starts that wait again.
    changes restart_refill(world, entity: Present, pool: Pool) = world.restart_refill(entity, pool)?;

    /// Gives an entity a position, and auras follow. The catalog must have a `space`.
    changes place(world, entity: Present, point: Point) = world.place(entity, point)?;
    /// Places any number at once, which is far quicker than one by one.
    changes place_all(world, placements: List<Placement>) = world.place_all(placements)?;
    /// Takes an entity's position away.
    changes unplace(world, entity: Present) = world.unplace(entity)?;
    /// Where it is, if it is placed.
    reads position_of(world, entity: Present) -> Maybe<Point> = world.position(entity);
    /// How far apart two are, if both are placed.
    reads distance(world, one: Present, other: Present) -> Maybe<Number> = world.distance(one, other);
    /// The members of a group that are within a radius of an entity.
    reads near(world, entity: Present, group: Group, radius: Number) -> List<Entity> =
        listed(|all| world.near_into(entity, group.into(), radius, all));
    /// Those that are within a radius of a point.
    reads near_point(world, entity: Present, group: Group, centre: Point, radius: Number) -> List<Entity> =
        listed(|all| world.near_point_into(entity, group.into(), centre, radius, all));
}

fn listed(fill: impl FnOnce(&mut Vec<runtime::Entity>)) -> Vec<runtime::Entity> {
    let mut all = Vec::new();
    fill(&mut all);
    all
}
