//! Between the engine's vectors and glam's.

use glam::{IVec2, Mat3, Vec2, Vec3};
use godot::builtin::{Basis, Vector2, Vector2i, Vector3};

pub trait ToGlam {
    type Glam;

    fn glam(self) -> Self::Glam;
}

pub trait ToEngine {
    type Engine;

    fn engine(self) -> Self::Engine;
}

macro_rules! twins {
    ($($engine:ident = $glam:ident($($part:ident),+);)+) => {$(
        impl ToGlam for $engine {
            type Glam = $glam;

            fn glam(self) -> $glam {
                $glam::new($(self.$part),+)
            }
        }

        impl ToEngine for $glam {
            type Engine = $engine;

            fn engine(self) -> $engine {
                $engine::new($(self.$part),+)
            }
        }
    )+};
}

twins! {
    Vector2 = Vec2(x, y);
    Vector2i = IVec2(x, y);
    Vector3 = Vec3(x, y, z);
}

impl ToGlam for Basis {
    type Glam = Mat3;

    fn glam(self) -> Mat3 {
        Mat3::from_cols(self.col_a().glam(), self.col_b().glam(), self.col_c().glam())
    }
}

impl ToEngine for Mat3 {
    type Engine = Basis;

    fn engine(self) -> Basis {
        Basis::from_cols(self.x_axis.engine(), self.y_axis.engine(), self.z_axis.engine())
    }
}
