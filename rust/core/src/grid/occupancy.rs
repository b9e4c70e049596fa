//! Who stands where. A stepper holds one cell: the one it stands on or is stepping onto.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use glam::IVec2;
use hashbrown::HashTable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupant {
    pub id: i64,
    pub cell: IVec2,
    /// The groups that it is in, one bit each.
    pub groups: u32,
}

/// Steppers that pass through each other can share a cell, so a cell may have several entries.
#[derive(Default)]
pub struct Occupancy(HashTable<Occupant>);

fn hash(cell: IVec2) -> u64 {
    FixedState::default().hash_one(cell)
}

impl Occupancy {
    pub fn hold(&mut self, occupant: Occupant) {
        self.0.insert_unique(hash(occupant.cell), occupant, |other| hash(other.cell));
    }

    pub fn release(&mut self, occupant: Occupant) {
        if let Ok(entry) = self.0.find_entry(hash(occupant.cell), |other| *other == occupant) {
            entry.remove();
        }
    }

    pub fn has_only(&self, id: i64) -> bool {
        self.0.len() <= 1 && self.0.iter().all(|occupant| occupant.id == id)
    }

    pub fn at(&self, cell: IVec2) -> impl Iterator<Item = &Occupant> {
        self.0.iter_hash(hash(cell)).filter(move |occupant| occupant.cell == cell)
    }
}
