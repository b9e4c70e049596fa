//! The methods that all five nodes have. The calling file imports `with`, `ToEngine` and `ToGlam`.

macro_rules! stored_api {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Loads tuning from a JSON preset. Settings that it does not name keep their values. A faulty file is
            /// refused whole, with an error that says why.
            #[func(gd_self)]
            fn load_preset(this: Gd<Self>, path: GString) -> godot::global::Error {
                with(&this, |it| it.load_preset(&path))
            }

            /// Saves this node's tuning as a JSON preset. If that fails, an older file at `path` stays as it was.
            #[func]
            fn save_preset(&self, path: GString) -> godot::global::Error {
                self.runtime.lock().save_preset(&path)
            }

            /// Returns where this node is and what it is doing, as JSON for a saved game.
            #[func(gd_self)]
            fn save_state(this: Gd<Self>) -> GString {
                with(&this, |it| GString::from(&it.save_state()))
            }

            /// Carries on from the text that `save_state()` gave, in this run or an earlier one. Damaged text is
            /// refused whole.
            #[func(gd_self)]
            fn load_state(this: Gd<Self>, json: GString) -> godot::global::Error {
                with(&this, |it| it.load_state(&json))
            }

            // GDScript takes a property's type from its getter, so each type of setting has its own pair.
            #[func]
            fn _get_flag(&self, index: u32) -> bool {
                self.runtime.lock().setting(index)
            }

            #[func(gd_self)]
            fn _set_flag(this: Gd<Self>, index: u32, value: bool) {
                with(&this, |it| it.set_setting(index, footwork_core::settings::Value::Flag(value)));
            }

            #[func]
            fn _get_int(&self, index: u32) -> i64 {
                self.runtime.lock().setting(index)
            }

            #[func(gd_self)]
            fn _set_int(this: Gd<Self>, index: u32, value: i64) {
                with(&this, |it| it.set_setting(index, footwork_core::settings::Value::Int(value)));
            }

            #[func]
            fn _get_number(&self, index: u32) -> f32 {
                self.runtime.lock().setting(index)
            }

            #[func(gd_self)]
            fn _set_number(this: Gd<Self>, index: u32, value: f32) {
                with(&this, |it| it.set_setting(index, footwork_core::settings::Value::Number(value)));
            }

            #[func]
            fn _get_pair(&self, index: u32) -> Vector2 {
                self.runtime.lock().setting::<glam::Vec2>(index).engine()
            }

            #[func(gd_self)]
            fn _set_pair(this: Gd<Self>, index: u32, value: Vector2) {
                with(&this, |it| it.set_setting(index, footwork_core::settings::Value::Pair(value.glam())));
            }

            #[func]
            fn _get_triple(&self, index: u32) -> Vector3 {
                self.runtime.lock().setting::<glam::Vec3>(index).engine()
            }

            #[func(gd_self)]
            fn _set_triple(this: Gd<Self>, index: u32, value: Vector3) {
                with(&this, |it| it.set_setting(index, footwork_core::settings::Value::Triple(value.glam())));
            }

            #[func]
            fn _get_text(&self, index: u32) -> StringName {
                StringName::from(&self.runtime.lock().setting::<String>(index))
            }

            #[func(gd_self)]
            fn _set_text(this: Gd<Self>, index: u32, value: StringName) {
                with(&this, |it| it.set_setting(index, footwork_core::settings::Value::Text(value.into())));
            }
        }
    };
}

pub(super) use stored_api;
