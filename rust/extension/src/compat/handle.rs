//! A reference to an engine object that knows, without asking the engine, whether it has been freed.

use std::ffi::c_void;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use godot::prelude::*;
use godot::sys::{self, interface_fn};

/// Its address also tells our instance bindings from others.
static FREED_COUNT: AtomicU64 = AtomicU64::new(0);

/// The methods in [`super::direct`] do nothing once the object has gone. Others go through the crate, and panic then.
pub struct Handle<T: GodotClass> {
    object: Gd<T>,
    /// `None` where `object` itself keeps it alive.
    is_alive: Option<Arc<AtomicBool>>,
}

/// Changes whenever an object is freed that [`Handle::new`] was given.
pub fn freed_count() -> u64 {
    FREED_COUNT.load(Ordering::Relaxed)
}

impl<T: GodotClass> Handle<T> {
    pub fn new(object: Gd<T>) -> Self {
        const CALLBACKS: sys::GDExtensionInstanceBindingCallbacks = sys::GDExtensionInstanceBindingCallbacks {
            create_callback: Some(create_flag),
            free_callback: Some(clear_flag),
            reference_callback: None,
        };
        assert!(object.is_instance_valid(), "a handle needs a living object");
        let token = std::ptr::from_ref(&FREED_COUNT).cast_mut().cast();
        // SAFETY: the object is alive, and its binding for our token is an `Arc` that it holds until it is freed.
        let is_alive = unsafe {
            let flag = interface_fn!(object_get_instance_binding)(object.obj_sys(), token, &CALLBACKS).cast_const();
            Arc::increment_strong_count(flag.cast::<AtomicBool>());
            Arc::from_raw(flag.cast::<AtomicBool>())
        };
        Self { object, is_alive: Some(is_alive) }
    }

    pub fn counted(object: Gd<T>) -> Self
    where
        T: Inherits<RefCounted>,
    {
        Self { object, is_alive: None }
    }

    /// `is_alive` must turn false when the object is freed.
    pub(super) fn with_flag(object: Gd<T>, is_alive: Arc<AtomicBool>) -> Self {
        Self { object, is_alive: Some(is_alive) }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.is_alive.as_ref().is_none_or(|flag| flag.load(Ordering::Relaxed))
    }

    /// For calls that change the object.
    pub fn gd(&self) -> Gd<T> {
        self.object.clone()
    }

    pub fn to_base<B: GodotClass>(&self) -> Handle<B>
    where
        T: Inherits<B>,
    {
        Handle { object: self.gd().upcast(), is_alive: self.is_alive.clone() }
    }
}

impl<T: GodotClass> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self { object: self.gd(), is_alive: self.is_alive.clone() }
    }
}

impl<T: GodotClass> Deref for Handle<T> {
    type Target = Gd<T>;

    fn deref(&self) -> &Gd<T> {
        &self.object
    }
}

extern "C" fn create_flag(_token: *mut c_void, _object: *mut c_void) -> *mut c_void {
    Arc::into_raw(Arc::new(AtomicBool::new(true))).cast_mut().cast()
}

unsafe extern "C" fn clear_flag(_token: *mut c_void, _object: *mut c_void, flag: *mut c_void) {
    // SAFETY: the engine passes what `create_flag` returned, once.
    unsafe { Arc::from_raw(flag.cast::<AtomicBool>()) }.store(false, Ordering::Relaxed);
    FREED_COUNT.fetch_add(1, Ordering::Relaxed);
}
