//! Keeps CharacterBody3D's own getters true: `is_on_floor()`, `is_on_wall()`, their normals, the slide collisions.
//!
//! Only the engine's own moves write those. So when our step's result differs from what they say, the engine is made to
//! repeat that step, and the node is then put back. Such a move costs several of our steps, which is why a crowd makes
//! it only when a contact begins or ends.

use std::f32::consts::FRAC_PI_2;

use footwork_core::character::Ground;
use footwork_core::character::settings::MoverKind;
use footwork_core::collide::tolerances::{CEILING_Y, SKIN};
use footwork_core::collide::{BodyKind, Hit};
use glam::Vec3;
use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, Engine, KinematicCollision3D};
use godot::prelude::*;

use super::{EngineBody, Motor};
use crate::compat::{Handle, Lock};
use crate::convert::{ToEngine, ToGlam};
use crate::physics::QueryContext;

/// Up to this many movers in a world, all are kept exact. With more, that would cost a millisecond a tick.
const MAX_EXACT_MOVERS: usize = 100;
/// How far a unit normal may be off before it is written again. Less repeats that for rounding.
const NORMAL_TOLERANCE: f32 = 0.005;
/// m/s by which a velocity may be off before it is written again. Less repeats that for rounding.
const VELOCITY_TOLERANCE: f32 = 0.005;
/// Metres that the engine's move goes into each contact. With less it misses crates, which are kept further off.
const CONTACT_REACH: f32 = 2.0 * SKIN;
/// Metres above the floor at which that move is made. With less it reports the floor; with more it misses low sills.
const FLOOR_LIFT: f32 = SKIN / 4.0;
/// The engine's margin for that move, in metres: its default. With less, Godot Physics misses meshes; more pushes the
/// body about, and falsifies the velocity.
const SAFE_MARGIN: f32 = 0.001;
/// Radians taken off `max_slope`, to undo the 0.01 that the engine adds. Without it, a slope just too steep is a floor.
const SLOPE_MARGIN: f32 = 0.011;
/// Metres below the feet in which the engine looks for our floor. Less misses a ledge that the body is held level over.
const SNAP_LENGTH: f32 = 0.5;
/// m/s within which the velocity of a stray move is taken for our own. With less, the engine's depenetration counts as
/// a script's write.
const STRAY_VELOCITY_TOLERANCE: f32 = 0.15;
/// Metres off its line within which a body is still where a stray move left it. Less is rounding, far from the origin.
const STRAY_PATH_TOLERANCE: f32 = 0.002;
/// Seconds that such a move can have lasted. More would undo a teleport along the same line.
const MAX_STRAY_TIME: f32 = 0.15;

/// What the getters should say.
#[derive(Clone, Copy, Default)]
struct Summary {
    floor_normal: Option<Vec3>,
    /// Whether a wall was met, and whether a ceiling was.
    sides: [bool; 2],
    /// Stands for the bodies that were met.
    contact_key: u64,
    /// The first of them, or 0.
    first_contact: u64,
    contact_normals: Vec3,
    velocity: Vec3,
    platform_velocity: Vec3,
}

#[derive(Default)]
pub struct InheritedState {
    /// `None` if it is not known what they say.
    written: Option<Summary>,
    /// Where the engine's last move that we know of began, and its real velocity.
    last_move: (Vector3, Vector3),
    pub has_script: bool,
}

impl InheritedState {
    /// For a node that enters a world, as the engine then clears its contacts.
    pub fn reset(&mut self, node: &Handle<CharacterBody3D>) {
        self.written = Some(Summary::default());
        // Our step carries the body, so the engine's moves must not.
        node.gd().set_platform_floor_layers(0);
        node.gd().set_platform_wall_layers(0);
    }
}

fn last_move(node: &CharacterBody3D) -> (Vector3, Vector3) {
    (node.get_global_position() - node.get_position_delta(), node.get_real_velocity())
}

