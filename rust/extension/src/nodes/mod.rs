//! One module for each class.

pub mod link;

use crate::settings::Table;

pub const TABLES: &[Table] = &[];
