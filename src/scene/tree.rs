//! A scene as a tree of values, which dotted keys reach. The tree of a whole scene is also its schema:
//! it says which keys exist and what type each takes.

use super::inputs::{input_name, INFERRED, INPUT_KEY};
use super::words::*;
use super::{Expected, Light, Prop, Scene, SceneError};
use crate::error::{Error, Result};
use crate::limits;
use toml::{Table, Value};

pub fn of(data: &impl serde::Serialize) -> Value {
    let mut tree = Value::try_from(data).expect("a scene holds only what TOML can");
    shorten_floats(&mut tree);
    tree
}

pub fn to_scene(tree: Value) -> Result<Scene> {
    // Through serde, a mistyped word's error would be only a sentence.
    check_words::<Shading>(&tree, "shading")?;
    check_words::<Highlight>(&tree, "highlight")?;
    check_words::<Term>(&tree, "terms")?;
    check_words::<Precision>(&tree, "precision")?;
    check_words::<Mistake>(&tree, "mistakes")?;
    (0..limits::LIGHTS)
        .try_for_each(|index| check_words::<LightKind>(&tree, &format!("lights.{index}.kind")))?;
    let props = (0..limits::PROPS).map(|index| (format!("props.{index}."), format!("props.{index}.")));
    for (object, owner) in props.chain([("object.".into(), String::new())]) {
        check_words::<Shape>(&tree, &format!("{object}shape"))?;
        check_words::<Pattern>(&tree, &format!("{owner}material.pattern"))?;
        check_words::<Parallax>(&tree, &format!("{owner}material.parallax"))?;
    }
    check_words::<Channel>(&tree, "view.channel")?;
    check_words::<Exercise>(&tree, "guide.exercise")?;
    super::plain::from_value(&tree).map_err(|error| SceneError::Malformed(error.to_string()).into())
}

/// The key holds one word, or a list of them.
fn check_words<W: Word>(tree: &Value, key: &str) -> Result<()> {
    let Some(value) = get(tree, key) else { return Ok(()) };
    let words = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    words.iter().try_for_each(|word| W::parse(&plain(word)).map(drop).map_err(|error| error.within(key)))
}

/// Scenes hold 32-bit floats, and 0.15 should not read 0.15000000596046448.
fn shorten_floats(value: &mut Value) {
    match value {
        Value::Float(number) => *number = (*number as f32).to_string().parse().unwrap_or(*number),
        Value::Array(items) => items.iter_mut().for_each(shorten_floats),
        Value::Table(table) => table.iter_mut().for_each(|(_, item)| shorten_floats(item)),
        _ => {}
    }
}

/// The dotted key and value of every setting. A key longer than any valid one is cut short, since each of
/// its children would copy it.
pub fn leaves(key: &str, value: Value, found: &mut Vec<(String, Value)>) {
    let parent = if key.len() > 2 * limits::INPUT_NAME { excerpt(key) } else { key.into() };
    let child = |name: &str| if key.is_empty() { name.to_owned() } else { format!("{parent}.{name}") };
    let is_props = key.trim_start_matches("compare.") == "props";
    match if is_props { parsed(value) } else { value } {
        // Each of a prop's files must have a key of its own, by which it is found, checked and left out of a link.
        Value::Array(props) if is_props => {
            found.push((key.to_owned(), Value::Array(Vec::new())));
            for (index, prop) in props.into_iter().take(limits::PROPS + 1).enumerate() {
                match parsed(prop) {
                    Value::Table(keys) if !keys.is_empty() => {
                        leaves(&child(&index.to_string()), keys.into(), found)
                    }
                    other => found.push((child(&index.to_string()), other)),
                }
            }
        }
        Value::Table(table) => table.into_iter().for_each(|(name, item)| leaves(&child(&name), item, found)),
        leaf => found.push((key.to_owned(), leaf)),
    }
}

pub fn get<'a>(tree: &'a Value, key: &str) -> Option<&'a Value> {
    if let Some(name) = key.strip_prefix(INPUT_KEY) {
        return tree.get("shader")?.get("inputs")?.get(input_name(name).ok()?);
    }
    key.split('.').try_fold(tree, |node, step| match node {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        table => table.get(step),
    })
}

/// Text is read as whatever type the key takes, so a bare word needs no quotes.
pub fn set(tree: &mut Value, key: &str, value: Value) -> Result<()> {
    let place = |error: Error| error.within(excerpt(key));
    if let Some(name) = key.strip_prefix(INPUT_KEY) {
        return set_input(tree, name, value).map_err(place);
    }
    if Some(key) == INPUT_KEY.strip_suffix('.') {
        inputs(tree).clear();
        let mut entries = table(value).map_err(place)?.into_iter();
        return entries.try_for_each(|(name, item)| set(tree, &format!("{key}.{name}"), item));
    }
    let slot = find(tree, key).map_err(place)?;
    if key == "lights" || key == "props" {
        *slot = Value::Array(Vec::new());
        let mut items = list(value).map_err(place)?.into_iter().enumerate();
        return items.try_for_each(|(index, item)| set(tree, &format!("{key}.{index}"), item));
    }
    if slot.is_table() {
        let mut entries = table(value).map_err(place)?.into_iter();
        return entries.try_for_each(|(name, item)| set(tree, &format!("{key}.{name}"), item));
    }
    *slot = convert(value, slot).map_err(place)?;
    Ok(())
}

/// A scene with no settings of inputs leaves their table out.
fn inputs(tree: &mut Value) -> &mut Table {
    let shader = tree["shader"].as_table_mut().expect("a scene has a shader");
    shader.entry("inputs").or_insert(Table::new().into()).as_table_mut().expect("the inputs are a table")
}

