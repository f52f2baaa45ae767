//! A world inside a game's own save, and as JSON.

use ledger_proofs::realm::{Entity, Id, Num, Pool, World, archetypes::Mage, effects};
use ledger_runtime::InstanceId;
use serde_json::json;

use super::world_after;
use crate::support::{assert_often, instances};

type GameSave = (String, World, Id<Mage>, Entity, InstanceId, Num);

fn game_save() -> GameSave {
    let mut world: World = world_after(5, 100);
    let mage = world.make::<Mage>();
    let relic = world.apply(mage, effects::Relic::default()).unwrap().unwrap();
    let other = world.entities()[0];
    ("Slot 1".into(), world, mage, other, relic, "2.5".parse().unwrap())
}

#[test]
fn a_world_and_its_ids_sit_inside_a_text_or_a_binary_save() {
    let saved = game_save();
    let from_text: GameSave =
        serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    let from_binary: GameSave = bincode::deserialize(&bincode::serialize(&saved).unwrap()).unwrap();
    for (_, world, mage, other, relic, number) in [from_text, from_binary] {
        assert_eq!(world.checksum(), saved.1.checksum());
        assert_eq!(world.get(mage).unwrap(), saved.1.get(saved.2).unwrap());
        assert_eq!(world.instance(relic).unwrap().source(), mage);
        assert_eq!((other, number), (saved.3, saved.5));
    }
}

#[test]
fn a_damaged_world_fails_the_game_save_with_the_cause() {
    let mut bytes = game_save().1.save();
    bytes[40] ^= 1;
    let error = serde_json::from_value::<World>(json!(bytes)).unwrap_err();
    assert_eq!(error.to_string(), "the save is damaged: its checksum does not match");
    let error = serde_json::from_value::<World>(json!(7)).unwrap_err();
    assert!(error.to_string().ends_with("expected the bytes of a Ledger save"), "{error}");
}

#[test]
fn the_json_names_things_and_writes_numbers_as_a_designer_does() {
    let mut world = World::new(1);
    let mage = world.make::<Mage>();
    world.set_pool(mage, Pool::Mana, "12.5".parse::<Num>().unwrap()).unwrap();
    let json: serde_json::Value = serde_json::from_str(&world.to_json()).unwrap();
    let mage = &json["entities"][0];
    assert_eq!(mage["archetype"], "Mage");
    let mana =
        json!({"name": "Mana", "value": 12.5, "refill": {"left": 40, "full": 40}, "history": null});
    assert!(mage["pools"].as_array().unwrap().contains(&mana), "{mage:#}");
    assert_eq!(
        mage["instances"][1]["values"][0],
        json!({"name": "Last", "value": {"ability": null}})
    );
}

#[test]
fn the_json_of_any_world_is_well_formed() {
    let mut held = 0;
    for seed in 0..20 {
        let world: World = world_after(seed, 150);
        let json: serde_json::Value = serde_json::from_str(&world.to_json()).unwrap();
        let entities = json["entities"].as_array().unwrap();
        let present = entities.iter().filter(|entity| entity["left"] == false);
        assert_eq!(present.count(), world.entities().len());
        held += instances(&world);
    }
    assert_often(held, 50, "an instance was written");
}
