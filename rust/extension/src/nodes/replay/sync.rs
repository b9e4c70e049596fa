//! `MoverSync`.

use footwork_core::replay::{Refusal, Update};
use godot::classes::multiplayer_api::RpcMode;
use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::notify::NodeNotification as Notification;
use godot::classes::{Engine, MultiplayerApi};
use godot::prelude::*;

use super::driven::{Driven, NO_MOVER};
use super::easing::Easing;
use super::role::{Role, Timing};
use crate::report;
use crate::settings::in_editor;

const SERVER: i32 = 1;
/// A stepper's snapshot holds its path. One that does not fit a datagram is sent reliably.
const LARGEST_DATAGRAM: usize = 1200;

/// Who is who. When it changes, everything starts afresh.
#[derive(Clone, Copy, PartialEq)]
struct Seating {
    own_id: i32,
    owner: i32,
}

/// Keeps its parent in step over the network: the server decides, the owner predicts, and the others follow smoothly.
///
/// Add it as a child of a CharacterMover3D, ShapeSlider3D or TileStepper2D, and make the player's peer the mover's
/// multiplayer authority. Clients send only intents. It turns the mover's `auto_step` off and steps it itself, also
/// offline.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct MoverSync {
    /// A Node3D or Node2D under the mover that holds its looks. After a correction it catches up smoothly.
    #[export]
    visual: Option<Gd<Node>>,
    /// The time in which `visual` makes up half of a correction.
    #[export(range = (0.0, 1.0, 0.001, suffix = "s"))]
    #[init(val = 0.06)]
    correction_half_life: f32,
    /// A correction longer than this is a teleport, and is not smoothed. For a stepper it is in cells.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 3.0)]
    snap_distance: f32,
    /// How often the server sends the mover's state.
    #[export(range = (1.0, 120.0, 1.0, suffix = "Hz"))]
    #[init(val = 30.0)]
    updates_per_second: f32,
    /// How far in the past other players are shown, so that late and lost updates do not show.
    #[export(range = (0.0, 1.0, 0.001, suffix = "s"))]
    #[init(val = 0.1)]
    watch_delay: f32,
    /// How far the owner may run ahead of the server's clock before its steps are refused, or behind it before the
    /// server steps without it.
    #[export(range = (0.05, 2.0, 0.01, suffix = "s"))]
    #[init(val = 0.5)]
    leeway: f32,

    mover: Option<Driven>,
    seating: Option<Seating>,
    role: Option<Role>,
    /// The clients that have this node, and so can be sent its updates.
    listeners: Vec<i32>,
    ticks_to_update: u32,
    easing: Easing,
    packet: Vec<u8>,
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
    fn _listen(&mut self) {
        let sender = self.sender();
        if self.api().is_some_and(|api| api.is_server()) && !self.listeners.contains(&sender) {
            self.listeners.push(sender);
        }
    }

    #[func]
    fn _submit(&mut self, packet: Variant) {
        let (sender, leeway) = (self.sender(), self.timing().leeway);
        let (Some(mover), Some(seating)) = (&self.mover, self.seating.filter(|it| it.own_id == SERVER)) else { return };
        let verdict = match (&mut self.role, packet.try_to::<PackedByteArray>()) {
            (Some(Role::Judge(referee)), Ok(packet)) if sender == seating.owner => {
                referee.receive(packet.as_slice(), &mover.idle, leeway)
            }
            (_, Ok(_)) => Err(Refusal::NotOwner),
            (_, Err(_)) => Err(Refusal::Malformed),
        };
        if let Err(refusal) = verdict {
            self.base_mut().emit_signal("refused", &[sender.to_variant(), (refusal as i32).to_variant()]);
        }
    }

    #[func]
    fn _update(&mut self, packet: Variant) {
        let packet = packet.try_to::<PackedByteArray>().unwrap_or_default();
        match (Update::read(packet.as_slice()).filter(|_| self.sender() == SERVER), &mut self.role) {
            (Some(update), Some(Role::Owner(predictor))) => predictor.receive(update),
            (Some(update), Some(Role::Watcher(playback))) => playback.receive(update),
            _ => {}
        }
    }

    #[func]
    fn _update_reliably(&mut self, packet: Variant) {
        self._update(packet);
    }
}

