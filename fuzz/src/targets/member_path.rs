//! Paths such as `lights[2].color`, and the reads and writes behind them.

use std::sync::LazyLock;

use spirv_reflect::by_name::{Data, Place};
use spirv_reflect::{Module, Program, RowMajor, Source};
use spirv_reflect_core::shape::{Shape, ShapeId, Shapes};

use super::{as_text, assert_inert};
use crate::seeded;

/// The paths that are tried of one block.
const PATHS: usize = 24;

static FIXTURES: LazyLock<Vec<Program>> =
    LazyLock::new(|| seeded::layouts().iter().filter_map(|code| link(code)).collect());

/// The input is a path to try in the fixtures' blocks, or a module in which to try its own paths.
pub fn member_path(input: &[u8]) -> bool {
    if let Some(path) = as_text(input) {
        let blocks = FIXTURES.iter().flat_map(|it| blocks(it).map(move |block| (it, block)));
        return blocks.filter(|&(program, block)| try_path(program, block, path)).count() > 0;
    }
    let Some(program) = link(input) else { return false };
    for block in blocks(&program) {
        paths(&program.shapes, block).iter().for_each(|path| _ = try_path(&program, block, path));
    }
    true
}

/// Seeds for [`member_path`].
pub fn fixture_paths() -> Vec<Vec<u8>> {
    let paths = FIXTURES.iter().flat_map(|it| blocks(it).flat_map(|id| paths(&it.shapes, id)));
    paths.map(String::into_bytes).collect()
}

fn link(code: &[u8]) -> Option<Program> {
    Program::link(&[Source { name: "a.spv", module: &Module::from_bytes(code).ok()? }], &[]).ok()
}

fn blocks(program: &Program) -> impl Iterator<Item = ShapeId> {
    let pushed = program.push_blocks.iter().map(|it| it.block);
    program.resources.iter().filter_map(|it| it.block).chain(pushed)
}

/// Some paths of a block, through the last element of each array.
fn paths(shapes: &Shapes, block: ShapeId) -> Vec<String> {
    let (mut pending, mut paths) = (vec![(String::new(), block)], Vec::new());
    while let Some((path, shape)) = pending.pop().filter(|_| paths.len() < PATHS) {
        match shapes[shape] {
            Shape::Array { element, len, .. } => {
                pending.push((format!("{path}[{}]", len - 1), element))
            }
            Shape::RuntimeArray { element, .. } => pending.push((format!("{path}[3]"), element)),
            _ => {
                let fields = shapes.fields(shape).iter();
                pending.extend(fields.map(|it| (format!("{path}.{}", it.name), it.shape)));
            }
        }
        paths.push(path.strip_prefix('.').unwrap_or(&path).to_owned());
    }
    paths
}

fn try_path(program: &Program, block: ShapeId, path: &str) -> bool {
    let (shapes, start) = (&*program.shapes, Place::new(program, block));
    let dot = if path.is_empty() || path.starts_with('[') { "" } else { "." };
    let expected = resolve(shapes, block, 0, &format!("{dot}{path}"));
    let found = start.at(path);
    let expected = expected.map(|(shape, offset)| (&shapes[shape], offset));
    assert_eq!(found.as_ref().ok().map(|it| (it.shape(), it.offset())), expected, "{path:?}");
    if let Err(error) = found {
        assert!(error.resolved < path.len() && start.at(&path[..error.resolved]).is_ok());
        assert_inert(&error.to_string());
        return false;
    }
    let fitting = [
        round_trip::<f32>,
        round_trip::<u32>,
        round_trip::<u64>,
        round_trip::<[f32; 2]>,
        round_trip::<[f32; 3]>,
        round_trip::<[f32; 4]>,
        round_trip::<[[f32; 2]; 2]>,
        round_trip::<[[f32; 3]; 2]>,
        round_trip::<[[f32; 3]; 3]>,
        round_trip::<[[f32; 4]; 4]>,
        round_trip::<RowMajor<[[f32; 3]; 2]>>,
        round_trip::<RowMajor<[[f32; 4]; 4]>>,
    ];
    assert!(fitting.iter().filter(|round_trip| round_trip(program, block, path)).count() <= 1);
    true
}

/// Does without a parser: it spells each step that the shape offers, and sees which one is next.
fn resolve(shapes: &Shapes, id: ShapeId, offset: u64, path: &str) -> Option<(ShapeId, u64)> {
    offset.checked_add(shapes.extent(id))?;
    if path.is_empty() {
        return Some((id, offset));
    }
    if let Some((element, stride)) = shapes[id].element() {
        let index: u64 = path.split(['[', ']']).nth(1)?.parse().ok()?;
        let rest = path.strip_prefix(&format!("[{index}]"))?;
        let is_past = matches!(shapes[id], Shape::Array { len, .. } if index >= len.into());
        let offset = offset.checked_add(index.checked_mul(stride.into())?).filter(|_| !is_past)?;
        return resolve(shapes, element, offset, rest);
    }
    let fields = shapes.fields(id).iter();
    let named = fields.filter(|it| !it.name.is_empty() && !it.name.contains(['.', '[', ']']));
    let next = named.filter_map(|field| {
        let rest = path.strip_prefix('.')?.strip_prefix(&field.name)?;
        (rest.is_empty() || rest.starts_with(['.', '['])).then_some((field, rest))
    });
    let [(field, rest)] = next.collect::<Vec<_>>()[..] else { return None };
    resolve(shapes, field.shape, offset.checked_add(field.offset.into())?, rest)
}

/// If `T` fits, a write sets as many bytes as it has, all of them data, and a read gives them back.
fn round_trip<T: Data>(program: &Program, block: ShapeId, path: &str) -> bool {
    let Ok(handle) = Place::new(program, block).handle::<T>(path) else { return false };
    let mut bytes = vec![0; handle.range().end.min(1 << 12) as usize];
    let numbers: Vec<u8> = (1..=size_of::<T>() as u8).collect();
    let value: T = spirv_reflect::bytemuck::pod_read_unaligned(&numbers);
    let is_written = handle.write(&mut bytes, &value).is_ok();
    assert_eq!(is_written, bytes.len() as u64 == handle.range().end);
    if is_written {
        let set: Vec<_> = (0..).zip(bytes.iter().copied()).filter(|it| it.1 != 0).collect();
        assert!(set.iter().map(|it| it.1).eq(numbers.iter().copied()), "{path:?}");
        // Of members that overlap, `is_data` knows only one.
        let known = if program.unfit_members.is_empty() { program.shapes.extent(block) } else { 0 };
        assert!(set.iter().all(|&(at, _)| at >= known || program.shapes.is_data(block, at)));
        assert_eq!(spirv_reflect::bytemuck::bytes_of(&handle.read(&bytes).unwrap()), numbers);
    }
    true
}
