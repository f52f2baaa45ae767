//! What a game calls. It checks ids, takes the steps, and puts the answer in the game's terms.

mod abilities;
mod about;
mod asking;
mod calls;
mod draws;
mod effects;
mod limits;
mod space;
mod statements;
mod text;
mod things;
mod timers;
mod traders;
mod view;
mod world;

pub use abilities::{CastState, Price, Times, Tooltip};
pub use about::About;
pub use asking::Asked;
pub use calls::{ArchetypeStruct, GrantedTo, Setup, Targets, Value};
pub use draws::{DrawEnum, Odds};
pub use effects::{Breakdown, Instance, Modifier, Origin};
pub use space::PlaceError;
pub use statements::{Attributed, Doer};
pub use text::Text;
pub use things::Usable;
pub use traders::{OfferState, Receipt, TraderState, TunedTerms};
pub use view::View;
pub use world::World;

pub use crate::steps::frames::{AbilityCall, Application};
pub use crate::steps::refusal::Refusal;