#[godot_api]
impl INode for MoverSync {
    fn on_notification(&mut self, what: Notification) {
        match what {
            _ if in_editor() => {}
            Notification::ENTER_TREE => self.enter(),
            Notification::INTERNAL_PHYSICS_PROCESS => self.tick(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Driven::warnings(&self.base())
    }
}

impl MoverSync {
    fn enter(&mut self) {
        let (reliable, unreliable) = (TransferMode::RELIABLE, TransferMode::UNRELIABLE);
        let calls =
            [("_listen", reliable), ("_submit", unreliable), ("_update", unreliable), ("_update_reliably", reliable)];
        for (method, mode) in calls {
            // The node's authority is its player, not the server, so each method checks the sender itself.
            let config: VarDictionary = vdict! { "rpc_mode" => RpcMode::ANY_PEER.ord(), "transfer_mode" => mode.ord() };
            self.base_mut().rpc_config(method, &config.to_variant());
        }
        self.mover = Driven::parent_of(&self.base());
        let Some(mut mover) = self.mover.clone() else { return report::error(&self.base(), NO_MOVER) };
        let mut base = self.base_mut();
        mover.swap("auto_step", false);
        base.set_physics_process_internal(true);
    }

    fn tick(&mut self) {
        let Some(mut mover) = self.mover.clone() else { return };
        let Some(mut role) = self.take_role(mover.node.get_multiplayer_authority()) else { return };
        let (timing, mut packet) = (self.timing(), std::mem::take(&mut self.packet));
        let period =
            (Engine::singleton().get_physics_ticks_per_second() as f32 / self.updates_per_second.max(1.0)) as u32;
        self.ticks_to_update = self.ticks_to_update.checked_sub(1).unwrap_or(period.saturating_sub(1));
        let sends = self.ticks_to_update == 0 && !self.listeners.is_empty();
        let jump = {
            let _released = self.base_mut();
            role.tick(&mut mover, &timing, sends, &mut packet)
        };
        let is_owner = matches!(role, Role::Owner(_));
        self.role = Some(role);
        if !packet.is_empty() && self.base().is_inside_tree() {
            self.send(&packet, is_owner);
        }
        self.packet = packet;
        let distance = jump.map(|[before, after]| self.easing.absorb(before, after, self.snap_distance));
        if let Some(visual) = self.visual.as_ref().filter(|visual| visual.is_instance_valid()) {
            self.easing.show(visual, timing.delta as f32, self.correction_half_life);
        }
        if let Some(distance) = distance.filter(|_| is_owner) {
            self.base_mut().emit_signal("corrected", &[distance.to_variant()]);
        }
    }

    /// `None` while a connection is being made.
    fn take_role(&mut self, owner: i32) -> Option<Role> {
        let api = self.api()?;
        let peer =
            api.get_multiplayer_peer().filter(|peer| peer.get_connection_status() != ConnectionStatus::DISCONNECTED);
        let own_id = peer.map_or(SERVER, |peer| peer.get_unique_id());
        if own_id != SERVER && !api.get_peers().contains(SERVER) {
            self.seating = None;
            return None;
        }
        let (seating, role) = (Seating { own_id, owner }, self.role.take());
        if self.seating.replace(seating) == Some(seating) {
            return role;
        }
        if own_id != SERVER {
            self.base_mut().rpc_id(SERVER.into(), "_listen", &[]);
        }
        Some(Role::new(own_id == SERVER, own_id == owner, role))
    }

    fn send(&mut self, packet: &[u8], is_owner: bool) {
        let arguments = [PackedByteArray::from(packet).to_variant()];
        if is_owner {
            self.base_mut().rpc_id(SERVER.into(), "_submit", &arguments);
            return;
        }
        let peers = self.api().map(|api| api.get_peers()).unwrap_or_default();
        self.listeners.retain(|&listener| peers.contains(listener));
        let method = StringName::from(if packet.len() > LARGEST_DATAGRAM { "_update_reliably" } else { "_update" });
        for index in 0..self.listeners.len() {
            let listener = self.listeners[index];
            self.base_mut().rpc_id(listener.into(), &method, &arguments);
        }
    }

    fn timing(&self) -> Timing {
        let in_steps = |seconds: f32| {
            (seconds.clamp(0.0, 2.0) * Engine::singleton().get_physics_ticks_per_second() as f32).round() as u32
        };
        let delta = self.base().get_physics_process_delta_time();
        Timing { delta, leeway: in_steps(self.leeway).max(1), delay: in_steps(self.watch_delay).into() }
    }

    fn api(&self) -> Option<Gd<MultiplayerApi>> {
        self.base().get_multiplayer()
    }

    fn sender(&self) -> i32 {
        self.api().map_or(0, |api| api.get_remote_sender_id())
    }
}
