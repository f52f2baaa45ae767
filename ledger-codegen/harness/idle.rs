//! What explanations say of idle instances, which leave no notes since they do nothing.

use ledger_runtime::rules::glue::SourceLine;
use ledger_runtime::{Catalog, Entity, Instance, InstanceId, Named, View};

use super::explain::Remark;
use super::recorder::lines_in;
use super::run::Run;
use super::trace::{Began, Trace};

/// A step says no more than this of them.
const MOST_REMARKS: usize = 12;

#[derive(Clone, PartialEq)]
pub(super) struct Idle {
    id: InstanceId,
    effect: &'static str,
    why: String,
}

impl Run {
    /// Says what this step has made idle or put back to work, and what stayed off that it may have run.
    pub(super) fn remark_on_idle<C: Catalog>(&mut self, world: &View<'_, C>, trace: &Trace) {
        let held = world.entities().into_iter().flat_map(|who| world.instances(who));
        let idle = |it: Instance<'_, C>| {
            Some(Idle { id: it.id(), effect: it.effect().name(), why: why_idle(it)? })
        };
        let before = std::mem::replace(&mut self.idle, held.filter_map(idle).collect());
        let title = |it: &Idle| format!("{} of {}", it.effect, self.names.of(it.id.holder()));
        let is_among = |all: &[Idle], it: &Idle| all.iter().any(|other| other.id == it.id);
        let remark = |text, place| Remark { depth: 0, text, place };

        let woken =
            before.iter().filter(|it| world.instance(it.id).is_some_and(|it| !it.is_idle()));
        let woken = woken.map(|it| remark(format!("{} is no longer idle", title(it)), None));
        let new = self.idle.iter().filter(|it| !is_among(&before, it));
        let new = new.map(|it| remark(format!("{} is now idle: {}", title(it), it.why), None));

        let has_waited = world.now().whole() != self.setting.tick;
        let skipped = self.idle.iter().filter(|it| is_among(&before, it)).flat_map(|it| {
            let was_due = move |line: &&SourceLine| match line.rule {
                0 => has_waited && line.text.starts_with("every "),
                _ => trace.begun().any(|began| may_hear(line.text, it.id.holder(), began)),
            };
            lines_in::<C>(it.effect).into_iter().filter(was_due).map(move |line| (it, line))
        });
        let skipped = skipped.map(|(it, line)| {
            let text = format!("{} is idle, so `{}` did not run: {}", title(it), line.text, it.why);
            remark(text, Some((line.file, line.line)))
        });
        let remarks: Vec<_> = woken.chain(new).chain(skipped).take(MOST_REMARKS).collect();
        self.remarks.extend(remarks);
    }
}

/// The modifiers of a stat that an entity's idle instances have.
pub(super) fn idle_modifiers<C: Catalog>(
    world: &View<'_, C>,
    who: Entity,
    stat: &str,
) -> Vec<Remark> {
    let idle = world.instances(who).filter_map(|it| Some((it.effect().name(), why_idle(it)?)));
    let remarks = idle.flat_map(|(effect, why)| {
        let modifiers = lines_in::<C>(effect).into_iter().filter_map(|line| {
            let rest = line.text.strip_prefix(stat)?.strip_prefix(' ')?;
            let operators = ["+ ", "- ", "* ", "= ", "increased ", "reduced "];
            operators.iter().any(|it| rest.starts_with(it)).then_some((rest, line))
        });
        modifiers.map(move |(modifier, line)| Remark {
            depth: 1,
            text: format!("{modifier} ({effect}) does not count, as it is idle: {why}"),
            place: Some((line.file, line.line)),
        })
    });
    remarks.take(MOST_REMARKS).collect()
}

pub(super) fn why_idle<C: Catalog>(instance: Instance<'_, C>) -> Option<String> {
    let cause = instance.idled_by()?.effect();
    Some(match cause == instance.effect() {
        true => format!("another {} is the strongest", cause.name()),
        false => format!("{} suppresses it", cause.name()),
    })
}

/// Whether a rule's header names this kind of happening, and gives its holder no other part in it.
fn may_hear(header: &str, holder: Entity, began: &Began) -> bool {
    let header = header.split(" when ").next().unwrap_or_default();
    let is_target = ["to", "of", "from", "at"].map(|link| format!(" {link} holder"));
    header.split(' ').nth(1) == Some(began.kind)
        && (began.actor == holder || !header.contains(" by holder"))
        && (began.target == holder || !is_target.iter().any(|words| header.contains(words)))
}
