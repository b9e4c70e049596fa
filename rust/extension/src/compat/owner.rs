//! Where a node keeps its state: beside the crate's instance, not in it, so that it outlives a `free()` in mid-call.

use std::cell::{RefCell, RefMut};
use std::ops::{Deref, DerefMut};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use super::Handle;

/// The state and behaviour of a node.
pub trait Runtime: Sized + 'static {
    fn notify(this: &mut Lock<Self>, what: i32);
}

/// A registered class, which only forwards to its runtime.
pub trait Class: GodotClass + Bounds<Declarer = bounds::DeclUser> {
    type Runtime: Runtime;

    fn owner(&self) -> &Owner<Self::Runtime>;
}

/// Runs `action` while the class is not bound. Every method that can emit a signal or call a hook must go this way.
#[inline]
pub fn with<C: Class, R>(node: &Gd<C>, action: impl FnOnce(&mut Lock<C::Runtime>) -> R) -> R {
    let shared = node.bind().owner().share();
    action(&mut shared.lock())
}

/// A field of the class that it was made for, and of nothing else: its drop is how handles learn of the node's end.
pub struct Owner<T> {
    shared: Shared<T>,
    is_alive: Arc<AtomicBool>,
}

impl<T> Owner<T> {
    pub fn new<B: GodotClass>(base: &Base<B>, make: impl FnOnce(Handle<B>) -> T) -> Self {
        let is_alive = Arc::new(AtomicBool::new(true));
        let runtime = make(Handle::with_flag(base.to_init_gd(), Arc::clone(&is_alive)));
        Self { shared: Shared(Rc::new(RefCell::new(runtime))), is_alive }
    }

    #[inline]
    pub fn share(&self) -> Shared<T> {
        self.shared.clone()
    }

    /// For methods that run no script.
    #[inline]
    pub fn lock(&self) -> Lock<'_, T> {
        self.shared.lock()
    }
}

impl<T> Drop for Owner<T> {
    fn drop(&mut self) {
        self.is_alive.store(false, Ordering::Relaxed);
    }
}

pub struct Shared<T>(Rc<RefCell<T>>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T> Shared<T> {
    #[inline]
    pub fn lock(&self) -> Lock<'_, T> {
        Lock { shared: self, borrow: Some(self.0.borrow_mut()) }
    }

    #[inline]
    pub fn try_lock(&self) -> Option<Lock<'_, T>> {
        Some(Lock { shared: self, borrow: Some(self.0.try_borrow_mut().ok()?) })
    }

    pub fn downgrade(&self) -> WeakShared<T> {
        WeakShared(Rc::downgrade(&self.0))
    }
}

pub struct WeakShared<T>(Weak<RefCell<T>>);

impl<T> Clone for WeakShared<T> {
    fn clone(&self) -> Self {
        Self(Weak::clone(&self.0))
    }
}

impl<T> WeakShared<T> {
    pub fn upgrade(&self) -> Option<Shared<T>> {
        self.0.upgrade().map(Shared)
    }
}

/// Sole access to a runtime, which can be given up for the length of a call.
pub struct Lock<'a, T> {
    shared: &'a Shared<T>,
    /// `None` only inside [`Self::unlocked`].
    borrow: Option<RefMut<'a, T>>,
}

impl<T> Lock<'_, T> {
    /// For anything that can run a script. That may call the node, change it or free it.
    #[inline]
    pub fn unlocked<R>(&mut self, call: impl FnOnce() -> R) -> R {
        self.borrow = None;
        let result = call();
        self.borrow = Some(self.shared.0.borrow_mut());
        result
    }

    pub fn share(&self) -> Shared<T> {
        self.shared.clone()
    }
}

impl<T> Deref for Lock<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.borrow.as_ref().expect("a lock is held except inside `unlocked`")
    }
}

impl<T> DerefMut for Lock<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.borrow.as_mut().expect("a lock is held except inside `unlocked`")
    }
}
