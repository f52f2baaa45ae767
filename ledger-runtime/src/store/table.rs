//! A list of rows, which can lie over another's and keep its writes to itself.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::patches::Patches;

/// The index of no row.
pub(crate) const NONE: u32 = u32::MAX;

/// A table with a `layer` has no `rows`, so the bounds check that every access needs anyway is
/// also what sends it to its patches. A plain call pays nothing for previews or for taking back.
pub(crate) struct Table<'w, T: Copy> {
    rows: Vec<T>,
    /// Boxed, so that the optimiser can see that a call on it leaves the rest of a world alone.
    layer: Option<Box<Layer<'w, T>>>,
}

#[derive(Clone)]
struct Layer<'w, T: Copy> {
    under: Cow<'w, [T]>,
    patches: Patches<T>,
    len: u32,
}

impl<T: Copy + 'static> Table<'_, T> {
    pub(crate) const fn new() -> Self {
        Self::of(Vec::new())
    }

    pub(crate) const fn of(rows: Vec<T>) -> Self {
        Self { rows, layer: None }
    }

    pub(crate) fn len(&self) -> u32 {
        self.layer.as_ref().map_or(self.rows.len() as u32, |layer| layer.len)
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: u32) -> Option<&T> {
        match self.rows.get(index as usize) {
            Some(row) => Some(row),
            None => patched(self.layer.as_deref(), index),
        }
    }

    /// A row, unless the table has a layer. After this test, the optimiser drops that of each access.
    #[inline(always)]
    pub(crate) fn in_place(&self, index: u32) -> Option<&T> {
        self.rows.get(index as usize)
    }

    #[inline]
    pub(crate) fn push(&mut self, row: T) -> u32 {
        // A table with a layer has no room.
        if self.rows.len() == self.rows.capacity() {
            return self.push_with_no_room(row);
        }
        self.rows.push(row);
        self.rows.len() as u32 - 1
    }

    #[cold]
    #[inline(never)]
    fn push_with_no_room(&mut self, row: T) -> u32 {
        const SMALL_BYTES: usize = 32 << 10;
        let index = self.len();
        if let Some(layer) = &mut self.layer {
            layer.patches.get_or_add(index, || row);
            layer.len += 1;
            return index;
        }
        // A small table grows in few steps, and a large one by little, so that little of it lies unused.
        let (len, small) = (self.rows.len(), SMALL_BYTES / size_of::<T>());
        self.rows.reserve_exact((len * 7).max(64).min(small.saturating_sub(len)).max(len / 32 + 1));
        self.rows.push(row);
        index
    }

    /// A table that reads as this one does.
    pub(crate) fn overlay(&self) -> Table<'_, T> {
        let (under, patches) = match &self.layer {
            Some(layer) => (&layer.under[..], layer.patches.clone()),
            None if self.rows.is_empty() => return Table::new(),
            None => (&self.rows[..], Patches::new()),
        };
        let layer = Layer { under: under.into(), patches, len: self.len() };
        Table { rows: Vec::new(), layer: Some(Box::new(layer)) }
    }

    pub(crate) fn copy_from(&mut self, other: &Table<'_, T>) {
        self.layer = None;
        self.rows.clear();
        self.rows.extend_from_slice(&other.rows);
        if let Some(layer) = &other.layer {
            self.rows.extend((0..layer.len).map(|index| other[index]));
        }
    }

    /// What has been written since `begin`. It can be read only once it lies `over` the rest.
    pub(crate) fn changes(&self) -> Table<'static, T> {
        let patches = self.layer.as_ref().map_or(Patches::new(), |layer| layer.patches.clone());
        let layer = Layer { under: Cow::Borrowed(&[]), patches, len: self.len() };
        Table { rows: Vec::new(), layer: Some(Box::new(layer)) }
    }

    pub(crate) fn over<'u>(self, under: &'u Table<'_, T>) -> Table<'u, T> {
        let layer = self.layer.map(|layer| {
            Box::new(Layer { under: under.rows[..].into(), patches: layer.patches, len: layer.len })
        });
        Table { rows: self.rows, layer }
    }

    /// Keeps what is written apart, until `end`. What it returns holds no rows.
    pub(crate) fn begin(&mut self) -> Self {
        assert!(self.layer.is_none(), "calls that may be taken back do not nest");
        let (len, under) = (self.len(), core::mem::take(&mut self.rows).into());
        self.layer = Some(Box::new(Layer { under, patches: Patches::new(), len }));
        Self::new()
    }

    pub(crate) fn end(&mut self, _before: Self, is_kept: bool) {
        let Some(layer) = self.layer.take() else { return };
        self.rows = layer.under.into_owned();
        for (index, row) in layer.patches.rows.into_iter().filter(|_| is_kept) {
            match self.rows.get_mut(index as usize) {
                Some(old) => *old = row,
                None => _ = self.push(row),
            }
        }
    }
}

