//! What the player reads.

use ledger_runtime::{About, Named};

use super::*;

calls! {
    /// The name that the player reads for an entity or a thing.
    manages label(session, entity: Entity) -> Text = session.label(entity.into())?;
    /// Its text, with its values as they stand.
    manages text(session, entity: Entity) -> Text = session.text(entity.into())?;
    /// The range of each `show` line that its text could name.
    reads shows(world, entity: Present) -> List<Tooltip> = world.shows(entity);
    /// An ability's label.
    manages ability_label(session, ability: Ability) -> Text = session.label(About::Ability(ability))?;
    /// An ability's text, as an actor would use it.
    manages ability_text(session, actor: Entity, ability: Ability; arguments: List<Argument>) -> Text =
        session.text(About::Act(actor, call_of(ability, arguments)?))?;
    /// An effect's label.
    manages effect_label(session, effect: Effect) -> Text = session.label(About::Effect(effect))?;
    /// An effect's text, with its `show` lines at 0.
    manages effect_text(session, effect: Effect) -> Text = session.text(About::Effect(effect))?;
    /// An effect's text, as an instance has it.
    manages instance_text(session, id: InstanceId) -> Text = session.text(id.into())?;
    /// The range of each `show` line of an instance.
    reads instance_shows(world, id: InstanceId) -> List<Tooltip> = world.shows(id);
    /// An archetype's label.
    manages archetype_label(session, archetype: Archetype) -> Text = session.label(About::Archetype(archetype))?;
    /// An archetype's text, with its `show` lines at 0.
    manages archetype_text(session, archetype: Archetype) -> Text = session.text(About::Archetype(archetype))?;
    /// A pile's label.
    manages pile_label(session, pile: Pile) -> Text = session.label(About::Pile(pile))?;
    /// A pile's text.
    manages pile_text(session, pile: Pile) -> Text = session.text(About::Pile(pile))?;
    /// A pool's label.
    manages pool_label(session, pool: Pool) -> Text = session.label(About::Pool(pool))?;
    /// A pool's text.
    manages pool_text(session, pool: Pool) -> Text = session.text(About::Pool(pool))?;
    /// A stat's label.
    manages stat_label(session, stat: Stat) -> Text = session.label(About::Stat(stat))?;
    /// A stat's text.
    manages stat_text(session, stat: Stat) -> Text = session.text(About::Stat(stat))?;
    /// Another pattern, such as a translation, with the values of the last label or text that was read.
    manages fill(session, pattern: Str) -> Str =
        session.text.as_ref().ok_or_else(|| Error::new("no text has been read"))?.fill(&pattern)?.to_string();

    /// An ability's name, as the catalog spells it.
    reads ability_name(_world, ability: Ability) -> Name = ability.name();
    /// The comment above an ability.
    reads ability_doc(_world, ability: Ability) -> Name = ability.doc();
    /// An archetype's name, as the catalog spells it.
    reads archetype_name(_world, archetype: Archetype) -> Name = archetype.name();
    /// The comment above an archetype.
    reads archetype_doc(_world, archetype: Archetype) -> Name = archetype.doc();
    /// An effect's name, as the catalog spells it.
    reads effect_name(_world, effect: Effect) -> Name = effect.name();
    /// The comment above an effect.
    reads effect_doc(_world, effect: Effect) -> Name = effect.doc();
    /// A pool's name, as the catalog spells it.
    reads pool_name(_world, pool: Pool) -> Name = pool.name();
    /// The comment above a pool.
    reads pool_doc(_world, pool: Pool) -> Name = pool.doc();
    /// A stat's name, as the catalog spells it.
    reads stat_name(_world, stat: Stat) -> Name = stat.name();
    /// The comment above a stat.
    reads stat_doc(_world, stat: Stat) -> Name = stat.doc();
}

impl<C: Bound> Session<C> {
    fn label(&mut self, about: About<C>) -> Result<&runtime::Text<C>> {
        let text = self.read(|world| world.label(about))?;
        Ok(self.text.insert(text))
    }

    fn text(&mut self, about: About<C>) -> Result<&runtime::Text<C>> {
        let text = self.read(|world| world.text(about))?;
        Ok(self.text.insert(text))
    }
}
