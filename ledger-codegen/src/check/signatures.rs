//! What declarations can see of each other: parameters, kept values, offers and outcomes.

use super::declare::Parts;
use super::names::{Named, Signature, Value};
use super::scope::{Context, Instance};
use super::settle::Node;
use super::{Checker, limits};
use crate::diagnostic::Diagnostic;
use crate::model::*;
use crate::symbols::{Definition, Kind};
use crate::syntax::ast::{self, MemberKind};

impl<'a> Checker<'a> {
    pub fn find_signatures(&mut self) {
        for (index, ability) in self.written.blocks(Kind::Ability).iter().enumerate() {
            let (signature, parameters) = self.signature(ability, "an ability", &mut Vec::new());
            if self.names.find(&ability.name.text, Kind::Thing).is_some() {
                for Value { name, span, ty, .. } in &signature.parameters {
                    self.names.use_parameters.entry(name.clone()).or_default().push((*span, *ty));
                }
            }
            self.names.abilities.push(signature);
            self.catalog.abilities[index].parameters = parameters;
        }
        for (index, effect) in self.written.blocks(Kind::Effect).iter().enumerate() {
            let mut keeps = Vec::new();
            let (signature, parameters) = self.signature(effect, "an effect", &mut keeps);
            self.names.effects.push(signature);
            self.written.keeps.push(keeps);
            self.catalog.effects[index].parameters = parameters;
        }
        for block in self.written.blocks(Kind::Archetype) {
            let shows = block.members().any(|it| matches!(it.kind, MemberKind::Show(..)));
            let signature =
                shows.then(|| self.signature(&block, "an archetype", &mut Vec::new()).0);
            self.names.archetypes.push(signature.unwrap_or_default());
        }
        for kind in [Kind::Draw, Kind::Profession] {
            for block in self.written.blocks(kind) {
                block.members().for_each(|member| self.declare_listed(member, block.name));
            }
        }
        self.find_kept_types();
    }

    /// The id of a name that is declared by its first use: a refusal, a shared cooldown or a
    /// `strongest` group.
    pub(super) fn intern(&mut self, name: &ast::Name, kind: Kind) -> usize {
        if let Some(named) = self.names.find(&name.text, kind) {
            self.report.refer(name.span, named.span);
            return named.index;
        }
        let (list, things) = match kind {
            Kind::Reason => (&mut self.catalog.reasons, "refusals"),
            Kind::SharedCooldown => (&mut self.catalog.shared_cooldowns, "shared cooldowns"),
            _ => (&mut self.catalog.rivalries, "`strongest` groups"),
        };
        let index = list.len();
        list.push(name.text.clone());
        if index == limits::DECLARATIONS {
            self.report.add(limits::exceeded(name.span, "a catalog", index, things));
        }
        let named = Named { kind, index, member: 0, span: name.span };
        self.names.namespace_mut(kind).insert(name.text.clone(), named);
        self.report.define(Definition::new(name, kind, name.span));
        index
    }

    fn signature(
        &mut self,
        block: &Parts<'a>,
        holder: &str,
        keeps: &mut Vec<(&'a ast::Expr, &'a Line)>,
    ) -> (Signature, Vec<Parameter>) {
        let mut signature = Signature { broken: block.broken, ..Signature::default() };
        let mut parameters = Vec::new();
        for member in block.members() {
            let mut add = |checker: &mut Self, name, kind, ty, choice| {
                checker.add_value(&mut signature, name, kind, ty, choice, holder)?;
                let (doc, owner) = (member.doc.clone(), Some(block.name.span));
                checker.report.define(Definition {
                    doc,
                    owner,
                    ..Definition::new(name, kind, member.line.span)
                });
                Some(())
            };
            match &member.kind {
                MemberKind::Takes(taken) => {
                    for ast::Parameter { name, is_entity, default } in taken {
                        let mut scope = self.scope(Context::constant("a parameter's default"));
                        let zero = (Type::Number, Num::ZERO, None);
                        let found = match (is_entity, default) {
                            (true, _) => scope
                                .entity_default(default.as_ref())
                                .map(|()| (Type::Entity, Num::ZERO, None)),
                            (false, None) => Some(zero),
                            (false, Some(written)) => scope.quantity(written).and_then(|default| {
                                Some((
                                    default.ty,
                                    scope.value(&default)?,
                                    scope.choice_of(&default),
                                ))
                            }),
                        };
                        let ((ty, default, choice), line) =
                            (found.unwrap_or(zero), member.line.clone());
                        if add(self, name, Kind::Parameter, found.map(|_| ty), choice).is_some() {
                            parameters.push(Parameter {
                                name: name.text.clone(),
                                ty,
                                default,
                                choice,
                                line,
                            });
                        }
                    }
                }
                MemberKind::Keep(name, value) => {
                    keeps.extend(
                        add(self, name, Kind::Kept, None, None).map(|()| (value, &member.line)),
                    );
                }
                MemberKind::Show(name, _) => _ = add(self, name, Kind::Show, None, None),
                MemberKind::Target(aim) => signature.many = matches!(aim, ast::Aim::Many { .. }),
                MemberKind::Error(names) => {
                    self.names.doubted.extend(names.iter().map(|name| name.text.clone()));
                }
                _ => {}
            }
        }
        (signature, parameters)
    }

