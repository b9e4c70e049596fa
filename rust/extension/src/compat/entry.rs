//! The library's entry point, which gives our classes a notification callback of their own.
//!
//! The crate's callback keeps the node bound while it runs, and freeing a bound node aborts the process. Ours lets go
//! first, so a signal's handler may free anything. The crate has no option for that, so its request to register a class
//! is caught on the way to the engine.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::sync::OnceLock;

use godot::init::{ExtensionLibrary, InitStage};
use godot::meta::ClassId;
use godot::prelude::*;
use godot::private::{Storage, as_storage};
use godot::sys;

use super::{Class, Runtime};

const REGISTER_CLASS: &CStr = c"classdb_register_extension_class4";

pub trait Extension {
    const NOTIFIED: &[NotifiedClass];

    fn start(stage: InitStage);
}

/// A class whose notifications go to its [`Runtime`].
pub struct NotifiedClass {
    id: fn() -> ClassId,
    callback: sys::GDExtensionClassNotification2,
}

impl NotifiedClass {
    pub const fn of<C: Class>() -> Self {
        Self { id: C::class_id, callback: Some(notify::<C>) }
    }
}

unsafe extern "C" fn notify<C: Class>(instance: sys::GDExtensionClassInstancePtr, what: i32, _: sys::GDExtensionBool) {
    // The crate's panic hook has logged the cause.
    let _ = std::panic::catch_unwind(|| {
        // SAFETY: the engine passes a living instance of the class that this callback was registered for.
        let shared = unsafe { as_storage::<C>(instance) }.get().owner().share();
        // A runtime that is at work is causing this notification itself.
        if let Some(mut runtime) = shared.try_lock() {
            C::Runtime::notify(&mut runtime, what);
        }
    });
}

struct Library<E>(PhantomData<E>);

// SAFETY: the rule for this trait is that no script breaks Rust's rules, which is what this folder is for.
unsafe impl<E: Extension> ExtensionLibrary for Library<E> {
    fn on_stage_init(stage: InitStage) {
        E::start(stage);
    }
}

static ENGINE_LOOKUP: OnceLock<sys::GDExtensionInterfaceGetProcAddress> = OnceLock::new();

/// # Safety
/// The arguments are those that the engine gave to the entry point.
pub unsafe fn load_library<E: Extension>(
    lookup: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    init: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    ENGINE_LOOKUP.get_or_init(|| lookup);
    // SAFETY: our lookup answers as the engine's does.
    unsafe { godot::init::__gdext_load_library::<Library<E>>(Some(look_up::<E>), library, init) }
}

type RegisterClass = unsafe extern "C" fn(
    sys::GDExtensionClassLibraryPtr,
    sys::GDExtensionConstStringNamePtr,
    sys::GDExtensionConstStringNamePtr,
    *const sys::GDExtensionClassCreationInfo4,
);
type AnyFunction = unsafe extern "C" fn();

fn engine_function(name: &CStr) -> Option<AnyFunction> {
    // SAFETY: the engine's lookup takes any C string.
    unsafe { (*ENGINE_LOOKUP.get()?)?(name.as_ptr()) }
}

unsafe extern "C" fn look_up<E: Extension>(name: *const c_char) -> Option<AnyFunction> {
    // SAFETY: the crate passes a C string, and casts the answer back to the type that the name stands for.
    unsafe {
        let name = CStr::from_ptr(name);
        let ours = std::mem::transmute::<RegisterClass, AnyFunction>(register_class::<E>);
        engine_function(name).map(|found| if name == REGISTER_CLASS { ours } else { found })
    }
}

unsafe extern "C" fn register_class<E: Extension>(
    library: sys::GDExtensionClassLibraryPtr,
    name: sys::GDExtensionConstStringNamePtr,
    parent: sys::GDExtensionConstStringNamePtr,
    info: *const sys::GDExtensionClassCreationInfo4,
) {
    let Some(register) = engine_function(REGISTER_CLASS) else { return };
    // SAFETY: the pointers are valid for this call, and the engine copies what they point to.
    unsafe {
        let (mut info, class_name) = (*info, &*name.cast::<StringName>());
        if let Some(class) = E::NOTIFIED.iter().find(|class| (class.id)().to_string_name() == *class_name) {
            info.notification_func = class.callback;
        }
        std::mem::transmute::<AnyFunction, RegisterClass>(register)(library, name, parent, &info);
    }
}

macro_rules! entry_point {
    ($extension:ty) => {
        #[allow(unsafe_code)]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn gdext_rust_init(
            lookup: godot::sys::GDExtensionInterfaceGetProcAddress,
            library: godot::sys::GDExtensionClassLibraryPtr,
            init: *mut godot::sys::GDExtensionInitialization,
        ) -> godot::sys::GDExtensionBool {
            // SAFETY: only the engine calls this.
            unsafe { $crate::compat::load_library::<$extension>(lookup, library, init) }
        }

        #[cfg(target_os = "linux")]
        godot::sys::register_hot_reload_workaround!();
    };
}

pub(crate) use entry_point;
