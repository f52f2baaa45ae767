//! What a game calls. It turns ids into rows, asks the engine, and turns the answer back.

mod abilities;
mod calls;
mod doer;
mod draws;
mod effects;
mod refusal;
mod traders;
mod view;
mod world;

pub use abilities::{CastState, Price, Tooltip};
pub use calls::{AbilityCall, Application, ArchetypeStruct, GrantedTo, Setup, Targets, Value};
pub use doer::Doer;
pub use draws::{DrawEnum, Odds, Outcome};
pub use effects::{Breakdown, Instance, Modifier, Origin};
pub use refusal::Refusal;
pub use traders::{OfferState, Receipt, TraderState};
pub use view::View;
pub use world::World;
