//! Saves that are cut off, changed, newer or impossible are refused with the cause.

use ledger_proofs::realm::{Effect, World, abilities, archetypes, effects};
use ledger_runtime::{LoadError, Setup};

use super::tree::{FORMAT, Node, body, seal, write_whole};
use super::world_after;
use crate::support::{assert_often, instances};

/// A mage (0) casts at a ghoul (1), whose aura sickens it. A trader (2) stands by, and 3 is vacant.
fn sample() -> Vec<u8> {
    let mut world = World::new(1);
    let mage = world.make_with::<archetypes::Mage>(Setup::new().team(1));
    let ghoul = world.make::<archetypes::Ghoul>();
    world.make::<archetypes::Apothecary>();
    let totem = world.make::<archetypes::Totem>();
    world.leave(totem).unwrap();
    world.by(mage).apply(ghoul, effects::Poison).unwrap();
    world.act(mage, abilities::Fireball::default(), ghoul).unwrap();
    world.save()
}

fn refusal(bytes: &[u8]) -> Option<LoadError> {
    World::load(bytes).err()
}

#[test]
fn the_format_is_as_the_manual_says() {
    let mut held = 0;
    for seed in 0..20 {
        let world: World = world_after(seed, 150);
        let save = world.save();
        let mut tree = Node::decode(&save);
        assert!(tree.encode() == save, "seed {seed}");
        *tree.at("items") = Node::List(Vec::new());
        assert!(tree.encode().ends_with(&world.checksum().to_le_bytes()), "seed {seed}");
        held += instances(&world);
    }
    assert_often(held, 50, "an instance was written");
}

#[test]
fn every_cut_off_length_is_refused() {
    let save = sample();
    println!("{} bytes", save.len());
    assert_eq!(refusal(&save), None);
    for len in 0..save.len() {
        assert_eq!(refusal(&save[..len]), Some(LoadError::CutOff), "{len} bytes");
    }
}

#[test]
fn every_other_value_of_every_byte_is_refused() {
    let mut save = sample();
    for place in 0..save.len() {
        let cause = if place < 8 { LoadError::NotASave } else { LoadError::Damaged };
        for change in 1..=255 {
            save[place] ^= change;
            assert_eq!(refusal(&save).as_ref(), Some(&cause), "byte {place} ^ {change}");
            save[place] ^= change;
        }
    }
}

#[test]
fn each_cause_is_told_in_words() {
    let save = sample();
    let cases = [
        (&b"{\"rate\": 20}"[..], "this is not a Ledger save"),
        (&[], "the save is cut off"),
        (&[&save[..], b"\n"].concat(), "the save is damaged: its checksum does not match"),
        (&seal(3, b"anything"), "the save is in format 3, which a later release of Ledger wrote"),
        (&seal(1, &[]), "the save is impossible: it counts more than it holds"),
    ];
    for (bytes, words) in cases {
        assert_eq!(refusal(bytes).unwrap().to_string(), words);
    }
}

