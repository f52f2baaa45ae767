//! The line that stands for a happening, or for another change, in the content's words.

use ledger_runtime::Num;
use ledger_runtime::rules::glue::SourceLine;

use super::explain::Setting;
use super::trace::Began;
use super::tree::{Node, Part};
use super::values::{Names, Unit};

/// `Cost Mana 40 → 28 (Thrifty: scale 0.7) by m`.
pub(super) fn headline(
    node: &Node<'_>,
    is_outermost: bool,
    setting: Setting,
    names: &Names,
) -> String {
    let Some(began) = node.began else {
        return format!("Afterwards, in {}", node.cause.unwrap_or_default().declaration);
    };
    let (unit, mut words) = (unit(began, setting), Vec::new());
    if is_outermost && began.tick != setting.tick {
        words
            .push(format!("at {}:", Unit::Duration { rate: setting.rate }.show(began.tick.into())));
    }
    let (mut asked, mut was_stopped) = (began.amount, false);
    if let Some(sentence) = sentence(began, unit, names) {
        words.push(sentence);
        for part in &node.parts {
            if let Part::Change { site, amount: None, .. } = *part {
                words.push(format!("→ prevented ({}: prevent)", site.declaration));
                was_stopped = true;
            }
        }
    } else {
        words.push(began.kind.to_string());
        words.extend(began.about.map(String::from));
        words.extend(began.amount.map(|amount| unit.show(amount)));
        for part in &node.parts {
            if let Part::Change { site, operand, amount, .. } = *part {
                let result = amount.map_or("prevented".into(), |amount| unit.show(amount));
                let change = change(site, operand, amount, unit);
                words.push(format!("→ {result} ({}: {change})", site.declaration));
                (asked, was_stopped) = (amount, amount.is_none());
            }
        }
        words.push(parties(began, names));
    }
    if !began.tags.is_empty() && matches!(began.kind, "Damage" | "Heal" | "Gain" | "Lose") {
        words.push(format!("as {}", began.tags));
    }
    let mut text = words.join(" ");
    match node.outcome {
        None if is_outermost && !was_stopped => text += ", only checked",
        Some((_, true)) if !was_stopped => text += ", cut short",
        Some((amount, false)) if !began.timed && asked.is_some_and(|asked| asked != amount) => {
            text += &format!(", of which {amount} counted");
        }
        _ => {}
    }
    text.extend(node.cause.map(|site| format!(" ({}: {})", site.declaration, site.text)));
    text
}

pub(super) fn unit(began: &Began, setting: Setting) -> Unit {
    if began.timed { Unit::Duration { rate: setting.rate } } else { Unit::Number }
}

/// A statement that changed an amount, with its value in place of its expression.
pub(super) fn change(
    site: SourceLine,
    operand: Option<Num>,
    amount: Option<Num>,
    unit: Unit,
) -> String {
    match (site.text.split(' ').next().unwrap_or_default(), operand, amount) {
        ("scale", Some(factor), _) => format!("scale {factor}"),
        (verb, Some(flat), _) => format!("{verb} {}", unit.show(flat)),
        (_, None, Some(amount)) => format!("set amount = {}", unit.show(amount)),
        (_, None, None) => site.text.split(" when ").next().unwrap_or_default().into(),
    }
}

/// For a Make, and for what is no happening and so has no name in a catalog.
fn sentence(began: &Began, unit: Unit, names: &Names) -> Option<String> {
    let [actor, target] = [began.actor, began.target].map(|who| names.of(who));
    let (about, amount) =
        (began.about.unwrap_or_default(), unit.show(began.amount.unwrap_or_default()));
    Some(match began.kind {
        _ if began.is_event => return None,
        "Make" if began.actor == began.target => format!("Make {about}, named {target}"),
        "Make" => format!("Make {target} by {actor}"),
        "AuraGained" => format!("{target} gains {about} from the aura of {actor}"),
        "AuraLost" => format!("{target} loses {about} with the aura of {actor}"),
        "Ended" => format!("{about} ends with the death of {target}"),
        "StacksLost" if amount == "1" => format!("{target} loses 1 stack of {about}"),
        "StacksLost" => format!("{target} loses {amount} stacks of {about}"),
        "CastStarted" if began.actor == began.target => {
            format!("{actor} begins {about}, for {amount}")
        }
        "CastStarted" => format!("{actor} begins {about} at {target}, for {amount}"),
        "ChannelEnded" => format!("{actor} comes to the end of {about}"),
        "CooldownCut" => format!("{target}.{about}.cooldown is cut to {amount}"),
        "CooldownDelayed" => format!("{target}.{about}.cooldown is delayed to {amount}"),
        "Placed" => format!("{target} is placed"),
        "Unplaced" => format!("{target} is unplaced"),
        "SetBase" => format!("{target}.{about}.base is set to {amount}"),
        "SetPool" => format!("{target}.{about} is set to {amount}"),
        "SetTeam" => format!("{target}.team is set to {amount}"),
        "SetDrawCount" => format!("{target}.{about}.count is set to {amount}"),
        "SetXp" => format!("{target}.xp is set to {amount}"),
        "Revived" => format!("{target} is revived with {amount}"),
        "Move" => {
            let from = began.from.map(|pile| format!(" from {pile}")).unwrap_or_default();
            let into = began.about.map_or("out".into(), |pile| format!("into {pile}"));
            format!("Move {target}{from} {into} by {actor}")
        }
        "SetOwner" => format!("{target}.owner is set to {actor}"),
        "Shuffled" => format!("{target}.{about} is shuffled"),
        "Lent" => format!("{actor} lends {about} to {target}"),
        "TakenBack" => format!("{actor} takes {about} back from {target}"),
        "Left" => format!("{target} leaves"),
        "Drew" => format!("{target} draws {about}"),
        "Traded" => format!("{actor} trades {about} with {target}"),
        "LevelGained" => format!("{target} reaches level {amount}"),
        "Restocked" => format!("{target} restocks"),
        _ => return None,
    })
}

fn parties(began: &Began, names: &Names) -> String {
    let [actor, target] = [began.actor, began.target].map(|who| names.of(who));
    let link = match began.kind {
        "Activate" | "Cost" | "Cooldown" if began.actor == began.target => "by",
        "Activate" | "Hit" => "at",
        "Damage" | "Heal" | "Gain" | "Apply" => "to",
        "Drain" | "Lose" | "Remove" => "from",
        _ => "of",
    };
    if began.actor == began.target {
        format!("{link} {target}")
    } else {
        format!("{link} {target} by {actor}")
    }
}
