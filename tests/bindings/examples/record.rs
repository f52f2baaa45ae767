//! Records a random run through the Rust API, for the other languages to replay.
//!
//! `record FOLDER` writes `rust.save` and `run.txt`. A line of that is a call, four numbers and what
//! the call gave, which is -1 for an error. An entity is its place among those that were made, and an
//! enum is its index. Each question has a line `answer` after the call that asked it.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs, io};

use ledger_runtime::{Answer, Entity, Group, Making, Num, Options, Setup};
use tour::rules::*;

/// Each with the bounds of its numbers, where `ANYONE` is the count of entities.
const CALLS: &[(&str, [u64; 4])] = &[
    ("make", [ARCHETYPES, 3, 1, 1]),
    ("make_into", [ARCHETYPES, 4, ANYONE, 1]),
    ("make_into", [ARCHETYPES, 1, ANYONE, 1]),
    ("act", [ANYONE, ABILITIES, ANYONE, 1]),
    ("act", [ANYONE, ABILITIES, ANYONE, 1]),
    ("zap", [ANYONE, ANYONE, 4, 1]),
    ("use", [ANYONE, ANYONE, ANYONE, 1]),
    ("deal", [ANYONE, 9, ANYONE, 2]),
    ("apply", [ANYONE, Effect::ALL.len() as u64, 1, 1]),
    ("advance", [90, 1, 1, 1]),
    ("place", [ANYONE, 9, 9, 1]),
    ("move", [ANYONE, 4, ANYONE, 1]),
    ("draw", [ANYONE, 1, 1, 1]),
    ("trade", [ANYONE, ANYONE, 1, 1]),
    ("leave", [ANYONE, 1, 1, 1]),
    ("pool", [ANYONE, Pool::ALL.len() as u64, 1, 1]),
    ("preview", [ANYONE, ABILITIES, ANYONE, 1]),
    ("near", [ANYONE, 6, 1, 1]),
    ("journal", [1; 4]),
];
const RARE_CALLS: [&str; 3] = ["reload", "clone", "checksum"];
const ANYONE: u64 = 0;
const ARCHETYPES: u64 = Archetype::ALL.len() as u64;
const ABILITIES: u64 = Ability::ALL.len() as u64;

struct Run {
    world: World,
    made: Vec<Entity>,
    dice: u64,
    text: String,
}

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or(io::ErrorKind::InvalidInput)?);
    let mut run = Run { world: World::new(7), made: Vec::new(), dice: 1, text: String::new() };
    run.world.set_journal(true);
    run.record("make", [0; 4]);
    for step in 1..=5_000 {
        let (name, bounds) = CALLS[run.below(CALLS.len() as u64)];
        let mut numbers =
            bounds.map(|bound| if bound == ANYONE { run.recent() } else { run.below(bound) });
        run.improve(name, &mut numbers);
        run.record(name, numbers);
        if step % 100 == 0 {
            run.record(RARE_CALLS[step / 100 % 3], [0; 4]);
        }
    }
    run.record("checksum", [0; 4]);
    fs::write(folder.join("run.txt"), run.text)?;
    fs::write(folder.join("rust.save"), run.world.save())
}

impl Run {
    fn below(&mut self, bound: u64) -> usize {
        self.dice = self.dice * 48_271 % 2_147_483_647;
        (self.dice % bound) as usize
    }

    fn recent(&mut self) -> usize {
        self.made.len() - 1 - self.below(self.made.len().min(16) as u64)
    }

    /// Nearly every act at random would be refused, so most are given to one who may do them.
    fn improve(&mut self, name: &str, [actor, what, ..]: &mut [usize; 4]) {
        let is_fit = self.below(4) > 0;
        let Self { world, made, .. } = self;
        let latest = |kind| {
            made.iter().rposition(|it| world.is_alive(*it) && world.archetype(*it) == Some(kind))
        };
        if is_fit && ["act", "preview", "zap", "trade"].contains(&name) {
            *actor =
                latest(if name == "act" { Archetype::ALL[*what % 3] } else { Archetype::Mage })
                    .unwrap_or(*actor);
            let granted = world.abilities(made[*actor]);
            *what = match name {
                "zap" => *what,
                "trade" => latest(Archetype::Merchant).unwrap_or(*what),
                _ => granted.get(*what % 4).or(granted.first()).map_or(*what, |it| *it as usize),
            };
        } else if is_fit && name == "use" {
            let is_held =
                |it: &Entity| world.pile_of(*it) == Some(Pile::Hand) && world.use_of(*it).is_some();
            *what = made.iter().rposition(is_held).unwrap_or(*what);
            *actor =
                made.iter().position(|it| Some(*it) == world.owner(made[*what])).unwrap_or(*actor);
        }
    }

