//! Each setting is declared once. Its inspector row, validation, help and preset key all come from that declaration.

mod declare;
mod spec;
mod value;

pub use spec::{Choice, Kind, Range, Spec};
pub use value::{Name, SettingType, Value};

/// Settings that belong together, declared with [`settings!`](crate::settings!).
pub trait Group {
    const SPECS: &'static [Spec];

    fn get(&self, index: usize) -> Value;

    /// Stores a value that [`Spec::accept`] has passed.
    fn put(&mut self, index: usize, value: Value);
}

/// All the settings of one node, declared with [`node_settings!`](crate::node_settings!). Indices run through its groups.
pub trait Settings: Clone + Default {
    const NODE: &'static str;
    const GROUPS: &'static [&'static [Spec]];

    fn get(&self, index: usize) -> Option<Value>;

    /// Stores a value that [`Spec::accept`] has passed.
    fn put(&mut self, index: usize, value: Value);

    /// Names settings that are each in range but contradict one another.
    fn conflict(&self) -> Option<String>;

    fn specs() -> impl Iterator<Item = &'static Spec> {
        Self::GROUPS.iter().copied().flatten()
    }

    /// Changes one setting, or says what it takes and leaves it alone.
    fn set(&mut self, index: usize, value: Value) -> Result<(), String> {
        let spec =
            Self::specs().nth(index).ok_or_else(|| format!("there is no setting {index}; set properties by name"))?;
        self.put(index, spec.accept(value)?);
        Ok(())
    }
}