impl Lock<'_, Motor> {
    pub(super) fn write_inherited_state(&mut self) {
        let EngineBody::Kinematic { node, inherited, .. } = &self.body else { return };
        let (Some(queries), wanted) = (&self.queries, self.summary()) else { return };
        let is_exact = self.settings.player.player_controlled || queries.movers_in_space() <= MAX_EXACT_MOVERS;
        // A script is likely to read the normals, so those are kept for it even in a crowd.
        // `get_position_delta()` is from the start of the engine's last move, so it needs one on every step.
        let needs_delta = self.settings.player.player_controlled && self.last.velocity != Vec3::ZERO;
        let is_current = |written: Summary| match is_exact || inherited.has_script {
            true => written.has_contacts_of(&wanted) && (!is_exact || written.has_velocity_of(&wanted)),
            false => written.has_flags_of(&wanted, &self.last.contacts),
        };
        if inherited.written.is_some_and(is_current) && !needs_delta || self.open_queries().is_none() {
            return;
        }
        let mut node = node.gd();
        let (velocity, mode, angle, length) =
            (node.get_velocity(), node.get_motion_mode(), node.get_floor_max_angle(), node.get_floor_snap_length());
        let (transform, notifies) = (node.get_global_transform(), node.is_local_transform_notification_enabled());
        queries.flush();
        node.set_notify_local_transform(false);
        node.set_motion_mode(MotionMode::GROUNDED);
        node.set_safe_margin(SAFE_MARGIN);
        if is_exact || self.last.contacts.is_empty() || !self.touch_contacts(&mut node, transform, queries) {
            self.repeat_step(&mut node, transform, queries);
        }
        if wanted.floor_normal.is_some() {
            snap_to_floor(&mut node, transform, self.settings.ground.max_slope);
        }
        node.set_velocity(velocity);
        node.set_motion_mode(mode);
        node.set_floor_max_angle(angle);
        node.set_floor_snap_length(length);
        self.force_pose(self.state.pose);
        node.set_notify_local_transform(notifies);
        if let EngineBody::Kinematic { inherited, .. } = &mut self.body {
            (inherited.written, inherited.last_move) = (Some(wanted), last_move(&node));
        }
    }

    /// If a script has called `move_and_slide()`, puts the body back and returns the velocity that it was called with.
    pub(super) fn undo_stray_move(&mut self) -> Option<Vec3> {
        let (own, up, is_in_world) = (self.state.velocity.total(), self.state.up, self.queries.is_some());
        let EngineBody::Kinematic { node, inherited, .. } = &mut self.body else { return None };
        let (start, real_velocity) = is_in_world.then(|| last_move(node))?;
        let known = std::mem::replace(&mut inherited.last_move, (start, real_velocity));
        // The start comes back rounded, so only the velocity can be compared exactly.
        if real_velocity == known.1 && start.distance_to(known.0) < STRAY_PATH_TOLERANCE || !real_velocity.is_finite() {
            return None;
        }
        inherited.written = None;
        let (travel, mut node) = (node.get_position_delta().glam(), node.gd());
        let velocity = velocity_before_sliding(&mut node, own, up);
        let time = (travel.dot(real_velocity.glam()) / real_velocity.length_squared()).clamp(0.0, MAX_STRAY_TIME);
        // Otherwise the script has put it somewhere else since.
        if travel.distance(real_velocity.glam() * time) < STRAY_PATH_TOLERANCE {
            self.state.pose.position = start.glam();
            self.force_pose(self.state.pose);
        }
        node.set_velocity(velocity.engine());
        Some(velocity)
    }
}

impl Motor {
    fn summary(&self) -> Summary {
        let (contacts, is_ceiling) = (&self.last.contacts, |hit: &Hit| hit.normal.dot(self.state.up) < CEILING_Y);
        Summary {
            floor_normal: (self.state.ground == Ground::OnGround).then_some(self.state.ground_normal),
            sides: [false, true].map(|side| contacts.iter().any(|hit| is_ceiling(hit) == side)),
            contact_key: contacts.iter().fold(0, |key, hit| key.wrapping_add(hit.body.handle)),
            first_contact: contacts.first().map_or(0, |hit| hit.body.handle),
            contact_normals: contacts.iter().map(|hit| hit.normal).sum(),
            velocity: self.last.velocity,
            platform_velocity: self.last.platform_velocity,
        }
    }

    /// The quick way, which loses the velocity: the engine finds our contacts by pushing the body out of them. Returns
    /// whether it has found the right ones.
    fn touch_contacts(&self, node: &mut CharacterBody3D, transform: Transform3D, queries: &QueryContext) -> bool {
        let (contacts, up) = (&self.last.contacts, self.state.up);
        let depth = |hit: &Hit| if hit.body.kind == BodyKind::Static { FLOOR_LIFT } else { CONTACT_REACH };
        let inward: Vec3 = contacts.iter().map(|hit| -hit.normal * depth(hit)).sum();
        // Godot Physics would name the floor as what was met.
        let finds_floor = self.state.ground == Ground::OnGround && queries.is_jolt();
        let rise = if finds_floor { -SAFE_MARGIN } else { self.lift() };
        node.set_floor_snap_length(0.0);
        node.set_floor_max_angle(self.floor_angle());
        slide(node, transform.translated((inward + up * rise).engine()), Vec3::ZERO);
        let is_contact = |met: Gd<KinematicCollision3D>| {
            contacts.iter().any(|hit| hit.body.handle == met.get_collider_rid().to_u64())
        };
        (node.is_on_wall() || node.is_on_ceiling())
            && (finds_floor || !node.is_on_floor())
            && node.get_slide_collision(0).is_some_and(is_contact)
    }

    fn lift(&self) -> f32 {
        if self.settings.kind == MoverKind::Slider || self.state.ground.is_supported() { FLOOR_LIFT } else { 0.0 }
    }

    fn floor_angle(&self) -> f32 {
        if self.settings.kind == MoverKind::Slider { 0.0 } else { self.settings.ground.max_slope - SLOPE_MARGIN }
    }

