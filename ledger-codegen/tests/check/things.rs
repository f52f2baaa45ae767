//! What owners, piles, things and questions come to, in the model and in Rust.

use ledger_codegen::driver::Compiler;
use ledger_codegen::emit;
use ledger_codegen::model::*;

use super::{checked, errors, in_memory, mirror};

#[test]
fn a_thing_is_an_archetype_an_ability_and_an_effect() {
    let catalog = checked(
        "tags Card Fine\npile Hand\npile Belt\npile Spent\neffect First\neffect Last\n\
         extend ability Wand\n  travels\nextend thing Wand\n  use from Belt into Spent\n\
         thing Base\n  tags Card\n\
         thing Wand was Rod like Base\n  has First\n  worn\n  has Last\n  use from Hand\n\
         thing FineWand like Wand\n  tags Fine",
    );
    let [_, wand, fine] = &catalog.archetypes[..] else { panic!() };
    let [ability] = &catalog.abilities[..] else { panic!() };
    assert!(ability.travels && ability.tags == [TagId(0)]);
    for thing in [wand, fine] {
        let Use { ability, from, into } = thing.uses.clone().unwrap();
        assert_eq!(
            (ability, from, into),
            (AbilityId(0), vec![PileId(0), PileId(1)], Some(PileId(2)))
        );
        assert_eq!(thing.has, [0, 2, 1].map(EffectId));
    }
    assert!(catalog.effects[2].worn && catalog.effects[2].tags.is_empty());
    for head in [&wand.head, &ability.head, &catalog.effects[2].head] {
        assert_eq!((head.name.as_str(), head.was.as_deref()), ("Wand", Some("Rod")));
    }
}

#[test]
fn a_word_that_ends_a_list_of_tags_is_a_tag_if_it_is_declared() {
    let pile = |tags| checked(&format!("tags {tags}\npile P holding A worn away")).piles[0].clone();
    for (tags, expected) in
        [("A", (1, true, true)), ("A worn", (2, false, true)), ("A away", (1, true, true))]
    {
        let Pile { holding: Some(Having::All(held)), worn, away, .. } = pile(tags) else {
            panic!()
        };
        assert_eq!((held.len(), worn, away), expected, "{tags}");
    }
}

#[test]
fn a_catalog_whose_names_are_the_new_words_uses_nothing_new() {
    let text = "stat owner\nstat place\nstat kill\npool nobody\nevent Move\nevent Leave\ntags A into\n\
        ability use\nability using\narchetype copy\narchetype one\n\
        routine leave(entity who)\n  return who.owner + who.place\n\
        effect thing\n  takes entity\n  kill increased - 5%\n  after Move of holder having A into\n    \
          let move = amount + nobody\n    let swap = move -1\n    leave (holder)\n    trigger use\n    \
          make copy\n    make one";
    let catalog = checked(text);
    assert!(!catalog.uses_owners && !catalog.has_questions);
    assert!(mirror(text).contains("let swap = noted(r#move - "));
    let play = "catalog game.ledger\nplay \"t\"\n  make asks one\n  make t one\n  \
        expect preview t using asks.owner = 0\n  expect preview t using at t (t.place + 1) = 1\n  \
        expect preview t use at t(t is alive)\n  expect asks offers";
    assert_eq!(errors(&[("game.play", play), ("game.ledger", text)]), [""; 0]);
}

#[test]
fn a_read_through_owners_has_an_edge_for_each_step() {
    let catalog =
        checked("pile Bag\nstat A\nstat B = owner.owner.A + owner.B + Bag.count + self.place");
    let stat = |index| Derived::Stat(StatId(index));
    let into_b = catalog.dependencies.edges.iter().filter(|edge| edge.reader == stat(1));
    assert_eq!(
        into_b.map(|edge| (edge.input, edge.hops)).collect::<Vec<_>>(),
        [
            (Input::Derived(stat(0)), 2),
            (Input::Derived(stat(1)), 1),
            (Input::Owner, 0),
            (Input::Owner, 1),
            (Input::Pile(PileId(0)), 0),
            (Input::Place, 0),
        ]
    );
    assert_eq!(catalog.dependencies.depths[&stat(1)], 1);
}

