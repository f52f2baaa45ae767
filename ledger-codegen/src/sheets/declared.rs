//! The names that a catalog declares, which decide how a cell is read.

use std::collections::{HashMap, HashSet};

use crate::syntax::ast::{Declaration, Item, ItemKind, Member, MemberKind, Name};

#[derive(Default)]
pub struct Declared {
    /// Of every kind but tags.
    pub names: HashSet<String>,
    pub tags: HashSet<String>,
    /// For each declaration, its `show`s and what it is `like`.
    shows: HashMap<String, (Vec<String>, Option<String>)>,
}

impl Declared {
    pub fn of<'a>(items: impl Iterator<Item = &'a Item>) -> Self {
        let mut declared = Self::default();
        for item in items {
            let all = new_names(item).into_iter().chain(inner_names(item));
            declared.names.extend(all.map(|name| name.text.clone()));
            if let ItemKind::Tags { names, .. } = &item.kind {
                declared.tags.extend(names.iter().map(|tag| tag.name.text.clone()));
            } else if let Some((name, like, _)) = block_of(item) {
                let (shows, above) = declared.shows.entry(name.text.clone()).or_default();
                shows.extend(own_shows(item).map(str::to_owned));
                *above = above.take().or(like.map(|it| it.text.clone()));
            }
        }
        declared
    }

    /// Those that a declaration's texts can name.
    pub fn shows_of<'a>(&'a self, item: &'a Item) -> HashSet<String> {
        let starts =
            block_of(item).into_iter().flat_map(|(name, like, _)| like.into_iter().chain([name]));
        let chain = |start: &Name| {
            let above = |(_, like): &&(_, Option<String>)| self.shows.get(like.as_ref()?);
            // `like` may go round in a loop, which the checker reports.
            std::iter::successors(self.shows.get(&start.text), above).take(self.shows.len())
        };
        let inherited = starts.flat_map(chain).flat_map(|(shows, _)| shows).cloned();
        inherited.chain(own_shows(item).map(str::to_owned)).collect()
    }
}

/// The names that an item declares whatever else the catalog has.
pub fn new_names(item: &Item) -> Vec<&Name> {
    match &item.kind {
        ItemKind::Declaration(declared, Declaration::Choice(members)) => {
            members.iter().chain([declared]).map(|it| &it.name).collect()
        }
        ItemKind::Declaration(declared, Declaration::Coins(coins)) => {
            coins.iter().map(|(coin, _)| coin).chain([&declared.name]).collect()
        }
        ItemKind::Declaration(declared, _) => vec![&declared.name],
        ItemKind::Stages(stages) => stages.iter().map(|it| &it.name).collect(),
        _ => Vec::new(),
    }
}

/// Those that it declares for itself, or unless something else does.
pub fn inner_names(item: &Item) -> Vec<&Name> {
    if let ItemKind::ExtendChoice(_, members) = &item.kind {
        return members.iter().map(|it| &it.name).collect();
    }
    let names = members(item).flat_map(|member| match &member.kind {
        MemberKind::Entry(entry) => vec![&entry.declared.name],
        MemberKind::Offer(offer) => vec![&offer.declared.name],
        MemberKind::Keep(name, _) | MemberKind::Show(name, _) => vec![name],
        MemberKind::Takes(parameters) => parameters.iter().map(|it| &it.name).collect(),
        _ => Vec::new(),
    });
    names.collect()
}

fn own_shows(item: &Item) -> impl Iterator<Item = &str> {
    members(item).filter_map(|member| match &member.kind {
        MemberKind::Show(name, _) => Some(name.text.as_str()),
        _ => None,
    })
}

/// With those of a thing's `use` and `worn`.
fn members(item: &Item) -> impl Iterator<Item = &Member> {
    block_of(item).into_iter().flat_map(|(.., members)| members).flat_map(|member| {
        match &member.kind {
            MemberKind::Use(used) => &used.members[..],
            MemberKind::Wearing(worn) => worn,
            _ => std::slice::from_ref(member),
        }
    })
}

fn block_of(item: &Item) -> Option<(&Name, Option<&Name>, &[Member])> {
    match &item.kind {
        ItemKind::Declaration(declared, Declaration::Block { like, members, .. }) => {
            Some((&declared.name, like.as_ref(), members))
        }
        ItemKind::Extend { name, members, .. } => Some((name, None, members)),
        _ => None,
    }
}
