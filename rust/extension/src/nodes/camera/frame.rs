//! A rig's frame: read the engine, run the rules, write the camera, emit signals last.

use footwork_core::camera::Sighting;
use godot::classes::{Engine, PhysicsDirectSpaceState3D};
use godot::prelude::*;

use super::CameraRig3D;
use super::tracker::Tracker;
use crate::convert::ToGlam;
use crate::input::is_local;
use crate::node::FootworkNode;
use crate::report;

impl CameraRig3D {
    pub(super) fn run_frame(&mut self) {
        let delta = self.base().get_process_delta_time() as f32;
        self.keep_lens();
        self.read_controls(delta);
        if self.running.as_mut().is_some_and(|running| std::mem::take(&mut running.is_fresh)) {
            self.rig.cut();
        }
        self.place_camera(false, delta);
        self.announce_first_person();
    }

    pub(super) fn run_tick(&mut self) {
        let delta = self.base().get_physics_process_delta_time() as f32;
        if self.running.as_ref().is_some_and(|running| running.is_threaded) {
            self.keep_target();
        }
        let Some(running) = &mut self.running else { return };
        let tracker = running.tracker.as_mut().filter(|tracker| tracker.is_in_tree());
        let teleport_distance = self.settings.following.teleport_distance;
        let has_jumped = tracker.is_some_and(|tracker| tracker.note_tick(delta, teleport_distance));
        if running.is_threaded && running.probe.is_sized() {
            // The queries are for the coming frames, which a cut changes.
            if has_jumped || running.is_fresh {
                self.cut();
            }
            self.look_ahead();
        }
    }

    pub(super) fn cut(&mut self) {
        self.rig.snap();
        if let Some(running) = &mut self.running {
            running.listed_children = None;
            self.choose_lens();
            self.place_camera(true, 0.0);
        }
    }

    fn keep_lens(&mut self) {
        let is_local = is_local(&self.base());
        let Some(running) = &mut self.running else { return };
        let changed_hands = std::mem::replace(&mut running.is_local, is_local) != is_local;
        if std::mem::take(&mut running.children_changed) {
            self.choose_lens();
        }
        if let Some(lens) = self.lens.as_mut().filter(|lens| changed_hands && lens.is_in_tree()) {
            lens.follow_ownership(is_local);
        }
    }

    /// With no target the rig follows itself, so that it can be animated.
    pub(super) fn wanted_target(&self) -> Option<Gd<Node3D>> {
        match self.chosen_target {
            Some(id) => Gd::try_from_instance_id(id).ok(),
            None => self.base().get_parent_node_3d().or_else(|| Some(self.base().clone())),
        }
    }

    fn keep_target(&mut self) {
        let wanted = self.wanted_target();
        let steering = self.is_showing().then(|| self.base().instance_id());
        let Some(running) = &mut self.running else { return };
        let had_target = running.tracker.is_some();
        let Some(target) = wanted.clone().filter(|target| target.is_inside_tree()) else {
            running.tracker = None;
            if had_target && wanted.is_none() {
                report::warning(&self.base(), "its `target` was freed, so the camera stays put; assign a new `target`");
            }
            return;
        };
        running.tracker.take_if(|old| old.target.instance_id_unchecked() != target.instance_id());
        let children = Some(target.get_child_count());
        let tracker = running.tracker.get_or_insert_with(|| {
            running.listed_children = None;
            self.rig.change_target();
            Tracker::new(target)
        });
        if std::mem::replace(&mut running.listed_children, children) != children {
            running.probe.ignore(&tracker.own_bodies(self.chosen_target.is_some()));
        }
        tracker.steer(steering);
    }

    fn marked_head(&self) -> Option<Vector3> {
        self.head_on(&self.running.as_ref()?.tracker.as_ref()?.target)
    }

    /// A rig that was moved away from its target's origin marks the head.
    pub(super) fn head_on(&self, target: &Gd<Node3D>) -> Option<Vector3> {
        let base = self.base();
        Some(base.get_position())
            .filter(|&at| at != Vector3::ZERO && base.get_parent_node_3d().as_ref() == Some(target))
    }

    fn sight_target(&mut self, is_cut: bool, delta: f32) -> Option<Sighting> {
        self.keep_target();
        let head = self.marked_head();
        let running = self.running.as_mut()?;
        let teleport_distance = self.settings.following.teleport_distance;
        let seen = running.tracker.as_mut().map(|tracker| tracker.sight(head, teleport_distance, is_cut, delta));
        running.last_sighting = match seen.filter(|(sighting, _)| sighting.head.is_finite()) {
            Some((sighting, has_teleported)) => {
                if has_teleported {
                    self.rig.cut();
                }
                sighting
            }
            None => running.last_sighting.held_still(delta),
        };
        Some(running.last_sighting)
    }

