//! Points, distances and near groups.

use quote::quote;

use super::form::Code;
use super::{Ops, Scope, names};
use crate::model::*;

const AXES: [&str; 3] = ["x", "y", "z"];

impl Ops<'_, '_> {
    pub(super) fn place(&mut self, placings: &[(Expr, Point)]) -> Code {
        let placings = placings.iter().zip(1..).map(|((who, at), number)| {
            let suffix = format!("_{number}");
            Code::Tuple(vec![
                self.argument(&format!("target{suffix}"), who),
                self.point(at, &suffix),
            ])
        });
        Code::change("place", [Code::Array(placings.collect())])
    }

    /// `suffix` ends the name of a coordinate that is worked out first.
    pub(super) fn point(&mut self, at: &Point, suffix: &str) -> Code {
        point(
            at.iter()
                .zip(AXES)
                .map(|(it, axis)| self.argument(&format!("{axis}{suffix}"), it))
                .collect(),
        )
    }
}

impl Scope<'_> {
    pub(super) fn distance(&self, from: &Expr, to: &Spot) -> Code {
        self.reading_of(from, |from| match to {
            Spot::Entity(other) => {
                self.reading_as("other", other, |to| Code::read("distance", [from, to]))
            }
            Spot::Point(at) => {
                self.at_point(at, Vec::new(), |to| Code::read("distance_to", [from, to]))
            }
        })
    }

    /// The runtime's `Members`.
    pub(super) fn near(&self, near: &Near) -> Code {
        let Some(whose) = near.members.whose() else {
            return self.near_to(near, Code::word(quote!(NOBODY)));
        };
        let whose = self.expr(whose);
        // With no other centre it is needed twice, and only a plain name is worth repeating.
        let is_repeated =
            near.centre.is_none() && !matches!(whose, Code::Word(_) | Code::Field(..));
        if !is_repeated && !whose.takes_world() {
            return self.near_to(near, whose);
        }
        let name = self.variables.passing("whose");
        Code::With(name.clone(), [whose, self.near_to(near, Code::word(name))].into())
    }

    fn near_to(&self, Near { members, radius, centre }: &Near, whose: Code) -> Code {
        self.reading_as("radius", radius, |radius| {
            let around = |centre| {
                let group = match members {
                    Members::All => Group::All,
                    Members::Of(group, _) => *group,
                    _ => {
                        let listed = self.members(members, |_| whose.clone());
                        return listed
                            .method("within", [Code::word(quote!(world)), centre, radius]);
                    }
                };
                Code::change("near", [names::case("Group", group), whose.clone(), centre, radius])
            };
            let position = |who| Code::read("position", [who]);
            match centre {
                None => around(position(whose.clone())),
                Some(Spot::Entity(who)) => {
                    self.reading_as("centre", who, |who| around(position(who)))
                }
                Some(Spot::Point(at)) => self.at_point(at, Vec::new(), around),
            }
        })
    }

    /// A read of the world about a point, of whose coordinates `done` are lowered.
    fn at_point(&self, at: &Point, mut done: Vec<Code>, read: impl FnOnce(Code) -> Code) -> Code {
        let Some(next) = at.get(done.len()) else { return read(point(done)) };
        self.reading_as(AXES[done.len()], next, |coordinate| {
            done.push(coordinate);
            self.at_point(at, done, read)
        })
    }
}

fn point(coordinates: Vec<Code>) -> Code {
    Code::plain(quote!(point), [Code::Array(coordinates)])
}
