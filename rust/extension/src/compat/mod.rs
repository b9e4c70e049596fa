//! Safe wrappers for everything that needs `unsafe` or a private part of the `godot` crate. Check each file when that
//! crate's version changes.

mod direct;
mod entry;
mod handle;
mod owner;
pub mod registry;

pub use direct::{physics_frame, prefetch};
pub(crate) use entry::entry_point;
pub use entry::{Extension, NotifiedClass, load_library};
pub use handle::{Handle, freed_count};
pub use owner::{Class, Lock, Owner, Runtime, Shared, WeakShared, with};

#[inline]
pub fn is_main_thread() -> bool {
    thread_local! {
        static IS_MAIN: bool = godot::sys::is_main_thread();
    }
    IS_MAIN.with(|is_main| *is_main)
}
