//! Each setting is declared once. Its inspector row, validation, help and preset key all come from that declaration.

mod declare;
mod spec;
mod value;

use std::iter::repeat;

pub use spec::{Choice, Kind, Range, Spec};
pub use value::{Name, SettingType, Value};

/// Settings that belong together, declared with [`settings!`](crate::settings!).
pub trait Group {
    const SPECS: &'static [Spec];

    fn get(&self, index: usize) -> Value;

    /// Stores a value that [`Spec::accept`] has passed.
    fn put(&mut self, index: usize, value: Value);
}

/// Groups in one struct, declared with [`node_settings!`](crate::node_settings!). Indices run through them all.
pub trait Groups {
    /// Each with the name of its field.
    const GROUPS: &'static [(&'static str, &'static [Spec])];

    fn get(&self, index: usize) -> Option<Value>;

    /// Stores a value that [`Spec::accept`] has passed.
    fn put(&mut self, index: usize, value: Value);
}

/// All the settings of one node.
pub trait Settings: Groups + Clone {
    /// The node's class.
    fn node(&self) -> &'static str;

    /// Whether the node has the group in the field of this name.
    fn has_group(&self, _group: &str) -> bool {
        true
    }

    /// Names settings that are each in range but contradict one another.
    fn conflict(&self) -> Option<String> {
        None
    }

    /// The node's settings, each with its index.
    fn specs(&self) -> impl Iterator<Item = (usize, &'static Spec)> {
        let all = Self::GROUPS.iter().flat_map(|(group, specs)| specs.iter().zip(repeat(self.has_group(group))));
        all.enumerate().filter_map(|(index, (spec, is_shown))| is_shown.then_some((index, spec)))
    }

    /// Changes one setting, or says what it takes and leaves it alone.
    fn set(&mut self, index: usize, value: Value) -> Result<(), String> {
        let spec = Self::GROUPS.iter().flat_map(|(_, specs)| *specs).nth(index);
        let spec = spec.ok_or_else(|| format!("there is no setting {index}; set properties by name"))?;
        self.put(index, spec.accept(value)?);
        Ok(())
    }
}
