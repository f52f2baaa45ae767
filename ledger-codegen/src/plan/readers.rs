//! What must be worked out again when each input changes.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Catalog, Dependency, Derived, EffectId, Input};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reader {
    pub derived: Derived,
    /// The effect whose modifier reads the input from its source.
    pub source_of: Option<EffectId>,
}

pub struct Readers(BTreeMap<Input, BTreeSet<Reader>>);

impl Readers {
    pub fn new(catalog: &Catalog) -> Self {
        let edges = &catalog.dependencies.edges;
        let read: BTreeSet<_> = edges.iter().map(|edge| edge.input).collect();
        let mut readers = BTreeMap::<_, BTreeSet<_>>::new();
        for &Dependency { input, reader, source_of } in edges {
            // A base is stored nowhere, so it matters only as a way to its own readers.
            if !matches!(reader, Derived::Base(_)) || read.contains(&Input::Derived(reader)) {
                readers.entry(input).or_default().insert(Reader { derived: reader, source_of });
            }
        }
        Self(readers)
    }

    /// The readers of any of these inputs.
    pub fn of(&self, inputs: impl IntoIterator<Item = Input>) -> BTreeSet<Reader> {
        inputs.into_iter().filter_map(|input| self.0.get(&input)).flatten().copied().collect()
    }

    pub fn all(&self) -> impl Iterator<Item = &Reader> {
        self.0.values().flatten()
    }
}
