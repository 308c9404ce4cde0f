//! Files as they are handed in: in folders or zips, named by a course system, and among litter.
//! This folder builds and runs nothing.

pub(crate) mod archives;
pub(crate) mod entry;
pub(crate) mod ignore;
pub(crate) mod layout;
pub(crate) mod listing;
pub(crate) mod student_file;
pub(crate) mod unpacking;
mod zip_file;

pub use entry::Ungraded;
pub use layout::System;
