//! A rig's frame: read the engine, run the rules, write the camera, emit signals last.

use footwork_core::camera::TargetState;
use godot::classes::{Engine, PhysicsDirectSpaceState3D};
use godot::prelude::*;

use super::CameraRuntime;
use super::tracker::Tracker;
use crate::compat::{Lock, WeakShared, is_main_thread};
use crate::input::is_local;
use crate::report::Report;

impl Lock<'_, CameraRuntime> {
    pub(super) fn run_frame(&mut self) {
        let delta = self.node.get_process_delta_time() as f32;
        self.update_camera();
        self.renew_controls();
        let Some(running) = &mut self.running else { return };
        let is_fresh = std::mem::take(&mut running.is_fresh);
        self.read_controls(delta);
        if is_fresh {
            self.rig.cut();
        }
        self.find_target();
        self.place_camera(false, delta);
        self.announce_first_person();
    }

    pub(super) fn run_tick(&mut self) {
        let (delta, teleport_distance) =
            (self.node.get_physics_process_delta_time() as f32, self.settings.following.teleport_distance);
        if self.running.as_ref().is_some_and(|running| running.is_threaded) {
            self.find_target();
        }
        let Some(running) = &mut self.running else { return };
        let tracker = running.tracker.as_mut().filter(|tracker| tracker.is_in_tree());
        let has_jumped = tracker.is_some_and(|tracker| tracker.note_tick(delta, teleport_distance));
        if running.is_threaded && running.probe.is_sized() {
            // The queries are for the coming frames, which a cut changes.
            if has_jumped || running.is_fresh {
                self.snap();
            }
            self.sweep_tick();
        }
    }

    pub fn snap(&mut self) {
        self.rig.snap();
        let Some(running) = &mut self.running else { return };
        running.listed_children = None;
        if !is_main_thread() {
            self.refuse_thread();
        } else if self.choose_camera().is_some() {
            self.find_target();
            self.place_camera(true, 0.0);
        }
    }

    fn find_target(&mut self) {
        let this = self.share().downgrade();
        self.update_target(this);
    }

    fn update_camera(&mut self) {
        let is_local = is_local(&self.node);
        let Some(running) = &mut self.running else { return };
        let changed_owner = std::mem::replace(&mut running.is_local, is_local) != is_local;
        if std::mem::take(&mut running.children_changed) {
            self.choose_camera();
        }
        if changed_owner {
            self.follow_ownership(is_local);
        }
    }

    fn announce_first_person(&mut self) {
        let active = self.rig.is_first_person();
        if active != self.announced_first_person {
            self.set_model_visible(true);
            self.announced_first_person = active;
            self.set_model_visible(false);
            if self.node.is_alive() {
                self.with_rig_node(|node| node.emit_signal("first_person_changed", vslice![active]));
            }
        }
    }

    /// Outside first person the model's visibility is the game's affair.
    pub(super) fn set_model_visible(&mut self, visible: bool) {
        if let Some(mut model) = self.model().filter(|_| self.announced_first_person) {
            self.unlocked(|| model.set_visible(visible));
        }
    }
}

impl CameraRuntime {
    /// With no target the rig follows itself, so that it can be animated.
    pub(super) fn wanted_target(&self) -> Option<Gd<Node3D>> {
        match self.chosen_target {
            Some(id) => Gd::try_from_instance_id(id).ok(),
            None => self.node.get_parent_node_3d().or_else(|| Some(self.node.gd())),
        }
    }

    fn update_target(&mut self, this: WeakShared<Self>) {
        let wanted = self.wanted_target();
        let steering = self.is_showing().then_some(this);
        let Some(running) = &mut self.running else { return };
        let had_target = running.tracker.is_some();
        let Some(target) = wanted.clone().filter(|target| target.is_inside_tree()) else {
            running.tracker = None;
            if had_target && wanted.is_none() {
                self.warning("its `target` was freed, so the camera stays put; assign a new `target`");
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
        let base = &self.node;
        Some(base.get_position())
            .filter(|&at| at != Vector3::ZERO && base.get_parent_node_3d().as_ref() == Some(target))
    }

    fn sample_target(&mut self, is_cut: bool, delta: f32) -> Option<TargetState> {
        let head = self.marked_head();
        let running = self.running.as_mut()?;
        let teleport_distance = self.settings.following.teleport_distance;
        let seen = running.tracker.as_mut().map(|tracker| tracker.sample(head, teleport_distance, is_cut, delta));
        running.last_target = match seen.filter(|(state, _)| state.head.is_finite()) {
            Some((state, has_teleported)) => {
                if has_teleported {
                    self.rig.cut();
                }
                state
            }
            None => running.last_target.frozen(delta),
        };
        Some(running.last_target)
    }

    pub(super) fn space(&self) -> Option<Gd<PhysicsDirectSpaceState3D>> {
        self.node.get_world_3d()?.get_direct_space_state()
    }

    fn place_camera(&mut self, is_cut: bool, delta: f32) -> Option<()> {
        let state = self.sample_target(is_cut, delta)?;
        self.rig.advance(&state, &mut self.settings, delta);
        let space = (!self.running.as_ref()?.is_threaded).then(|| self.space()).flatten();
        let view = self.view.as_mut().filter(|view| view.is_in_tree())?;
        let (probe, near_radius) = (&mut self.running.as_mut()?.probe, view.near_radius());
        if space.is_some() || !Engine::singleton().is_in_physics_frame() {
            probe.resize(self.rig.sphere_radii(near_radius, &self.settings));
        }
        let pose = if let Some(space) = space {
            let mut world = probe.in_space(space, self.settings.layers.collision_mask);
            self.rig.place(&mut world, near_radius, &self.settings, delta)
        } else {
            let fraction = Engine::singleton().get_physics_interpolation_fraction() as f32;
            self.rig.place_without_queries(fraction, near_radius, &self.settings, delta)
        };
        view.show(pose);
        Some(())
    }

    fn sweep_tick(&mut self) -> Option<()> {
        let (space, head) = (self.space()?, self.marked_head());
        let near_radius = self.view.as_ref().filter(|view| view.is_in_tree())?.near_radius();
        let running = self.running.as_mut()?;
        let coming = running.tracker.as_ref().map(|tracker| tracker.coming_anchor(head));
        let anchor = coming.filter(|anchor| anchor.is_finite()).unwrap_or(running.last_target.anchor());
        let mut world = running.probe.in_space(space, self.settings.layers.collision_mask);
        self.rig.sweep_tick(&mut world, anchor, near_radius, &self.settings);
        Some(())
    }
}
