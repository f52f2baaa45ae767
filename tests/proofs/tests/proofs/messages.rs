//! What a server and its clients send each other with serde.

use std::collections::BTreeSet;
use std::fmt::Debug;

use ledger_proofs::realm::*;
use ledger_proofs::scenario;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

/// Sends it as text and as bytes, and gives the text.
fn sent<T: Serialize + DeserializeOwned + Debug>(message: T) -> serde_json::Value {
    let text = serde_json::to_value(&message).unwrap();
    let from_bytes: T = bincode::deserialize(&bincode::serialize(&message).unwrap()).unwrap();
    for received in [serde_json::from_value(text.clone()).unwrap(), from_bytes] {
        assert_eq!(format!("{received:?}"), format!("{message:?}"));
    }
    text
}

fn refused<T: DeserializeOwned + Debug>(text: serde_json::Value) -> String {
    serde_json::from_value::<T>(text).unwrap_err().to_string()
}

#[test]
fn enums_times_and_calls_travel_by_name() {
    assert_eq!(sent((Stat::Vigor, choices::Stance::Wary)), json!(["Vigor", "Wary"]));
    assert_eq!(sent(draws::Wilds::Chest(draws::Chest::Jewel)), json!(["Chest", "Jewel"]));
    assert_eq!(sent(Ticks::new(3)), json!(3_000_000));
    let call = AbilityCall::from(abilities::Fireball::default().with_level(2));
    let text = json!({"ability": "Fireball", "with": {"Level": 2_000_000}, "thing": null});
    assert_eq!(sent(call), text);
}

#[test]
fn questions_answers_and_uses_travel() {
    use ledger_proofs::guild::{Pile, View, World, archetypes};

    let mut world = World::new(1);
    let hero = world.make::<archetypes::Hero>();
    let [sift, one, two, _] =
        [(); 4].map(|()| world.make_into::<archetypes::Sift>(Pile::Deck, hero).unwrap());
    let call = world.use_of(sift).unwrap();
    assert_eq!(sent(call), json!({"ability": "Sift", "with": {}, "thing": sift}));
    let mut texts = Vec::new();
    let answer = |question: &ledger_runtime::Question, _: &View| {
        texts.push((sent(question.clone()), sent(question.first_answer())));
        question.first_answer()
    };
    world.answering(answer, |world| world.act_untyped(hero, call, ())).unwrap().unwrap();
    assert_eq!(texts[0].1["entities"], json!([one, two]));
    assert_eq!(texts[1].0["members"], json!(["Bold", "Meek", "Sly"]));
    assert_eq!(texts[1].1["member"], "Bold");
}

#[test]
fn what_the_catalog_lacks_is_refused_by_name() {
    assert!(refused::<Stat>(json!("Vim")).contains("\"Vim\""));
    assert!(refused::<draws::Wilds>(json!(["Chest"])).contains("no outcome"));
    assert!(refused::<draws::Wilds>(json!(["Omen", "Jewel"])).contains("no outcome"));
    let call = json!({"ability": "Slash", "with": {"Level": 1}});
    assert_eq!(refused::<AbilityCall>(call), "Slash has no parameter \"Level\"");
    assert_eq!(refused::<AbilityCall>(json!({"with": {}})), "missing field `ability`");
}

#[test]
fn the_entries_of_a_long_game_arrive_as_they_were() {
    let mut kinds = BTreeSet::new();
    scenario::play::<Catalog>("realm", 3, |_, _, journal| {
        for &entry in journal {
            if kinds.insert((entry.what.name(), entry.what.about(), entry.prevented)) {
                assert_eq!(sent(entry)["id"], entry.id);
            }
        }
    });
    assert!(kinds.len() > 100, "{}", kinds.len());
}
