//! The rounds of each kind of happening, and for each a `match` that leads to its rules.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::super::rules::FunctionNames;
use super::tables::option;
use super::{Emitter, HOT, list, put, rows};
use crate::lower::Kind;
use crate::model::EffectId;
use crate::plan::{Round, Step};

pub fn rounds(out: &mut String, emitter: &Emitter) {
    let catalog = emitter.catalog;
    let is_row = |id: EffectId| emitter.lowerer.is_row(&catalog[id].head);
    let ids = || (0..catalog.effects.len()).map(EffectId);
    let own = ids().filter(|&id| !is_row(id)).map(|id| {
        let module = emitter.lowerer.names.prefixed("effect", &catalog[id].head).to_string();
        (id, (module, FunctionNames::of(&catalog[id], catalog)))
    });
    let (own, placed): (HashMap<_, _>, _) = (own.collect(), emitter.placed.borrow());
    let functions = |id| own.get(&id).unwrap_or_else(|| &placed.functions[&id]);
    let mut kinds = BTreeMap::<Kind, Vec<(Step, String, &Round)>>::new();
    for (&key @ (kind, step, stage), round) in &emitter.plan.lists.rounds {
        let stage = stage.map(|stage| format!("_at_stage_{}", stage.0 + 1)).unwrap_or_default();
        let name = format!("{step:?}_{kind:?}{stage}").to_lowercase();
        let parameters = format!("world: &mut Engine, me: Held, it: &mut {kind:?}");
        let call = |id, parts: &Vec<_>| arm(emitter, id, functions(id), step, parts);
        let mut rest = ["Ok(())".to_owned(), "|_, _, _| Ok(())".to_owned()];
        if round.rows > 0 {
            let calls =
                ids().map(|id| Some(call(id, round.parts.get(&id).filter(|_| is_row(id))?)));
            rest = [format!("{name}_of_rows(world, me, it)"), format!("{name}_of_rows")];
            rows::round(out, &rest[1], &parameters, calls.collect());
        }
        put!(out, "{HOT}\nfn {name}({parameters}) -> Flow {{");
        // An arm only calls. A debug frame would hold the locals of all of them at once.
        let arms = round.parts.iter().filter(|it| !is_row(*it.0));
        let arms = arms.map(|(&id, parts)| (emitter.lowerer.names.path(id), call(id, parts)));
        if round.is_small() {
            put!(out, "match me.effect {{");
            arms.for_each(|(effect, call)| put!(out, "{effect} => {call},"));
            put!(out, "_ => {},\n}}\n}}", rest[0]);
        } else {
            // As a table, it takes the same time for any number of effects.
            put!(out, "let rule: fn({parameters}) -> Flow = match me.effect {{");
            for (effect, call) in arms {
                match call.strip_suffix("(world, me, it)") {
                    Some(function) => put!(out, "{effect} => {function},"),
                    None => put!(out, "{effect} => |world, me, it| {call},"),
                }
            }
            put!(out, "_ => {},\n}};\nrule(world, me, it)\n}}", rest[1]);
        }
        let needs = round.needs.each_ref().map(|tags| {
            let mut words = vec![0_u64; catalog.tags.len().div_ceil(64)];
            tags.iter().for_each(|tag| words[tag.0 / 64] |= 1 << (tag.0 % 64));
            format!("Tags::from_words({words:?})")
        });
        let (lists, needs, is_calm) =
            (list(round.lists.map(option)), list(needs), emitter.plan.is_calm(key));
        let plan = format!(
            "glue::Round {{ step, lists: [{lists}], needs: [{needs}], is_calm: {is_calm} }}"
        );
        kinds.entry(kind).or_default().push((step, format!("{plan}, {name}"), round));
    }
    put!(out, "impl glue::Hears for Catalog {{");
    for (kind, rounds) in kinds {
        let name = format!("{kind:?}");
        let [by, to] =
            [0, 1].map(|side| list(rounds.iter().filter_map(|it| Some(it.2.lists[side]?.index))));
        let is_overheard = [Step::Before, Step::After, Step::Count]
            .map(|step| rounds.iter().any(|it| it.0 == step && it.2.is_overheard));
        let is_heard_before = rounds.iter().any(|it| it.0 == Step::Before);
        let [is_heard_after, is_counted] =
            [Step::After, Step::Count].map(|step| rounds.iter().any(|it| it.0 >= step));
        put!(
            out,
            "const {}_HEARING: Hearing = Hearing {{ by: &[{by}], to: &[{to}],",
            name.to_uppercase()
        );
        put!(
            out,
            "is_overheard: {is_overheard:?}, is_heard_before: {is_heard_before}, is_heard_after: {is_heard_after}, is_counted: {is_counted} }};"
        );
        put!(out, "{HOT}");
        put!(
            out,
            "fn hear_{}(step: Step, world: &mut Engine, it: &mut {name}, audience: &Audience<Catalog>) {{",
            name.to_lowercase()
        );
        for (step, round, _) in rounds {
            put!(out, "if step == Step::{step:?} {{ glue::round(world, it, audience, {round}); }}");
        }
        put!(out, "}}");
    }
    put!(out, "}}");
}

/// The functions that are worth compiling into their callers, each as `module::name`: the rules
/// and limits of small rounds, and the short bodies of abilities, for typed acts.
pub fn inlined(Emitter { catalog, plan, lowerer, .. }: &Emitter) -> HashSet<String> {
    let body = |head| format!("{}::body", lowerer.names.prefixed("ability", head));
    let mut inlined: HashSet<_> = catalog
        .abilities
        .iter()
        .filter(|it| it.body.statements.len() <= 2 && !lowerer.is_row(&it.head))
        .map(|it| body(&it.head))
        .collect();
    for (&(_, step, _), round) in &plan.lists.rounds {
        let own = round.parts.iter().filter(|it| !lowerer.is_row(&catalog[*it.0].head));
        for (&id, parts) in own.filter(|_| round.is_small() || step == Step::Count) {
            let FunctionNames { rules, limits, .. } = FunctionNames::of(&catalog[id], catalog);
            let (module, names) = (
                lowerer.names.prefixed("effect", &catalog[id].head),
                if step == Step::Count { limits } else { rules },
            );
            inlined.extend(parts.iter().map(|&part| format!("{module}::{}", names[part])));
        }
    }
    inlined
}

/// The call of one effect's rules, or of its counted limits, in one round.
fn arm(
    emitter: &Emitter,
    id: EffectId,
    (module, functions): &(String, FunctionNames),
    step: Step,
    parts: &[usize],
) -> String {
    let effect = &emitter.catalog[id];
    let module = format!("rules::{module}");
    if step == Step::Count {
        let limits = list(
            parts.iter().map(|&limit| format!("({limit}, {module}::{})", functions.limits[limit])),
        );
        let table = match emitter.lowerer.is_row(&effect.head) {
            true => "<Catalog as glue::Rules>::effect(me.effect)".into(),
            false => format!("&{module}::INFO"),
        };
        return format!("glue::count(world, me, it, {table}, &[{limits}])");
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