#[cold]
#[inline(never)]
fn patched<'l, T: Copy>(layer: Option<&'l Layer<'_, T>>, index: u32) -> Option<&'l T> {
    layer?.patches.get(index).or(layer?.under.get(index as usize))
}

#[cold]
#[inline(never)]
fn patched_row<'l, T: Copy>(layer: Option<&'l Layer<'_, T>>, index: u32) -> &'l T {
    patched(layer, index).unwrap_or_else(|| no_such_row())
}

#[cold]
#[inline(never)]
fn patch<'l, T: Copy>(layer: Option<&'l mut Layer<'_, T>>, index: u32) -> &'l mut T {
    let Some(layer) = layer else { no_such_row() };
    layer.patches.get_or_add(index, || layer.under[index as usize])
}

#[cold]
#[inline(never)]
fn no_such_row() -> ! {
    unreachable!("rows name only rows that exist")
}

impl<T: Copy + 'static> Index<u32> for Table<'_, T> {
    type Output = T;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index(&self, index: u32) -> &T {
        match self.rows.get(index as usize) {
            Some(row) => row,
            None => patched_row(self.layer.as_deref(), index),
        }
    }
}

impl<T: Copy + 'static> IndexMut<u32> for Table<'_, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index_mut(&mut self, index: u32) -> &mut T {
        match self.rows.get_mut(index as usize) {
            Some(row) => row,
            None => patch(self.layer.as_deref_mut(), index),
        }
    }
}

/// Gives a struct a table's ways of lying over another. Before the `;` are the fields that have
/// those too, and after it the small ones that are copied whole.
macro_rules! layered {
    ($name:ident $(<$catalog:ident>)? { $($part:ident),*; $($plain:ident),* }) => {
        #[allow(clippy::clone_on_copy)]
        impl<$($catalog: Catalog)?> $name<'_ $(, $catalog)?> {
            pub(crate) fn overlay(&self) -> $name<'_ $(, $catalog)?> {
                $name { $($part: self.$part.overlay(),)* $($plain: self.$plain.clone(),)* }
            }

            pub(crate) fn changes(&self) -> $name<'static $(, $catalog)?> {
                $name { $($part: self.$part.changes(),)* $($plain: self.$plain.clone(),)* }
            }

            pub(crate) fn over<'u>(self, under: &'u $name<'_ $(, $catalog)?>) -> $name<'u $(, $catalog)?> {
                $name { $($part: self.$part.over(&under.$part),)* $($plain: self.$plain,)* }
            }

            pub(crate) fn copy_from(&mut self, other: &$name<'_ $(, $catalog)?>) {
                $(self.$part.copy_from(&other.$part);)*
                $(self.$plain = other.$plain.clone();)*
            }

            pub(crate) fn begin(&mut self) -> Self {
                Self { $($part: self.$part.begin(),)* $($plain: self.$plain.clone(),)* }
            }

            pub(crate) fn end(&mut self, before: Self, is_kept: bool) {
                $(self.$part.end(before.$part, is_kept);)*
                $(if !is_kept { self.$plain = before.$plain })*
            }
        }
    };
}
pub(crate) use layered;

/// Declares a set of flags.
macro_rules! flags {
    ($set:ident: $word:ty { $($(#[$doc:meta])* $flag:ident = $bits:expr,)* }) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) struct $set($word);

        impl $set {
            $($(#[$doc])* pub(crate) const $flag: Self = Self($bits);)*

            /// Whether any of these flags is set.
            #[inline(always)]
            pub(crate) const fn has(self, flags: Self) -> bool {
                self.0 & flags.0 != 0
            }

            #[allow(dead_code)]
            #[inline(always)]
            pub(crate) const fn among(self, flags: Self) -> Self {
                Self(self.0 & flags.0)
            }

            #[inline(always)]
            pub(crate) fn set(&mut self, flags: Self, on: bool) {
                self.0 = if on { self.0 | flags.0 } else { self.0 & !flags.0 };
            }
        }

        impl core::ops::BitOr for $set {
            type Output = Self;

            #[inline(always)]
            fn bitor(self, flags: Self) -> Self {
                Self(self.0 | flags.0)
            }
        }
    };
}
pub(super) use flags;
