//! Explicit steps and snapshots, for the two movers that are CharacterBody3Ds.

macro_rules! kinematic_api {
    ($class:ident) => {
        #[godot_dyn]
        impl $crate::steppable::AsSteppable for $class {
            fn steppable(&self) -> Box<dyn $crate::steppable::Steppable> {
                Box::new(self.runtime.share())
            }
        }

        #[godot_api(secondary)]
        impl $class {
            /// Moves by `delta` seconds now, with the present intent. Turn `auto_step` off first. It may be called many
            /// times in one frame.
            #[func(gd_self)]
            fn step(this: Gd<Self>, delta: f64) {
                with(&this, |motor| motor.step_by(delta));
            }

            /// Returns what it is asked to do in the next `step()`, as bytes for a recording or a server.
            #[func]
            fn get_intent(&self) -> PackedByteArray {
                self.runtime.lock().intent().as_slice().into()
            }

            /// Asks of this mover what `get_intent()` gave. Damaged bytes are refused and change nothing.
            #[func]
            fn apply_intent(&self, bytes: PackedByteArray) -> godot::global::Error {
                self.runtime.lock().apply_intent(bytes.as_slice())
            }

            /// Returns its state and intent as bytes, for `restore()` on the same version of Footwork.
            #[func]
            fn snapshot(&self) -> PackedByteArray {
                self.runtime.lock().snapshot().as_slice().into()
            }

            /// Goes back to a `snapshot()`. The same steps then give exactly the same result. Damaged bytes are refused
            /// and change nothing.
            #[func(gd_self)]
            fn restore(this: Gd<Self>, bytes: PackedByteArray) -> godot::global::Error {
                with(&this, |motor| motor.restore(bytes.as_slice()))
            }
        }
    };
}

pub(super) use kinematic_api;