#[test]
fn a_pool_may_start_from_its_owners() {
    checked("pool Life max 9\narchetype Shade\n  start Life owner.Life");
}

#[test]
fn a_chain_of_reads_has_a_limit() {
    let chain = |links| format!("ability A\n  leave actor{}", ".owner".repeat(links));
    checked(&chain(32));
    assert_eq!(errors(&[("game.ledger", &chain(5_000))]).len(), 1);
    let members = format!("pile P\nability A\n  leave actor{}", ".P(1)".repeat(199));
    assert_eq!(errors(&[("game.ledger", &members)]).len(), 1);
}

#[test]
fn an_origin_reads_the_bases_of_a_make_and_no_owner() {
    let catalog =
        "pile Bag\nstat Heft = 1\nstat Rank = owner.Rank + Heft\nthing Ring\n  worn\n    Heft + 9";
    let play = "catalog game.ledger\nrow R Ring\nplay R \"t\"\n  make a Ring with Heft = 2 + 2\n  \
        expect 0 = 4 from R: a.Rank\n  make b Ring into Bag of a\n  expect 0 = 1 from R: b.Heft\n  \
        expect 0 = 5 from R: b.Rank";
    assert_eq!(
        errors(&[("game.play", play), ("game.ledger", catalog)]),
        ["an origin cannot work out `b.Rank` without running the play"]
    );
}

#[test]
fn statements_become_calls_of_the_runtime() {
    let code = mirror(
        "pile Bag\nstat Heft\ntags Gear\narchetype Smith\narchetype Master like Smith\n\
         thing Tool\n  tags Gear\nthing Saw like Tool\n  use\n    takes entity Mark\n\
         effect Sharp\n  worn\n  on start\n    kill (source)\n\
         routine Sort(top)\n  move Bag(roll(1, 2)) into Bag at top\n  move Bag(1) into Bag at bottom\n  \
           make one having Gear into Bag\n  trigger use (thing).owner with Mark = self\n  \
           ask tool in Bag exactly 2 when tool is Smith\n    leave tool",
    );
    for expected in [
        "kill(world, me.cause(), world.source(me));",
        "let place = roll(",
        "Pile::Bag, caller.subject, At::Place(top)",
        "Pile::Bag, caller.subject, At::Bottom",
        "Making::one_of(&[Archetype::Saw]).into(Pile::Bag, caller.subject)",
        "world.owner(caller.thing()), caller.subject, &[(\"Mark\", ValueType::Entity, caller.subject.to_kept())]",
        "Ok(world.is_one_of(tool, &[Archetype::Smith, Archetype::Master]))",
        "Asking::new(\"Sort\", \"tool\", caller.subject).exactly(",
    ] {
        assert!(squeezed(&code).contains(&squeezed(expected)), "{expected}\n{code}");
    }
}

#[test]
fn a_step_that_may_wait_is_a_closure_that_each_answer_runs_again() {
    let catalog = "choice Side = Left, Right\npile Bag\narchetype Smith\nthing Saw\n  use\n    \
        takes entity Mark\n    let side = ask Side";
    let play = "catalog game.ledger\nplay \"t\"\n  make s Smith\n  make saw Saw into Bag of s\n  \
        let ok = move saw out\n  expect asks s among Left, Right\n  answer Left\n  \
        use s saw with Mark = s\n  answer saw, s.Bag(1)\n  save\n  answer none";
    let files = in_memory(&[("game.play", play), ("game.ledger", catalog)]);
    let mut compiler = Compiler::new(&files);
    let plays = compiler.plays("game.play").unwrap();
    let code =
        emit::plays::program(&plays, compiler.sources(), "game.play", "harness", &["game".into()])
            .code;
    for expected in [
        "let mut ok = play.begin(world, move |play, world| { let mut ok = move_out(",
        "play.expect_asks(s, Some(Reply::Members(&[\"Left\", \"Right\"])));",
        "ok = play.answer_for(world, Reply::Member(\"Left\")).unwrap_or(ok);",
        "play.expect_no_question(); play.save(world);",
        "; play.answer(world, Reply::Entities(&[]));",
    ] {
        assert!(squeezed(&code).contains(&squeezed(expected)), "{expected}\n{code}");
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}
