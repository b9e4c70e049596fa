//! The engine methods that are called for every stepper on every tick, or for every cell of a path.
//!
//! The crate checks on each call that the object is alive, under a global lock, which costs more than these methods
//! do. Here the caller vouches for it.

use std::sync::LazyLock;

use godot::classes::{CanvasItem, TileMapLayer};
use godot::prelude::*;
use godot::sys::{self, interface_fn};

/// The hashes are from Godot 4.4's API description. Later versions keep them working.
macro_rules! direct {
    ($($class:ident::$method:ident($($argument:ident: &$type:ty)?) -> $result:ty = $hash:literal;)+) => {$(
        /// # Safety
        /// `object` has not been freed.
        #[inline]
        pub unsafe fn $method<T: Inherits<$class>>(object: &Gd<T> $(, $argument: &$type)?) -> $result {
            static BIND: LazyLock<usize> = LazyLock::new(|| look_up(stringify!($class), stringify!($method), $hash));
            let (arguments, mut result) = ([$(std::ptr::from_ref($argument).cast())?], <$result>::default());
            let (bind, out) = (*BIND as sys::GDExtensionMethodBindPtr, (&raw mut result).cast());
            // SAFETY: the object is alive, and these types are laid out as the engine's own.
            unsafe { interface_fn!(object_method_bind_ptrcall)(bind, object.obj_sys(), arguments.as_ptr(), out) };
            result
        }
    )+};
}

direct! {
    Object::has_method(name: &StringName) -> bool = 2_619_796_661;
    Object::has_connections(signal: &StringName) -> bool = 2_619_796_661;
    Node::is_inside_tree() -> bool = 36_873_697;
    CanvasItem::get_transform() -> Transform2D = 3_814_499_831;
    CanvasItem::get_global_transform() -> Transform2D = 3_814_499_831;
    Node2D::get_position() -> Vector2 = 3_341_600_327;
    Node2D::set_position(position: &Vector2) -> () = 743_155_724;
    TileMapLayer::get_cell_atlas_coords(cell: &Vector2i) -> Vector2i = 3_050_897_911;
    TileMapLayer::get_cell_source_id(cell: &Vector2i) -> i64 = 2_485_466_453;
}

fn look_up(class: &str, method: &str, hash: i64) -> usize {
    let (class, method) = (StringName::from(class), StringName::from(method));
    // SAFETY: both names outlive the call.
    let bind = unsafe { interface_fn!(classdb_get_method_bind)(class.string_sys(), method.string_sys(), hash) };
    assert!(!bind.is_null(), "this Godot has no {class}.{method}; update Footwork");
    bind as usize
}
