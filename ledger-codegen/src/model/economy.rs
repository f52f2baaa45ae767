//! Coins, draws and trades.

use super::*;

#[derive(Clone, Debug)]
pub struct Coin {
    pub name: String,
    pub worth: u64,
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub head: Head,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub head: Head,
    /// The draw that it names. With none, its name is an outcome.
    pub nested: Option<DrawId>,
    pub first: bool,
    pub weight: Option<Expr>,
    pub chance: Option<Expr>,
    pub floor: Option<Expr>,
    pub ceiling: Option<Expr>,
    pub repeats: Repeats,
    pub when: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    Freely,
    Once,
    Recurring,
}

#[derive(Clone, Debug, Default)]
pub struct Species {
    pub head: Head,
    pub offers: Option<u32>,
    /// Rising from 0, and never empty.
    pub levels: Vec<u64>,
    pub restocks: Option<Restocks>,
}

/// The times are in whole ticks, and a day has at least one.
#[derive(Clone, Copy, Debug)]
pub struct Restocks {
    pub count: u32,
    pub day: u64,
    pub gap: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Profession {
    pub head: Head,
    pub tags: Vec<TagId>,
    pub places: Option<u32>,
    /// Without those that name an undeclared item.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub head: Head,
    pub level: u32,
    pub uses: Option<u32>,
    pub xp: u64,
    pub demand: u64,
    /// Whole amounts. Neither list is empty, and `costs` names no pool twice.
    pub costs: Vec<Stated<(PoolId, Num)>>,
    pub gives: Vec<Stated<(PoolId, Num)>>,
}
