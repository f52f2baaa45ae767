//! Groups and piles, and the part of one that is near.

use super::words::ENTITIES;
use super::*;
use crate::symbols::Kind;
use crate::syntax::ast::{self, Name};
use crate::syntax::words::GROUPS;

impl Scope<'_> {
    pub fn members(&mut self, written: &ast::Among, span: Span) -> Option<Members> {
        if let Some(within) = &written.within {
            self.may_read_positions("within", written.name.span.to(within.span))?;
        }
        self.may_read(Reach::World, "groups", span)?;
        let who = optional(&written.of, |who| self.entity(who))?;
        let members = self.whole_group(&written.name, who.clone(), span);
        let Some(ast::Within { radius, centre, span }) = &written.within else { return members };
        let (radius, centre) = (self.number(radius), optional(centre, |centre| self.spot(centre)));
        let members = members?;
        let centre = match centre? {
            None if members.whose().is_none() => {
                let fix = || "say what is at the centre, as in `within 5 of hero`".to_owned();
                Some(Spot::Entity(who.or_else(|| self.subject(*span, fix))?))
            }
            centre => centre,
        };
        Some(Members::Near(Near { members, radius: radius?, centre }.into()))
    }

    /// The group that a value stands for, in a place that takes an entity too.
    pub(super) fn as_group(&self, written: &ast::Expr) -> Option<ast::Among> {
        match &written.unbracketed().kind {
            ast::ExprKind::Group(group) => Some((**group).clone()),
            ast::ExprKind::Name(name) => {
                let text = name.text.as_str();
                let is_group =
                    GROUPS.contains(&text) || self.names.find(text, Kind::Pile).is_some();
                (is_group && !self.is_named_entity(text) && !ENTITIES.contains(&text))
                    .then(|| ast::Among { name: name.clone(), of: None, within: None })
            }
            _ => None,
        }
    }

    /// A group or a pile, with the entity after its `of`.
    fn whole_group(&mut self, name: &Name, who: Option<Expr>, span: Span) -> Option<Members> {
        let group = match name.text.as_str() {
            text if self.names.find(text, Kind::Pile).is_some() => {
                return self.pile_as_group(name, who, span);
            }
            "targets" => None,
            "allies" => Some(Group::Allies),
            "team" => Some(Group::Team),
            "enemies" => Some(Group::Enemies),
            "all" => Some(Group::All),
            "minions" => Some(Group::Minions),
            "fallen" => Some(Group::Fallen),
            _ => return self.pile_as_group(name, who, span),
        };
        self.report.reads_groups |= group.is_some();
        self.report.uses_owners |= matches!(group, Some(Group::Minions | Group::Fallen));
        match (group, self.context.owner, who) {
            (Some(Group::All), ..) => Some(Members::All),
            (None, Owner::Ability(_), _) if self.context.part == Part::Show => {
                self.no_target_in_tooltip(span)
            }
            (None, Owner::Ability(_), None) => Some(Members::Targets),
            (None, Owner::Ability(_), Some(who)) => self.error(
                who.span,
                "`targets` takes no `of`",
                "they are those that this ability was given",
            ),
            (None, ..) => {
                let message = format!("there are no `targets` in {}", self.context.what);
                self.error(
                    span,
                    message,
                    format!(
                        "only an ability has them; the other groups are {}",
                        listed(&GROUPS[1..])
                    ),
                )
            }
            (Some(group), _, who) => Some(Members::Of(group, self.whose_group(name, who, span)?)),
        }
    }

    fn pile_as_group(&mut self, name: &Name, who: Option<Expr>, span: Span) -> Option<Members> {
        let (names, text) = (self.names, name.text.as_str());
        if !names.shared.contains_key(text) && !names.is_in_doubt(text) {
            let error =
                Diagnostic::error(name.span, format!("there is no group or pile named `{text}`"));
            let error = self.report.suggest(
                error,
                text,
                names.of_kind(Kind::Pile).chain(GROUPS.iter().copied()),
            );
            let hint = format!("the groups are {}", listed(GROUPS));
            return self.report.fail(if error.hints.is_empty() { error.hint(hint) } else { error });
        }
        let pile = self.resolve(name)?;
        Some(Members::Pile(pile, self.whose_group(name, who, span)?))
    }

    /// The entity after `of`, or the subject.
    fn whose_group(&mut self, name: &Name, who: Option<Expr>, span: Span) -> Option<Box<Expr>> {
        let text = &name.text;
        if who.is_none() && self.context.owner == Owner::Play {
            let message =
                format!("in a play, `{text}` needs `of` and the entity whose group it is");
            let hint = format!("write `{text} of hero`, and to count it `({text} of hero).count`");
            return self.error(span, message, hint);
        }
        who.or_else(|| self.subject(span, String::new)).map(Box::new)
    }
}

fn listed(groups: &[&str]) -> String {
    let groups: Vec<_> = groups.iter().map(|group| format!("`{group}`")).collect();
    format!("{} and the piles", groups.join(", "))
}
