//! A property that shows one type to the editor and takes a looser one, so that its setter can convert or explain.

use std::marker::PhantomData;

use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::meta::{ClassId, GodotType};
use godot::prelude::*;
use godot::register::property::SimpleVar;

#[derive(Clone, Debug)]
pub struct Lenient<Shown, Taken>(pub Taken, PhantomData<Shown>);

impl<Shown, Taken> From<Taken> for Lenient<Shown, Taken> {
    fn from(value: Taken) -> Self {
        Self(value, PhantomData)
    }
}

impl<Shown: GodotConvert, Taken: GodotType> GodotConvert for Lenient<Shown, Taken> {
    type Via = Taken;

    fn godot_shape() -> GodotShape {
        Shown::godot_shape()
    }
}

impl<Shown: GodotConvert, Taken: GodotType + Clone> ToGodot for Lenient<Shown, Taken> {
    type Pass = ByValue;

    fn to_godot(&self) -> Taken {
        self.0.clone()
    }
}

impl<Shown: GodotConvert, Taken: GodotType> FromGodot for Lenient<Shown, Taken> {
    fn try_from_godot(value: Taken) -> Result<Self, ConvertError> {
        Ok(value.into())
    }
}

impl<Shown: GodotConvert + Clone, Taken: GodotType + Clone> SimpleVar for Lenient<Shown, Taken> {}

impl<Shown: Export + Clone, Taken: GodotType + Clone> Export for Lenient<Shown, Taken> {
    fn as_node_class() -> Option<ClassId> {
        Shown::as_node_class()
    }
}
