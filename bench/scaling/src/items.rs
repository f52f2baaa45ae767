//! The same entities in catalogs of many items and few.

macro_rules! market {
    ($module:ident, $catalog:literal) => {
        #[doc = concat!("The catalog `", $catalog, "`.")]
        pub mod $module {
            mod rules {
                ledger_runtime::include_catalog!($catalog);
            }

            /// A world of `count` traders, who hold no items.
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
