//! Horizontal moves: walls stop the body or turn it aside, and never lift it.

use glam::Vec3;

use super::plane_set::{PlaneSet, merge_blockers, solve_planes};
use super::tolerances::{
    CRUSH_DEPTH, FLAT_Y, HEIGHT_TOLERANCE, MAX_BACK_FACE_PUSH, MAX_ESCAPE_MOVE, MAX_ESCAPE_RATIO, MAX_SLIDE_ITERATIONS,
    MIN_HORIZONTAL, MIN_PUSHING_HORIZONTAL, OVERHANG_Y, PLACEMENT_REACH, PROBE_RANGE, SETTLED_DEPTH, SKIN,
};
use super::{BodyKind, Contact, Contacts, GroundHit, Plane, Solver, World, gradient, horizontal};

/// The body at one place in the horizontal plane: how high its feet are there, and what it touches.
#[derive(Debug, Default)]
pub(super) struct Placement {
    pub feet: Vec3,
    pub ground: Option<GroundHit>,
    /// The contacts that cannot be stood on.
    pub walls: Contacts,
    /// A step or a ledge is in reach, so a small shift can change the height a lot.
    pub near_edge: bool,
}

/// Where one substep ended.
#[derive(Debug)]
pub(super) struct Substep {
    pub feet: Vec3,
    pub ground: Option<GroundHit>,
    pub blockers: Contacts,
    /// What is still deep in the shape, since there is no way out of it.
    pub deep_contact: Option<Contact>,
    /// It ended clear of everything, and where its planes led.
    pub is_settled: bool,
}

impl Substep {
    pub fn new(feet: Vec3, ground: Option<GroundHit>, blockers: Contacts) -> Self {
        Self { feet, ground, blockers, deep_contact: None, is_settled: true }
    }

    /// Back at its start, with the ground and the blockers that it found.
    pub fn undone(self, from: Vec3) -> Self {
        let ground = self.ground.map(|ground| GroundHit { height: from.y, point: from, ..ground });
        Self::new(from, ground, self.blockers)
    }

    /// How much further sideways it went than anything explains. Negative for most.
    pub fn overshoot(&self, from: Vec3, motion: Vec3) -> f32 {
        // A body that has been lowered down a steep face is pushed on by that too.
        if has_crossed_back_face(&self.blockers, motion) && self.feet.y - from.y > motion.y.min(0.0) - SKIN {
            return 0.0;
        }
        horizontal(self.feet - from).length() - motion.length() - SKIN
    }
}

