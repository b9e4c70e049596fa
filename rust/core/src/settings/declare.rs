//! The macros that declare settings.

/// Declares a group of settings: `feel` goes into presets, `wiring` does not. The string is the inspector's heading.
/// Doc comments become tooltips, so write them for a designer.
///
/// ```
/// footwork_core::settings! {
///     pub struct Hopping: feel "Hopping" {
///         /// How high a hop goes.
///         hop_height: f32 = 0.5, (0.0, 10.0, "m");
///         /// Holding the key hops again.
///         hop_repeats: bool = true;
///     }
/// }
/// assert_eq!(Hopping::default().hop_height, 0.5);
/// ```
#[macro_export]
macro_rules! settings {
    (@wiring feel) => { false };
    (@wiring wiring) => { true };
    (@range) => { $crate::settings::Range::ANY };
    (@range $min:expr, $max:expr, $unit:expr) => {
        $crate::settings::Range { min: $min as f32, max: $max as f32, unit: $unit }
    };
    (
        $(#[$meta:meta])*
        pub struct $group:ident: $role:ident $heading:literal {$(
            $(#[doc = $doc:literal])+
            $field:ident: $type:ty = $default:expr $(, ($min:expr, $max:expr, $unit:expr))?;
        )+}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $group {$(
            $(#[doc = $doc])+
            pub $field: $type,
        )+}

        impl Default for $group {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl $crate::settings::Group for $group {
            const SPECS: &'static [$crate::settings::Spec] = &[$($crate::settings::Spec {
                name: stringify!($field),
                doc: concat!($($doc),+),
                group: $heading,
                wiring: $crate::settings!(@wiring $role),
                kind: <$type as $crate::settings::SettingType>::KIND,
                range: $crate::settings!(@range $($min, $max, $unit)?),
            },)+];

            fn get(&self, index: usize) -> $crate::settings::Value {
                const READERS: &[fn(&$group) -> $crate::settings::Value] =
                    &[$(|group| $crate::settings::SettingType::to_value(&group.$field),)+];
                READERS[index](self)
            }

            fn put(&mut self, index: usize, value: $crate::settings::Value) {
                const WRITERS: &[fn(&mut $group, $crate::settings::Value)] = &[$(|group, value| {
                    if let Some(typed) = $crate::settings::SettingType::from_value(value) {
                        group.$field = typed;
                    }
                },)+];
                WRITERS[index](self, value)
            }
        }
    };
}

/// Declares an enum for use as a setting. Each string is the name in presets; the constant for scripts joins the
/// setting's name and that one, as in `SLIDE_MODE_AXES`. Scenes store the index, so add variants at the end only.
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $choice:ident {$($(#[doc = $doc:literal])+ $variant:ident = $name:literal,)+}) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $choice {$($(#[doc = $doc])+ $variant,)+}

        impl $crate::settings::SettingType for $choice {
            const KIND: $crate::settings::Kind =
                $crate::settings::Kind::Choice(&[$($crate::settings::Choice { name: $name, doc: concat!($($doc),+) },)+]);

            fn to_value(&self) -> $crate::settings::Value {
                $crate::settings::Value::Int(*self as i64)
            }

            fn from_value(value: $crate::settings::Value) -> Option<Self> {
                let index = <u32 as $crate::settings::SettingType>::from_value(value)?;
                [$(Self::$variant),+].get(index as usize).copied()
            }
        }
    };
}

/// Gathers groups into the settings of one node. `with` adds a field that is not a setting.
#[macro_export]
macro_rules! node_settings {
    (
        $(#[$meta:meta])*
        pub struct $settings:ident { $($field:ident: $group:ty,)+ }
        $(with $extra:ident: $extra_type:ty;)?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $settings { $(pub $field: $group,)+ $(pub $extra: $extra_type,)? }

        impl $crate::settings::Groups for $settings {
            const GROUPS: &'static [(&'static str, &'static [$crate::settings::Spec])] =
                &[$((stringify!($field), <$group as $crate::settings::Group>::SPECS),)+];

            fn get(&self, index: usize) -> Option<$crate::settings::Value> {
                $(let Some(index) = index.checked_sub(<$group as $crate::settings::Group>::SPECS.len()) else {
                    return Some($crate::settings::Group::get(&self.$field, index));
                };)+
                let _past_the_last = index;
                None
            }

            fn put(&mut self, index: usize, value: $crate::settings::Value) {
                $(let Some(index) = index.checked_sub(<$group as $crate::settings::Group>::SPECS.len()) else {
                    return $crate::settings::Group::put(&mut self.$field, index, value);
                };)+
                let _past_the_last = index;
            }
        }
    };
}
