//! One level stride: walls stop it or turn it aside, and never lift it.

use glam::Vec3;

use super::fence::{Fence, add_rails, squeeze};
use super::footing::LEEWAY;
use super::{Contact, Footing, Plane, SKIN, Solver, World, flat, gradient};

pub(super) const MOST_QUERIES: usize = 8;
/// The probe has seen everything this near to where it was asked.
pub(super) const SEEN: f32 = SKIN / 2.0;
/// A surface that faces sideways less than this would have to shove the body far to clear it.
const SHALLOW: f32 = 0.3;
const LEVEL: f32 = 0.005;
const FLAT: f32 = 0.999;
const OVERHANG: f32 = -0.1;

/// Where the feet are for some place on the ground plan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub at: Vec3,
    pub footing: Option<Footing>,
}

impl<W: World> Solver<'_, W> {
    /// Moves without a floor, at one height. `guess` is where the move will probably end, such as along the wall that
    /// was in the way last time: a good one saves a query. Returns where it does end.
    pub fn glide(&mut self, from: Vec3, motion: Vec3, guess: Vec3) -> Vec3 {
        let (count, part) = self.strides(motion, f32::INFINITY);
        let (mut at, mut guess, mut lift) = (from, guess * part, 0.0);
        for _ in 0..count {
            let next = self.slide(at, motion * part, guess, |solver, to| solver.hover(at, to, &mut lift)).at;
            guess = next - at;
            if std::mem::replace(&mut at, next) == next {
                break;
            }
            guess = guess.clamp_length_max(motion.length() * part);
        }
        at
    }

    /// Goes straight at one height, and returns the free part of `motion` and what ends it.
    pub fn cast(&mut self, motion: Vec3) -> Option<(f32, Contact)> {
        let (count, part) = self.strides(motion, f32::INFINITY);
        let mut lift = 0.0;
        for stride in 1..=count {
            let (mut reached, mut found) = (stride as f32 * part, None);
            // A curved surface is met a little later than its plane says, so the plane is measured again from nearer.
            for _ in 0..2 {
                self.hover(motion * (stride - 1) as f32 * part, motion * reached, &mut lift);
                let in_the_way = self.contacts.iter().filter(|contact| {
                    (contact.depth > 0.0 || found.is_some()) && contact.normal.dot(motion) < -LEVEL * motion.length()
                });
                let backed_off =
                    in_the_way.map(|contact| (reached + contact.depth / contact.normal.dot(motion), *contact));
                let Some((free, contact)) = backed_off.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
                reached = free.clamp((stride - 1) as f32 * part, stride as f32 * part);
                found = Some((reached, contact));
            }
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// The longest move that is made in full.
    pub fn range(&self) -> f32 {
        super::MOST_STRIDES as f32 * self.hull.thickness() / 2.0
    }

    /// A body that was placed sunk in the floor is tested as if it stood on it.
    fn hover(&mut self, from: Vec3, at: Vec3, lift: &mut f32) -> Spot {
        self.touch(at + Vec3::Y * *lift, 0.0);
        if *lift == 0.0 && !self.contacts.is_empty() {
            let (above, depth) = (self.hull.half.y * 1.1, self.sole_depth());
            let floor = self.ray(from + Vec3::Y * above, Vec3::NEG_Y * (above - depth + 2.0 * LEEWAY));
            if let Some(floor) = floor.filter(|floor| flat(floor.normal).length() < LEVEL) {
                *lift = floor.point.y - at.y;
                self.touch(at + Vec3::Y * *lift, 0.0);
            }
        }
        // A flat sole that has gone further over something low than it is deep in it is told to go up, which it cannot.
        let (back, way) = (from - at).normalize_and_length();
        for contact in
            self.contacts.iter_mut().filter(|contact| contact.normal.y > FLAT && contact.depth > 0.0 && way > 0.0)
        {
            (contact.normal, contact.depth) = (back, way);
        }
        Spot { at, footing: None }
    }

    /// `place` finds the height for a place on the ground plan, and leaves in `contacts` only the walls there.
    pub(super) fn slide(
        &mut self,
        from: Vec3,
        motion: Vec3,
        guess: Vec3,
        mut place: impl FnMut(&mut Self, Vec3) -> Spot,
    ) -> Spot {
        let target = from + motion;
        let mut at = from + guess;
        let (mut fence, mut is_escaping) = (Fence::default(), false);
        for _ in 0..MOST_QUERIES {
            self.near_edge = false;
            let spot = place(self, at);
            for contact in &self.contacts {
                add_wall(&mut fence, contact, &spot, from);
            }
            let next = self.nearest_level(&fence, from, target);
            if next.distance(at) <= if self.near_edge { self.noise } else { SEEN } {
                fence.report(next, &mut self.blockers);
                if let Some(depth) = self.doubt(from, motion, at, next).filter(|_| next != from) {
                    let start = place(self, from);
                    if self.is_shallower_than(depth) {
                        return self.come_to(start, from, from);
                    }
                }
                return self.come_to(spot, next, from);
            }
            fence.keep_binding(next);
            (at, is_escaping) = self.approach(at, next);
        }
        fence.report(at, &mut self.blockers);
        let start = place(self, from);
        if is_escaping && !self.is_shallower_than(SKIN) {
            return place(self, at);
        }
        self.come_to(start, from, from)
    }

    /// Planes only stand in for surfaces, and can lead a body in or far off when the start had neither fault. For such
    /// a stride, returns the depth below which the start is the better place.
    pub(super) fn doubt(&self, from: Vec3, motion: Vec3, asked: Vec3, next: Vec3) -> Option<f32> {
        let left = |contact: &Contact| contact.depth - contact.normal.dot(next - asked);
        let (depth, tolerated) = (self.contacts.iter().map(left).fold(0.0, f32::max), 4.0 * self.noise);
        if depth > tolerated {
            return Some(depth - self.noise);
        }
        (next.distance(from) > motion.length() + self.hull.thickness() / 2.0 + SKIN).then_some(tolerated)
    }

    pub(super) fn is_shallower_than(&self, depth: f32) -> bool {
        self.contacts.iter().all(|contact| contact.depth < depth)
    }

    /// The next place to ask. A long way out of something is gone in parts, so that no thin wall is skipped; the flag
    /// says that more is left.
    pub(super) fn approach(&self, at: Vec3, next: Vec3) -> (Vec3, bool) {
        let part = at.move_towards(next, self.hull.thickness() * 0.75);
        (part, part != next)
    }

    fn nearest_level(&self, fence: &Fence, from: Vec3, target: Vec3) -> Vec3 {
        if fence.is_empty() {
            return target;
        }
        let mut planes = fence.planes();
        add_rails(&mut planes, self.locked, &self.frame, from);
        let next = squeeze(&planes, from, target);
        if next != target && next.distance(from) < self.noise / 10.0 { from } else { next.with_y(from.y) }
    }

    /// Follows the ground for the last little way. A body that has not moved keeps its exact height.
    fn come_to(&self, mut spot: Spot, next: Vec3, from: Vec3) -> Spot {
        let rise = spot.footing.map_or(0.0, |footing| gradient(footing.normal).dot(next - spot.at));
        spot.at = next.with_y(spot.at.y + rise);
        if next == from && (spot.at.y - from.y).abs() < 2.0 * self.noise {
            spot.at = from;
        }
        spot
    }
}

/// The wall as met by a body that follows the ground: a level ceiling over a rising floor is one too.
fn add_wall(fence: &mut Fence, contact: &Contact, spot: &Spot, from: Vec3) {
    let climbed_edge = spot.footing.and_then(|footing| footing.edge).filter(|_| spot.at.y > from.y);
    if let Some(outward) = climbed_edge.filter(|_| contact.normal.y < OVERHANG && contact.depth > 0.0) {
        fence.add(Plane::through(from, outward), *contact);
    }
    let slope = spot.footing.map_or(Vec3::ZERO, |footing| gradient(footing.normal));
    let (normal, sideways) = (flat(contact.normal) + slope * contact.normal.y).normalize_and_length();
    if sideways < LEVEL {
        return;
    }
    let plane = Plane { normal, offset: normal.dot(spot.at) + contact.depth / sideways };
    let never_shoves =
        sideways < SHALLOW || contact.body.gives_way() || climbed_edge.is_some() && contact.normal.y < OVERHANG;
    fence.add(if never_shoves { plane.allowing(from) } else { plane }, *contact);
}
