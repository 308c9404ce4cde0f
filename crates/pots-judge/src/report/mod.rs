//! A file for each kind of report. They read results and nothing else, and no worker prints.

pub mod class;
mod colours;
pub mod csv;
mod explain;
pub mod feedback;
pub mod json;
pub mod junit;
pub mod roster;
mod row;
mod sheet;
pub mod snapshots;
pub mod terminal;
