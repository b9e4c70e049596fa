//! Adds the settings to the F1 help that the crate gathers from doc comments.

use godot::global::type_string;
use godot::prelude::*;
use godot::sys::interface_fn;

use super::register::storage_type;
use super::{Table, constants, enum_name};

/// Each class's name and its help, as the engine's XML.
pub fn help_pages(tables: &[Table]) -> impl Iterator<Item = (String, String)> {
    godot::docs::__gather_xml_docs().filter_map(|page| {
        let class = page.split_once("<class name=\"")?.1.split_once('"')?.0.to_owned();
        let table = tables.iter().filter(|table| table.class == class);
        let page = table.fold(page, with_settings);
        Some((class, page))
    })
}

pub fn load_help(tables: &[Table]) {
    for (_, page) in help_pages(tables) {
        // SAFETY: the engine reads exactly this many bytes of UTF-8, and replaces the class's earlier page.
        unsafe { interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(page.as_ptr().cast(), page.len() as i64) };
    }
}

fn with_settings(mut page: String, table: &Table) -> String {
    // The crate files a renamed property's help under its field, which is named `<property>_property`.
    page = page.replace("_property\" type=", "\" type=");
    let (mut members, mut values) = (String::new(), String::new());
    for property in table.properties() {
        let accessors = format!("setter=\"set_{0}\" getter=\"get_{0}\"", property.name);
        members += &member(property.name, property.kind, &accessors, property.doc);
    }
    for spec in table.specs() {
        members += &member(spec.name, storage_type(spec.kind).0, "", spec.doc);
        for (name, value, choice) in constants(spec) {
            let (group, doc) = (enum_name(spec), markup(choice.doc));
            values += &format!("<constant name=\"{name}\" value=\"{value}\" enum=\"{group}\">{doc}</constant>");
        }
    }
    if !page.contains("</constants>") {
        page = page.replace("<members>", "<constants></constants><members>");
    }
    page.replace("</members>", &(members + "</members>")).replace("</constants>", &(values + "</constants>"))
}

fn member(name: &str, kind: VariantType, attributes: &str, doc: &str) -> String {
    let type_name = if kind == VariantType::OBJECT { "Node3D".into() } else { type_string(kind.ord().into()) };
    format!("<member name=\"{name}\" type=\"{type_name}\" {attributes}>{}</member>", markup(doc))
}

/// Settings' docs are plain text with `code` spans.
fn markup(doc: &str) -> String {
    let escaped = GString::from(doc.trim()).xml_escape().to_string();
    let spans = escaped.split('`').enumerate();
    spans.map(|(index, span)| if index % 2 == 1 { format!("[code]{span}[/code]") } else { span.into() }).collect()
}
