//! What a play cannot show of coins, traders and draws.

use std::collections::BTreeMap;

use ledger_proofs::{Random, realm};
use ledger_runtime::{Catalog as AnyCatalog, Named};

use crate::catalogs::market::archetypes::{Baker, Buyer};
use crate::catalogs::market::coins::MONEY;
use crate::catalogs::market::*;

fn market() -> (World, Id<Buyer>, Id<Baker>) {
    let mut world = World::new(1);
    let (buyer, baker) = (world.make(), world.make());
    (world, buyer, baker)
}

#[test]
fn an_absent_amount_is_the_empty_text_and_zero_is_not() {
    let (mut world, buyer, baker) = market();
    assert_eq!(MONEY.show(world.pool(buyer, Pool::Money)), "3 gold 50 copper");
    assert_eq!(MONEY.show(world.pool(baker, Pool::Money)), "0 gold");
    world.leave(baker).unwrap();
    assert_eq!(MONEY.show(world.pool(baker, Pool::Money)), "");
    assert_eq!(MONEY.parse(""), Ok(None));
}

#[test]
fn coins_add_up_to_their_amount_and_are_read_back() {
    let parts: Vec<_> = MONEY.parts(Num::new(1_230_067)).collect();
    assert_eq!(parts, [("gold", 123), ("silver", 0), ("copper", 67)]);
    let mut random = Random::new(1);
    for _ in 0..5_000 {
        let amount = Num::from_millionths(random.bits() as i64 >> random.below(48));
        let worths = MONEY.parts(amount).zip(MONEY.kinds()).map(|(part, kind)| part.1 * kind.1);
        assert_eq!(worths.sum::<u64>(), amount.to_i64().unsigned_abs());
        assert_eq!(MONEY.parse(&MONEY.show(amount)), Ok(Some(amount.floor())));
    }
}

#[test]
fn money_is_read_as_people_type_it() {
    let texts = [
        "1,234 gold 5 copper",
        "  1234   GOLD   5 Copper ",
        "1.234 gold, 5 copper",
        "1\u{a0}234 gold\t5copper",
        "5 copper 123_400 silver",
    ];
    for text in texts {
        assert_eq!(MONEY.parse(text), Ok(Some(Num::new(12_340_005))), "{text}");
    }
}

#[test]
fn text_that_is_no_amount_gets_an_error_that_says_why() {
    let cases = [
        ("1.5 gold", "expected a whole number of coins, found \"1.5\""),
        ("12,34 gold", "expected a whole number of coins, found \"12,34\""),
        ("lots of gold", "expected a whole number of coins, found \"lots\""),
        ("3 gold -5 copper", "expected a whole number of coins, found \"-5\""),
        ("40", "no coin is named after 40"),
        ("3 platinum", "there is no coin named \"platinum\""),
        ("3 gold 2 gold", "gold is given twice"),
        ("99999999999999999999999 copper", "the amount is too large"),
    ];
    for (text, why) in cases {
        assert_eq!(MONEY.parse(text).unwrap_err().to_string(), why);
    }
}

#[test]
fn any_text_is_refused_or_is_an_amount_that_can_be_shown() {
    let pieces = [
        "1", "000", "9999999", ",", ".", " ", "\u{a0}", "-", "\u{2212}", "gold", "Copper", "é", "'",
    ];
    let (mut random, mut amounts) = (Random::new(1), 0);
    for _ in 0..20_000 {
        let text: String = (0..=random.below(6)).filter_map(|_| random.pick(&pieces)).collect();
        if let Ok(Some(amount)) = MONEY.parse(&text) {
            amounts += 1;
            assert_eq!(MONEY.parse(&MONEY.show(amount)), Ok(Some(amount)), "{text:?}");
        }
    }
    assert!(amounts > 100, "{amounts}");
}

#[test]
fn a_buyer_pays_its_own_prices() {
    let (mut world, buyer, baker) = market();
    let stranger = world.make::<Buyer>();
    for _ in 0..2 {
        world.trade(stranger, baker, Offer::BuyBread).unwrap();
    }
    world.restock(baker).unwrap();
    world.apply(buyer, effects::Haggler).unwrap();
    let prices = |who| -> Vec<_> {
        let prices = world.offer_prices(who, baker, Offer::BuyBread).into_iter();
        prices.map(|it| (it.pool, it.original.to_i64(), it.amount.to_i64())).collect()
    };
    assert_eq!(prices(stranger), [(Pool::Money, 240, 240), (Pool::Wheat, 1, 1)]);
    assert_eq!(prices(buyer), [(Pool::Money, 240, 180), (Pool::Wheat, 1, 1)]);
    assert!(world.offer_prices(buyer, baker, Offer::Feast).is_empty());

    world.trade(buyer, baker, Offer::BuyBread).unwrap();
    assert_eq!(world.get(buyer).unwrap().money(), Num::new(30_050 - 180));
}

