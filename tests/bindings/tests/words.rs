//! What the wrappers never send: any words at all, and a call that panics.

use std::collections::BTreeSet;
use std::ptr;

use ledger_bind::c::Worlds;
use ledger_bind::calls::{ENUMS, SECTIONS, number};
use ledger_bind::session::{Body, Bound, Session};
use tour::rules::Catalog;

mod faulty {
    ledger_runtime::include_catalog!("tour");
}

impl Bound for faulty::Catalog {
    const FINGERPRINT: i64 = 0;
    const PATH: &str = "";
    const PARAMETERS: &[&str] = &[];
    const OUTCOMES: &[&str] = &[];
    const FUNCTIONS: &[Body<Self>] = &[Body::Changes(|_, _, _| panic!("on purpose"))];
}

#[test]
fn a_panic_is_an_error_that_ends_only_its_own_world() {
    let (worlds, mut reply) = (Worlds::<faulty::Catalog>::new(), [0; 16]);
    // SAFETY: `reply` has that room, and there are no arguments.
    let mut open =
        || (unsafe { worlds.c_open(0, 1, reply.as_mut_ptr(), 16) } == 1).then(|| reply[0] as usize);
    let (world, other) = (open().unwrap(), open().unwrap());
    let call = |world, number| {
        let mut reply = [0_i64; 16];
        // SAFETY: as above.
        let length =
            unsafe { worlds.c_call(world, number, ptr::null(), 0, reply.as_mut_ptr(), 16) };
        let bytes: Vec<_> = reply[1..].iter().flat_map(|word| word.to_ne_bytes()).collect();
        (length < 0).then(|| String::from_utf8_lossy(&bytes[..reply[0] as usize]).into_owned())
    };
    assert_eq!(call(world, 0), None);
    assert_eq!(
        call(world, number(SECTIONS.len(), 0)).unwrap(),
        "Ledger panicked, which is a bug in it"
    );
    assert!(call(world, 0).unwrap().contains("can only be closed"));
    assert_eq!((call(other, 0), worlds.c_close(world)), (None, 0));
    assert_eq!(call(open().unwrap(), 0), None);
}

#[test]
fn any_words_give_a_reply_or_an_error_that_changes_nothing() {
    const WILD: [i64; 6] = [-1, 1_000_000, 1 << 32, 1 << 52, i64::MAX, i64::MIN];
    let mut dice = 1_u64;
    let mut below = |bound: usize| {
        dice = dice * 48_271 % 2_147_483_647;
        dice as usize % bound
    };
    let calls: Vec<_> = (0..)
        .zip(SECTIONS)
        .flat_map(|(section, (_, all))| {
            (0..).zip(all).map(move |(place, it)| (number(section, place), it))
        })
        .collect();
    let named = |name| calls.iter().find(|it| it.1.name == name).unwrap().0;
    let (mut reply, mut done) = (Vec::new(), BTreeSet::new());
    for seed in 0..150 {
        let mut session = Session::<Catalog>::open(Catalog::FINGERPRINT, seed).unwrap();
        (0..4).for_each(|kind| session.call(named("make"), &[kind, 0, 0, 0], &mut reply).unwrap());
        let checksum = |session: &mut Session<_>, reply: &mut Vec<_>| {
            session.call(named("checksum"), &[], reply).map(|()| reply[0]).unwrap()
        };
        for _ in 0..300 {
            let (number, signature) = calls[below(calls.len())];
            let width: usize = signature.parameters.iter().map(|it| it.ty.width(1)).sum();
            let word = |_| {
                [
                    0,
                    0,
                    0,
                    1,
                    1,
                    2,
                    3,
                    if signature.name.starts_with("advance") { 99 } else { WILD[below(6)] },
                ][below(8)]
            };
            let words: Vec<_> = (0..width + usize::from(seed % 4 == 0)).map(word).collect();
            let before = (seed < 10).then(|| checksum(&mut session, &mut reply));
            match session.call(number, &words, &mut reply) {
                Ok(()) => _ = done.insert(signature.name),
                Err(_) => assert!(
                    before.is_none_or(|it| it == checksum(&mut session, &mut reply)),
                    "{}",
                    signature.name
                ),
            }
        }
    }
    let never: Vec<_> =
        calls.iter().map(|it| it.1.name).filter(|name| !done.contains(name)).collect();
    assert!(never.len() < 12, "never made: {never:?}");
}

/// The runtime's enums may grow, so no `match` here can say when one has.
#[test]
fn each_enum_has_every_variant_of_the_runtime() {
    let sources = [
        ("What", "What", include_str!("../../../ledger-runtime/src/journal.rs")),
        ("RefusalKind", "Refusal", include_str!("../../../ledger-runtime/src/steps/refusal.rs")),
        ("FaultKind", "FaultKind", include_str!("../../../ledger-runtime/src/fault.rs")),
        ("DroppedKind", "DroppedKind", include_str!("../../../ledger-runtime/src/save/error.rs")),
        ("ValueKind", "Value", include_str!("../../../ledger-runtime/src/api/calls.rs")),
        ("Origin", "Origin", include_str!("../../../ledger-runtime/src/api/effects.rs")),
        ("Side", "Side", include_str!("../../../ledger-runtime/src/steps/info.rs")),
    ];
    for (ours, theirs, source) in sources {
        let lines = source.split_once(&format!("pub enum {theirs}")).unwrap().1.lines().skip(1);
        let lines = lines
            .take_while(|line| *line != "}")
            .filter_map(|line| line.trim().split([',', '(', ' ']).next());
        let variants: Vec<_> = lines.filter(|word| word.starts_with(char::is_uppercase)).collect();
        assert_eq!(ENUMS.iter().find(|it| it.name == ours).unwrap().variants, variants);
    }
}
