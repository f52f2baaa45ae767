//! Walking the expressions and statements of a model.

use super::*;

impl Expr {
    /// Calls `visit` on this expression and on each one inside it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        for operand in self.operands() {
            operand.walk(visit);
        }
    }

    /// The expressions directly inside it, left to right.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let (boxed, listed): ([Option<&Expr>; 3], &[Expr]) = match &self.kind {
            ExprKind::GroupCount(members) => members.parts(),
            ExprKind::Distance(who, to) => ([Some(who), None, None], to.parts()),
            ExprKind::Read(inner, _)
            | ExprKind::Not(inner)
            | ExprKind::Negate(inner)
            | ExprKind::Table(_, inner) => ([Some(inner), None, None], &[]),
            ExprKind::Binary(_, left, right)
            | ExprKind::PileMember { of: left, place: right, .. } => {
                ([Some(left), Some(right), None], &[])
            }
            ExprKind::If { condition, then, otherwise } => {
                ([Some(condition), Some(then), Some(otherwise)], &[])
            }
            ExprKind::Function(_, arguments)
            | ExprKind::Formula(_, arguments)
            | ExprKind::Routine(_, arguments) => ([None; 3], arguments),
            _ => ([None; 3], &[]),
        };
        boxed.into_iter().flatten().chain(listed)
    }

    /// Whether this one operation reads nothing but its operands and constants.
    pub fn is_arithmetic(&self) -> bool {
        use ExprKind::*;
        match &self.kind {
            Function(function, _) => !matches!(
                function,
                self::Function::Chance | self::Function::Roll | self::Function::Dice
            ),
            kind => matches!(
                kind,
                Literal(_)
                    | Truth(_)
                    | Const(_)
                    | Member(..)
                    | Not(_)
                    | Negate(_)
                    | Binary(..)
                    | If { .. }
                    | Formula(..)
                    | Table(..)
            ),
        }
    }

    /// Whether `test` holds for this expression or for any inside it.
    pub fn any(&self, mut test: impl FnMut(&Expr) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |expr| found = found || test(expr));
        found
    }
}

impl Members {
    /// The entity after its `of`.
    pub fn whose(&self) -> Option<&Expr> {
        match self {
            Self::Of(_, who) | Self::Pile(_, who) => Some(who),
            Self::Near(near) => near.members.whose(),
            Self::Targets | Self::All => None,
        }
    }

    fn parts(&self) -> ([Option<&Expr>; 3], &[Expr]) {
        let Self::Near(near) = self else { return ([self.whose(), None, None], &[]) };
        ([self.whose(), Some(&near.radius), None], near.centre.as_ref().map_or(&[], Spot::parts))
    }

    /// The expressions directly inside it, left to right.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let (boxed, listed) = self.parts();
        boxed.into_iter().flatten().chain(listed)
    }
}

impl Place {
    fn whose(&self) -> Option<&Expr> {
        match self {
            Self::StatBase(who, _)
            | Self::Pool(who, _)
            | Self::Team(who)
            | Self::Owner(who)
            | Self::DrawCount(who, _)
            | Self::Xp(who) => Some(who),
            Self::Local(_) | Self::Kept(_) | Self::Amount | Self::Count => None,
        }
    }
}

impl Block {
    /// Calls `visit` on each statement, nested ones included, top to bottom.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Statement)) {
        self.statements.iter().for_each(|statement| statement.walk(visit));
    }
}

impl Statement {
    /// The local that it gives a first value.
    pub fn result(&self) -> Option<LocalId> {
        match self.kind {
            StatementKind::Let(local, _) => Some(local),
            StatementKind::Change { result, .. }
            | StatementKind::Apply { result, .. }
            | StatementKind::Move { result, .. }
            | StatementKind::Swap { result, .. }
            | StatementKind::AskChoice { result, .. }
            | StatementKind::Act { result, .. }
            | StatementKind::Make { result, .. } => result,
            _ => None,
        }
    }

