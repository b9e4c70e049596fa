//! Ticks all the steppers in one loop.
//!
//! The engine's round of a node costs more than a whole uneventful tick of a stepper. So one hidden node under the root
//! takes the tick for all of them, after the scene's own nodes, and goes once the last stepper has.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;

use super::Stepper;
use super::hot_state::HotState;
use super::map::CellGeometry;
use super::map_space::MapSpace;
use crate::compat::{Handle, Shared, physics_frame, prefetch};

/// How many turns ahead a stepper's state is fetched, since in a large crowd waiting for memory is most of a turn.
const LOOKAHEAD: usize = 4;

struct Member {
    stepper: Shared<Stepper>,
    node: Handle<Node2D>,
    hot: Rc<RefCell<HotState>>,
    space: MapSpace,
    ticket: u64,
    clock: f64,
}

#[derive(Default)]
struct Joining {
    crowd: Option<InstanceId>,
    /// Each with the physics frame in which it last had a turn.
    waiting: Vec<(Member, u64)>,
    last_ticket: u64,
}

thread_local! {
    static JOINING: RefCell<Joining> = RefCell::default();
}

/// Gives a stepper a turn from the next tick on, until its ticket changes. Call it only during a physics tick, when the
/// root can take a child.
pub fn join(stepper: Shared<Stepper>, node: &Handle<Node2D>, hot: &Rc<RefCell<HotState>>, space: MapSpace) {
    let needs_crowd = JOINING.with_borrow_mut(|joining| {
        joining.last_ticket += 1;
        hot.borrow_mut().ticket = joining.last_ticket;
        let member =
            Member { stepper, node: node.clone(), hot: Rc::clone(hot), space, ticket: joining.last_ticket, clock: 0.0 };
        joining.waiting.push((member, physics_frame()));
        !joining.crowd.is_some_and(InstanceId::lookup_validity)
    });
    if let Some(mut root) = needs_crowd.then(|| node.get_tree().get_root()).flatten() {
        let mut crowd = FootworkCrowd::new_alloc();
        JOINING.with_borrow_mut(|joining| joining.crowd = Some(crowd.instance_id()));
        crowd.set_process_mode(ProcessMode::ALWAYS);
        root.add_child_ex(&crowd).internal(InternalMode::BACK).done();
    }
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct FootworkCrowd {
    members: Vec<Member>,
    base: Base<Node>,
}

#[godot_api]
impl INode for FootworkCrowd {
    fn physics_process(&mut self, delta: f64) {
        let now = physics_frame();
        let is_over = JOINING.with_borrow_mut(|joining| {
            let admitted = joining.waiting.extract_if(.., |(_, last_turn)| *last_turn != now);
            self.members.extend(admitted.map(|(member, _)| member));
            self.members.is_empty() && joining.waiting.is_empty()
        });
        if is_over {
            JOINING.with_borrow_mut(|joining| joining.crowd = None);
            self.base_mut().set_physics_process(false);
            return self.base_mut().queue_free();
        }
        let mut shared = None;
        let mut has_leavers = false;
        for index in 0..self.members.len() {
            self.members.get(index + LOOKAHEAD).inspect(|later| prefetch(&*later.hot));
            has_leavers |= !self.members[index].tick(delta, &mut shared);
        }
        if has_leavers {
            self.members.retain(|member| member.hot.borrow().ticket == member.ticket);
        }
    }

    /// What waits here holds engine objects, which must go before the engine does.
    fn exit_tree(&mut self) {
        let id = self.base().instance_id();
        let _dropped = JOINING.with_borrow_mut(|it| (it.crowd == Some(id)).then(|| std::mem::take(&mut it.waiting)));
    }
}

/// What neighbours in the crowd mostly have in common. It holds until a script gets to run.
struct SharedMap {
    space: MapSpace,
    geometry: CellGeometry,
    grid_to_parent: Transform2D,
}

impl Member {
    /// False once the stepper has left.
    #[inline]
    fn tick(&mut self, delta: f64, shared: &mut Option<SharedMap>) -> bool {
        let mut hot = self.hot.borrow_mut();
        if hot.ticket != self.ticket || hot.is_paused {
            return hot.ticket == self.ticket;
        }
        if shared.as_ref().is_none_or(|shared| shared.space != self.space) {
            let (space, map) = (self.space.clone(), &self.space.map);
            *shared = map.is_alive().then(|| {
                map.rescan(&mut self.clock, delta);
                SharedMap { geometry: map.geometry(), grid_to_parent: space.grid_to_parent(), space }
            });
        }
        self.clock = self.space.map.clock();
        let is_in_place = hot.shown == Some(self.node.position_2d());
        if !(shared.is_some() && is_in_place && hot.try_advance_quietly(delta)) {
            drop(hot);
            let mut stepper = self.stepper.lock();
            if stepper.tick(delta) || !is_in_place || shared.is_none() {
                stepper.show();
                *shared = None;
                return true;
            }
            hot = self.hot.borrow_mut();
        }
        if let Some(position) =
            shared.as_ref().and_then(|shared| hot.next_position(&shared.geometry, shared.grid_to_parent))
        {
            drop(hot);
            self.node.set_position_2d(&position);
        }
        true
    }
}
