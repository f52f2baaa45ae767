//! An index of what each name means and where it is used, for editors and the site.
//!
//! It is filled while names are resolved, so it holds all that could be resolved even when the
//! content has errors. A definition is identified by the span of its name, which is the same for
//! every catalog and play that reads its file.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::Text;
use crate::source::{FileId, Sources, Span};

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    definitions: BTreeMap<Span, Definition>,
    references: BTreeSet<Reference>,
    /// For each catalog or play that was named, the files that it reads, itself included.
    readings: BTreeMap<FileId, Vec<FileId>>,
    /// Each path that is written, with the file that it names.
    links: BTreeMap<Span, FileId>,
    /// The text that rows and tables gave.
    expansions: BTreeSet<FileId>,
    /// The row of each sheet's header.
    headers: BTreeMap<FileId, usize>,
    /// The labels and texts of each definition, by key.
    texts: BTreeMap<Span, BTreeMap<String, Text>>,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub kind: Kind,
    /// Of its name. For a name that is never declared, such as a refusal, of its first use.
    pub span: Span,
    /// All the lines of a declaration. For a `let`, a loop name, an entity, or a parameter of a
    /// formula or routine, the text in which it can be used.
    pub extent: Span,
    pub doc: String,
    /// The definition that holds it: the effect of a kept value, the choice of a member.
    pub owner: Option<Span>,
}

/// A use of a name. One that may mean several things, such as an offer that two professions have,
/// has a reference to each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    pub span: Span,
    pub target: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Const,
    Formula,
    Table,
    Choice,
    Member,
    Stat,
    Pool,
    Item,
    Coins,
    Coin,
    Stage,
    Tag,
    Event,
    Pile,
    Archetype,
    /// Its name is also that of its `use` and its `worn`.
    Thing,
    Ability,
    Effect,
    Routine,
    Draw,
    Outcome,
    Species,
    Profession,
    Offer,
    Reason,
    SharedCooldown,
    Rivalry,
    Parameter,
    Kept,
    Show,
    Local,
    LoopName,
    Entity,
    Row,
}

