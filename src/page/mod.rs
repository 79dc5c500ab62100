//! The host that runs the screen in a browser. The script in `assets/page` is its other half: it
//! sends requests, and shows the messages that it gets back.
//!
//! There is one thread. A job pauses every few milliseconds, and requests are handled meanwhile.

mod boundary;
mod cells;
mod jobs;
mod level;
mod messages;
mod products;
mod session;

pub(crate) use level::Level;
pub(crate) use products::product;
