//! What rules report as they run, for the coverage and the explanations of plays.

use crate::engine::Site;
use crate::{Entity, Num};

/// A game's probe is [`NoProbe`], which compiles to nothing. A preview has a fresh one of its own.
pub trait Probe: Clone + Default + Send + Sync + 'static {
    const LISTENS: bool = true;

    fn note(&mut self, note: Note<'_>);
}

#[derive(Clone, Copy, Debug, Default)]
pub struct NoProbe;

impl Probe for NoProbe {
    const LISTENS: bool = false;

    #[inline(always)]
    fn note(&mut self, _: Note<'_>) {}
}

/// Everything is by name, so a probe can be carried from one catalog to another.
#[derive(Clone, Copy, Debug)]
pub enum Note<'a> {
    /// A happening begins, or something else that the journal lists. `parent` is 0 at the top.
    Began {
        id: u64,
        parent: u64,
        tick: u64,
        /// `Cost`, `Damage`, an event's name, `CastStarted`.
        kind: &'static str,
        /// The pool, effect, ability, stat or outcome that it is about.
        about: Option<&'static str>,
        actor: Entity,
        target: Entity,
        tags: &'a [&'static str],
        amount: Option<Num>,
        /// The amount is a number of ticks.
        timed: bool,
    },
    /// A rule's header matched the happening `id`. Rules count from 1 in the site's declaration.
    Heard {
        id: u64,
        site: Site,
        rule: u32,
        holder: Entity,
    },
    /// The `when` of the rule that was last heard held, and its block runs.
    Fired {
        id: u64,
        site: Site,
        rule: u32,
    },
    /// A statement is reached, or a loop takes a turn, under the happening `id` (0 at the top).
    Reached {
        id: u64,
        site: Site,
    },
    /// A block under the happening `id` has ended.
    Finished {
        id: u64,
    },
    /// The statement at `site` changed the amount of the happening `id` to this.
    Adjusted {
        id: u64,
        site: Site,
        amount: Num,
    },
    /// The statement at `site` prevented the happening `id`, or refused its act.
    Prevented {
        id: u64,
        site: Site,
    },
    /// The change was made, or not.
    Settled {
        id: u64,
        amount: Num,
        excess: Num,
        prevented: bool,
    },
    /// The check of an act or a trade begins. Checks do not nest.
    Checking,
    /// It ends. Unless it `pays`, what was heard and fired since `Checking` does not count, and
    /// the happenings that began in it never settle.
    Checked {
        pays: bool,
    },
    Used {
        ability: &'static str,
    },
    Refused {
        ability: &'static str,
    },
    /// An ability's body runs, by an act, a channel's beat or a trigger.
    Ran {
        ability: &'static str,
    },
    /// An entry of a draw was taken.
    Taken {
        draw: &'static str,
        entry: &'static str,
    },
}
