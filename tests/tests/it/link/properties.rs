//! Random blocks, judged by a flat list of their scalars.

use std::collections::BTreeSet;

use fastrand::Rng;
use spirv_reflect::shape::{Shape, ShapeId};
use spirv_reflect::spirv::{ExecutionModel, Op};
use spirv_reflect::{Group, Scalar};
use spirv_reflect_tests::builder::{Builder, string};

use crate::link::support::*;

/// Each scalar's path, offset, and whether it is a float.
type Leaves = BTreeSet<(String, u32, bool)>;

#[derive(Clone, Debug)]
enum Node {
    Leaf { float: bool },
    Array { element: Box<Node>, len: u32, stride: u32 },
    Struct(Vec<(String, u32, Node)>),
}

impl Node {
    /// A node and its size.
    fn random(rng: &mut Rng, depth: u32) -> (Self, u32) {
        match if depth == 0 { 0 } else { rng.u32(..4) } {
            0 | 1 => (Self::Leaf { float: rng.bool() }, 4),
            2 => {
                let (element, size) = Self::random(rng, depth - 1);
                let (len, stride) = (rng.u32(1..4), size + 4 * rng.u32(..3));
                (Self::Array { element: Box::new(element), len, stride }, len * stride)
            }
            _ => Self::random_struct(rng, depth - 1),
        }
    }

    fn random_struct(rng: &mut Rng, depth: u32) -> (Self, u32) {
        let (mut fields, mut end) = (Vec::new(), 0);
        for index in 0..rng.u32(1..5) {
            let ((node, size), offset) = (Self::random(rng, depth), end + 4 * rng.u32(..2));
            fields.push((format!("m{index}"), offset, node));
            end = offset + size;
        }
        rng.shuffle(&mut fields);
        (Self::Struct(fields), end)
    }

    /// Some of the members, at every depth.
    fn part(&self, rng: &mut Rng) -> Self {
        match self {
            Self::Leaf { .. } => self.clone(),
            &Self::Array { ref element, len, stride } => {
                Self::Array { element: Box::new(element.part(rng)), len, stride }
            }
            Self::Struct(fields) => {
                let sure = rng.usize(..fields.len());
                let mut kept = Vec::new();
                for (index, (name, offset, node)) in fields.iter().enumerate() {
                    if index == sure || rng.bool() {
                        kept.push((name.clone(), *offset, node.part(rng)));
                    }
                }
                Self::Struct(kept)
            }
        }
    }

    /// Retypes a scalar, shortens an array or swaps two names, or now and then changes nothing.
    fn mutate(&mut self, rng: &mut Rng) {
        match self {
            Self::Leaf { float } => *float = rng.bool(),
            Self::Array { len: len @ 2.., .. } if rng.bool() => *len -= 1,
            Self::Array { element, .. } => element.mutate(rng),
            Self::Struct(fields) => match &mut fields[..] {
                [first, second, ..] if rng.u32(..4) == 0 => {
                    std::mem::swap(&mut first.0, &mut second.0)
                }
                all => all[rng.usize(..all.len())].2.mutate(rng),
            },
        }
    }

    fn leaves(&self) -> Leaves {
        let nest = |step: &str, base: u32, node: &Node| {
            Vec::from_iter(
                node.leaves().into_iter().map(|it| (format!("{step}/{}", it.0), base + it.1, it.2)),
            )
        };
        match self {
            Self::Leaf { float } => [(String::new(), 0, *float)].into(),
            Self::Array { element, len, stride } => (0..*len)
                .flat_map(|index| nest(&index.to_string(), index * stride, element))
                .collect(),
            Self::Struct(fields) => fields.iter().flat_map(|it| nest(&it.0, it.1, &it.2)).collect(),
        }
    }

    fn of_shape(group: &Group, id: ShapeId) -> Self {
        match group.shapes[id] {
            Shape::Scalar(scalar) => Self::Leaf { float: scalar == Scalar::F32 },
            Shape::Array { element, len, stride } => {
                Self::Array { element: Box::new(Self::of_shape(group, element)), len, stride }
            }
            Shape::Struct(ref block) => {
                assert!(block.fields.is_sorted_by(|a, b| {
                    u64::from(a.offset) + group.shapes.extent(a.shape) <= b.offset.into()
                }));
                let fields = block.fields.iter();
                Self::Struct(
                    fields
                        .map(|it| (it.name.clone(), it.offset, Self::of_shape(group, it.shape)))
                        .collect(),
                )
            }
            ref other => panic!("{other:?} was never declared"),
        }
    }

    fn declare(&self, module: &mut Builder, float_type: u32) -> u32 {
        match self {
            Self::Leaf { float: true } => float_type,
            Self::Leaf { float: false } => module.uint,
            Self::Array { element, len, stride } => {
                let (element, len) = (element.declare(module, float_type), module.number(*len));
                module.array(element, len, *stride)
            }
            Self::Struct(fields) => {
                let members = Vec::from_iter(
                    fields.iter().map(|it| (it.2.declare(module, float_type), it.1)),
                );
                let id = module.structure(&members);
                for (index, (name, ..)) in fields.iter().enumerate() {
                    module
                        .global(Op::MEMBER_NAME, &[vec![id, index as u32], string(name)].concat());
                }
                id
            }
        }
    }

    fn shader(&self, model: ExecutionModel) -> Shader {
        let mut module = Builder::new();
        let float = module.ty(Op::TYPE_FLOAT, &[32]);
        let block = self.declare(&mut module, float);
        module.buffer(block, 0);
        let function = module.function(|_| {});
        module.entry_point(model, function, "main", &[]);
        built("random.spv", &module.finish())
    }
}

fn union(a: &Node, b: &Node) -> Option<Leaves> {
    let shaders = [&a.shader(ExecutionModel::VERTEX), &b.shader(ExecutionModel::FRAGMENT)];
    let group = pipeline(&shaders, &[]).ok()?;
    Some(Node::of_shape(&group, group.members[0].resources[0].block.unwrap()).leaves())
}

#[test]
fn the_union_of_two_parts_holds_exactly_their_scalars() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let (whole, _) = Node::random_struct(rng, 3);
        let (a, b) = (whole.part(rng), whole.part(rng));
        assert_eq!(union(&a, &b), Some(&a.leaves() | &b.leaves()), "seed {seed}");
    }
}

#[test]
fn a_changed_block_neither_merges_nor_reloads() {
    let mut changed = 0;
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let (old, _) = Node::random_struct(rng, 3);
        let mut new = old.clone();
        new.mutate(rng);
        let is_same = old.leaves() == new.leaves();
        changed += u32::from(!is_same);
        assert_eq!(union(&old, &new).is_some(), is_same, "seed {seed}");
        let part = old.part(rng);
        for new in [new, part] {
            let [before, after] = [&old, &new].map(|node| node.shader(ExecutionModel::VERTEX));
            let fits = reload(&[&before], &[], &[&after]).is_ok();
            assert_eq!(fits, old.leaves() == new.leaves(), "seed {seed}");
        }
    }
    assert!((200..450).contains(&changed), "{changed}");
}
