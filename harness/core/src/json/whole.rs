//! Serializes what `serde_json` refuses or loses: keys that are no text, 128-bit integers, and floats that are
//! not finite. Each becomes text, which [`Lenient`](super::Lenient) reads back.

use serde::ser::{self, Serialize, Serializer};
use serde_json::{Number, Value};

/// A value, a serializer or one of its compounds, with that change at every depth.
struct Whole<T>(T);

pub(crate) fn to_text(value: &(impl Serialize + ?Sized)) -> serde_json::Result<String> {
    serde_json::to_string(&Whole(value))
}

pub(crate) fn to_value(value: &(impl Serialize + ?Sized)) -> serde_json::Result<Value> {
    serde_json::to_value(Whole(value))
}

impl<T: Serialize + ?Sized> Serialize for Whole<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Whole(serializer))
    }
}

type Name = &'static str;

macro_rules! as_it_is {
    ($($method:ident($($name:ident: $type:ty),*))*) => {$(
        fn $method(self, $($name: $type),*) -> Result<S::Ok, S::Error> {
            self.0.$method($($name),*)
        }
    )*};
}

macro_rules! as_text_unless {
    ($($method:ident($type:ty): $fits:expr;)*) => {$(
        fn $method(self, value: $type) -> Result<S::Ok, S::Error> {
            if $fits(value) { self.0.$method(value) } else { self.0.collect_str(&value) }
        }
    )*};
}

macro_rules! around_a_value {
    ($($method:ident($($name:ident: $type:ty),*))*) => {$(
        fn $method<T: Serialize + ?Sized>(self, $($name: $type,)* value: &T) -> Result<S::Ok, S::Error> {
            self.0.$method($($name,)* &Whole(value))
        }
    )*};
}

macro_rules! opening {
    ($($method:ident($($name:ident: $type:ty),*): $compound:ident;)*) => {$(
        type $compound = Whole<S::$compound>;

        fn $method(self, $($name: $type),*) -> Result<Self::$compound, S::Error> {
            self.0.$method($($name),*).map(Whole)
        }
    )*};
}

impl<S: Serializer> Serializer for Whole<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    as_it_is! {
        serialize_i8(value: i8) serialize_i16(value: i16) serialize_i32(value: i32) serialize_i64(value: i64)
        serialize_u8(value: u8) serialize_u16(value: u16) serialize_u32(value: u32) serialize_u64(value: u64)
        serialize_bool(value: bool) serialize_char(value: char) serialize_str(value: &str)
        serialize_bytes(value: &[u8]) serialize_none() serialize_unit() serialize_unit_struct(name: Name)
        serialize_unit_variant(name: Name, index: u32, variant: Name)
    }

    as_text_unless! {
        serialize_i128(i128): |value| Number::from_i128(value).is_some();
        serialize_u128(u128): |value| Number::from_u128(value).is_some();
        serialize_f32(f32): f32::is_finite;
        serialize_f64(f64): f64::is_finite;
    }

    around_a_value! {
        serialize_some() serialize_newtype_struct(name: Name)
        serialize_newtype_variant(name: Name, index: u32, variant: Name)
    }

    opening! {
        serialize_seq(length: Option<usize>): SerializeSeq;
        serialize_tuple(length: usize): SerializeTuple;
        serialize_tuple_struct(name: Name, length: usize): SerializeTupleStruct;
        serialize_tuple_variant(name: Name, index: u32, variant: Name, length: usize): SerializeTupleVariant;
        serialize_map(length: Option<usize>): SerializeMap;
        serialize_struct(name: Name, length: usize): SerializeStruct;
        serialize_struct_variant(name: Name, index: u32, variant: Name, length: usize): SerializeStructVariant;
    }
}

macro_rules! compounds {
    ($($compound:ident: $method:ident($($key:ident)?) $({ $more:item })?;)*) => {$(
        impl<C: ser::$compound> ser::$compound for Whole<C> {
            type Ok = C::Ok;
            type Error = C::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), C::Error> {
                self.0.$method($($key,)? &Whole(value))
            }

            $($more)?

            fn end(self) -> Result<C::Ok, C::Error> {
                self.0.end()
            }
        }
    )*};
}

compounds! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeStruct: serialize_field(key);
    SerializeStructVariant: serialize_field(key);
    SerializeMap: serialize_value() {
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), C::Error> {
            self.0.serialize_key(&super::plain(&to_value(key).map_err(ser::Error::custom)?))
        }
    };
}