#[test]
fn a_profession_lists_all_its_offers_by_level() {
    let (mut world, _, baker) = market();
    let all = world.all_offers(Profession::Bakery);
    let names: Vec<_> = all.iter().map(|it| format!("{} {}", it.level, it.offer)).collect();
    assert_eq!(names, ["1 BuyBread", "1 SellWheat", "2 Rye", "2 Spelt", "2 Barley", "3 Feast"]);
    assert_eq!((all[0].uses, all[0].xp, all[0].demand), (Some(2), 6, 40));
    assert_eq!(all[5].gives, [(Pool::Bread, Num::new(60))]);

    world.set_xp(baker, 1_000).unwrap();
    let own = world.trader(baker).unwrap().offers;
    assert_eq!(own.iter().map(|it| it.terms.level).collect::<Vec<_>>(), [1, 1, 2, 2, 3]);
}

#[test]
fn a_trade_and_added_experience_tell_the_levels_gained() {
    let (mut world, buyer, baker) = market();
    let receipts = [Offer::BuyBread, Offer::SellWheat].map(|it| world.trade(buyer, baker, it));
    assert_eq!(receipts.map(|receipt| receipt.unwrap().levels_gained), [0, 2]);
    let trader = world.trader(baker).unwrap();
    assert_eq!([trader.xp_min, trader.xp, trader.xp_max], [30, 41, 60].map(Num::new));
    assert_eq!([18, 1, 500, -600].map(|xp| world.add_xp(baker, xp).unwrap()), [0, 1, 0, 0]);
    assert_eq!(world.trader(baker).unwrap().level, 4);
    assert_eq!(world.add_xp(buyer, 100), Ok(0));
}

#[test]
fn a_refused_trade_changes_nothing() {
    let (mut world, buyer, baker) = market();
    let mut refused = |change: &dyn Fn(&mut World), offer| {
        change(&mut world);
        let before = world.save();
        let refusal = world.trade(buyer, baker, offer).unwrap_err();
        assert!(world.save() == before, "{refusal}");
        refusal.to_string()
    };
    assert_eq!(refused(&|_| {}, Offer::Feast), "no such offer");
    // The first cost could be paid, and must not be.
    let run_out = |world: &mut World| world.set_pool(buyer, Pool::Wheat, 0).unwrap();
    assert_eq!(refused(&run_out, Offer::BuyBread), "cannot afford 1 Wheat with 0");
    let buy_up = |world: &mut World| {
        world.set_pool(buyer, Pool::Wheat, 2).unwrap();
        for _ in 0..2 {
            world.trade(buyer, baker, Offer::BuyBread).unwrap();
        }
    };
    assert_eq!(refused(&buy_up, Offer::BuyBread), "sold out");
    assert_eq!(refused(&|world| world.leave(baker).unwrap(), Offer::BuyBread), "dead");
}

/// The odds change from draw to draw, so each outcome's are summed, and so is their variance.
fn assert_odds_match_frequencies<C: AnyCatalog>(
    archetype: C::Archetype,
    draw: C::Draw,
    kinds: usize,
) {
    let mut world = ledger_runtime::World::<C>::new(9);
    let mut tally = BTreeMap::<_, [f64; 3]>::new();
    for _ in 0..200 {
        let who = world.make_untyped(archetype, Setup::new());
        for _ in 0..25 {
            let odds = world.odds(who, draw);
            assert!((odds.iter().map(|it| it.chance).sum::<f64>() - 1.0).abs() < 1e-9, "{odds:?}");
            let drew = world.draw_untyped(who, draw).unwrap();
            assert!(odds.iter().any(|it| it.outcome == drew), "{drew:?} is not in {odds:?}");
            for it in odds {
                let [seen, expected, variance] = tally.entry(it.outcome).or_default();
                *seen += f64::from(it.outcome == drew);
                *expected += it.chance;
                *variance += it.chance * (1.0 - it.chance);
            }
        }
        world.leave(who).unwrap();
    }
    assert_eq!(tally.len(), kinds, "{} gave {tally:?}", draw.name());
    for (outcome, [seen, expected, variance]) in tally {
        let is_near = (seen - expected).abs() <= 4.0 * variance.sqrt() + 1e-6;
        assert!(is_near, "{outcome:?} came {seen} times, for {expected} expected");
    }
}

#[test]
fn the_odds_match_the_frequencies_of_five_thousand_draws() {
    assert_odds_match_frequencies::<Catalog>(Archetype::Buyer, Draw::Field, 6);
    assert_odds_match_frequencies::<realm::Catalog>(realm::Archetype::Totem, realm::Draw::Wilds, 6);
}

#[test]
fn the_odds_are_exact_and_a_ceiling_makes_them_certain() {
    let (mut world, buyer, _) = market();
    let odds = |world: &World, draw| -> Vec<_> {
        let odds = world.odds(buyer, draw).into_iter();
        odds.map(|it| format!("{} {:.4}", it.outcome.map_or("nothing", |it| it.name()), it.chance))
            .collect()
    };
    assert_eq!(odds(&world, Draw::Cache), ["Coin 0.6000", "nothing 0.4000"]);
    world.set_draw_count(buyer, Draw::Cache, 2).unwrap();
    // Both pass in 15% of draws, and the coin has three quarters of those.
    assert_eq!(odds(&world, Draw::Cache), ["Coin 0.5625", "Ring 0.1375", "nothing 0.3000"]);
    world.set_draw_count(buyer, Draw::Field, 6).unwrap();
    assert_eq!(odds(&world, Draw::Field), ["Storm 0.1000", "Scarecrow 0.9000"]);
    assert_eq!(world.draw(buyer), Ok(Some(draws::Field::Scarecrow)));
}
