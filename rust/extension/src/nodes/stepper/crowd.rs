//! Ticks all the steppers in one loop.
//!
//! The engine's round of a node costs more than a whole uneventful tick of a stepper. So one hidden node under the root
//! takes the tick for all of them, after the scene's own nodes, and goes once the last stepper has.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;

use super::TileStepper2D;
use super::body::Body;
use super::map::Frame;
use super::mount::Mount;
use crate::direct;

/// How many turns ahead a stepper's body is fetched from memory.
const LOOKAHEAD: usize = 4;

struct Member {
    node: Gd<TileStepper2D>,
    body: Rc<RefCell<Body>>,
    mount: Mount,
    ticket: u64,
    clock: f64,
}

#[derive(Default)]
struct Arrivals {
    crowd: Option<InstanceId>,
    /// Each with the physics frame in which it last had a turn.
    waiting: Vec<(Member, u64)>,
    last_ticket: u64,
}

thread_local! {
    static ARRIVALS: RefCell<Arrivals> = RefCell::default();
}

/// Gives a stepper a turn from the next tick on, until its ticket changes. Call it only during a physics tick, when the
/// root can take a child.
pub fn join(node: Gd<TileStepper2D>, body: &Rc<RefCell<Body>>, mount: Mount) {
    let needs_crowd = ARRIVALS.with_borrow_mut(|arrivals| {
        arrivals.last_ticket += 1;
        body.borrow_mut().ticket = arrivals.last_ticket;
        let member =
            Member { node: node.clone(), body: Rc::clone(body), mount, ticket: arrivals.last_ticket, clock: 0.0 };
        arrivals.waiting.push((member, Engine::singleton().get_physics_frames()));
        !arrivals.crowd.is_some_and(InstanceId::lookup_validity)
    });
    if let Some(mut root) = needs_crowd.then(|| node.get_tree().get_root()).flatten() {
        let mut crowd = FootworkCrowd::new_alloc();
        ARRIVALS.with_borrow_mut(|arrivals| arrivals.crowd = Some(crowd.instance_id()));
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
        let now = Engine::singleton().get_physics_frames();
        let is_over = ARRIVALS.with_borrow_mut(|arrivals| {
            let admitted = arrivals.waiting.extract_if(.., |(_, last_turn)| *last_turn != now);
            self.members.extend(admitted.map(|(member, _)| member));
            self.members.is_empty() && arrivals.waiting.is_empty()
        });
        if is_over {
            ARRIVALS.with_borrow_mut(|arrivals| arrivals.crowd = None);
            self.base_mut().set_physics_process(false);
            return self.base_mut().queue_free();
        }
        let mut view = None;
        let mut has_leavers = false;
        for index in 0..self.members.len() {
            self.members.get(index + LOOKAHEAD).inspect(|later| prefetch(&later.body));
            has_leavers |= !self.members[index].take_turn(delta, &mut view);
        }
        if has_leavers {
            self.members.retain(|member| member.body.borrow().ticket == member.ticket);
        }
    }

    /// What waits here holds engine objects, which must go before the engine does.
    fn exit_tree(&mut self) {
        let id = self.base().instance_id();
        let _dropped = ARRIVALS.with_borrow_mut(|it| (it.crowd == Some(id)).then(|| std::mem::take(&mut it.waiting)));
    }
}

/// In a large crowd, waiting for memory is most of a turn.
#[inline]
fn prefetch(_body: &RefCell<Body>) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of_val(_body) + 63).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch reads nothing, whatever its address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_body).cast::<i8>().wrapping_add(offset)) };
    }
}

/// What neighbours in the crowd mostly have in common. It holds until a script gets to run.
struct View {
    mount: Mount,
    frame: Frame,
    grid_to_parent: Transform2D,
}

impl Member {
    /// False once the stepper has left.
    #[inline]
    fn take_turn(&mut self, delta: f64, view: &mut Option<View>) -> bool {
        let mut body = self.body.borrow_mut();
        if body.ticket != self.ticket || body.is_paused {
            return body.ticket == self.ticket;
        }
        if view.as_ref().is_none_or(|view| view.mount != self.mount) {
            let (mount, map) = (self.mount.clone(), &self.mount.map);
            *view = map.is_alive().then(|| {
                map.patrol(&mut self.clock, delta);
                View { frame: map.frame(), grid_to_parent: mount.grid_to_parent(), mount }
            });
        }
        self.clock = self.mount.map.clock();
        // SAFETY: a stepper gives up its ticket when it leaves the tree, which it does before it is freed.
        let is_in_place = body.shown == Some(unsafe { direct::get_position(&self.node) });
        if !(view.is_some() && is_in_place && body.coast(delta)) {
            drop(body);
            let mut stepper = self.node.bind_mut();
            if stepper.tick(delta) || !is_in_place || view.is_none() {
                stepper.show();
                *view = None;
                return true;
            }
            body = self.body.borrow_mut();
        }
        if let Some(position) = view.as_ref().and_then(|view| body.next_position(&view.frame, view.grid_to_parent)) {
            drop(body);
            // SAFETY: as above.
            unsafe { direct::set_position(&self.node, &position) };
        }
        true
    }
}
