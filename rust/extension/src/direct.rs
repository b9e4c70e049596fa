//! The engine methods that are called for every mover on every tick, or for every cell of a path.
//!
//! The crate checks on each call that the object is alive, under a global lock, which costs more than these methods
//! do. Here the caller vouches for it.

use std::sync::LazyLock;

use godot::classes::{
    CanvasItem, CharacterBody3D, CollisionObject3D, Engine, PhysicsBody3D, PhysicsDirectBodyState3D,
    PhysicsRayQueryParameters3D, PhysicsShapeQueryParameters3D, RayCast3D, RigidBody3D, TileMapLayer,
};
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
    Node::get_physics_process_delta_time() -> f64 = 1_740_695_150;
    Engine::get_physics_frames() -> u64 = 3_905_245_786;
    CanvasItem::get_transform() -> Transform2D = 3_814_499_831;
    CanvasItem::get_global_transform() -> Transform2D = 3_814_499_831;
    Node2D::get_position() -> Vector2 = 3_341_600_327;
    Node2D::set_position(position: &Vector2) -> () = 743_155_724;
    TileMapLayer::get_cell_atlas_coords(cell: &Vector2i) -> Vector2i = 3_050_897_911;
    TileMapLayer::get_cell_source_id(cell: &Vector2i) -> i64 = 2_485_466_453;
}

/// Apart, because some have the names of 2D methods.
pub mod spatial {
    use super::*;

    direct! {
        Node3D::get_global_transform() -> Transform3D = 3_229_777_777;
        Node3D::set_global_transform(transform: &Transform3D) -> () = 2_952_846_383;
        Node3D::set_position(position: &Vector3) -> () = 3_460_891_852;
        Node3D::is_local_transform_notification_enabled() -> bool = 36_873_697;
        CollisionObject3D::get_collision_mask() -> i64 = 3_905_245_786;
        PhysicsBody3D::get_axis_lock(axis: &i64) -> bool = 2_264_617_709;
        CharacterBody3D::get_velocity() -> Vector3 = 3_360_562_783;
        CharacterBody3D::set_velocity(velocity: &Vector3) -> () = 3_460_891_852;
        CharacterBody3D::get_up_direction() -> Vector3 = 3_360_562_783;
        CharacterBody3D::is_on_floor() -> bool = 36_873_697;
        RigidBody3D::is_freeze_enabled() -> bool = 36_873_697;
        PhysicsDirectBodyState3D::get_total_gravity() -> Vector3 = 3_360_562_783;
        PhysicsDirectBodyState3D::get_linear_velocity() -> Vector3 = 3_360_562_783;
        PhysicsDirectBodyState3D::set_linear_velocity(velocity: &Vector3) -> () = 3_460_891_852;
        RayCast3D::set_target_position(motion: &Vector3) -> () = 3_460_891_852;
        RayCast3D::force_raycast_update() -> () = 3_218_959_716;
        RayCast3D::get_collider_rid() -> u64 = 2_944_877_500;
        RayCast3D::get_collision_point() -> Vector3 = 3_360_562_783;
        RayCast3D::get_collision_normal() -> Vector3 = 3_360_562_783;
        PhysicsShapeQueryParameters3D::set_shape_rid(shape: &u64) -> () = 2_722_037_293;
        PhysicsShapeQueryParameters3D::set_motion(motion: &Vector3) -> () = 3_460_891_852;
        PhysicsRayQueryParameters3D::set_from(from: &Vector3) -> () = 3_460_891_852;
        PhysicsRayQueryParameters3D::set_to(to: &Vector3) -> () = 3_460_891_852;
        PhysicsShapeQueryParameters3D::set_transform(transform: &Transform3D) -> () = 2_952_846_383;
    }
}

fn look_up(class: &str, method: &str, hash: i64) -> usize {
    let (class, method) = (StringName::from(class), StringName::from(method));
    // SAFETY: both names outlive the call.
    let bind = unsafe { interface_fn!(classdb_get_method_bind)(class.string_sys(), method.string_sys(), hash) };
    assert!(!bind.is_null(), "this Godot has no {class}.{method}; update Footwork");
    bind as usize
}
