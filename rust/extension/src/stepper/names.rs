//! The names of the signals and of the hook. Making one takes a lock and a search, so each map keeps a set.

use godot::prelude::*;

macro_rules! names {
    ($($name:ident),+) => {
        pub struct Names { $(pub $name: StringName,)+ }

        impl Default for Names {
            fn default() -> Self {
                Self { $($name: stringify!($name).into(),)+ }
            }
        }
    };
}

names!(_can_enter, step_started, step_finished, bumped, path_finished, path_failed, walk_started, walk_finished);