    /// Calls `visit` on this statement and on each one under it, top to bottom.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Statement)) {
        visit(self);
        match &self.kind {
            StatementKind::If { branches, otherwise } => {
                let taken = branches.iter().flat_map(|branch| &branch.value.1);
                let rest = otherwise.iter().flat_map(|branch| &branch.value);
                taken.chain(rest).for_each(|statement| statement.walk(visit));
            }
            StatementKind::Repeat { body, .. }
            | StatementKind::For { body, .. }
            | StatementKind::Together(body)
            | StatementKind::Afterwards(body)
            | StatementKind::Ask { body, .. } => {
                body.iter().for_each(|statement| statement.walk(visit));
            }
            _ => {}
        }
    }

    /// Calls `visit` on each expression of this statement's own lines, and on each inside those.
    pub fn for_each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        use StatementKind::*;
        let mut own: Vec<&Expr> = self.when.iter().collect();
        match &self.kind {
            Change { amount, target, by, .. } => own.extend([amount, target].into_iter().chain(by)),
            Apply { target, by, duration, stacks, with, .. } => {
                own.extend([by, duration, stacks].into_iter().flatten());
                own.extend(with.iter().map(|(_, value)| value).chain([target]));
            }
            RemoveSelf { stacks: value } | Return(value) | TriggerSame(value) => own.extend(value),
            Copy { from, to, up_to, .. } => own.extend([from, to].into_iter().chain(up_to)),
            Act { doing, at, .. } => {
                match doing {
                    Doing::Ability(it, with) => own.extend(with.iter().map(|it| &it.1).chain([it])),
                    Doing::Thing(it, with) => own.extend(with.iter().map(|it| &it.1).chain([it])),
                }
                match at {
                    Aimed::Each(targets) => own.extend(targets),
                    Aimed::Group(members) => own.extend(members.operands()),
                }
            }
            Place(placings) => {
                own.extend(placings.iter().flat_map(|(who, at)| [who].into_iter().chain(at)));
            }
            Remove { target, stacks: most, .. } | RemoveHaving { target, up_to: most, .. } => {
                own.extend([target].into_iter().chain(most));
            }
            Trigger { ability, target, with } => {
                own.extend(with.iter().map(|(_, value)| value).chain([ability, target]));
            }
            Make { making: Making { made, into, at, with }, .. } => {
                own.extend(at.iter().flatten());
                if let Made::CopyOf(original) = made {
                    own.push(original);
                }
                own.extend(into.iter().map(|(_, of)| of).chain(with.iter().map(|(_, base)| base)));
            }
            Kill { target, by, .. } => own.extend([target].into_iter().chain(by)),
            Move { target, into, by, .. } => {
                own.extend([target].into_iter().chain(by).chain(into.iter().map(|into| &into.of)));
                if let Some(Destination { at: At::Place(place), .. }) = into {
                    own.push(place);
                }
            }
            Swap { one, other, by, .. } => own.extend([one, other].into_iter().chain(by)),
            TriggerUse { thing, target, with } => {
                own.extend(with.iter().map(|(_, value)| value).chain([thing, target]));
            }
            AskChoice { question, .. } => own.extend(&question.by),
            Interrupt(value)
            | Leave(value)
            | Restock(value)
            | Unplace(value)
            | RestartRefill(_, value)
            | Shuffle(_, value)
            | Reset(_, value)
            | Restart(_, value)
            | Draw(_, value)
            | Let(_, value)
            | Scale(value)
            | Reduce(value)
            | Add(value)
            | Repeat { times: value, .. } => own.push(value),
            HastenCooldown { target, by: value, .. }
            | HastenRefill { target, by: value, .. }
            | Revive { target, life: value } => own.extend([target, value]),
            Set(place, value) => {
                own.push(value);
                own.extend(place.whose());
            }
            Call(_, arguments) => own.extend(arguments),
            If { branches, .. } => own.extend(branches.iter().map(|branch| &branch.value.0)),
            For { members, sorting, up_to, when, .. } => {
                own.extend(when.iter().chain(up_to).chain(members.operands()));
                if let Some(Sorting::Lowest(key) | Sorting::Highest(key)) = sorting {
                    own.push(key);
                }
            }
            Ask { members, how_many, question, when, .. } => {
                own.extend(when.iter().chain(&question.by).chain(members.operands()));
                if let Some(HowMany::Exactly(count) | HowMany::UpTo(count)) = how_many {
                    own.push(count);
                }
            }
            RemoveInstance(_) | Together(_) | Afterwards(_) => {}
            Tag(_) | Untag(_) | Prevent | Refuse(_) => {}
        }
        own.into_iter().for_each(|expr| expr.walk(visit));
    }
}

impl Catalog {
    /// Every body, rule, hook, beat, entry and routine.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let of_effects = self.effects.iter().flat_map(|effect| {
            let hooks = effect.hooks.iter().map(|it| &it.value.1);
            let beats = effect.beats.iter().map(|it| &it.value.1);
            hooks.chain(beats).chain(effect.rules.iter().map(|it| &it.value.body))
        });
        of_effects
            .chain(self.abilities.iter().flat_map(|it| it.on_hit.iter().chain([&it.body])))
            .chain(self.draws.iter().flat_map(|it| &it.entries).map(|it| &it.body))
            .chain(self.routines.iter().map(|it| &it.body))
    }

    /// The offers of all professions.
    pub fn offers(&self) -> impl Iterator<Item = &Offer> {
        self.professions.iter().flat_map(|profession| &profession.offers)
    }
}

impl Effect {
    /// Its parameters, then its kept values.
    pub fn value_names(&self) -> impl Iterator<Item = &str> {
        let parameters = self.parameters.iter().map(|it| it.name.as_str());
        parameters.chain(self.keeps.iter().map(|it| it.name.as_str()))
    }
}
