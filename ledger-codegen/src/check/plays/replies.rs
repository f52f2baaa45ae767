//! What follows `answer` and `among`.

use super::*;
use crate::check::scope::all;

impl Scope<'_> {
    pub(super) fn answer(&mut self, written: &[ast::Expr]) -> Option<Reply> {
        self.context = Context::without_dice(Owner::Play, "an answer");
        if let [ast::Expr { kind: ast::ExprKind::Name(name), .. }] = written
            && name.text == "none"
            && self
                .locals
                .find("none")
                .is_none_or(|(_, local)| local.ty.is_some_and(|ty| ty != Type::Entity))
            && self.names.find("none", Kind::Member).is_none()
        {
            return Some(Reply::Entities(Vec::new()));
        }
        match self.reply(written)? {
            Reply::Members(members) if members.len() > 1 => self.error(
                written[1].span,
                "an answer names one member of a choice",
                "answer each question on a line of its own",
            ),
            reply @ (Reply::Members(_) | Reply::Entities(_)) => Some(reply),
        }
    }

    /// The first settles whether they are entities or the members of a choice.
    pub(super) fn reply(&mut self, written: &[ast::Expr]) -> Option<Reply> {
        let is_member = |it: &ast::Expr| matches!(&it.kind, ast::ExprKind::Name(name) if self.names.find(&name.text, Kind::Member).is_some());
        if !written.first().is_some_and(is_member) {
            return all(written.iter().map(|who| self.entity(who))).map(Reply::Entities);
        }
        let members = written.iter().map(|member| {
            let ast::ExprKind::Name(name) = &member.kind else {
                let message = format!("`{}` is not a member of a choice", self.quoted(member.span));
                return self.error(
                    member.span,
                    message,
                    "the options of a question are all members, or all entities",
                );
            };
            self.declared(name, Kind::Member).map(|_| name.text.clone())
        });
        all(members).map(Reply::Members)
    }
}
