//! Adds the settings to the F1 help that the crate gathers from doc comments.

use godot::global::type_string;
use godot::prelude::*;

use super::register::storage_type;
use super::{Property, Table, constants, enum_name};
use crate::compat::registry;

/// Each class's name and its help, as the engine's XML.
pub fn help_pages(tables: &[Table]) -> impl Iterator<Item = (String, String)> {
    registry::gathered_help().filter_map(|page| {
        let class = page.split_once("<class name=\"")?.1.split_once('"')?.0.to_owned();
        let table = tables.iter().filter(|table| table.class == class);
        let page = table.fold(page, with_settings);
        Some((class, page))
    })
}

pub fn load_help(tables: &[Table]) {
    for (_, page) in help_pages(tables) {
        registry::load_help(&page);
    }
}

fn with_settings(mut page: String, table: &Table) -> String {
    let (mut members, mut values) = (String::new(), String::new());
    for Property { info, doc, is_read_only } in &table.properties {
        let name = info.property_name.to_string();
        let setter = if *is_read_only { String::new() } else { format!("set_{name}") };
        let kind = match info.variant_type {
            VariantType::OBJECT => info.class_name.to_string(),
            other => type_name(other),
        };
        members += &member(&name, &kind, &format!("setter=\"{setter}\" getter=\"get_{name}\""), doc);
    }
    for &(_, spec) in &table.specs {
        members += &member(spec.name, &type_name(storage_type(spec.kind).0), "", spec.doc);
        for (name, value, choice) in constants(spec) {
            let (group, doc) = (enum_name(spec), markup(choice.doc));
            values += &format!("<constant name=\"{name}\" value=\"{value}\" enum=\"{group}\">{doc}</constant>");
        }
    }
    for (section, entries) in [("members", members), ("constants", values)] {
        let end = format!("</{section}>");
        if !page.contains(&end) {
            page = insert_before("</class>", &format!("<{section}>{end}"), &page);
        }
        page = insert_before(&end, &entries, &page);
    }
    page
}

fn insert_before(tag: &str, text: &str, page: &str) -> String {
    let (before, after) = page.rsplit_once(tag).expect("the crate's help is in the engine's XML form");
    [before, text, tag, after].concat()
}

fn type_name(kind: VariantType) -> String {
    type_string(kind.ord().into()).to_string()
}

fn member(name: &str, kind: &str, attributes: &str, doc: &str) -> String {
    format!("<member name=\"{name}\" type=\"{kind}\" {attributes}>{}</member>", markup(doc))
}

/// Settings' docs are plain text with `code` spans.
fn markup(doc: &str) -> String {
    let escaped = GString::from(doc.trim()).xml_escape().to_string();
    let spans = escaped.split('`').enumerate();
    spans.map(|(index, span)| if index % 2 == 1 { format!("[code]{span}[/code]") } else { span.into() }).collect()
}
