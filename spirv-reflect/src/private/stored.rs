//! How a generated struct's fields are stored, where serde's own way would not do.
//!
//! serde knows arrays of up to 32 elements, and math crates have formats of their own. A field names
//! a way of storing, as in `#[serde(with = "With::<Each<As<[f32; 3]>>>")]`.

use std::fmt;
use std::marker::PhantomData;
use std::ops::IndexMut;

use bytemuck::Pod;
use serde::de::{self, DeserializeSeed, IgnoredAny, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fit::Array;

pub trait Save<T> {
    fn save<S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error>;
}

pub trait Load<'de, T> {
    fn load<D: Deserializer<'de>>(from: D) -> Result<T, D::Error>;
}

/// The two functions that `#[serde(with)]` calls.
#[derive(Debug)]
pub struct With<Way>(PhantomData<Way>);

impl<Way> With<Way> {
    pub fn serialize<T, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error>
    where
        Way: Save<T>,
    {
        Way::save(value, to)
    }

    pub fn deserialize<'de, T, D: Deserializer<'de>>(from: D) -> Result<T, D::Error>
    where
        Way: Load<'de, T>,
    {
        Way::load(from)
    }
}

/// As the type stores itself.
#[derive(Debug)]
pub struct Own;

impl<T: Serialize> Save<T> for Own {
    fn save<S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        value.serialize(to)
    }
}

impl<'de, T: Deserialize<'de>> Load<'de, T> for Own {
    fn load<D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        T::deserialize(from)
    }
}

/// As the `Plain` that has its bytes.
#[derive(Debug)]
pub struct As<Plain>(PhantomData<Plain>);

impl<T: Pod, Plain: Pod + Serialize> Save<T> for As<Plain> {
    fn save<S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        bytemuck::cast::<T, Plain>(*value).serialize(to)
    }
}

impl<'de, T: Pod, Plain: Pod + Deserialize<'de>> Load<'de, T> for As<Plain> {
    fn load<D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        Plain::deserialize(from).map(bytemuck::cast)
    }
}

/// As serde stores a short array, which is as a tuple, with each element in this `Way`.
#[derive(Debug)]
pub struct Each<Way>(PhantomData<Way>);

impl<A, T, Way: Save<T>> Save<A> for Each<Way>
where
    A: Array<Element = T> + IndexMut<usize, Output = T>,
{
    fn save<S: Serializer>(array: &A, to: S) -> Result<S::Ok, S::Error> {
        let mut tuple = to.serialize_tuple(A::LEN)?;
        (0..A::LEN).try_for_each(|index| {
            tuple.serialize_element(&Saving::<T, Way>(&array[index], PhantomData))
        })?;
        tuple.end()
    }
}

impl<'de, A, T, Way: Load<'de, T>> Load<'de, A> for Each<Way>
where
    A: Pod + Array<Element = T> + IndexMut<usize, Output = T>,
{
    fn load<D: Deserializer<'de>>(from: D) -> Result<A, D::Error> {
        from.deserialize_tuple(A::LEN, Elements::<A, Way>(PhantomData))
    }
}

struct Saving<'a, T, Way>(&'a T, PhantomData<Way>);

impl<T, Way: Save<T>> Serialize for Saving<'_, T, Way> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Way::save(self.0, to)
    }
}

struct Loading<T, Way>(PhantomData<(T, Way)>);

impl<'de, T, Way: Load<'de, T>> DeserializeSeed<'de> for Loading<T, Way> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<T, D::Error> {
        Way::load(from)
    }
}

struct Elements<A, Way>(PhantomData<(A, Way)>);

impl<'de, A, T, Way: Load<'de, T>> Visitor<'de> for Elements<A, Way>
where
    A: Pod + Array<Element = T> + IndexMut<usize, Output = T>,
{
    type Value = A;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an array of length {}", A::LEN)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut elements: S) -> Result<A, S::Error> {
        let (mut array, mut len) = (A::zeroed(), 0);
        while len < A::LEN {
            let element = elements.next_element_seed(Loading::<T, Way>(PhantomData))?;
            array[len] = element.ok_or_else(|| de::Error::invalid_length(len, &self))?;
            len += 1;
        }
        while elements.next_element::<IgnoredAny>()?.is_some() {
            len += 1;
        }
        if len == A::LEN { Ok(array) } else { Err(de::Error::invalid_length(len, &self)) }
    }
}
