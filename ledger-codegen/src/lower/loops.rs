//! Loops over groups, and questions.

use quote::quote;

use super::form::{Code, Op};
use super::{Ops, Scope, names};
use crate::model::*;

/// What `for` and `ask` have in common.
#[derive(Clone, Copy)]
pub(super) struct Loop<'a> {
    pub name: LocalId,
    pub members: &'a Members,
    pub when: Option<&'a Expr>,
    pub body: &'a [Statement],
}

impl<'a> Ops<'_, 'a> {
    pub(super) fn repeat(&mut self, times: &Expr, body: &'a [Statement]) {
        let turns = self.named("turns", Code::plain(quote!(Turns::of), [self.scope.expr(times)]));
        self.ops.push(Op::While(flowing(turns, "next", []), self.list(body, false)));
    }

    pub(super) fn for_one(&mut self, each: Loop<'a>) {
        let (members, test) = (self.members(each.members), self.test(each));
        let chosen = Code::Found(self.name(each.name), flowing(members, "one", [test]).into());
        self.ops.push(Op::If(vec![(None, chosen, self.turn(each))], Vec::new()));
    }

    pub(super) fn for_each(
        &mut self,
        each: Loop<'a>,
        sorting: Option<&Sorting>,
        up_to: Option<&Expr>,
    ) {
        if sorting.is_none() && up_to.is_none() {
            let group = self.group(each.members);
            let turn = match each.when {
                Some(when) => {
                    vec![Op::If(vec![(None, self.scope.expr(when), self.turn(each))], Vec::new())]
                }
                None => self.turn(each),
            };
            return self.take_turns(group, each, turn);
        }
        let group = self.passing(each);
        let sort = |method, key| {
            flowing(group.clone(), method, [self.of_member(each, self.scope.expr(key))])
        };
        let sorted = sorting.map(|sorting| match sorting {
            Sorting::Lowest(key) => sort("lowest", key),
            Sorting::Highest(key) => sort("highest", key),
            Sorting::Shuffled => group.clone().method("shuffle", [Code::word(quote!(world))]),
        });
        let cut = up_to.map(|most| group.clone().method("up_to", [self.scope.expr(most)]));
        self.ops.extend(sorted.into_iter().chain(cut).map(Op::Do));
        self.take_turns(group, each, self.turn(each));
    }

    pub(super) fn ask(&mut self, each: Loop<'a>, how_many: Option<&HowMany>, question: &Question) {
        let group = self.passing(each);
        let count = how_many.map(|how_many| match how_many {
            HowMany::Exactly(count) => ("exactly", self.argument("count", count)),
            HowMany::UpTo(most) => ("up_to", self.argument("most", most)),
        });
        let asking = self.asking(question, Some(each.name));
        let asking =
            count.into_iter().fold(asking, |all, (method, count)| all.method(method, [count]));
        self.ops.push(Op::Do(flowing(group.clone(), "ask", [asking])));
        self.take_turns(group, each, self.turn(each));
    }

    pub(super) fn ask_choice(
        &mut self,
        choice: ChoiceId,
        question: &Question,
        name: Option<LocalId>,
    ) -> Code {
        let members = self.scope.lowerer.catalog[choice].members.iter().map(Code::word);
        let arguments = [self.asking(question, name), Code::List(members.collect())];
        Code::Try(Code::change("ask_choice", arguments).into())
    }

    fn asking(&mut self, question: &Question, name: Option<LocalId>) -> Code {
        let name = Code::word(name.map_or("", |name| &self.scope.written_locals[name.0]));
        let parts = [Code::word(&question.declaration), name, self.scope.subject()];
        let asking = Code::plain(quote!(Asking::new), parts);
        question.by.iter().fold(asking, |asking, by| asking.method("by", [self.argument("by", by)]))
    }

    pub fn members(&mut self, members: &Members) -> Code {
        let name = if matches!(members, Members::Pile(..)) { "owner" } else { "centre" };
        let scope = self.scope;
        scope.members(members, |whose| self.argument(name, whose))
    }

    pub fn group(&mut self, members: &Members) -> Code {
        let members = self.members(members);
        self.named("group", members)
    }

    /// Names a group, and leaves in it only those that pass.
    fn passing(&mut self, each: Loop<'a>) -> Code {
        let group = self.group(each.members);
        // Only targets can have died before the loop starts.
        let whole =
            if let Members::Near(near) = each.members { &near.members } else { each.members };
        if each.when.is_some() || matches!(whole, Members::Targets) {
            self.ops.push(Op::Do(flowing(group.clone(), "keep", [self.test(each)])));
        }
        group
    }

    fn test(&self, each: Loop<'a>) -> Code {
        self.of_member(each, each.when.map_or(Code::word(true), |when| self.scope.expr(when)))
    }

    fn of_member(&self, each: Loop<'a>, value: Code) -> Code {
        let name = self.name(each.name);
        Code::closure(quote!(world, #name), value.flow())
    }

    fn turn(&self, each: Loop<'a>) -> Vec<Op<'a>> {
        self.rebound(each.name).into_iter().chain(self.list(each.body, false)).collect()
    }

    fn take_turns(&mut self, group: Code, each: Loop<'a>, turn: Vec<Op<'a>>) {
        let next = Code::Found(self.name(each.name), flowing(group, "next", []).into());
        self.ops.push(Op::While(next, turn));
    }

    /// Names what a loop goes through.
    fn named(&mut self, name: &str, value: Code) -> Code {
        let name = self.scope.variables.passing(name);
        self.ops.push(Op::Let { name: name.clone(), is_set: true, value });
        Code::word(name)
    }
}

impl Scope<'_> {
    /// The runtime's `Members`. `whose` lowers the entity after the `of` of a whole group.
    pub(super) fn members(&self, members: &Members, whose: impl FnOnce(&Expr) -> Code) -> Code {
        match members {
            Members::Targets => Code::change("targets", [self.borrowed()]),
            Members::All => Code::change("living", []),
            Members::Of(group, who) => {
                Code::change("members", [names::case("Group", group), whose(who)])
            }
            Members::Pile(pile, of) => {
                Code::change("pile", [self.lowerer.names.code(*pile), whose(of)])
            }
            Members::Near(near) => self.near(near),
        }
    }
}

/// The call of a method that takes the world first, and may stop the block.
fn flowing<const N: usize>(receiver: Code, method: &str, rest: [Code; N]) -> Code {
    Code::Try(receiver.method(method, [Code::word(quote!(world))].into_iter().chain(rest)).into())
}
