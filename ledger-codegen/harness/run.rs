//! One run of a play: where it is, and what its steps have done.

use std::collections::BTreeMap;
use std::mem;
use std::panic;

use super::blocks::Blocks;
use super::explain::{self, Remark, Setting};
use super::idle::Idle;
use super::means::{Figure, Tally};
use super::questions::Waiting;
use super::recorder::RECORD;
use super::report::{Failure, PoolValue, StepRecord};
use super::saturation;
use super::stage::Stage;
use super::trace::Trace;
use super::values::Names;
use ledger_runtime::rules::glue::watch_saturation;
use ledger_runtime::{
    ArchetypeStruct, Catalog, Entity, LoadError, LoadReport, Making, Named, Num, Refusal, Setup,
    World,
};

/// Of the steps that run in loops, so many of the first are traced, and as many of the last.
pub(super) const SHOWN_IN_LOOPS: u64 = 200;

pub struct Run {
    seed: u64,
    /// In a run that is traced, the count of steps in loops at which those are traced again.
    skips_until: Option<u64>,
    pub(super) steps_in_loops: u64,
    /// Whether the step under way is.
    pub(super) is_traced: bool,
    pub(super) blocks: Blocks,
    /// How many blocks hold the step under way.
    depth: usize,
    /// That step is the first line of a block, reached again from its end.
    pub(super) is_resumed: bool,
    /// The line of the step under way, or 0 before the first.
    pub(super) line: u32,
    pub(super) setting: Setting,
    pub(super) names: Names,
    /// How the last act, trade, restock or reload ended.
    pub(super) last_attempt: Option<Refused>,
    pub(super) dropped: Vec<String>,
    /// What this step did that the next must expect.
    pub(super) surprise: Option<Surprise>,
    /// What the step before did that this one must expect.
    pub(super) overdue: Option<Surprise>,
    /// An `advance until` has run out of time.
    pub(super) missed: Option<Failure>,
    /// What this step shows beside its happenings.
    pub(super) remarks: Vec<Remark>,
    /// The idle instances after the last step that was traced.
    pub(super) idle: Vec<Idle>,
    pub(super) steps: Vec<StepRecord>,
    pub(super) means: BTreeMap<u32, Tally>,
    pub(super) figures: BTreeMap<&'static str, Figure>,
    pub(super) failure: Option<Failure>,
    /// In a sweep, an expectation that fails is only counted, here.
    pub(super) misses: Option<u64>,
    /// Of the world as the play left it.
    pub(super) checksum: u64,
    pub(super) waiting: Option<Waiting>,
}

#[derive(Clone)]
pub(super) struct Refused {
    pub name: &'static str,
    /// The name, with what else is known.
    pub account: String,
}

pub(super) struct Surprise {
    pub is_fault: bool,
    pub failure: Failure,
}

/// What a failed run unwinds with. Unwinding keeps plays free of `?`, and prints nothing.
pub(super) struct Stopped;

/// An ability that a play holds, in the catalog that it has reloaded.
pub fn carried<A: Named, B: Named>(ability: Option<A>) -> Option<B> {
    let name = ability?.name();
    let index = B::names().iter().position(|new| new.text == name || new.was == name)?;
    Some(B::ALL[index])
}

