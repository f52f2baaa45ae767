//! The long scenario gives what is recorded, and reaches all of its catalog.

use std::collections::BTreeSet;

use ledger_proofs::realm::{Ability, Archetype, Catalog, Effect, Offer};
use ledger_proofs::{Answer, scenario};

#[test]
fn the_scenario_gives_what_is_recorded() {
    let record = scenario::record();
    let is_same = record.lines().eq(include_str!("../../scenario.txt").lines());
    assert!(is_same, "it no longer gives scenario.txt, but:\n{record}");
}

#[test]
fn the_scenario_meets_every_happening_refusal_and_declaration() {
    let mut met = BTreeSet::new();
    scenario::play::<Catalog>("realm", 12, |_, answer, journal| {
        if let Answer::Refused(refusal) = answer {
            met.insert(refusal.name());
        }
        for entry in journal {
            met.insert(entry.what.name());
            met.extend(entry.what.about());
        }
    });
    let words = "Activate Cost Cooldown Hit Damage Drain Heal Gain Lose Apply Remove Interrupt \
        Make Death TurnEnd Shout AuraGained AuraLost Ended StacksLost CastStarted ChannelEnded \
        CooldownCut SetBase SetPool SetTeam SetDrawCount SetXp Revived Left Drew Traded \
        LevelGained Restocked \
        Dead NotGranted BadTarget Busy OnCooldown Unmet Prevented CannotAfford NoSuchOffer \
        SoldOut NotDue Stunned Faithful Crowded \
        Clover Hermit Omen Berries Ambush Jewel Purse nothing";
    let missed: Vec<_> = (words.split(' '))
        .chain(Ability::ALL.iter().map(|it| it.name()))
        .chain(Archetype::ALL.iter().map(|it| it.name()))
        .chain(Effect::ALL.iter().map(|it| it.name()))
        .chain(Offer::ALL.iter().map(|it| it.name()))
        .filter(|word| !met.contains(word))
        .collect();
    assert_eq!(missed, [""; 0]);
}
