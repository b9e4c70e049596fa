//! Keeps the camera out of walls.
//!
//! A sphere that holds the near plane starts at a clear point, and is swept along three segments in turn: up to the
//! pivot's height, sideways to the pivot, and back along the arm. A blocked one shortens at once, waits, and eases out.

use glam::Vec3;

use super::settings::CollisionSettings;
use crate::ease::approach;

/// Metres by which each sweep's sphere is smaller than the last. With less, one starts in contact and misses the wall.
const SKIN: f32 = 0.004;
/// Metres within which two lengths are the same. With less, rounding keeps a segment from returning to full length.
const LENGTH_TOLERANCE: f32 = 0.001;
/// Metres above the anchor at which the first query starts. Many targets have their origin exactly on the floor, from
/// where the way out could be up or down. It must be less than `SKIN`.
const START_LIFT: f32 = 0.002;
pub const RISE: usize = 0;
const SIDE: usize = 1;
const ARM: usize = 2;
/// One for the start, one for each segment, and one for head room.
pub const SPHERES: usize = 5;

/// The world, without the camera's target.
pub trait Obstacles {
    /// If `from` is inside a solid, the point just outside where the line to `to` leaves it.
    fn find_exit(&mut self, from: Vec3, to: Vec3) -> Option<Vec3>;

    fn is_clear(&mut self, centre: Vec3, radius: f32) -> bool;

    /// A place near `centre` where the sphere touches nothing.
    fn depenetrate(&mut self, centre: Vec3, radius: f32) -> Vec3;

    /// How far a sphere that starts clear can go, if that is less than `length`.
    fn sweep(&mut self, from: Vec3, direction: Vec3, length: f32, radius: f32) -> Option<f32>;
}

pub struct EmptySpace;

impl Obstacles for EmptySpace {
    fn find_exit(&mut self, _: Vec3, _: Vec3) -> Option<Vec3> {
        None
    }

    fn is_clear(&mut self, _: Vec3, _: f32) -> bool {
        true
    }

    fn depenetrate(&mut self, centre: Vec3, _: f32) -> Vec3 {
        centre
    }

    fn sweep(&mut self, _: Vec3, _: Vec3, _: f32, _: f32) -> Option<f32> {
        None
    }
}

/// The boom as it would be in empty space.
#[derive(Clone, Copy, Debug)]
pub struct Boom {
    pub anchor: Vec3,
    /// If the anchor is inside the target's body, how far that body reaches up and down from it.
    pub body_reach: Option<f32>,
    pub up: Vec3,
    pub rise: Vec3,
    pub side: Vec3,
    pub arm: Vec3,
    pub radius: f32,
    /// The pivot stays this much farther from walls than the camera does, or the arm would have no room to swing.
    pub pivot_gap: f32,
}

impl Boom {
    pub fn radii(&self) -> [f32; SPHERES] {
        [3.0 * SKIN, 2.0 * SKIN, SKIN, 0.0, 3.0 * SKIN + self.pivot_gap].map(|extra| self.radius + extra)
    }

    /// No wall passes through the target's body, so one query can often stand for the escape and the first segment.
    pub fn has_head_room(&self, world: &mut impl Obstacles) -> bool {
        let [.., radius] = self.radii();
        self.body_reach.is_some_and(|reach| self.rise.length() <= reach + radius)
            && world.is_clear(self.anchor + self.rise, radius)
    }

    /// The move from the anchor to a place where the first sweep can start.
    pub fn escape(&self, world: &mut impl Obstacles) -> Vec3 {
        let end = self.anchor + self.rise + self.side + self.arm;
        let may_be_buried = self.body_reach.is_none() && self.arm != Vec3::ZERO;
        let start = self.anchor + self.up * START_LIFT;
        let surface = may_be_buried.then(|| world.find_exit(start, end + self.up * START_LIFT)).flatten();
        let clear = world.depenetrate(surface.unwrap_or(start), self.radii()[0]);
        if clear == start { Vec3::ZERO } else { clear - self.anchor }
    }

    /// How much of the way up from the anchor `pivot` is, from 0 to 1.
    pub fn share_of_rise(&self, pivot: Vec3) -> f32 {
        let (up, height) = self.rise.normalize_and_length();
        if height > LENGTH_TOLERANCE { ((pivot - self.anchor).dot(up) / height).clamp(0.0, 1.0) } else { 1.0 }
    }
}

/// One sweep that the boom needs.
#[derive(Clone, Copy)]
pub struct Segment {
    pub index: usize,
    pub from: Vec3,
    pub direction: Vec3,
    pub length: f32,
    pub radius: f32,
}

impl Segment {
    pub fn sweep(&self, world: &mut impl Obstacles) -> Option<f32> {
        world.sweep(self.from, self.direction, self.length, self.radius)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Spring {
    /// `None` at full length.
    shortened_to: Option<f32>,
    hold: f32,
}

impl Spring {
    fn advance(&mut self, wanted: f32, room: f32, settings: &CollisionSettings, delta: f32) -> f32 {
        let before = self.shortened_to.unwrap_or(wanted);
        let length = if room < wanted && room <= before + LENGTH_TOLERANCE {
            self.hold = settings.collision_hold_time;
            room
        } else {
            let easing_time = (delta - self.hold).max(0.0);
            self.hold = (self.hold - delta).max(0.0);
            let goal = room.min(wanted);
            if self.hold > 0.0 { before } else { approach(before, goal, settings.collision_half_life, easing_time) }
        };
        self.shortened_to = (length < wanted - LENGTH_TOLERANCE).then_some(length);
        length.min(wanted)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Springs([Spring; 3]);

impl Springs {
    /// Returns where the pivot and the camera end up.
    pub fn extend(
        &mut self,
        boom: &Boom,
        escape: Vec3,
        mut sweep: impl FnMut(Segment) -> Option<f32>,
        settings: &CollisionSettings,
        delta: f32,
    ) -> (Vec3, Vec3) {
        let mut travel = |index: usize, from: Vec3, motion: Vec3| {
            let (direction, wanted) = motion.normalize_and_length();
            let gap = if index == ARM { 0.0 } else { boom.pivot_gap };
            let radius = boom.radii()[index + 1];
            let hit = (wanted > LENGTH_TOLERANCE)
                .then(|| sweep(Segment { index, from, direction, length: wanted + gap, radius }));
            let room = hit.flatten().map_or(f32::INFINITY, |free| (free - gap).max(0.0));
            from + direction * self.0[index].advance(wanted, room, settings, delta)
        };
        let raised = travel(RISE, boom.anchor + escape, boom.rise - escape);
        let pivot = travel(SIDE, raised, boom.side);

        // The arm still ends where it would have, unless that end is behind the surface that moved the pivot.
        let moved = pivot - (boom.anchor + boom.rise + boom.side);
        let (away, depth) = moved.normalize_and_length();
        (pivot, travel(ARM, pivot, boom.arm - away * boom.arm.dot(away).clamp(0.0, depth)))
    }
}
