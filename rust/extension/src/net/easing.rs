//! Hides a correction: the mover jumps, while its visual stays behind and catches up.

use footwork_core::ease::remaining;
use godot::prelude::*;

/// Less than this, in metres or pixels, is not worth showing. More would end in a visible jump.
const MIN_LAG: f32 = 1e-4;

/// In 2D, Z is 0.
#[derive(Clone, Copy, Default)]
pub struct Easing {
    /// Where the visual is from where it belongs, in world space.
    lag: Vector3,
    /// What has been added to the visual's position, so that its own motion is left alone.
    applied: Vector3,
}

fn lift(flat: Vector2) -> Vector3 {
    Vector3::new(flat.x, flat.y, 0.0)
}

impl Easing {
    /// Returns how far the mover jumped, in metres or pixels.
    pub fn absorb(&mut self, before: [Vector3; 2], after: [Vector3; 2], snap_distance: f32) -> f32 {
        let is_near = before[1].distance_to(after[1]) <= snap_distance;
        self.lag = if is_near { self.lag + before[0] - after[0] } else { Vector3::ZERO };
        before[0].distance_to(after[0])
    }

    pub fn show(&mut self, visual: &Gd<Node>, delta: f32, half_life: f32) {
        self.lag *= if self.lag.length() > MIN_LAG { remaining(half_life, delta) } else { 0.0 };
        if self.lag == Vector3::ZERO && self.applied == Vector3::ZERO {
            return;
        }
        let before = self.applied;
        match visual.clone().try_cast::<Node2D>() {
            Ok(mut flat) => {
                let space = flat.get_parent().and_then(|parent| parent.try_cast::<Node2D>().ok());
                let space = space.map(|parent| parent.get_global_transform()).filter(|it| it.determinant() != 0.0);
                let lag = space.unwrap_or_default().affine_inverse().basis_xform(Vector2::new(self.lag.x, self.lag.y));
                self.applied = lift(lag);
                let own = flat.get_position();
                flat.set_position(own + lag - Vector2::new(before.x, before.y));
            }
            Err(visual) => {
                let Ok(mut solid) = visual.try_cast::<Node3D>() else { return };
                let basis = solid.get_parent_node_3d().map_or(Basis::IDENTITY, |parent| parent.get_global_basis());
                self.applied = if basis.determinant() == 0.0 { Vector3::ZERO } else { basis.inverse() * self.lag };
                let own = solid.get_position();
                solid.set_position(own + self.applied - before);
            }
        }
    }
}