#[test]
fn impossible_contents_are_refused() {
    let number = Node::Whole;
    let one = |node| Node::List(vec![node]);
    let wait = Node::Record(vec![("left", number(5)), ("full", number(5))]);
    let cases = [
        ("rate", number(0), "its rate is zero"),
        ("rate", number(1 << 32), "a number is too large for its field"),
        ("now", number(u64::MAX), "its time is out of range"),
        ("next_age", number(u64::MAX), "a counter is out of range"),
        ("next_age", number(1), "the order of effects is broken"),
        ("next_birth", number(1), "the order of making is broken"),
        ("vacant.0.slot", number(4_000_000_000), "an id is out of range"),
        ("vacant.0.slot", number(1), "two entities share an id"),
        ("entities.0.slot", number(4), "an id is out of range"),
        ("entities.0.generation", number(u32::MAX.into()), "an id is out of range"),
        ("entities.1.birth", number(0), "the order of making is broken"),
        ("entities.0.dead", number(2), "a number is too large for its field"),
        ("entities.0.dead", number(1), "a cast cannot be under way"),
        ("entities.2.left", number(1), "an entity that has left is alive"),
        ("entities.0.archetype", Node::Name("n".repeat(5_000)), "a name is too long"),
        ("entities.0.cast.0.targets", one(number(3)), "an effect or a cast names no entity"),
        ("entities.0.+owner", one(number(0)), "an entity owns itself"),
        ("entities.0.cast.0.next_beat", one(number(1)), "a cast cannot be under way"),
        ("entities.0.cast.0.wait.left", number(0), "a wait is already over"),
        ("entities.0.cast.0.parameters.0.kind", number(6), "a value has no known type"),
        ("entities.0.instances.0.source", number(9), "an effect or a cast names no entity"),
        ("entities.0.instances.0.stacks", number(0), "an effect has no stacks"),
        ("entities.0.instances.1.age", number(0), "the order of effects is broken"),
        ("entities.0.instances.2.time", one(wait), "an aura's effect has a limit"),
        ("entities.2.trader.0.last_restock", one(number(1)), "a restock lies in the future"),
    ];
    let sample = Node::decode(&sample());
    for (path, value, cause) in cases {
        let mut tree = sample.clone();
        *tree.at(path) = value;
        assert_eq!(refusal(&tree.encode()), Some(LoadError::Impossible(cause)), "{path}");
    }
}

/// An update may give an aura to an effect that auras used to give.
#[test]
fn an_aura_that_an_aura_gave_is_dropped_with_what_it_gave() {
    let mut tree = Node::decode(&sample());
    let mut is_sickened = |is_given: bool| {
        *tree.at("entities.1.instances.0.of_aura") = Node::Whole(is_given.into());
        *tree.at("entities.1.instances.0.of_archetype") = Node::Whole((!is_given).into());
        let (world, _) = World::load(&tree.encode()).unwrap();
        world.has_effect(world.entities()[0], Effect::Sickened)
    };
    assert_eq!([is_sickened(false), is_sickened(true)], [true, false]);
}

#[test]
fn uses_beyond_the_greatest_number_are_kept() {
    let mut tree = Node::decode(&sample());
    *tree.at("entities.2.trader.0.offers.0.uses") = Node::Whole(1 << 50);
    let save = tree.encode();
    assert!(World::load(&save).unwrap().0.save() == save);
}

/// Each byte in turn gives way to a huge number, which is a count wherever the byte was one.
#[test]
fn a_huge_count_or_id_takes_no_more_memory_than_the_true_save() {
    let save = sample();
    let peak = |save: &[u8]| allocation_counter::measure(|| drop(World::load(save))).bytes_max;
    let (body, usual) = (body(&save), peak(&save));
    for huge in [1 << 20, u32::MAX.into(), u64::MAX] {
        for place in 0..body.len() {
            let mut changed = body[..place].to_vec();
            write_whole(huge, &mut changed);
            changed.extend(&body[place + 1..]);
            let taken = peak(&seal(FORMAT, &changed));
            assert!(taken <= 2 * usual, "{huge} at {place} took {taken} bytes, not {usual}");
        }
    }
}

/// These are the items that are smallest in a save and largest in memory.
#[test]
fn a_long_list_that_is_refused_takes_memory_in_proportion() {
    let mut tree = Node::decode(&sample());
    for emptied in ["pools", "instances", "trader"] {
        *tree.at("entities.2").at(emptied) = Node::List(Vec::new());
    }
    *tree.at("rate") = Node::Whole(0);
    for (list, item) in [("entities", "2"), ("items", "0"), ("entities.0.pools", "2")] {
        let mut tree = tree.clone();
        let item = tree.at(list).at(item).clone();
        *tree.at(list) = Node::List(vec![item; 4_097]);
        let save = tree.encode();
        let memory = allocation_counter::measure(|| assert!(World::load(&save).is_err()));
        let each = memory.bytes_max / save.len() as u64;
        println!("{list}: {each} bytes a byte");
        assert!(each <= 100, "{list} took {each} bytes for each of the save's");
    }
}
