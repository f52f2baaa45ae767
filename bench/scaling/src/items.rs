//! The same entities in catalogs of many items or piles, and of few.

macro_rules! market {
    ($module:ident, $catalog:literal) => {
        #[doc = concat!("The catalog `", $catalog, "`.")]
        pub mod $module {
            mod rules {
                ledger_runtime::include_catalog!($catalog);
            }

            /// A world of `count` traders, who hold nothing.
            pub fn traders(count: usize) -> impl Sized {
                let mut world = rules::World::new(0);
                for _ in 0..count {
                    world.make::<rules::archetypes::Trader>();
                }
                world
            }
        }
    };
}

market!(many, "many_items");
market!(one, "one_item");
market!(none, "no_items");
market!(many_piles, "many_piles");
market!(one_pile, "one_pile");
