//! The rounds of each kind of happening, and for each a `match` that leads to its rules.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::super::rules::FunctionNames;
use super::tables::{list_of, option};
use super::{Emitter, HOT, list, put};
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
        let is_matched = |id| round.is_small() && !is_row(id);
        put!(out, "{HOT}\nfn {name}({parameters}) -> Flow {{\nmatch me.effect {{");
        // An arm only calls. A debug frame would hold the locals of all of them at once.
        for (&id, parts) in round.parts.iter().filter(|it| is_matched(*it.0)) {
            put!(out, "{} => {},", emitter.lowerer.names.path(id), call(id, parts));
        }
        let rest = round.parts.iter().filter(|it| !is_matched(*it.0));
        let rest = table(catalog.effects.len(), rest.map(|(&id, parts)| (id, call(id, parts))));
        put!(out, "_ => {rest},\n}}\n}}");
        let (lists, needs, is_calm) =
            (list(round.lists.map(option)), list(round.needs), emitter.plan.is_calm(key));
        let plan = format!(
            "glue::Round {{ step, lists: [{lists}], needs: [{needs}], is_calm: {is_calm} }}"
        );
        kinds.entry(kind).or_default().push((step, format!("{plan}, {name}"), round));
    }
    put!(out, "impl glue::Hears for Catalog {{");
    for (kind, rounds) in kinds {
        let name = format!("{kind:?}");
        let [by, to] =
            [0, 1].map(|side| list(rounds.iter().filter_map(|it| it.2.lists[side].map(list_of))));
        let needs = [0, 1].map(|side| rounds.iter().fold(0, |bits, it| bits | it.2.needs[side]));
        let is_overheard = [Step::Before, Step::After, Step::Count]
            .map(|step| rounds.iter().any(|it| it.0 == step && it.2.is_overheard));
        let can_prevent = emitter.plan.can_prevent(kind);
        let is_heard_before = rounds.iter().any(|it| it.0 == Step::Before);
        let [is_heard_after, is_counted] =
            [Step::After, Step::Count].map(|step| rounds.iter().any(|it| it.0 >= step));
        put!(
            out,
            "const {}_HEARING: Hearing = Hearing {{ by: &[{by}], to: &[{to}], needs: {needs:?},",
            name.to_uppercase()
        );
        put!(
            out,
            "is_overheard: {is_overheard:?}, is_heard_before: {is_heard_before}, can_prevent: {can_prevent}, is_heard_after: {is_heard_after}, is_counted: {is_counted} }};"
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

/// The call of some effects' rules through a table, which takes the same time for any number of them.
fn table(effect_count: usize, calls: impl Iterator<Item = (EffectId, String)>) -> String {
    let (mut places, mut known, mut rules) =
        (vec![u16::MAX; effect_count], HashMap::new(), String::new());
    for (id, call) in calls {
        let next = known.len() as u16;
        places[id.0] = *known.entry(call).or_insert_with_key(|call: &String| {
            match call.strip_suffix("(world, me, it)") {
                Some(function) => put!(rules, "{function},"),
                None => put!(rules, "|world, me, it| {call},"),
            }
            next
        });
    }
    if rules.is_empty() {
        return "Ok(())".into();
    }
    let places: Vec<_> = places.into_iter().flat_map(u16::to_le_bytes).collect();
    format!("glue::rule_from(world, me, it, (b\"{}\", &[\n{rules}]))", places.escape_ascii())
}

/// The functions that are worth compiling into their callers, each as `module::name`: limits,
/// the light rules of small rounds, and the short bodies of abilities, for typed acts.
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
            let is_light = |&&part: &&usize| {
                step == Step::Count || plan.is_light(&catalog[id].rules[part].value)
            };
            inlined.extend(
                parts.iter().filter(is_light).map(|&part| format!("{module}::{}", names[part])),
            );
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
