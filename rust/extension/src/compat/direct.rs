//! The engine methods that are called for every mover on every tick, or for every cell of a path.
//!
//! The crate checks on each call that the object is alive, under a global lock, which costs more than these methods
//! do. A [`Handle`] knows that already.

use std::sync::LazyLock;

use godot::classes::{
    CanvasItem, CharacterBody3D, CollisionObject3D, Engine, PhysicsBody3D, PhysicsDirectBodyState3D,
    PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsShapeQueryParameters3D, RayCast3D, RigidBody3D,
    TileMapLayer,
};
use godot::prelude::*;
use godot::sys::{self, GodotFfi, interface_fn};

use super::Handle;

/// The hashes are from Godot 4.4's API description. Later versions keep them working.
macro_rules! direct {
    (@name $method:ident) => { stringify!($method) };
    (@name $method:ident $name:literal) => { $name };
    ($($class:ident::$method:ident($($argument:ident: &$type:ty)?) -> $result:ty = $hash:literal $($name:literal)?;)+) => {$(
        impl<T: Inherits<$class>> Handle<T> {
            #[inline]
            pub fn $method(&self $(, $argument: &$type)?) -> $result {
                static BIND: LazyLock<usize> =
                    LazyLock::new(|| look_up(stringify!($class), direct!(@name $method $($name)?), $hash));
                let (arguments, mut result) = ([$(std::ptr::from_ref($argument).cast())?], <$result>::default());
                let (bind, out) = (*BIND as sys::GDExtensionMethodBindPtr, (&raw mut result).cast());
                if self.is_alive() {
                    // SAFETY: the object is alive, and these types are laid out as the engine's own.
                    unsafe { interface_fn!(object_method_bind_ptrcall)(bind, self.obj_sys(), arguments.as_ptr(), out) };
                }
                result
            }
        }
    )+};
}

direct! {
    Object::has_method(name: &StringName) -> bool = 2_619_796_661;
    Object::has_connections(signal: &StringName) -> bool = 2_619_796_661;
    Node::is_inside_tree() -> bool = 36_873_697;
    Node::get_physics_process_delta_time() -> f64 = 1_740_695_150;
    CanvasItem::transform_2d() -> Transform2D = 3_814_499_831 "get_transform";
    CanvasItem::global_transform_2d() -> Transform2D = 3_814_499_831 "get_global_transform";
    Node2D::position_2d() -> Vector2 = 3_341_600_327 "get_position";
    Node2D::set_position_2d(position: &Vector2) -> () = 743_155_724 "set_position";
    TileMapLayer::get_cell_atlas_coords(cell: &Vector2i) -> Vector2i = 3_050_897_911;
    TileMapLayer::get_cell_source_id(cell: &Vector2i) -> i64 = 2_485_466_453;
    Node3D::global_transform_3d() -> Transform3D = 3_229_777_777 "get_global_transform";
    Node3D::set_global_transform_3d(transform: &Transform3D) -> () = 2_952_846_383 "set_global_transform";
    Node3D::set_position_3d(position: &Vector3) -> () = 3_460_891_852 "set_position";
    Node3D::is_local_transform_notification_enabled() -> bool = 36_873_697;
    CollisionObject3D::collision_mask() -> i64 = 3_905_245_786 "get_collision_mask";
    PhysicsBody3D::get_axis_lock(axis: &i64) -> bool = 2_264_617_709;
    CharacterBody3D::get_velocity() -> Vector3 = 3_360_562_783;
    CharacterBody3D::set_velocity(velocity: &Vector3) -> () = 3_460_891_852;
    CharacterBody3D::get_up_direction() -> Vector3 = 3_360_562_783;
    CharacterBody3D::get_floor_max_angle() -> f64 = 1_740_695_150;
    CharacterBody3D::get_floor_snap_length() -> f64 = 191_475_506;
    CollisionObject3D::shape_owners() -> PackedInt32Array = 969_006_518 "get_shape_owners";
    CollisionObject3D::shape_count_of(owner: &i64) -> i64 = 923_996_154 "shape_owner_get_shape_count";
    CollisionObject3D::is_owner_disabled(owner: &i64) -> bool = 1_116_898_809 "is_shape_owner_disabled";
    CollisionObject3D::transform_of(owner: &i64) -> Transform3D = 1_965_739_696 "shape_owner_get_transform";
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
    PhysicsShapeQueryParameters3D::set_transform(transform: &Transform3D) -> () = 2_952_846_383;
    PhysicsRayQueryParameters3D::set_from(from: &Vector3) -> () = 3_460_891_852;
    PhysicsRayQueryParameters3D::set_to(to: &Vector3) -> () = 3_460_891_852;
}