impl<W: World> Solver<'_, W> {
    /// Moves at one height, with no ground. `guess` is where the move will probably end, such as along the wall that
    /// was in the way last time: a good one saves a query. Returns where it does end, and what blocked it.
    pub fn slide(&mut self, motion: Vec3, guess: Vec3) -> (Vec3, Contacts) {
        let (count, part) = self.substeps(motion, f32::INFINITY);
        let (mut at, mut guess, mut lift, mut blockers) = (Vec3::ZERO, guess * part, 0.0, Contacts::new());
        for _ in 0..count {
            let (substep, _) =
                self.slide_substep(at, motion * part, guess, |solver, to| solver.place_level(at, to, &mut lift));
            merge_blockers(&mut blockers, &substep.blockers);
            let overshoot = substep.overshoot(at, motion * part);
            let is_thrown =
                overshoot > 0.0 && overshoot > MAX_ESCAPE_RATIO * deepest(&self.collide(at + Vec3::Y * lift, 0.0));
            if substep.feet == at || is_thrown {
                break;
            }
            (guess, at) = ((substep.feet - at).clamp_length_max(motion.length() * part), substep.feet);
        }
        (at, blockers)
    }

    /// Goes straight at one height. Returns the free part of `motion` and what ends it, or `None` if all is free.
    pub fn cast(&mut self, motion: Vec3) -> Option<(f32, Contact)> {
        let (count, part) = self.substeps(motion, f32::INFINITY);
        let mut lift = 0.0;
        (0..count).find_map(|index| {
            let (start, end) = (index as f32 * part, (index + 1) as f32 * part);
            let mut found: Option<(f32, Contact)> = None;
            // A curved surface is met a little later than its plane says, so the plane is measured again from nearer.
            for _ in 0..2 {
                let reached = found.map_or(end, |(free, _)| free);
                let walls = self.place_level(motion * start, motion * reached, &mut lift).walls;
                let in_the_way = walls.iter().filter(|wall| {
                    (wall.depth > 0.0 || found.is_some()) && wall.normal.dot(motion) < -MIN_HORIZONTAL * motion.length()
                });
                let backed_off = in_the_way.map(|wall| (reached + wall.depth / wall.normal.dot(motion), *wall));
                let Some((free, wall)) = backed_off.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
                found = Some((free.clamp(start, end), wall));
            }
            found
        })
    }

    /// A body that was placed sunk in the floor is tested as if it stood on it, `lift` metres higher.
    fn place_level(&mut self, from: Vec3, at: Vec3, lift: &mut f32) -> Placement {
        let mut walls = self.collide(at + Vec3::Y * *lift, 0.0);
        if *lift == 0.0 && !walls.is_empty() {
            let above = self.shape.half.y * PLACEMENT_REACH;
            let length = above - self.depth_to_feet() + 2.0 * HEIGHT_TOLERANCE;
            let floor = self.cast_ray(from + Vec3::Y * above, Vec3::NEG_Y * length);
            if let Some(floor) = floor.filter(|floor| horizontal(floor.normal).length() < MIN_HORIZONTAL) {
                *lift = floor.point.y - at.y;
                walls = self.collide(at + Vec3::Y * *lift, 0.0);
            }
        }
        // A flat bottom that has gone further over something low than it is deep in it is told to go up. It cannot, so
        // it goes back instead.
        let (back, distance) = (from - at).normalize_and_length();
        for wall in walls.iter_mut().filter(|wall| wall.normal.y > FLAT_Y && wall.depth > 0.0 && distance > 0.0) {
            (wall.normal, wall.depth) = (back, distance);
        }
        Placement { feet: at, walls, ..Placement::default() }
    }

    /// `place` finds the height and the walls for a place in the horizontal plane. Also returns the walls at the end.
    pub(super) fn slide_substep(
        &mut self,
        from: Vec3,
        motion: Vec3,
        guess: Vec3,
        mut place: impl FnMut(&mut Self, Vec3) -> Placement,
    ) -> (Substep, Contacts) {
        let (target, mut at) = (from + motion, from + guess);
        let (mut planes, mut is_escaping) = (PlaneSet::default(), false);
        let mut is_strict = false;
        for iteration in 0..MAX_SLIDE_ITERATIONS {
            // Planes that give way can take turns for ever round a corner.
            if iteration == MAX_SLIDE_ITERATIONS / 2 && !is_strict {
                is_strict = is_shallower_than(&place(self, from).walls, SKIN / 2.0);
            }
            let placed = place(self, at);
            for wall in &placed.walls {
                add_wall(&mut planes, wall, &placed, from, is_strict);
            }
            let next = self.solve_horizontal(&planes, from, target);
            if next.distance(at) <= if placed.near_edge { self.precision } else { PROBE_RANGE } {
                let blockers = planes.blockers(next);
                if let Some(depth) = self.suspect_depth(&placed.walls, from, motion, at, next).filter(|_| next != from)
                {
                    let start = place(self, from);
                    if is_shallower_than(&start.walls, depth) {
                        // A curved surface's plane can cut off a start that is clear of it, and must not give way then.
                        if !is_strict && is_shallower_than(&start.walls, SKIN / 2.0) {
                            (planes, is_strict) = (PlaneSet::default(), true);
                            continue;
                        }
                        return self.stay_at(start, from, blockers);
                    }
                }
                return self.finish_at(placed, next, from, blockers);
            }
            planes.keep_active(next);
            (at, is_escaping) = self.next_query(at, next);
        }
        let (blockers, start) = (planes.blockers(at), place(self, from));
        if is_escaping && !is_shallower_than(&start.walls, SKIN) {
            let Placement { feet, ground, walls, .. } = place(self, at);
            return (Substep { is_settled: false, ..Substep::new(feet, ground, blockers) }, walls);
        }
        self.stay_at(start, from, blockers)
    }

    fn stay_at(&self, start: Placement, from: Vec3, blockers: Contacts) -> (Substep, Contacts) {
        let (substep, walls) = self.finish_at(start, from, from, blockers);
        (Substep { is_settled: false, ..substep }, walls)
    }

    /// Planes only stand in for surfaces, and can lead a body into something or far off. For a substep that may have
    /// done so, returns the depth below which its start is the better place. `contacts` were found at `asked`.
    pub(super) fn suspect_depth(
        &self,
        contacts: &Contacts,
        from: Vec3,
        motion: Vec3,
        asked: Vec3,
        end: Vec3,
    ) -> Option<f32> {
        let depth_at_end = |contact: &Contact| contact.depth_after(end - asked);
        let (depth, tolerated) = (contacts.iter().map(depth_at_end).fold(0.0, f32::max), 4.0 * self.precision);
        if depth > tolerated {
            return Some(depth - self.precision);
        }
        let reach = if has_crossed_back_face(contacts, motion) { MAX_BACK_FACE_PUSH } else { 0.5 };
        (end.distance(from) > motion.length() + self.shape.thickness() * reach + SKIN).then_some(tolerated)
    }

    /// The next place to ask. A long way out of something is gone in parts, so that no thin wall is skipped; the flag
    /// says that more is left.
    pub(super) fn next_query(&self, at: Vec3, next: Vec3) -> (Vec3, bool) {
        let part = at.move_towards(next, self.shape.thickness() * MAX_ESCAPE_MOVE);
        (part, part != next)
    }

    fn solve_horizontal(&self, planes: &PlaneSet, from: Vec3, target: Vec3) -> Vec3 {
        if planes.is_empty() {
            return target;
        }
        let next = solve_planes(&self.with_axis_locks(planes, from), from, target);
        // A body that is pressed into a corner must not creep by the planes' rounding.
        if next != target && next.distance(from) < self.precision / 10.0 { from } else { next.with_y(from.y) }
    }

    /// Follows the ground for the last little way to `end`. A body that has not moved keeps its exact height.
    fn finish_at(&self, placed: Placement, end: Vec3, from: Vec3, blockers: Contacts) -> (Substep, Contacts) {
        let rise = placed.ground.map_or(0.0, |ground| gradient(ground.normal).dot(end - placed.feet));
        let feet = end.with_y(placed.feet.y + rise);
        let is_unmoved = end == from && (feet.y - from.y).abs() < 2.0 * self.precision;
        let depth_left = |wall: &Contact| wall.depth_after(feet - placed.feet);
        let is_settled = placed.walls.iter().all(|wall| wall.body.gives_way() || depth_left(wall) < SETTLED_DEPTH);
        let deep_contact = crushing_contact(&placed.walls, feet - placed.feet);
        (
            Substep {
                feet: if is_unmoved { from } else { feet },
                ground: placed.ground,
                blockers,
                deep_contact,
                is_settled,
            },
            placed.walls,
        )
    }
}

