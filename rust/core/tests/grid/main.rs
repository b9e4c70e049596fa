//! Seeded property tests of the grid rules, on maps that the tests make.

mod paths;
mod stepping;
mod world;