    fn add_value(
        &mut self,
        signature: &mut Signature,
        name: &ast::Name,
        kind: Kind,
        ty: Option<Type>,
        choice: Option<ChoiceId>,
        holder: &str,
    ) -> Option<()> {
        let same = |value: &&Value| value.name == name.text;
        if kind == Kind::Show {
            if let Some(first) = signature.shows.iter().find(same) {
                self.report.refer(name.span, first.span);
                return None;
            }
        } else if let Some(first) = signature.parameters.iter().chain(&signature.keeps).find(same) {
            let message = format!("there is already a parameter or `keep` named `{}`", name.text);
            let error =
                Diagnostic::error(name.span, message).label(first.span, "the first is here");
            return self
                .report
                .fail(error.hint("rename one of them; `set` gives a kept value a new value"));
        }
        let hides = kind != Kind::Show && self.resolver().hides_a_declaration(name, kind);
        let (values, limit, things) = match kind {
            Kind::Parameter => (&mut signature.parameters, limits::PARAMETERS, "parameters"),
            Kind::Kept => (&mut signature.keeps, limits::PARTS, "kept values"),
            _ => (&mut signature.shows, limits::PARTS, "`show` lines"),
        };
        if hides || values.len() == limit {
            // A broken signature has had its error.
            if !hides && !signature.broken {
                self.report.add(limits::exceeded(name.span, holder, limit, things));
            }
            signature.broken = true;
            self.names.doubted.insert(name.text.clone());
            return None;
        }
        values.push(Value { name: name.text.clone(), span: name.span, ty, choice });
        Some(())
    }

    /// Notes an offer or an outcome.
    fn declare_listed(&mut self, member: &ast::Member, owner: &ast::Name) {
        let (name, kind) = match &member.kind {
            MemberKind::Offer(offer) => (&offer.declared.name, Kind::Offer),
            MemberKind::Entry(entry) => (&entry.declared.name, Kind::Outcome),
            MemberKind::Error(names) => {
                return self.names.doubted.extend(names.iter().map(|name| name.text.clone()));
            }
            _ => return,
        };
        let places = match self.names.find(&name.text, Kind::Draw) {
            _ if kind == Kind::Offer => &mut self.names.offers,
            Some(draw) => return self.report.refer(name.span, draw.span),
            None => &mut self.names.outcomes,
        };
        // Uses refer to the first of a name, and that is tied to the others.
        let first = *places.entry(name.text.clone()).or_insert(name.span);
        if first != name.span {
            self.report.refer(name.span, first);
        }
        let (doc, owner) = (member.doc.clone(), Some(owner.span));
        self.report.define(Definition {
            doc,
            owner,
            ..Definition::new(name, kind, member.line.span)
        });
    }

    /// A kept value has the type of its expression, which may read other kept values, call
    /// routines that do, and read itself. So this is a trial run, whose errors are dropped: they
    /// are found again when the effects and routines are checked in earnest.
    fn find_kept_types(&mut self) {
        let mark = self.report.mark();
        let counts: Vec<_> = self.written.keeps.iter().map(Vec::len).enumerate().collect();
        self.names.guess = Some(Type::Number);
        self.settle(counts.into_iter().flat_map(|(effect, count)| {
            (0..count).map(move |index| Node::Keep(EffectId(effect), index))
        }));
        self.names.guess = None;
        self.report.take_back(mark);
        self.names.states.retain(|node, _| !matches!(node, Node::Routine(_)));
    }

    pub(super) fn find_kept_type(&mut self, effect: EffectId, index: usize) -> Option<()> {
        let (written, _) = self.written.keeps[effect.0][index];
        self.names.effects[effect.0].keeps[index].ty = None;
        let ty = self.scope(Self::keeping(effect, index)).expr(written)?.ty;
        let node = Node::Keep(effect, index);
        let reads_itself = self.report.needs.iter().any(|(need, _)| *need == node);
        let fits = self.names.guess == Some(ty) || !reads_itself;
        fits.then(|| self.names.effects[effect.0].keeps[index].ty = Some(ty))
    }

    /// Checks an effect's `keep` lines in earnest.
    pub(super) fn keeps(&mut self, effect: EffectId) -> Vec<Keep> {
        let written = self.written.keeps[effect.0].clone();
        let lines = written.into_iter().enumerate();
        lines.filter_map(|(index, (value, line))| self.keep(effect, index, value, line)).collect()
    }

    fn keep(
        &mut self,
        effect: EffectId,
        index: usize,
        value: &ast::Expr,
        line: &Line,
    ) -> Option<Keep> {
        let kept = &mut self.names.effects[effect.0].keeps[index];
        let (name, found) = (kept.name.clone(), kept.ty);
        // If no type fitted, the errors to show are those for a number.
        kept.ty = found.or(Some(Type::Number));
        let value = self.scope(Self::keeping(effect, index)).expr(value);
        self.names.effects[effect.0].keeps[index].ty = found;
        let value = value?;
        self.report.uses_owners |= value.ty == Type::Entity;
        if found.unwrap_or(Type::Number) != value.ty {
            return self.report.fail(untyped(&name, line));
        }
        let choice = self.scope(Self::keeping(effect, index)).choice_of(&value);
        Some(Keep { name, value, choice, line: line.clone() })
    }

    /// Reports a kept value with no type, if nothing else has explained it.
    pub(super) fn report_untyped_keeps(&mut self) {
        let mut all = self
            .names
            .effects
            .iter()
            .zip(&self.written.keeps)
            .flat_map(|(effect, lines)| effect.keeps.iter().zip(lines));
        if !self.report.has_errors()
            && let Some((kept, (_, line))) = all.find(|(kept, _)| kept.ty.is_none())
        {
            self.report.add(untyped(&kept.name, line));
        }
    }

    fn keeping(effect: EffectId, index: usize) -> Context {
        Context { instance: Instance::Keeping(index), ..Context::effect(effect, "a `keep` line") }
    }
}

fn untyped(name: &str, line: &Line) -> Diagnostic {
    Diagnostic::error(line.span, format!("no type fits the kept value `{name}`"))
        .hint("a kept value that reads itself must be read as the type that its line gives")
}
