//! Structs from a tree of values, and as one line of TOML.
//!
//! `toml` has a deserializer for its values, but that compiles each struct's reader three times over, which makes a
//! tenth of a page's download.

use serde::de::value::{Error, MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};
use serde::Serialize;
use toml::Value;

pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, Error> {
    T::deserialize(Reader(value))
}

/// Exact, but for no reader other than `from_line`.
pub fn to_line(data: &impl Serialize) -> String {
    Value::try_from(data).expect("it holds only what TOML can").to_string()
}

pub fn from_line<T: DeserializeOwned>(line: &str) -> Option<T> {
    from_value(&line.parse().ok()?).ok()
}

struct Reader<'a>(&'a Value);

fn entry<'a>((key, value): (&'a String, &'a Value)) -> (&'a str, Reader<'a>) {
    (key, Reader(value))
}

impl<'de> IntoDeserializer<'de, Error> for Reader<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::String(text) => visitor.visit_str(text),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Boolean(truth) => visitor.visit_bool(*truth),
            Value::Datetime(_) => visitor.visit_str(&self.0.to_string()),
            Value::Array(items) => visitor.visit_seq(SeqDeserializer::new(items.iter().map(Reader))),
            Value::Table(table) => visitor.visit_map(MapDeserializer::new(table.iter().map(entry))),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let table = self.0.as_table().ok_or_else(|| Error::custom(format_args!("{name} is no table")))?;
        visitor.visit_map(MapDeserializer::new(table.iter().map(entry)))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(StrDeserializer::new(self.0.as_str().unwrap_or_default()))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct seq
        tuple tuple_struct map identifier ignored_any
    }
}
