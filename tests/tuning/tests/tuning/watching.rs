//! A running world, and a designer who saves.

use std::time::Duration;
use std::{fs, thread};

use ledger_watch::{Problem, Watcher};

use crate::{DUEL, duel, health_after_a_lunge};

/// Runs frames until a save has had its answer.
fn answer(watcher: &mut Watcher<duel::Catalog>, world: &mut duel::World) -> Result<(), Problem> {
    for _ in 0..6_000 {
        if watcher.update(world)? {
            return Ok(());
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("the save was never noticed");
}

#[test]
fn numbers_are_taken_and_anything_else_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let (path, draft) = (folder.path().join("duel.ledger"), folder.path().join("draft"));
    let save = |old, new| {
        fs::write(&draft, DUEL.replace(old, new)).unwrap();
        fs::rename(&draft, &path).unwrap();
    };
    save("7", "17");
    let (mut watcher, mut world) = (Watcher::new(&path), duel::World::new(0));
    answer(&mut watcher, &mut world).unwrap();
    assert_eq!(health_after_a_lunge(world.clone()), 100 - 30 - 15);

    for (new, words) in [("7 + Nothing +", "Nothing"), ("7 *", "needs a rebuild")] {
        save("7 +", new);
        let problem = answer(&mut watcher, &mut world).unwrap_err().to_string();
        assert!(problem.contains("duel.ledger:11") && problem.contains(words), "{problem}");
        assert_eq!(health_after_a_lunge(world.clone()), 100 - 30 - 15);
    }

    save("7", "27");
    answer(&mut watcher, &mut world).unwrap();
    let mut next_level = duel::World::new(1);
    assert!(watcher.update(&mut next_level).unwrap());
    assert_eq!([world, next_level].map(health_after_a_lunge), [100 - 40 - 15; 2]);
}