    fn record(&mut self, name: &str, numbers @ [a, b, c, d]: [usize; 4]) {
        let (mut answers, mut made) = (String::new(), None);
        let pick = self.below(6);
        let answer = |question: &ledger_runtime::Question, _: &View| {
            let (index, answer) = match &question.options {
                Options::Entities(all) => {
                    (pick % all.len(), Answer::Entities(vec![all[pick % all.len()]]))
                }
                Options::Members(all) => {
                    (pick % all.len(), Answer::Member(all[pick % all.len()].clone()))
                }
                _ => unreachable!("no other kind is asked"),
            };
            writeln!(answers, "answer {index} 0 0 0 {}", question.name.len()).unwrap();
            answer
        };
        let result = match name {
            "journal" => Some(self.world.drain_journal().map(|it| it.amount.to_i64() + 1).sum()),
            "reload" => {
                self.world = World::load(&self.world.save()).unwrap().0;
                self.world.set_journal(true);
                Some(0)
            }
            "clone" => {
                self.world = self.world.clone();
                Some(0)
            }
            _ => self
                .world
                .answering(answer, |world| call(world, &self.made, &mut made, name, numbers))
                .unwrap(),
        };
        self.made.extend(made);
        write!(self.text, "{name} {a} {b} {c} {d} {}\n{answers}", result.unwrap_or(-1)).unwrap();
    }
}

fn call(
    world: &mut World,
    all: &[Entity],
    made: &mut Option<Entity>,
    name: &str,
    [a, b, c, d]: [usize; 4],
) -> Option<i64> {
    let present = |world: &World, place: usize| Some(all[place]).filter(|it| world.contains(*it));
    let target = |world: &World, ability| {
        (world.aim(ability).side != ledger_runtime::Side::Own).then(|| all[c])
    };
    Some(match name {
        "make" => {
            *made = Some(world.make_untyped(Archetype::ALL[a], Setup::new().team(b as u32)));
            0
        }
        "make_into" => {
            *made = world
                .make_from(Making::of(Archetype::ALL[a]).into(Pile::ALL[b], present(world, c)?));
            made.is_some().into()
        }
        "act" => {
            verdict(world.act_untyped(all[a], Ability::ALL[b], target(world, Ability::ALL[b])))
        }
        "zap" => verdict(world.act_untyped(
            all[a],
            abilities::Zap::default().with_level(c as i64),
            all[b],
        )),
        "use" => {
            let ability = world.use_of(present(world, b)?).map_or(Ability::Zap, |it| it.ability());
            verdict(world.use_untyped(all[a], all[b], target(world, ability)))
        }
        "deal" if d == 1 => {
            world.by(all[c]).tagged(Tag::Fire).deal(all[a], b as i64).ok()?.millionths()
        }
        "deal" => world.deal(all[a], b as i64).ok()?.millionths(),
        "apply" => world.apply(all[a], Effect::ALL[b]).ok()?.is_some().into(),
        "advance" => {
            world.advance(Ticks::new(a as u64));
            world.now().whole() as i64
        }
        "place" => world.place(all[a], [b as f64 / 2.0, c as f64]).ok().map(|()| 0)?,
        "move" => {
            world.move_into(all[a], Pile::ALL[b], all[c], ledger_runtime::At::Bottom).ok()?.into()
        }
        "draw" => {
            (world.draw_untyped(all[a], Draw::Loot).ok()?.is_some_and(|it| it.name() == "Coin"))
                .into()
        }
        "trade" => verdict(world.trade(all[a], all[b], Offer::Tonic).map(drop)),
        "leave" => world.leave(all[a]).ok().map(|()| 0)?,
        "pool" => world.pool(present(world, a)?, Pool::ALL[b]).map_or(0, Num::millionths),
        "preview" => match world.preview(all[a], Ability::ALL[b], all[c]) {
            Ok(after) => after.pool(all[c], Pool::Health).map_or(0, Num::millionths),
            Err(refusal) => verdict(Err(refusal)),
        },
        "near" => {
            let mut found = Vec::new();
            world.near_into(present(world, a)?, Group::Enemies, b as i64, &mut found);
            found.len() as i64
        }
        "checksum" => world.checksum() as i64,
        _ => unreachable!("{name} is no call"),
    })
}

/// 0 if it was done, and else its `RefusalKind` plus 1.
fn verdict(result: Result<(), Refusal>) -> i64 {
    let kinds =
        ledger_bind::calls::ENUMS.iter().find(|it| it.name == "RefusalKind").unwrap().variants;
    let place = |refusal: Refusal| {
        kinds.iter().position(|kind| format!("{refusal:?}").starts_with(kind)).unwrap()
    };
    result.err().map_or(0, |refusal| place(refusal) as i64 + 1)
}
