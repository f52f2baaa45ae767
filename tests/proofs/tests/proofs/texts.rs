//! Labels and texts, as a game reads and translates them.

use std::fmt::Write;

use allocation_counter::measure;
use ledger_runtime::PatternError;

use crate::catalogs::worded::{
    Ability, Effect, Stat, World, abilities::Zap, archetypes::Mage, effects::Venom,
};

#[test]
fn a_text_has_a_key_a_pattern_and_the_values_that_it_names() {
    let mut world = World::new(0);
    let mage = world.make::<Mage>();
    let text = world.text((mage, Zap::default().with_level(2)));
    assert_eq!(text.key(), Some("ability.Zap.text"));
    assert_eq!(text.pattern(), "{Harm} within {Reach}, for {Daze}. {{{Harm}}}");
    assert_eq!(text.to_string(), "18–26 within 2.5, for 1.5s. {18–26}");
    assert!(text.values().iter().map(|it| it.name).eq(["Harm", "Daze", "Reach"]));
    assert_eq!(world.shows((mage, Ability::Zap)).len(), 3);

    let name = world.label(Ability::Zap);
    assert_eq!((name.key(), name.pattern()), (None, "Zap"));
    assert_eq!(
        format!("{0:7}|{0:>7}|{0:*^8}|{0:2}", world.label(Stat::Power)),
        "Might  |  Might|*Might**|Might"
    );
}

#[test]
fn a_wrong_translation_is_an_error() {
    let mut world = World::new(0);
    let mage = world.make::<Mage>();
    let text = world.text((mage, Ability::Zap));
    let fill = |pattern| text.fill(pattern).map(|filled| filled.to_string());
    assert_eq!(fill("{Daze}: {Reach%}, é{Harm}}}"), Ok("1.5s: 250%, é14–18}".into()));
    assert_eq!(fill("{Unnamed}"), Err(PatternError::UnknownName("Unnamed".into())));
    assert_eq!(fill("{}"), Err(PatternError::UnknownName(String::new())));
    assert_eq!(fill("{Daze%}"), Err(PatternError::PercentOfDuration("Daze".into())));
    for lone in ["{", "é}", "{Harm", "{{Harm}", "{a{Harm}"] {
        assert_eq!(fill(lone), Err(PatternError::LoneBrace), "{lone}");
    }
}

#[test]
fn what_has_gone_reads_as_empty_and_a_declaration_as_zero() {
    let mut world = World::new(0);
    let mage = world.make::<Mage>();
    world.apply(mage, Venom).unwrap();
    let venom = world.oldest(mage, Effect::Venom).unwrap().id();
    assert_eq!(world.text(venom).to_string(), "10 a beat");
    assert_eq!(world.text(Effect::Venom).to_string(), "0 a beat");
    world.leave(mage).unwrap();
    assert_eq!([world.label(mage), world.label(venom)].map(|it| it.to_string()), ["", ""]);
    assert_eq!(world.text((mage, Ability::Zap)).to_string(), "0 within 2.5, for 0s. {0}");
}

#[test]
fn printing_and_plain_labels_allocate_nothing() {
    let (mut world, mut line) = (World::new(0), String::with_capacity(200));
    let mage = world.make::<Mage>();
    let text = world.text((mage, Ability::Zap));
    let allocations = measure(|| {
        write!(line, "{:12}{text} {}", world.label(mage), text.fill("{Harm}").unwrap()).unwrap();
    });
    assert_eq!(allocations.count_total, 0);
    assert_eq!(line, "Hedge mage  14–18 within 2.5, for 1.5s. {14–18} 14–18");
}
