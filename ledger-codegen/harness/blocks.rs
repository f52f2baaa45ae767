//! Where a run is among its `if`s and loops, and the limits that keep it from going on for ever.

use std::ops::Range;

use ledger_runtime::{Catalog, Entity, Num, Ticks};

use super::report::Turn;
use super::run::{Run, Surprise};
use super::stage::Stage;
use super::values::duration;

/// For one run: the turns of all its loops, and the ticks of all its `advance until` steps.
const MOST_TURNS: i64 = 10_000_000;
const MOST_TICKS: u64 = 100_000_000;

#[derive(Default)]
pub(super) struct Blocks {
    open: Vec<Block>,
    turns: i64,
    ticks: u64,
    /// The ticks that the latest `advance until` may take, and has taken.
    wait: (u64, u64),
    pub is_over_limit: bool,
}

#[derive(Default)]
struct Block {
    line: u32,
    /// The run is among its steps, and not on its first line.
    is_entered: bool,
    turns: i64,
    most_turns: i64,
    member: Option<(&'static str, Entity)>,
    /// A fault on its first line, which the line after the block must expect.
    fault: Option<Surprise>,
}

impl Blocks {
    pub fn depth(&self) -> usize {
        self.open.iter().filter(|block| block.is_entered).count()
    }

    pub fn is_in_loop(&self) -> bool {
        self.open.iter().any(|block| block.turns > 0)
    }

    fn innermost(&mut self) -> &mut Block {
        self.open.last_mut().expect("the steps of a block come between `open` and `close`")
    }
}

impl Run {
    /// The step under way owns a block.
    pub fn open(&mut self) {
        self.expect_no_question();
        self.blocks.open.push(Block { line: self.line, ..Block::default() });
    }

    pub fn close(&mut self) {
        self.surprise = self.blocks.open.pop().and_then(|block| block.fault);
    }

    pub fn enter<C: Catalog>(&mut self, stage: &mut Stage<C>) {
        self.keep_fault(stage);
        self.blocks.innermost().is_entered = true;
    }

    /// Goes on to an `else`. It gives true, so that it can stand before a condition.
    pub fn otherwise<C: Catalog>(&mut self, line: u32, stage: &mut Stage<C>) -> bool {
        self.keep_fault(stage);
        self.step(line, stage);
        true
    }

    /// Enters a loop, with the name of its member if it is over a group.
    pub fn turn<C: Catalog>(
        &mut self,
        stage: &mut Stage<C>,
        member: Option<(&'static str, Entity)>,
    ) {
        self.expect_no_question();
        self.expect_room_for(1);
        self.enter(stage);
        self.blocks.turns += 1;
        let block = self.blocks.innermost();
        (block.turns, block.member) = (block.turns + 1, member);
        if self.is_traced
            && let Some(turn) = self.turns().pop()
        {
            self.remark(0, format!("Turn {}{}", turn.number, turn.whose()));
        }
    }

    /// Comes back to a block's first line. Nothing after this can expect what its last step did.
    pub fn resume<C: Catalog>(&mut self, stage: &mut Stage<C>) {
        self.end_step(stage);
        self.expect_no_surprise();
        let block = self.blocks.innermost();
        block.is_entered = false;
        let line = block.line;
        self.begin_step(line, stage);
        self.is_resumed = true;
    }

    pub fn times(&mut self, count: Num) -> Range<i64> {
        self.expect_room_for(count.to_i64());
        0..count.to_i64()
    }

    pub fn allow_turns(&mut self, most: Num) {
        self.blocks.innermost().most_turns = most.to_i64();
    }

    pub fn is_out_of_turns(&mut self) -> bool {
        let block = self.blocks.innermost();
        block.turns >= block.most_turns
    }

    pub fn give_up(&mut self, what: &str) {
        let turns = self.blocks.innermost().turns;
        let plural = if turns == 1 { "" } else { "s" };
        let message = format!("`{what}` is still false after {turns} turn{plural}");
        self.fail(message, "true".into(), "false".into())
    }

    pub fn allow_time(&mut self, most: Num) {
        self.blocks.wait = (most.round().to_i64().max(0) as u64, 0);
    }

    /// Lets a tick pass, if the time allowed is not up. At a question, time stands still.
    pub fn tick<C: Catalog>(&mut self, Stage { world, .. }: &mut Stage<C>) -> bool {
        let (before, (most, taken)) = (world.now(), self.blocks.wait);
        if taken == most {
            return false;
        }
        if self.blocks.ticks == MOST_TICKS {
            self.fail_at_limit("100 million ticks of `advance until`");
        }
        (self.blocks.ticks, self.blocks.wait.1) = (self.blocks.ticks + 1, taken + 1);
        world.advance(Ticks::from_num(Num::ONE));
        world.now() != before
    }

    /// The play fails when this step ends, unless it turns out to have stopped at a question.
    pub fn give_up_waiting(&mut self, what: &str) {
        let time = self.spell(&duration(self.blocks.wait.1.into()));
        let message = format!("`{what}` is still false after {time}");
        self.missed = Some(self.failure(message, Some(("true".into(), "false".into()))));
    }

    /// The turn under way of each loop, outermost first.
    pub(super) fn turns(&self) -> Vec<Turn> {
        let loops = self.blocks.open.iter().filter(|block| block.is_entered && block.turns > 0);
        let turn = |block: &Block| Turn {
            line: block.line,
            number: block.turns,
            member: block.member.map(|(name, entity)| (name, self.names.of(entity))),
        };
        loops.map(turn).collect()
    }

    fn keep_fault<C: Catalog>(&mut self, stage: &mut Stage<C>) {
        if let Some(fault) = self.take_fault(stage) {
            self.blocks.innermost().fault.get_or_insert(fault);
        }
    }

    fn expect_room_for(&mut self, turns: i64) {
        if turns > MOST_TURNS - self.blocks.turns {
            self.fail_at_limit("10 million turns");
        }
    }

    fn fail_at_limit(&mut self, limit: &str) -> ! {
        self.blocks.is_over_limit = true;
        self.fail_plainly(format!("this takes the play over its limit of {limit}"))
    }
}