impl Handle<PhysicsDirectSpaceState3D> {
    pub fn collide_shape(
        &self,
        parameters: &Handle<PhysicsShapeQueryParameters3D>,
        max_results: usize,
    ) -> Array<Vector3> {
        static BIND: LazyLock<usize> =
            LazyLock::new(|| look_up("PhysicsDirectSpaceState3D", "collide_shape", 3_762_137_681));
        let (object, count, mut result) = (parameters.obj_sys(), max_results as i64, Array::new());
        let (arguments, out) = ([(&raw const object).cast(), (&raw const count).cast()], result.sys_mut());
        if self.is_alive() && parameters.is_alive() {
            // SAFETY: both objects are alive, and these types are laid out as the engine's own.
            unsafe { interface_fn!(object_method_bind_ptrcall)(*BIND as _, self.obj_sys(), arguments.as_ptr(), out) };
        }
        result
    }
}

impl<T: GodotClass> Handle<T> {
    /// Calls a method of the object's script as the engine calls `_process`, so the script may free the object. `None`
    /// if there is no such method, or if it takes other arguments.
    pub fn call_script<const N: usize>(&self, method: &StringName, arguments: [Variant; N]) -> Option<Variant> {
        if !self.is_alive() {
            return None;
        }
        let (pointers, mut error) = (arguments.each_ref().map(Variant::var_sys), sys::default_call_error());
        let (object, mut result) = (self.obj_sys(), Variant::nil());
        // SAFETY: the object is alive at the start, and is not touched afterwards. A nil needs no drop.
        unsafe {
            let call = interface_fn!(object_call_script_method);
            call(object, method.string_sys(), pointers.as_ptr(), N as i64, result.sys_mut().cast(), &mut error);
        }
        (error.error == sys::GDEXTENSION_CALL_OK).then_some(result)
    }
}

/// The number of the present physics tick.
#[inline]
pub fn physics_frame() -> u64 {
    static CALL: LazyLock<[usize; 2]> = LazyLock::new(|| {
        [look_up("Engine", "get_physics_frames", 3_905_245_786), Engine::singleton().obj_sys() as usize]
    });
    let ([bind, engine], mut frame) = (*CALL, 0_u64);
    let out = (&raw mut frame).cast();
    // SAFETY: the singleton outlives every node, and the method takes no arguments.
    unsafe { interface_fn!(object_method_bind_ptrcall)(bind as _, engine as _, std::ptr::null(), out) };
    frame
}

/// Asks the processor to fetch a value that is needed soon.
#[inline]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>() + 63).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch reads nothing, whatever its address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast::<i8>().wrapping_add(offset)) };
    }
}

fn look_up(class: &str, method: &str, hash: i64) -> usize {
    let (class, method) = (StringName::from(class), StringName::from(method));
    // SAFETY: both names outlive the call.
    let bind = unsafe { interface_fn!(classdb_get_method_bind)(class.string_sys(), method.string_sys(), hash) };
    assert!(!bind.is_null(), "this Godot has no {class}.{method}; update Footwork");
    bind as usize
}
