//! The workloads on a general engine in Lua, run by LuaJIT. A whole batch is one call into Lua.

use mlua::{Function, IntoLuaMulti, Lua, Result, Table};
use workloads::{Checksum, Workload, battle, cast, stat, tick};

const MODULES: [(&str, &str); 4] = [
    ("checksum", include_str!("../lua/checksum.lua")),
    ("dice", include_str!("../lua/dice.lua")),
    ("engine", include_str!("../lua/engine.lua")),
    ("wheel", include_str!("../lua/wheel.lua")),
];

/// The default limits are too small for an engine's many paths: the JIT would flush and start again.
const LIMITS: &str = "'maxtrace=32000', 'maxrecord=16000', 'maxside=1000', 'maxmcode=131072'";

/// Settings of the JIT. Which is fastest depends on the workload, and on the luck of the traces.
pub const TUNINGS: [&str; 3] = ["'+loop'", "'-loop'", "'-loop', '-sink', 'loopunroll=0'"];

/// A workload in a Lua state of its own.
pub struct Script {
    run: Function,
    checksum: Function,
    _lua: Lua,
}

/// The `cast` workload.
pub fn cast(tuning: &str) -> Script {
    Script::load(tuning, "cast", include_str!("../lua/cast.lua"), |lua| {
        lua.create_table_from([
            ("casters", cast::CASTERS),
            ("rounds", cast::ROUNDS),
            ("free_every", cast::FREE_EVERY),
            ("cut_every", cast::CUT_EVERY),
            ("mana", cast::MANA as usize),
            ("health", cast::HEALTH as usize),
        ])
    })
}

/// The `tick` workload.
pub fn tick(tuning: &str) -> Script {
    Script::load(tuning, "tick", include_str!("../lua/tick.lua"), |lua| {
        lua.create_table_from([
            ("entities", tick::ENTITIES),
            ("stagger", tick::STAGGER),
            ("ticks", tick::TICKS),
        ])
    })
}

/// The `stat` workload.
pub fn stat(tuning: &str) -> Script {
    Script::load(tuning, "stat", include_str!("../lua/stat.lua"), |lua| {
        lua.create_table_from([("entities", stat::ENTITIES), ("rounds", stat::ROUNDS)])
    })
}

/// The `battle` workload.
pub fn battle(tuning: &str) -> Script {
    Script::load(tuning, "battle", include_str!("../lua/battle.lua"), |lua| {
        let table = battle::Table::new();
        let size = [
            ("team", battle::TEAM),
            ("slots", battle::SLOTS),
            ("ticks_a_turn", battle::TICKS_A_TURN as usize),
        ];
        let effects = rows(lua, &table.effects, |row, fields| {
            fields.set("kind", format!("{:?}", row.kind))?;
            fields.set("element", row.element)?;
            fields.set("flat", row.flat)?;
            fields.set("share", row.share)?;
            fields.set("seconds", row.seconds)?;
            fields.set("link", row.link + 1)
        })?;
        let abilities = rows(lua, &table.abilities, |row, fields| {
            fields.set("kind", format!("{:?}", row.kind))?;
            fields.set("aim", format!("{:?}", row.kind.aim()).to_lowercase())?;
            fields.set("element", row.element)?;
            fields.set("flat", row.flat)?;
            fields.set("cost", row.cost)?;
            fields.set("cooldown", row.cooldown)?;
            fields.set("link", row.link + 1)
        })?;
        let archetypes = rows(lua, &table.archetypes, |row, fields| {
            fields.set("bases", row.bases)?;
            fields
                .set("effects", row.effects.iter().map(|effect| effect + 1).collect::<Vec<_>>())?;
            fields.set("abilities", row.abilities.map(|ability| ability + 1))
        })?;
        Ok((lua.create_table_from(size)?, effects, abilities, archetypes))
    })
}

impl Script {
    fn load<A: IntoLuaMulti>(
        tuning: &str,
        name: &str,
        source: &str,
        arguments: impl FnOnce(&Lua) -> Result<A>,
    ) -> Self {
        let lua = Lua::new();
        let load = || {
            lua.load(format!("jit.opt.start({LIMITS}, {tuning})")).exec()?;
            for (name, source) in MODULES {
                lua.preload_module(name, lua.load(source).set_name(name).into_function()?)?;
            }
            lua.load(source).set_name(name).call(arguments(&lua)?)
        };
        let (run, checksum) =
            load().unwrap_or_else(|error| panic!("{name}.lua does not load: {error}"));
        Self { run, checksum, _lua: lua }
    }
}

impl Workload for Script {
    fn run(&mut self) {
        self.run.call(()).unwrap_or_else(|error| panic!("a Lua batch failed: {error}"))
    }

    fn checksum(&mut self) -> Checksum {
        Checksum(
            self.checksum.call(()).unwrap_or_else(|error| panic!("a Lua checksum failed: {error}")),
        )
    }
}

fn rows<T>(lua: &Lua, rows: &[T], fill: impl Fn(&T, &Table) -> Result<()>) -> Result<Vec<Table>> {
    let convert = |row| {
        let fields = lua.create_table()?;
        fill(row, &fields)?;
        Ok(fields)
    };
    rows.iter().map(convert).collect()
}
