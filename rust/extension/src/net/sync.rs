//! Keeps one mover in step between peers: finds this peer's role, runs it, and sends what it has to say.

use std::rc::Rc;

use footwork_core::net::{Refusal, StatePacket};
use godot::classes::Engine;
use godot::classes::multiplayer_api::RpcMode;
use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::notify::NodeNotification as Notification;
use godot::prelude::*;

use super::easing::Easing;
use super::role::{Role, Timing};
use super::{NO_MOVER, parent_mover};
use crate::compat::{Handle, Lock, Runtime, is_main_thread};
use crate::report::{FREED_VISUAL, Report, SUB_THREAD};
use crate::settings::in_editor;
use crate::steppable::{Lease, Steppable};

const SERVER: i32 = 1;
/// In bytes. A stepper's snapshot holds its path, and one that is larger than this is sent reliably.
const MAX_DATAGRAM: usize = 1200;

/// The help for these is in `nodes/sync.rs`.
pub struct SyncSettings {
    pub correction_half_life: f32,
    pub snap_distance: f32,
    pub updates_per_second: f32,
    pub watch_delay: f32,
    pub leeway: f32,
}

/// When these change, everything starts afresh.
#[derive(Clone, Copy, PartialEq)]
struct PeerIds {
    own: i32,
    owner: i32,
}

pub struct Synchronizer {
    node: Handle<Node>,
    pub settings: SyncSettings,
    pub visual: Option<InstanceId>,
    mover: Option<(Box<dyn Steppable>, Rc<Lease>)>,
    ids: Option<PeerIds>,
    role: Option<Role>,
    /// The clients that have this node, and so can be sent its updates.
    listeners: Vec<i32>,
    ticks_to_update: u32,
    easing: Easing,
    packet: Vec<u8>,
}

impl Report for Synchronizer {
    fn as_node(&self) -> Gd<Node> {
        self.node.gd()
    }
}

impl Runtime for Synchronizer {
    fn notify(sync: &mut Lock<Self>, what: i32) {
        match Notification::from(what) {
            _ if in_editor() => {}
            Notification::ENTER_TREE => sync.enter(),
            Notification::EXIT_TREE => sync.mover = None,
            Notification::INTERNAL_PHYSICS_PROCESS if !is_main_thread() => {
                sync.error(SUB_THREAD);
                sync.node.gd().set_physics_process_internal(false);
            }
            Notification::INTERNAL_PHYSICS_PROCESS => _ = sync.tick(),
            _ => {}
        }
    }
}

impl Synchronizer {
    pub fn new(node: Handle<Node>) -> Self {
        let settings = SyncSettings {
            correction_half_life: 0.06,
            snap_distance: 3.0,
            updates_per_second: 30.0,
            watch_delay: 0.1,
            leeway: 0.5,
        };
        let (visual, mover, ids, role, listeners, ticks_to_update, easing, packet) = Default::default();
        Self { node, settings, visual, mover, ids, role, listeners, ticks_to_update, easing, packet }
    }

    pub fn add_listener(&mut self) {
        let sender = self.sender();
        if self.node.get_multiplayer().is_some_and(|api| api.is_server()) && !self.listeners.contains(&sender) {
            self.listeners.push(sender);
        }
    }

    pub fn receive_state(&mut self, packet: &Variant) {
        let packet = packet.try_to::<PackedByteArray>().unwrap_or_default();
        match (StatePacket::read(packet.as_slice()).filter(|_| self.sender() == SERVER), &mut self.role) {
            (Some(update), Some(Role::Owner(predictor))) => predictor.receive(update),
            (Some(update), Some(Role::Watcher(playback))) => playback.receive(update),
            _ => {}
        }
    }

    fn enter(&mut self) {
        let (mut node, reliable, unreliable) = (self.node.gd(), TransferMode::RELIABLE, TransferMode::UNRELIABLE);
        let calls =
            [("_listen", reliable), ("_submit", unreliable), ("_update", unreliable), ("_update_reliably", reliable)];
        for (method, mode) in calls {
            // The node's authority is its player, not the server, so each method checks the sender itself.
            let config: VarDictionary = vdict! { "rpc_mode" => RpcMode::ANY_PEER.ord(), "transfer_mode" => mode.ord() };
            node.rpc_config(method, &config.to_variant());
        }
        let Some(mover) = parent_mover(&node) else { return self.error(NO_MOVER) };
        let lease = Rc::new(Lease { mutes_controls: false });
        mover.lease(&lease);
        self.mover = Some((mover, lease));
        node.set_physics_process_internal(true);
    }

    fn timing(&self) -> Timing {
        let rate = Engine::singleton().get_physics_ticks_per_second() as f32;
        let in_steps = |seconds: f32| (seconds.clamp(0.0, 2.0) * rate).round() as u32;
        Timing {
            delta: self.node.get_physics_process_delta_time(),
            leeway: in_steps(self.settings.leeway).max(1),
            delay: in_steps(self.settings.watch_delay).into(),
            update_period: (rate / self.settings.updates_per_second.max(1.0)) as u32,
        }
    }