    /// Has the engine make a move that ends at `end`, with our velocity, and that meets our contacts and no floor.
    fn repeat_step(&self, node: &mut CharacterBody3D, end: Transform3D, queries: &QueryContext) {
        let is_in_tick = Engine::singleton().is_in_physics_frame();
        let delta =
            if is_in_tick { node.get_physics_process_delta_time() } else { node.get_process_delta_time() } as f32;
        let (motion, contacts) = (self.last.velocity * delta, &self.last.contacts);
        if delta <= 0.0 {
            return;
        }
        node.set_floor_snap_length(0.0);
        node.set_floor_max_angle(self.floor_angle());
        let lift = self.state.up * self.lift();
        // On a stair or round a corner, the straight way can meet something else. Then it is tried from the end alone.
        let meets =
            |(motion, reach)| meet_contacts(node, end.translated(lift.engine()), motion, reach, contacts, delta);
        let attempts = [(motion, 0.0), (motion, CONTACT_REACH), (Vec3::ZERO, CONTACT_REACH)];
        if contacts.is_empty() || !attempts.into_iter().any(meets) {
            let mask = node.get_collision_mask();
            node.set_collision_mask(0);
            queries.flush();
            slide(node, end.translated(-motion.engine()), self.last.velocity);
            node.set_collision_mask(mask);
            queries.flush();
        }
    }
}

/// Goes `reach` into the contacts. With none, the engine finds them by its margin, and reports each only once. Returns
/// whether it has met a wall or a ceiling, and no floor.
fn meet_contacts(
    node: &mut CharacterBody3D,
    end: Transform3D,
    motion: Vec3,
    reach: f32,
    contacts: &[Hit],
    delta: f32,
) -> bool {
    // Each of these would change the move once it has met something.
    node.set_floor_block_on_wall_enabled(false);
    node.set_floor_stop_on_slope_enabled(false);
    node.set_floor_constant_speed_enabled(false);
    node.set_slide_on_ceiling_enabled(true);
    node.set_wall_min_slide_angle(0.0);
    let inward = -contacts.iter().map(|hit| hit.normal).sum::<Vec3>();
    let depth = if reach == 0.0 { SAFE_MARGIN } else { 0.0 };
    let (start, velocity) = (end.translated((inward * depth - motion).engine()), (motion + inward * reach) / delta);
    slide(node, start, velocity);
    // The engine keeps another gap than ours, and the difference must not count as speed.
    let excess = |node: &CharacterBody3D| node.get_position_delta() - motion.engine();
    if (VELOCITY_TOLERANCE * delta..SKIN).contains(&excess(node).length()) {
        let corrected = start.translated(excess(node));
        slide(node, corrected, velocity);
    }
    (node.is_on_wall() || node.is_on_ceiling())
        && !(node.is_on_floor() && motion != Vec3::ZERO)
        && (reach > 0.0 || excess(node).length() < 2.0 * VELOCITY_TOLERANCE * delta)
}

fn slide(node: &mut CharacterBody3D, start: Transform3D, velocity: Vec3) {
    node.set_global_transform(start);
    node.set_velocity(velocity.engine());
    node.move_and_slide();
}

fn snap_to_floor(node: &mut CharacterBody3D, transform: Transform3D, max_slope: f32) {
    node.set_floor_snap_length(SNAP_LENGTH);
    let start = transform.translated(node.get_up_direction() * FLOOR_LIFT);
    // The rim of a ledge can be steeper than any floor.
    for angle in [max_slope, FRAC_PI_2] {
        if !node.is_on_floor() {
            node.set_global_transform(start);
            node.set_floor_max_angle(angle);
            node.apply_floor_snap();
        }
    }
}

/// A stray move takes each stair for a wall, and stops the velocity there.
fn velocity_before_sliding(node: &mut CharacterBody3D, own: Vec3, up: Vec3) -> Vec3 {
    let velocity = node.get_velocity().glam();
    let Some(first) = node.is_on_wall().then(|| node.get_slide_collision(0)).flatten() else { return velocity };
    let asked = (first.get_travel() + first.get_remainder()).glam() / node.get_physics_process_delta_time() as f32;
    let [asked, own] = [asked, own].map(|it| it.reject_from_normalized(up));
    velocity.project_onto_normalized(up) + if asked.distance(own) < STRAY_VELOCITY_TOLERANCE { own } else { asked }
}

impl Summary {
    fn has_flags_of(&self, other: &Self, contacts: &[Hit]) -> bool {
        let is_touched = |hit: &Hit| hit.body.handle == self.first_contact;
        self.floor_normal.is_some() == other.floor_normal.is_some()
            && self.sides == other.sides
            && (contacts.is_empty() || contacts.iter().any(is_touched))
    }

    fn has_contacts_of(&self, other: &Self) -> bool {
        let [floor, other_floor] = [self, other].map(|it| it.floor_normal.unwrap_or_default());
        self.contact_key == other.contact_key
            && floor.abs_diff_eq(other_floor, NORMAL_TOLERANCE)
            && self.contact_normals.abs_diff_eq(other.contact_normals, NORMAL_TOLERANCE)
    }

    fn has_velocity_of(&self, other: &Self) -> bool {
        self.velocity.abs_diff_eq(other.velocity, VELOCITY_TOLERANCE)
            && self.platform_velocity.abs_diff_eq(other.platform_velocity, VELOCITY_TOLERANCE)
    }
}
