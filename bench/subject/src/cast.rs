//! The `cast` workload.

/// Defines `rules`, `workload` and `with_journal` for a catalog that holds all of `cast.ledger`.
#[macro_export]
macro_rules! cast_workload {
    ($catalog:literal) => {
        use ledger_runtime::{Id, Num};
        use rules::abilities::Bolt;
        use rules::archetypes::{Dummy, Mage};
        use rules::effects::{Clarity, Preparation};
        use rules::{Pool, Ticks, World};
        use workloads::cast::{CASTERS, CUT_EVERY, FREE_EVERY, HEALTH, MANA, ROUNDS};
        use workloads::{Checksum, Workload};

        /// The compiled catalog.
        pub mod rules {
            ledger_runtime::include_catalog!($catalog);
        }

        /// The workload, with the journal off.
        pub fn workload() -> Box<dyn Workload> {
            Box::new(Cast::new())
        }

        /// The workload, with a journal that is drained after each round.
        pub fn with_journal() -> Box<dyn Workload> {
            let mut cast = Cast::new();
            cast.world.set_journal(true);
            Box::new(cast)
        }

        struct Cast {
            world: World,
            casters: Vec<Id<Mage>>,
            dummy: Id<Dummy>,
            checksum: Checksum,
        }

        impl Cast {
            fn new() -> Self {
                let mut world = World::new(0);
                let casters = (0..CASTERS).map(|_| world.make::<Mage>()).collect();
                let dummy = world.make::<Dummy>();
                Self { world, casters, dummy, checksum: Checksum::default() }
            }
        }

        impl Workload for Cast {
            fn run(&mut self) {
                let world = &mut self.world;
                let mut done = 0;
                for round in 1..=ROUNDS {
                    for &caster in &self.casters {
                        if round % FREE_EVERY == 0 {
                            world.apply(caster, Clarity).unwrap();
                        }
                        if round % CUT_EVERY == 0 {
                            world.apply(caster, Preparation).unwrap();
                        }
                        done += i64::from(world.act(caster, Bolt, self.dummy).is_ok());
                    }
                    world.advance(Ticks::new(1));
                    std::hint::black_box(world.drain_journal());
                }
                let mut mana = Num::ZERO;
                for &caster in &self.casters {
                    mana += world.pool(caster, Pool::Mana).unwrap();
                    world.set_pool(caster, Pool::Mana, Num::new(MANA)).unwrap();
                }
                self.checksum.add(done);
                self.checksum.add(mana.to_i64());
                self.checksum.add(world.pool(self.dummy, Pool::Health).unwrap().to_i64());
                world.set_pool(self.dummy, Pool::Health, Num::new(HEALTH)).unwrap();
            }

            fn checksum(&mut self) -> Checksum {
                self.checksum
            }
        }
    };
}

cast_workload!("cast");
