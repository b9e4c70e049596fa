//! One stride through the air.

use glam::Vec3;

use super::fence::{Fence, Planes, add_rails, squeeze};
use super::footing::Search;
use super::slide::{MOST_QUERIES, SEEN, Spot};
use super::{Contact, Footing, Plane, Solver, Terrain, World, flat, nearest};

/// A contact that points up at least this much might be landed on.
pub(super) const UPWARD: f32 = 0.1;

/// What a stride through the air makes of walkable surfaces.
#[derive(Clone, Copy, PartialEq)]
enum Floors {
    /// Sinks into them, to be stood on them after: sliding off their slope would shift the landing downhill.
    Land,
    Glance,
}

struct Flown {
    at: Vec3,
    /// Something pointed up at the feet.
    may_land: bool,
    /// Held up by steep surfaces from several sides.
    wedge: Option<Contact>,
}

impl<W: World> Solver<'_, W> {
    pub(super) fn fly(&mut self, from: Vec3, motion: Vec3, guess: Vec3, terrain: &Terrain) -> Spot {
        let falling = motion.y <= 0.0;
        if falling {
            let flown = self.fly_past(from, motion, guess, terrain, Floors::Land);
            if !flown.may_land {
                return Spot { at: flown.at, footing: None };
            }
            let landing = self.land(flown.at, terrain);
            if landing.footing.is_some() {
                return landing;
            }
        }
        let Flown { at, wedge, .. } = self.fly_past(from, motion, guess, terrain, Floors::Glance);
        let footing = wedge.filter(|_| falling).map(|wall| Footing {
            height: at.y,
            point: at,
            normal: Vec3::Y,
            edge: None,
            body: wall.body,
        });
        Spot { at, footing }
    }

    /// Stands the body on whatever it touches or is sunk in.
    pub(super) fn land(&mut self, at: Vec3, terrain: &Terrain) -> Spot {
        let search = Search { terrain, from: at, stance: None };
        self.slide(at, Vec3::ZERO, Vec3::ZERO, |solver, at| solver.stand(at, &search))
    }

    fn fly_past(&mut self, from: Vec3, motion: Vec3, guess: Vec3, terrain: &Terrain, floors: Floors) -> Flown {
        let target = from + motion;
        let sink = self.sole_depth();
        let mut flown = Flown { at: from + guess, may_land: false, wedge: None };
        let (mut fence, mut is_escaping) = (Fence::default(), false);
        for _ in 0..MOST_QUERIES {
            self.touch(flown.at, sink);
            let mut sinks = false;
            for contact in &self.contacts {
                flown.may_land |= contact.normal.y > UPWARD;
                if floors == Floors::Glance || !terrain.walkable(contact.normal) {
                    let plane = Plane::through(flown.at + contact.normal * contact.depth, contact.normal);
                    fence.add(if contact.body.gives_way() { plane.allowing(from) } else { plane }, *contact);
                } else {
                    sinks = true;
                }
            }
            let (next, wedged) = self.nearest_airborne(&fence, from, target, terrain);
            if wedged {
                flown.wedge = self.contacts.iter().find(|contact| contact.normal.y > 0.0).copied().or(flown.wedge);
            }
            if next.distance(flown.at) <= SEEN {
                fence.report(next, &mut self.blockers);
                let stays = self.doubt(from, motion, flown.at, next).filter(|_| !sinks).is_some_and(|depth| {
                    self.touch(from, sink);
                    self.is_shallower_than(depth)
                });
                return Flown { at: if stays { from } else { next }, ..flown };
            }
            fence.keep_binding(next);
            (flown.at, is_escaping) = self.approach(flown.at, next);
        }
        if is_escaping {
            return flown;
        }
        fence.report(flown.at, &mut self.blockers);
        Flown { at: from, ..flown }
    }

    /// Steep slopes push only sideways, so that they neither slow a fall nor give a way up. Also says whether they
    /// cannot, because they form a trough that is level enough to stand in.
    fn nearest_airborne(&self, fence: &Fence, from: Vec3, target: Vec3, terrain: &Terrain) -> (Vec3, bool) {
        if fence.is_empty() {
            return (target, false);
        }
        let mut planes = fence.planes();
        add_rails(&mut planes, self.locked, &self.frame, from);
        let is_steep = |plane: &Plane| plane.normal.y > 0.0 && !terrain.walkable(plane.normal);
        let upright: Planes =
            planes.iter().map(|plane| if is_steep(plane) { upright_at(*plane, target.y) } else { *plane }).collect();

        let sliding = squeeze(&planes, from, target);
        let farthest = sliding.distance(target) * 1.05 / terrain.slope_sin + self.noise;
        if let Some(pushed) = nearest(&upright, target).filter(|pushed| pushed.distance(target) <= farthest) {
            return (pushed, false);
        }
        planes.push(Plane::through(from.max(target), Vec3::NEG_Y));
        let held = nearest(&planes, target).filter(|held| held.distance(target) <= from.distance(target) + SEEN);
        let held = held.unwrap_or(sliding);
        (if held.distance(from) < self.noise { from } else { held }, held.y > target.y)
    }
}

/// The vertical plane that meets this one at a height.
fn upright_at(plane: Plane, height: f32) -> Plane {
    let (normal, sideways) = flat(plane.normal).normalize_and_length();
    Plane { normal, offset: (plane.offset - plane.normal.y * height) / sideways }
}