impl Run {
    pub(super) fn new(seed: u64, skips_until: Option<u64>) -> Self {
        RECORD.take();
        watch_saturation(saturation::watch);
        Self {
            seed,
            skips_until,
            steps_in_loops: 0,
            is_traced: false,
            blocks: Blocks::default(),
            depth: 0,
            is_resumed: false,
            line: 0,
            setting: Setting { rate: 1, life: None, tick: 0, declared: "" },
            names: Names::default(),
            last_attempt: None,
            dropped: Vec::new(),
            surprise: None,
            overdue: None,
            missed: None,
            remarks: Vec::new(),
            idle: Vec::new(),
            steps: Vec::new(),
            means: BTreeMap::new(),
            figures: BTreeMap::new(),
            failure: None,
            misses: None,
            checksum: 0,
            waiting: None,
        }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Ends the step before, and begins the one on this line.
    pub fn step<C: Catalog>(&mut self, line: u32, stage: &mut Stage<C>) {
        self.end_step(stage);
        self.begin_step(line, stage);
    }

    /// Ends the last step.
    pub fn finish<C: Catalog>(&mut self, stage: &mut Stage<C>) {
        self.expect_no_question();
        self.checksum = stage.world.checksum();
        self.end_step(stage);
        self.line = 0;
        self.expect_no_surprise();
    }

    /// Makes an entity, and tells reports what the play calls it.
    pub fn make<A: ArchetypeStruct>(
        &mut self,
        stage: &mut Stage<A::Catalog>,
        name: Option<&'static str>,
        team: u32,
        look: i64,
    ) -> Entity {
        let entity = stage.world.make_with::<A>(Setup::new().team(team).look(look)).entity();
        self.name(stage, name, entity);
        entity
    }

    /// The same, for a `make` that says more. If nothing is made, the name is `nobody`'s.
    pub fn make_as<C: Catalog>(
        &mut self,
        stage: &mut Stage<C>,
        name: Option<&'static str>,
        team: Option<u32>,
        look: i64,
        making: Making<'_, C>,
    ) -> Entity {
        let made = stage.world.make_from(team.into_iter().fold(making.look(look), Making::team));
        made.into_iter().for_each(|entity| self.name(stage, name, entity));
        made.unwrap_or(Entity::NOBODY)
    }

    /// Takes the result of an act, a trade or a restock.
    pub fn attempt<T, C: Catalog>(&mut self, result: Result<T, Refusal<C>>) {
        self.record_attempt(result.err().map(Refused::from));
    }

    /// The attempt said `try`.
    pub fn excuse_refusal(&mut self) {
        self.surprise = None;
    }

    /// Saves the world and goes on in the loaded one, which must save to the same bytes.
    pub fn save<C: Catalog>(&mut self, Stage { world, .. }: &mut Stage<C>) {
        let bytes = world.save();
        let (loaded, _) = match super::given::load::<C>(&bytes) {
            Ok(loaded) => loaded,
            Err(error) => self.fail_plainly(format!("the save does not load: {error}")),
        };
        if loaded.save() != bytes {
            self.fail_plainly("the loaded world saves to other bytes than it came from".into());
        }
        *world = loaded;
    }

    /// Saves the world, and gives it back under the catalog `D`.
    pub fn reload<C: Catalog, D: Catalog>(&mut self, stage: &Stage<C>) -> Stage<D> {
        let Some(world) = self.try_reload(stage) else {
            self.overdue = self.overdue.take().or(self.surprise.take());
            self.fail_plainly("the reload was refused".into())
        };
        Stage { world, fault: None, before: None }
    }

    /// As `reload`, where the next step expects a refusal.
    pub fn try_reload<C: Catalog, D: Catalog>(
        &mut self,
        Stage { world, .. }: &Stage<C>,
    ) -> Option<World<D>> {
        let loaded = super::given::load::<D>(&world.save());
        self.record_load(loaded.as_ref().map(|(_, report)| report));
        loaded.ok().map(|(world, _)| world)
    }

    pub(super) fn remark(&mut self, depth: usize, text: String) {
        self.remarks.push(Remark { depth, text, place: None });
    }

    pub(super) fn fail(&mut self, message: String, expected: String, actual: String) -> ! {
        self.stop(self.failure(message, Some((expected, actual))))
    }

    /// An expectation has failed.
    pub(super) fn miss(&mut self, message: String, expected: String, actual: String) {
        match &mut self.misses {
            Some(misses) => *misses += 1,
            None => self.fail(message, expected, actual),
        }
    }

    pub(super) fn fail_plainly(&mut self, message: String) -> ! {
        self.stop(self.failure(message, None))
    }

    pub(super) fn failure(&self, message: String, values: Option<(String, String)>) -> Failure {
        Failure { line: self.line, message, values, turns: self.turns() }
    }

    /// What the step before did, and this one did not expect, is the earlier failure.
    fn stop(&mut self, failure: Failure) -> ! {
        let failure = self.overdue.take().map_or(failure, |overdue| overdue.failure);
        if failure.line == self.line {
            self.record_step(self.steps.last().map(|step| step.pools.clone()).unwrap_or_default());
        }
        self.failure = Some(failure);
        panic::resume_unwind(Box::new(Stopped))
    }

    pub(super) fn begin_step<C: Catalog>(&mut self, line: u32, Stage { world, .. }: &Stage<C>) {
        (self.line, self.depth, self.is_resumed) = (line, self.blocks.depth(), false);
        self.setting = Setting {
            rate: C::RATE,
            life: C::DAMAGE.last().map(|pool| pool.name()),
            tick: world.now().whole(),
            declared: super::given::declared::<C>(),
        };
        let is_in_loop = self.blocks.is_in_loop();
        self.steps_in_loops += u64::from(is_in_loop);
        let is_skipped =
            |until| is_in_loop && (SHOWN_IN_LOOPS..until).contains(&self.steps_in_loops);
        let is_traced = self.skips_until.is_some_and(|until| !is_skipped(until));
        if let Some(last) = self.steps.last_mut().filter(|_| self.is_traced && !is_traced) {
            let text = "… turns are left out here, too many to list".into();
            last.explanation.push(Remark { depth: 0, text, place: None });
        }
        self.is_traced = is_traced;
        RECORD.with_borrow_mut(|record| {
            record.saturation.enter::<C>(line);
            record.trace = is_traced.then(Trace::default);
        });
    }

    pub(super) fn end_step<C: Catalog>(&mut self, stage: &mut Stage<C>) {
        self.expect_no_surprise();
        if let Some(trace) = RECORD.with_borrow_mut(|record| record.trace.take()) {
            self.show_placed(&stage.world, &trace);
            self.remark_on_idle(&stage.world, &trace);
            RECORD.with_borrow_mut(|record| record.trace = Some(trace));
        }
        let fault = self.take_fault(stage);
        if let Some(failure) = self.missed.take() {
            self.stop(failure);
        }
        self.overdue = self.surprise.take().or(fault);
        if self.line != 0 {
            self.record_step(if self.is_traced { self.pools(&stage.world) } else { Vec::new() });
        }
    }

    pub(super) fn expect_no_surprise(&mut self) {
        if let Some(overdue) = self.overdue.take() {
            self.stop(overdue.failure);
        }
    }

    /// The first fault since this was last asked.
    pub(super) fn take_fault<C: Catalog>(&mut self, stage: &mut Stage<C>) -> Option<Surprise> {
        let of_rules = stage.world.drain_faults().next().map(|fault| fault.to_string());
        let fault = stage.fault.take().map(|kind| kind.to_string()).or(of_rules)?;
        self.remark(0, format!("Fault: {fault}"));
        let message = "this step has a fault, and the next is not `expect fault`".into();
        let failure = self.failure(message, Some(("no fault".into(), fault)));
        Some(Surprise { is_fault: true, failure })
    }

    fn record_step(&mut self, pools: Vec<PoolValue>) {
        let remarks = mem::take(&mut self.remarks);
        // A step is recorded once, as that takes its trace.
        if let Some(trace) = RECORD.with_borrow_mut(|record| record.trace.take()) {
            let mut explanation = explain::explain(&trace, self.setting, &mut self.names);
            explanation.extend(remarks);
            if !(self.is_resumed && explanation.is_empty()) {
                let (line, depth) = (self.line, self.depth);
                self.steps.push(StepRecord { line, depth, explanation, pools });
            }
        }
    }

    fn name<C: Catalog>(&mut self, stage: &Stage<C>, name: Option<&'static str>, entity: Entity) {
        match (name, stage.world.archetype(entity)) {
            (Some(name), _) => self.names.given.push((name, entity)),
            (None, Some(archetype)) if self.skips_until.is_some() => {
                self.names.introduce(entity, archetype.name())
            }
            _ => {}
        }
    }

    fn record_attempt(&mut self, refused: Option<Refused>) {
        if let Some(Refused { name, account }) = refused.clone() {
            self.remark(0, format!("Refused: {account}"));
            let message =
                format!("this is refused, and the next step is not `expect refused {name}`");
            let values = Some(("done".into(), format!("refused {account}")));
            let failure = self.failure(message, values);
            self.surprise = Some(Surprise { is_fault: false, failure });
        }
        self.last_attempt = refused;
    }

    fn record_load(&mut self, loaded: Result<&LoadReport, &LoadError>) {
        self.dropped.clear();
        match loaded {
            Ok(report) => {
                for dropped in report.dropped() {
                    self.remark(0, format!("Dropped {dropped}"));
                    self.dropped.push(dropped.name.clone());
                }
                self.record_attempt(None);
            }
            Err(LoadError::LostArchetype(lost)) => {
                let account = format!("LostArchetype ({lost})");
                self.record_attempt(Some(Refused { name: "LostArchetype", account }));
            }
            Err(error) => self.fail_plainly(format!("the save does not load: {error}")),
        }
    }
}

impl<C: Catalog> From<Refusal<C>> for Refused {
    fn from(refusal: Refusal<C>) -> Self {
        let name = refusal.name();
        let account = match refusal {
            Refusal::OutOfRange { distance: Num::MAX, .. } => {
                format!("{name} (the actor or a target is not placed)")
            }
            Refusal::OutOfRange { distance, range, .. } => {
                format!(
                    "{name} ({distance} away, which is {} beyond its range of {range})",
                    distance - range
                )
            }
            Refusal::OnCooldown { .. } | Refusal::CannotAfford { .. } => {
                format!("{name} ({refusal})")
            }
            _ => name.into(),
        };
        Self { name, account }
    }
}
