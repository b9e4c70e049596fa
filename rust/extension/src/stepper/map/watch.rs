//! Notices an object's `changed` signal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::prelude::*;

const SIGNAL: &str = "changed";

pub struct Watch {
    /// An id, so that the watch neither keeps a resource alive nor minds its end.
    object: InstanceId,
    listener: Callable,
    fired: Arc<AtomicBool>,
}

impl Watch {
    pub fn on(mut object: Gd<Object>) -> Self {
        let fired = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&fired);
        let listener = Callable::from_fn("footwork_watch", move |_| flag.store(true, Ordering::Relaxed));
        object.connect(SIGNAL, &listener);
        Self { object: object.instance_id(), listener, fired }
    }

    pub fn is_on(&self, object: InstanceId) -> bool {
        self.object == object
    }

    #[inline]
    pub fn has_fired(&self) -> bool {
        self.fired.load(Ordering::Relaxed)
    }

    pub fn rearm(&self) {
        self.fired.store(false, Ordering::Relaxed);
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Ok(mut object) = Gd::<Object>::try_from_instance_id(self.object)
            && object.is_connected(SIGNAL, &self.listener)
        {
            object.disconnect(SIGNAL, &self.listener);
        }
    }
}
