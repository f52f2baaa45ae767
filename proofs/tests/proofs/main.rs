//! The runtime's promises. They are one test binary, since each takes long to link.

mod properties;
mod scenario;
mod support;