/// A mesh is open from behind. Its face is first felt as the body's middle crosses it, and then pushes the body on.
fn has_crossed_back_face(contacts: &Contacts, motion: Vec3) -> bool {
    contacts.iter().any(|contact| contact.face_normal.is_some() && contact.normal.dot(motion) > 0.0)
}

/// What is still deep in the shape once it has `moved` on from where the contacts were found.
pub(super) fn crushing_contact(contacts: &Contacts, moved: Vec3) -> Option<Contact> {
    let deep = contacts.iter().filter(|contact| contact.depth_after(moved) > CRUSH_DEPTH);
    deep.max_by_key(|contact| contact.body.kind == BodyKind::Kinematic).copied()
}

pub(super) fn deepest(contacts: &Contacts) -> f32 {
    contacts.iter().map(|contact| contact.depth).fold(0.0, f32::max)
}

pub(super) fn is_shallower_than(contacts: &Contacts, depth: f32) -> bool {
    contacts.iter().all(|contact| contact.depth < depth)
}

/// Adds the wall as met by a body that follows the ground: a level ceiling over a rising floor is one too.
fn add_wall(planes: &mut PlaneSet, contact: &Contact, placed: &Placement, from: Vec3, is_strict: bool) {
    let climbed_edge = placed.ground.and_then(|ground| ground.edge).filter(|_| placed.feet.y > from.y);
    let blocks_step_up = climbed_edge.filter(|_| contact.normal.y < OVERHANG_Y);
    if let Some(outward) = blocks_step_up.filter(|_| contact.depth > 0.0) {
        planes.add(Plane::through(from, outward), *contact);
    }
    let slope = placed.ground.map_or(Vec3::ZERO, |ground| gradient(ground.normal));
    let (normal, sideways) = (horizontal(contact.normal) + slope * contact.normal.y).normalize_and_length();
    if sideways < MIN_HORIZONTAL {
        return;
    }
    let plane = Plane { normal, offset: normal.dot(placed.feet) + contact.depth / sideways };
    let only_blocks =
        !is_strict && (sideways < MIN_PUSHING_HORIZONTAL || contact.body.gives_way()) || blocks_step_up.is_some();
    planes.add(if only_blocks { plane.allowing(from) } else { plane }, *contact);
}