    fn sender(&self) -> i32 {
        self.node.get_multiplayer().map_or(0, |api| api.get_remote_sender_id())
    }
}

impl Lock<'_, Synchronizer> {
    pub fn receive_intents(&mut self, packet: &Variant) {
        let (sender, leeway) = (self.sender(), self.timing().leeway);
        let Synchronizer { mover: Some((mover, _)), ids: Some(PeerIds { own: SERVER, owner }), role, .. } = &mut **self
        else {
            return;
        };
        let verdict = match (role, packet.try_to::<PackedByteArray>()) {
            (Some(Role::Server(authority)), Ok(packet)) if sender == *owner => {
                authority.receive(packet.as_slice(), &mover.idle_intent(), leeway)
            }
            (_, Ok(_)) => Err(Refusal::NotOwner),
            (_, Err(_)) => Err(Refusal::Malformed),
        };
        if let Err(refusal) = verdict {
            self.with_sync_node(|node| node.emit_signal("refused", vslice![sender, refusal as i32]));
        }
    }

    /// `None` once the node has left the tree, which any script may make it do.
    fn with_sync_node<R>(&mut self, call: impl FnOnce(&mut Gd<Node>) -> R) -> Option<R> {
        let mut node = self.mover.as_ref().map(|_| self.node.gd())?;
        let result = self.unlocked(|| call(&mut node));
        self.mover.as_ref().map(|_| result)
    }

    fn tick(&mut self) -> Option<()> {
        let mut mover = self.mover.as_ref()?.0.boxed();
        let mut role = self.take_role()?;
        let (timing, mut packet) = (self.timing(), std::mem::take(&mut self.packet));
        self.ticks_to_update = self.ticks_to_update.checked_sub(1).unwrap_or(timing.update_period.saturating_sub(1));
        let sends = self.ticks_to_update == 0 && !self.listeners.is_empty();
        let correction = self.unlocked(|| role.tick(&mut *mover, &timing, sends, &mut packet));
        let is_owner = matches!(role, Role::Owner(_));
        self.role = Some(role);
        self.mover.as_ref()?;
        if !packet.is_empty() {
            self.send(&packet, is_owner)?;
        }
        self.packet = packet;
        let Synchronizer { easing, settings, .. } = &mut **self;
        let distance = correction.map(|[before, after]| easing.absorb(before, after, settings.snap_distance));
        self.ease_visual(timing.delta as f32);
        let distance = distance.filter(|_| is_owner)?;
        self.with_sync_node(|node| _ = node.emit_signal("corrected", vslice![distance]))
    }

    fn ease_visual(&mut self, delta: f32) {
        let (mut easing, half_life) = (self.easing, self.settings.correction_half_life);
        match self.visual.map(Gd::<Node>::try_from_instance_id) {
            Some(Ok(visual)) => self.unlocked(|| easing.show(&visual, delta, half_life)),
            Some(Err(_)) => {
                self.warning(FREED_VISUAL);
                (self.visual, easing) = (None, Easing::default());
            }
            None => easing = Easing::default(),
        }
        self.easing = easing;
    }

    /// `None` while a connection is being made.
    fn take_role(&mut self) -> Option<Role> {
        let (api, owner) = (self.node.get_multiplayer()?, self.node.get_parent()?.get_multiplayer_authority());
        let peer =
            api.get_multiplayer_peer().filter(|peer| peer.get_connection_status() != ConnectionStatus::DISCONNECTED);
        let own = peer.map_or(SERVER, |peer| peer.get_unique_id());
        if own != SERVER && !api.get_peers().contains(SERVER) {
            self.ids = None;
            return None;
        }
        let (ids, role) = (PeerIds { own, owner }, self.role.take());
        if self.ids.replace(ids) == Some(ids) && role.is_some() {
            return role;
        }
        if own != SERVER {
            self.with_sync_node(|node| node.rpc_id(SERVER.into(), "_listen", &[]))?;
        }
        Some(Role::new(own == SERVER, own == owner, role))
    }

    fn send(&mut self, packet: &[u8], is_owner: bool) -> Option<()> {
        let arguments = [PackedByteArray::from(packet).to_variant()];
        if is_owner {
            return self.with_sync_node(|node| _ = node.rpc_id(SERVER.into(), "_submit", &arguments));
        }
        let peers = self.node.get_multiplayer()?.get_peers();
        self.listeners.retain(|&listener| peers.contains(listener));
        let method = StringName::from(if packet.len() > MAX_DATAGRAM { "_update_reliably" } else { "_update" });
        for index in 0..self.listeners.len() {
            let listener = *self.listeners.get(index)?;
            self.with_sync_node(|node| node.rpc_id(listener.into(), &method, &arguments))?;
        }
        Some(())
    }
}
