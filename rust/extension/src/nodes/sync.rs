//! `MoverSync`.

use footwork_core::net::Refusal;
use godot::prelude::*;

use super::class;
use crate::compat::{Owner, with};
use crate::net::{self, Synchronizer};

/// Keeps its parent in step over the network: the server decides, the owner predicts, and the others follow smoothly.
///
/// Add it as a child of a CharacterMover3D, ShapeSlider3D or TileStepper2D, and make the player's peer the mover's
/// multiplayer authority. Clients send only intents. It steps the mover itself, also offline, whatever the
/// mover's `auto_step` says.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct MoverSync {
    /// A Node3D or Node2D under the mover that holds its looks. After a correction it catches up smoothly.
    #[export]
    #[var(get, set)]
    visual: PhantomVar<Option<Gd<Node>>>,
    /// The time in which `visual` makes up half of a correction.
    #[export(range = (0.0, 1.0, 0.001, suffix = "s"))]
    #[var(get, set)]
    correction_half_life: PhantomVar<f32>,
    /// A correction longer than this is a teleport, and is not smoothed. For a stepper it is in cells.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m"))]
    #[var(get, set)]
    snap_distance: PhantomVar<f32>,
    /// How often the server sends the mover's state.
    #[export(range = (1.0, 120.0, 1.0, suffix = "Hz"))]
    #[var(get, set)]
    updates_per_second: PhantomVar<f32>,
    /// How far in the past other players are shown, so that late and lost updates do not show.
    #[export(range = (0.0, 1.0, 0.001, suffix = "s"))]
    #[var(get, set)]
    watch_delay: PhantomVar<f32>,
    /// How far the owner may run ahead of the server's clock before its steps are refused, or behind it before the
    /// server steps without it.
    #[export(range = (0.05, 2.0, 0.01, suffix = "s"))]
    #[var(get, set)]
    leeway: PhantomVar<f32>,

    runtime: Owner<Synchronizer>,
    base: Base<Node>,
}

#[godot_api]
impl MoverSync {
    /// The packet was for another peer's mover.
    #[constant]
    const REFUSED_NOT_OWNER: i32 = Refusal::NotOwner as i32;
    /// The peer asked for more steps than time allows. A long stall of its connection can also cause this.
    #[constant]
    const REFUSED_TOO_FAST: i32 = Refusal::TooFast as i32;
    /// The packet made no sense.
    #[constant]
    const REFUSED_MALFORMED: i32 = Refusal::Malformed as i32;

    /// On the server: a peer's packet was refused, for one of the `REFUSED_` reasons. Nothing is logged.
    #[signal]
    fn refused(peer: i32, reason: i32);

    /// On the owner: the server disagreed, and the mover has been moved by `distance` metres or pixels.
    #[signal]
    fn corrected(distance: f32);

    #[func]
    fn _listen(&self) {
        self.runtime.lock().add_listener();
    }

    #[func(gd_self)]
    fn _submit(this: Gd<Self>, packet: Variant) {
        with(&this, |sync| sync.receive_intents(&packet));
    }

    #[func]
    fn _update(&self, packet: Variant) {
        self.runtime.lock().receive_state(&packet);
    }

    #[func]
    fn _update_reliably(&self, packet: Variant) {
        self._update(packet);
    }

    #[func]
    fn get_visual(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.runtime.lock().visual?).ok()
    }

    #[func]
    fn set_visual(&mut self, visual: Option<Gd<Node>>) {
        self.runtime.lock().visual = visual.map(|visual| visual.instance_id());
    }

    #[func]
    fn get_correction_half_life(&self) -> f32 {
        self.runtime.lock().settings.correction_half_life
    }

    #[func]
    fn set_correction_half_life(&mut self, correction_half_life: f32) {
        self.runtime.lock().settings.correction_half_life = correction_half_life;
    }

    #[func]
    fn get_snap_distance(&self) -> f32 {
        self.runtime.lock().settings.snap_distance
    }

    #[func]
    fn set_snap_distance(&mut self, snap_distance: f32) {
        self.runtime.lock().settings.snap_distance = snap_distance;
    }

    #[func]
    fn get_updates_per_second(&self) -> f32 {
        self.runtime.lock().settings.updates_per_second
    }

    #[func]
    fn set_updates_per_second(&mut self, updates_per_second: f32) {
        self.runtime.lock().settings.updates_per_second = updates_per_second;
    }

    #[func]
    fn get_watch_delay(&self) -> f32 {
        self.runtime.lock().settings.watch_delay
    }

    #[func]
    fn set_watch_delay(&mut self, watch_delay: f32) {
        self.runtime.lock().settings.watch_delay = watch_delay;
    }

    #[func]
    fn get_leeway(&self) -> f32 {
        self.runtime.lock().settings.leeway
    }

    #[func]
    fn set_leeway(&mut self, leeway: f32) {
        self.runtime.lock().settings.leeway = leeway;
    }
}

class!(MoverSync, Synchronizer);

#[godot_api]
impl INode for MoverSync {
    fn init(base: Base<Node>) -> Self {
        Self {
            runtime: Owner::new(&base, Synchronizer::new),
            base,
            visual: PhantomVar::default(),
            correction_half_life: PhantomVar::default(),
            snap_distance: PhantomVar::default(),
            updates_per_second: PhantomVar::default(),
            watch_delay: PhantomVar::default(),
            leeway: PhantomVar::default(),
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        net::warnings(&self.base())
    }
}
