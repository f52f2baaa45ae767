//! A fair player, for tests and for balance. It sees one round ahead, shops by rule of thumb, and
//! leaves in the pack what it finds there.

use crate::rules::{Ability, Effect, Entity, Num, Offer, Pool, Stat, Ticks, What, World, routines};
use crate::run::{Ending, Move, Run, target_lists};

/// Far more moves than any run takes.
const MOST_MOVES: usize = 5_000;

/// Long enough for a cast to land and for poison to bite.
const FORESIGHT: Ticks = Ticks::new(2);

/// What a bomb must gain, in the catalog's `Outlook`, to be worth using up.
const BOMB_WORTH: Num = Num::new(45);

/// The offers that the bot takes, best first.
const SHOPPING_LIST: [Offer; 7] = [
    Offer::SellQuartz,
    Offer::BuyWhetstone,
    Offer::BuyMail,
    Offer::BuyFeather,
    Offer::BuyPotion,
    Offer::BuyFang,
    Offer::BuyBramble,
];

/// Plays a run to its end. `None` means that the rules let it get stuck.
pub fn finish(run: &mut Run) -> Option<Ending> {
    for _ in 0..MOST_MOVES {
        if run.ending().is_some() {
            break;
        }
        let (choice, monster) = choose(run);
        run.play(choice, monster).ok()?;
    }
    run.ending()
}

/// The bot's next move, and the monster that it aims at.
pub fn choose(run: &Run) -> (Move, Option<Entity>) {
    let health = (run.pool(Pool::Health) / run.stat(Stat::MaxHealth)).to_f64();
    let is_allowed = |choice: &Move| run.check(*choice, None).is_ok();
    let drink = Move::Act(Ability::DrinkPotion);
    if health < 0.4 && is_allowed(&drink) {
        return (drink, None);
    }
    if run.is_in_battle() {
        return fight(run);
    }
    let wishes = match run.place() {
        Some(Effect::Market) => SHOPPING_LIST.map(Move::Trade).to_vec(),
        Some(Effect::Workshop) if run.stat(Stat::Cuts) < Num::new(2) => {
            vec![Move::Act(Ability::CutStone)]
        }
        Some(Effect::Camp) if health < 0.6 => vec![Move::Act(Ability::Rest)],
        Some(Effect::Camp) => vec![Move::Act(Ability::Practise)],
        Some(Effect::Altar) if health > 0.6 => vec![Move::Act(Ability::Sacrifice)],
        _ => Vec::new(),
    };
    (wishes.into_iter().find(is_allowed).unwrap_or(Move::Act(Ability::Descend)), None)
}

/// The act that gains most for its energy, given what the monsters are shown to intend.
fn fight(run: &Run) -> (Move, Option<Entity>) {
    let (world, hero) = (run.world(), run.hero());
    let mut acts = Vec::new();
    let is_for_battle = |it: &Ability| !matches!(it, Ability::DrinkPotion | Ability::Equip);
    for ability in world.abilities(hero).into_iter().filter(is_for_battle) {
        let lists = target_lists(world, hero, ability).into_iter();
        let legal = lists.filter(|targets| world.check(hero, ability, targets).is_ok());
        acts.extend(legal.map(|targets| (ability, targets)));
    }
    let mut best = (Num::ZERO, Move::EndTurn, None);
    if acts.is_empty() {
        return (best.1, best.2);
    }

    let intents = intents(run);
    let mut scratch = world.clone();
    let idle = score_after_round(&mut scratch, hero, &intents);
    for (ability, targets) in acts {
        scratch.clone_from(world);
        scratch.act_untyped(hero, ability, &targets).expect("it passed its check");
        let mut gain = score_after_round(&mut scratch, hero, &intents) - idle;
        if ability == Ability::ThrowBomb {
            gain -= BOMB_WORTH;
        }
        let gain = gain / world.price(hero, ability, Pool::Energy).max(Num::ONE);
        if gain > best.0 {
            best = (gain, Move::Act(ability), targets.first().copied());
        }
    }
    (best.1, best.2)
}

/// A monster, its ability and its target.
type Intent = (Entity, Ability, Entity);

fn intents(run: &Run) -> Vec<Intent> {
    let forecast = run.forecast().into_iter();
    let intents = forecast.filter_map(|entry| match entry.what {
        What::Activate(ability) | What::CastStarted(ability) => {
            Some((entry.actor, ability, entry.target))
        }
        _ => None,
    });
    intents.collect()
}

fn score_after_round(world: &mut World, hero: Entity, intents: &[Intent]) -> Num {
    for &(monster, ability, target) in intents {
        // The hero's act may have killed or stunned it, which is the point.
        let _ = world.act_untyped(monster, ability, target);
    }
    [Ticks::ONE, FORESIGHT]
        .into_iter()
        .map(|time| {
            world.advance(time);
            // The hero's health must last the whole run, so it counts again.
            let health = world.pool(hero, Pool::Health).unwrap_or_default();
            routines::outlook(world, hero).unwrap_or_default() + health / Num::new(2)
        })
        .sum()
}
