//! Adds members and help to a registered class. The crate's `#[export]` can neither share fields between classes nor
//! validate them.

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use godot::sys::{self, interface_fn};

pub fn add_group(class: &StringName, heading: &str) {
    let (heading, prefix) = (GString::from(heading), GString::new());
    // SAFETY: the engine checks the class, and copies the strings before it returns.
    unsafe {
        let register = interface_fn!(classdb_register_extension_class_property_group);
        register(sys::get_library(), class.string_sys(), heading.string_sys(), prefix.string_sys());
    }
}

/// `accessors` are the setter and the getter. They are given `index` first, if there is one.
pub fn add_property(class: &StringName, info: &PropertyInfo, accessors: [String; 2], index: Option<usize>) {
    let ([setter, getter], index) = (accessors.each_ref().map(StringName::from), index.map_or(-1, |it| it as i64));
    let info = info.property_sys();
    // SAFETY: as above.
    unsafe {
        let register = interface_fn!(classdb_register_extension_class_property_indexed);
        register(sys::get_library(), class.string_sys(), &info, setter.string_sys(), getter.string_sys(), index);
    }
}

pub fn add_constant(class: &StringName, enum_name: &StringName, name: &StringName, value: usize) {
    let (class, enum_name, name) = (class.string_sys(), enum_name.string_sys(), name.string_sys());
    // SAFETY: as above.
    unsafe {
        let register = interface_fn!(classdb_register_extension_class_integer_constant);
        register(sys::get_library(), class, enum_name, name, value as i64, sys::conv::SYS_FALSE);
    }
}

/// The engine's XML for each class, which the crate makes from doc comments.
pub fn gathered_help() -> impl Iterator<Item = String> {
    godot::docs::__gather_xml_docs()
}

/// Replaces the class's earlier page.
pub fn load_help(page: &str) {
    // SAFETY: the engine reads exactly this many bytes of UTF-8.
    unsafe { interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(page.as_ptr().cast(), page.len() as i64) };
}