impl Symbols {
    /// In source order.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.values()
    }

    /// In source order.
    pub fn references(&self) -> impl Iterator<Item = Reference> {
        self.references.iter().copied()
    }

    pub fn definition(&self, span: Span) -> Option<&Definition> {
        self.definitions.get(&span)
    }

    /// The name that touches an offset, be it a definition or a use, and what it means.
    pub fn at(&self, file: FileId, offset: u32) -> Option<(Span, &Definition)> {
        let last = Span { file, start: offset, end: u32::MAX };
        let touches = |span: Span| span.file == file && offset <= span.end;
        let defined = self.definitions.range(..=last).next_back().filter(|(at, _)| touches(**at));
        defined.map(|(span, definition)| (*span, definition)).or_else(|| {
            let used = self.references.range(..=Reference { span: last, target: last }).next_back();
            let used = used.filter(|reference| touches(reference.span))?;
            Some((used.span, self.definition(used.target)?))
        })
    }

    /// Every place that must change if a definition is renamed, in source order: itself, its uses,
    /// and any other definition that shares a use with it.
    pub fn occurrences(&self, definition: Span) -> Vec<Span> {
        let mut found = BTreeSet::from([definition]);
        loop {
            let count = found.len();
            for Reference { span, target } in self.references() {
                if found.contains(&span) || found.contains(&target) {
                    found.extend([span, target]);
                }
            }
            if found.len() == count {
                return found.into_iter().collect();
            }
        }
    }

    /// The definitions whose bare name may be written at an offset. Those of another
    /// declaration's parameters, kept values and tooltips are left out: see [`Symbols::owned_by`].
    pub fn visible_at(&self, file: FileId, offset: u32) -> impl Iterator<Item = &Definition> {
        let readings = self.readings.values().filter(|files| files.contains(&file));
        let files: BTreeSet<FileId> = readings.flatten().copied().collect();
        let covers = move |extent: Span| {
            extent.file == file && extent.start <= offset && offset <= extent.end + 1
        };
        self.definitions().filter(move |definition| match definition.kind {
            Kind::Local | Kind::LoopName | Kind::Entity => covers(definition.extent),
            Kind::Parameter | Kind::Kept | Kind::Show => {
                let owner = definition.owner.and_then(|owner| self.definition(owner));
                covers(owner.unwrap_or(definition).extent)
            }
            Kind::Row => definition.span.file == file,
            _ => files.contains(&definition.span.file),
        })
    }

    pub fn owned_by(&self, owner: Span) -> impl Iterator<Item = &Definition> {
        self.definitions().filter(move |definition| definition.owner == Some(owner))
    }

    /// Each path that is written, with the file that it names.
    pub fn links(&self) -> impl Iterator<Item = (Span, FileId)> {
        self.links.iter().map(|(span, file)| (*span, *file))
    }

    pub fn expansions(&self) -> impl Iterator<Item = FileId> {
        self.expansions.iter().copied()
    }

    pub(crate) fn add_expansions(&mut self, files: &[FileId]) {
        self.expansions.extend(files);
    }

    pub fn header(&self, sheet: FileId) -> Option<usize> {
        self.headers.get(&sheet).copied()
    }

    /// The files that a catalog or play reads, with itself and the text that its rows gave.
    pub fn read_by(&self, file: FileId) -> &[FileId] {
        self.readings.get(&file).map_or(&[], Vec::as_slice)
    }

    /// A name that is written in a `rows` block is noted there, once. One that a cell gives keeps
    /// its own span, since one cell can give several.
    pub(crate) fn add(
        &mut self,
        sources: &Sources,
        definitions: Vec<Definition>,
        references: Vec<Reference>,
    ) {
        let place = |span| if sources.cell(span).is_some() { span } else { sources.in_block(span) };
        self.definitions.extend(definitions.into_iter().map(|each| {
            let (span, owner) = (place(each.span), each.owner.map(place));
            let extent =
                if span == each.span { each.extent } else { sources.in_block(each.extent) };
            (span, Definition { span, extent, owner, ..each })
        }));
        let references = references.into_iter();
        self.references.extend(
            references.map(|it| Reference { span: place(it.span), target: place(it.target) }),
        );
    }

    /// The label and the text of a definition, and those of a thing's `use` and `worn`.
    pub fn texts_of(&self, definition: Span) -> impl Iterator<Item = &Text> {
        self.texts.get(&definition).into_iter().flat_map(BTreeMap::values)
    }

    pub(crate) fn add_texts(&mut self, texts: Vec<Text>) {
        for text in texts {
            self.texts.entry(text.declared).or_default().insert(text.key.clone(), text);
        }
    }

    pub(crate) fn add_link(&mut self, path: Span, file: FileId) {
        self.links.insert(path, file);
    }

    pub(crate) fn add_sheet(&mut self, path: Span, sheet: FileId, header: usize) {
        self.add_link(path, sheet);
        self.headers.insert(sheet, header);
    }

    pub(crate) fn add_reading(&mut self, root: FileId, files: Vec<FileId>) {
        self.readings.insert(root, files);
    }
}

impl Definition {
    pub(crate) fn new(name: &crate::syntax::ast::Name, kind: Kind, extent: Span) -> Self {
        let (name, span) = (name.text.clone(), name.span);
        Self { name, kind, span, extent, doc: String::new(), owner: None }
    }
}

impl Kind {
    /// What a message calls it.
    pub fn noun(self) -> &'static str {
        self.described().split_once(' ').map_or("", |(_, noun)| noun)
    }

    /// Its noun, after "a" or "an".
    pub fn described(self) -> &'static str {
        match self {
            Self::Const => "a constant",
            Self::Formula => "a formula",
            Self::Table => "a table",
            Self::Choice => "a choice",
            Self::Member => "a choice member",
            Self::Stat => "a stat",
            Self::Pool => "a pool",
            Self::Item => "an item",
            Self::Coins => "a `coins` pool",
            Self::Coin => "a coin",
            Self::Stage => "a stage",
            Self::Tag => "a tag",
            Self::Event => "an event",
            Self::Pile => "a pile",
            Self::Archetype => "an archetype",
            Self::Thing => "a thing",
            Self::Ability => "an ability",
            Self::Effect => "an effect",
            Self::Routine => "a routine",
            Self::Draw => "a draw",
            Self::Outcome => "an outcome",
            Self::Species => "a species",
            Self::Profession => "a profession",
            Self::Offer => "an offer",
            Self::Reason => "a refusal",
            Self::SharedCooldown => "a shared cooldown",
            Self::Rivalry => "a `strongest` group",
            Self::Parameter => "a parameter",
            Self::Kept => "a kept value",
            Self::Show => "a tooltip value",
            Self::Local => "a `let` name",
            Self::LoopName => "a loop name",
            Self::Entity => "an entity",
            Self::Row => "a row",
        }
    }
}