    fn space(&self) -> Option<Gd<PhysicsDirectSpaceState3D>> {
        self.base().get_world_3d()?.get_direct_space_state()
    }

    fn place_camera(&mut self, is_cut: bool, delta: f32) -> Option<()> {
        let sighting = self.sight_target(is_cut, delta)?;
        self.rig.advance(&sighting, &mut self.settings, delta);
        let space = (!self.running.as_ref()?.is_threaded).then(|| self.space()).flatten();
        let lens = self.lens.as_mut().filter(|lens| lens.is_in_tree())?;
        let (probe, near_radius) = (&mut self.running.as_mut()?.probe, lens.near_radius());
        if space.is_some() || !Engine::singleton().is_in_physics_frame() {
            probe.resize(self.rig.sphere_radii(near_radius, &self.settings));
        }
        let pose = if let Some(space) = space {
            let mut world = probe.in_space(space, self.settings.layers.collision_mask);
            self.rig.place(&mut world, near_radius, &self.settings, delta)
        } else {
            let fraction = Engine::singleton().get_physics_interpolation_fraction() as f32;
            self.rig.place_by_forecast(fraction, near_radius, &self.settings, delta)
        };
        lens.show(pose);
        Some(())
    }

    fn look_ahead(&mut self) -> Option<()> {
        let (space, head) = (self.space()?, self.marked_head());
        let near_radius = self.lens.as_ref().filter(|lens| lens.is_in_tree())?.near_radius();
        let running = self.running.as_mut()?;
        let coming = running.tracker.as_ref().map(|tracker| tracker.coming_anchor(head));
        let anchor = coming.filter(|anchor| anchor.is_finite()).unwrap_or(running.last_sighting.anchor());
        let mut world = running.probe.in_space(space, self.settings.layers.collision_mask);
        self.rig.look_ahead(&mut world, anchor, near_radius, &self.settings);
        Some(())
    }

    fn announce_first_person(&mut self) {
        let active = self.rig.is_first_person();
        if active != self.announced_first_person {
            self.show_model(true);
            self.announced_first_person = active;
            self.show_model(false);
            self.base_mut().emit_signal("first_person_changed", &[active.to_variant()]);
        }
    }

    /// Outside first person the model's visibility is the game's affair.
    pub(super) fn show_model(&mut self, visible: bool) {
        if let Some(mut model) = self.get_hide_in_first_person().filter(|_| self.announced_first_person) {
            // The model may be an ancestor, whose change of visibility notifies this node.
            let _reentrant = self.base_mut();
            model.set_visible(visible);
        }
    }

    /// `None` is the middle of the view.
    pub(super) fn cast_through(&mut self, point: Option<Vector2>, reach: f32, mask: u32) -> VarDictionary {
        self.try_cast_through(point, reach, mask).unwrap_or_else(|cause| {
            self.report(&format!("cannot cast a ray: {cause}"));
            VarDictionary::new()
        })
    }

    fn try_cast_through(
        &mut self,
        point: Option<Vector2>,
        reach: f32,
        mask: u32,
    ) -> Result<VarDictionary, &'static str> {
        const NOT_RUNNING: &str = "the rig is not in a running scene; add it to the tree first";

        if !(reach > 0.0 && reach.is_finite() && point.is_none_or(|point| point.is_finite())) {
            return Err("its numbers are out of range; pass a finite point and a finite reach above 0");
        }
        let is_threaded = self.running.as_ref().ok_or(NOT_RUNNING)?.is_threaded;
        if is_threaded && !Engine::singleton().is_in_physics_frame() {
            return Err("physics runs on its own thread; call this from _physics_process()");
        }
        let (camera, space) = (self.choose_lens(), self.space().ok_or(NOT_RUNNING)?);
        let (from, direction) = match point {
            Some(point) => (camera.project_ray_origin(point), camera.project_ray_normal(point)),
            None => (camera.get_camera_transform().origin, -camera.get_camera_transform().basis.col_c()),
        };
        let probe = &mut self.running.as_mut().ok_or(NOT_RUNNING)?.probe;
        Ok(probe.in_space(space, mask).cast_ray(from.glam(), (from + direction * reach).glam()))
    }
}