/// The scene does not know the shader's inputs, so the value's own form gives its type.
fn set_input(tree: &mut Value, name: &str, value: Value) -> Result<()> {
    let (name, inputs) = (input_name(name)?, inputs(tree));
    let numbers =
        || list(value.clone()).ok()?.iter().map(|item| number(item).ok()).collect::<Option<Vec<_>>>();
    let is_word = |text: &&str| text.starts_with(char::is_alphabetic) && text.len() <= limits::INPUT_NAME;
    let setting = match (number(&value), convert(value.clone(), &true.into()), numbers()) {
        (Ok(number), ..) => number.into(),
        (_, Ok(truth), _) => truth,
        (.., Some(numbers)) if (1..=16).contains(&numbers.len()) => numbers.into(),
        _ => match value.as_str().map(str::trim).filter(is_word).map(str::to_ascii_lowercase) {
            Some(word) if word == INFERRED => {
                inputs.remove(&name);
                return Ok(());
            }
            Some(word) => word.into(),
            None => return Err(expected(Expected::Setting, &value)),
        },
    };
    inputs.insert(name, setting);
    (inputs.len() <= limits::INPUT_SETTINGS).then_some(()).ok_or(SceneError::TooManyInputs.into())
}

fn find<'a>(tree: &'a mut Value, key: &str) -> Result<&'a mut Value> {
    let (mut node, mut parent) = (tree, "");
    for step in key.split('.') {
        node = match node {
            Value::Table(table) if !table.contains_key(step) => {
                return Err(unknown("key", step, &Vec::from_iter(table.keys().map(String::as_str))));
            }
            Value::Table(table) => &mut table[step],
            Value::Array(items) if parent == "lights" || parent == "props" => {
                numbered(items, parent == "props", step)?
            }
            _ => return Err(SceneError::NoKeysBelow(excerpt(step)).into()),
        };
        parent = step;
    }
    Ok(node)
}

/// One of the lights or the props. The number just past the last adds one.
fn numbered<'a>(items: &'a mut Vec<Value>, are_props: bool, step: &str) -> Result<&'a mut Value> {
    use SceneError::*;
    let next = items.len();
    let (most, [not_numbered, too_many, skipped]) = match are_props {
        true => (limits::PROPS, [PropNotNumbered, TooManyProps, PropSkipped { next }]),
        false => (limits::LIGHTS, [LightNotNumbered, TooManyLights, LightSkipped { next }]),
    };
    let index = step.parse::<usize>().ok().filter(|index| index.to_string() == step).ok_or(not_numbered)?;
    if index >= most {
        return Err(too_many.into());
    }
    if index == next {
        items.push(if are_props { of(&Prop::default()) } else { of(&Light::default()) });
    }
    Ok(items.get_mut(index).ok_or(skipped)?)
}

/// `value` as the type that `like` has.
fn convert(value: Value, like: &Value) -> Result<Value> {
    match like {
        Value::Float(_) => number(&value).map(Value::Float),
        Value::Integer(_) => match number(&value)? {
            whole if whole == f64::from(whole as u32) => Ok(Value::Integer(whole as i64)),
            _ => Err(expected(Expected::Whole, &value)),
        },
        Value::Boolean(_) => {
            let truth = value.as_bool().or_else(|| tidy(value.as_str()?).parse().ok());
            truth.map(Value::Boolean).ok_or_else(|| expected(Expected::Truth, &value))
        }
        Value::Array(vector) if vector.first().is_some_and(Value::is_float) => match list(value.clone()) {
            Ok(items) if items.len() == vector.len() => items
                .iter()
                .map(|item| number(item).map(Value::Float))
                .collect::<Result<_>>()
                .map(Value::Array),
            _ => Err(expected(Expected::Numbers(vector.len()), &value)),
        },
        Value::Array(_) => list(value).map(Value::Array),
        _ if value.is_str() => Ok(value),
        _ => Err(expected(Expected::Text, &value)),
    }
}

pub fn number(value: &Value) -> Result<f64> {
    let number = match value {
        Value::Float(number) => Some(*number),
        Value::Integer(number) => Some(*number as f64),
        Value::String(text) => text.trim().parse().ok(),
        _ => None,
    };
    number.filter(|number| (*number as f32).is_finite()).ok_or_else(|| expected(Expected::Number, value))
}

fn list(value: Value) -> Result<Vec<Value>> {
    match parsed(value) {
        Value::Array(items) => Ok(items),
        Value::String(text) => {
            let bare = text.trim().trim_start_matches('[').trim_end_matches(']');
            Ok(bare.split(',').filter(|item| !item.trim().is_empty()).map(Value::from).collect())
        }
        other => Err(expected(Expected::List, &other)),
    }
}

pub fn table(value: Value) -> Result<Table> {
    match parsed(value) {
        Value::Table(table) => Ok(table),
        other => Err(expected(Expected::Table, &other)),
    }
}

/// Text that is a TOML value becomes that value.
fn parsed(value: Value) -> Value {
    value.as_str().and_then(|text| text.trim().parse().ok()).unwrap_or(value)
}

fn expected(expected: Expected, found: &Value) -> Error {
    SceneError::WrongType { expected, found: excerpt(&plain(found)) }.into()
}

/// What is between the quotes, if the whole text is a TOML string.
pub fn unquoted(text: &str) -> Option<Value> {
    text.trim_matches(' ').parse().ok().filter(Value::is_str)
}

/// A value as `--set` takes it.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
