//! The rounds of each kind of happening, and for each a `match` that leads to its rules.

use std::collections::BTreeMap;

use super::super::rules::FunctionNames;
use super::tables::option;
use super::{Emitter, list, put};
use crate::lower::Kind;
use crate::model::EffectId;
use crate::plan::{Round, Step};

pub fn rounds(out: &mut String, emitter: &Emitter) {
    let catalog = emitter.catalog;
    let functions: Vec<_> =
        catalog.effects.iter().map(|effect| FunctionNames::of(effect, catalog)).collect();
    let mut kinds = BTreeMap::<Kind, Vec<(Step, String, &Round)>>::new();
    for (&(kind, step, stage), round) in &emitter.plan.lists.rounds {
        let stage = stage.map(|stage| format!("_at_stage_{}", stage.0 + 1)).unwrap_or_default();
        let name = format!("{step:?}_{kind:?}{stage}").to_lowercase();
        // An arm only calls. A debug frame would hold the locals of all of them at once.
        put!(
            out,
            "#[inline]\nfn {name}(world: &mut Engine, me: Held, it: &mut {kind:?}) -> Flow {{\nmatch me.effect {{"
        );
        for (&effect, parts) in &round.parts {
            put!(
                out,
                "{} => {},",
                emitter.lowerer.names.path(effect),
                arm(emitter, effect, &functions[effect.0], step, parts)
            );
        }
        put!(out, "_ => Ok(()),\n}}\n}}");
        kinds.entry(kind).or_default().push((step, name, round));
    }
    put!(out, "impl glue::Hears for Catalog {{");
    for (kind, rounds) in kinds {
        let name = format!("{kind:?}");
        let [by, to] =
            [0, 1].map(|side| list(rounds.iter().filter_map(|it| Some(it.2.lists[side]?.index))));
        let is_overheard = [Step::Before, Step::After, Step::Count]
            .map(|step| rounds.iter().any(|it| it.0 == step && it.2.is_overheard));
        let [is_heard_after, is_counted] =
            [Step::After, Step::Count].map(|step| rounds.iter().any(|it| it.0 >= step));
        put!(
            out,
            "const {}_HEARING: Hearing = Hearing {{ by: &[{by}], to: &[{to}],",
            name.to_uppercase()
        );
        put!(
            out,
            "is_overheard: {is_overheard:?}, is_heard_after: {is_heard_after}, is_counted: {is_counted} }};"
        );
        put!(out, "#[cfg_attr(not(debug_assertions), inline(always))]");
        put!(
            out,
            "fn hear_{}(step: Step, world: &mut Engine, it: &mut {name}, others: Bystanders) {{",
            name.to_lowercase()
        );
        for (step, name, round) in rounds {
            put!(
                out,
                "if step == Step::{step:?} {{ glue::round(step, world, it, others, [{}], {name}); }}",
                list(round.lists.map(option))
            );
        }
        put!(out, "}}");
    }
    put!(out, "}}");
}

/// The call of one effect's rules, or of its counted limits, in one round.
fn arm(
    emitter: &Emitter,
    id: EffectId,
    functions: &FunctionNames,
    step: Step,
    parts: &[usize],
) -> String {
    let effect = &emitter.catalog[id];
    let module = format!("rules::{}", emitter.lowerer.names.prefixed("effect", &effect.head));
    if step == Step::Count {
        let limits = list(
            parts.iter().map(|&limit| format!("({limit}, {module}::{})", functions.limits[limit])),
        );
        return format!("glue::count(world, me, it, &[{limits}])");
    }
    let calls =
        parts.iter().map(|&rule| match emitter.plan.needs_guard(&effect.rules[rule].value) {
            true => format!(
                "glue::unless_running(world, me, it, {rule}, {module}::{})",
                functions.rules[rule]
            ),
            false => format!("{module}::{}(world, me, it)", functions.rules[rule]),
        });
    match &calls.collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        all => {
            let goes_on = format!(
                "?; if !glue::still_hears(Step::{step:?}, world, me, it) {{ return Ok(()); }} "
            );
            format!("(|| {{ {} }})()", all.join(&goes_on))
        }
    }
}
