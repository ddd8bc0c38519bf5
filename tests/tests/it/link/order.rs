//! No result of linking depends on the order of files or members.

use std::collections::HashSet;
use std::mem::discriminant;

use fastrand::Rng;
use spirv_reflect::link::{ConstantKey, LinkErrors, Setting, Unit};
use spirv_reflect::shape::{Shape, ShapeId, Shapes};
use spirv_reflect::spirv::{Decoration, ExecutionModel, Op, StorageClass};
use spirv_reflect::{Group, Program, Value};
use spirv_reflect_tests::builder::{Builder, string};

use crate::link::support::*;

/// Draws from few names, types and slots, so that shaders often meet and now and then clash.
struct Maker<'a> {
    rng: &'a mut Rng,
    /// One choice in this many departs from the usual one.
    rarity: u32,
    module: Builder,
    float: u32,
    /// The variables that the code loads, with their types.
    used: Vec<(u32, u32)>,
}

impl Maker<'_> {
    fn shader(rng: &mut Rng, rarity: u32, model: ExecutionModel) -> Shader {
        let mut module = Builder::new();
        let float = module.ty(Op::TYPE_FLOAT, &[32]);
        let mut maker = Maker { rng, rarity, module, float, used: Vec::new() };
        for index in 0..3 {
            if maker.rng.u32(..3) > 0 {
                maker.descriptor(index);
            }
            if maker.rng.u32(..3) == 0 {
                maker.constant(index);
            }
        }
        if maker.rng.bool() {
            let block = maker.block();
            maker.variable(StorageClass::PUSH_CONSTANT, block, ["push", "draw"]);
        }
        let Maker { mut module, used, .. } = maker;
        let main = module.function(|module| {
            used.iter().for_each(|&(variable, ty)| _ = module.compute(Op::LOAD, ty, &[variable]));
        });
        module.entry_point(model, main, "main", &[]);
        // Files of one name must not make the order matter either.
        built(&format!("{}.spv", rng.u32(..3)), &module.finish())
    }

    fn pick<T>(&mut self, [usual, rare]: [T; 2]) -> T {
        if self.rng.u32(..self.rarity) == 0 { rare } else { usual }
    }

    fn name(&mut self, id: u32, names: [&str; 2]) {
        if let Some(name) = [Some(self.pick(names)), None][usize::from(self.rng.u32(..6) == 0)] {
            self.module.name(id, name);
        }
    }

    fn block(&mut self) -> u32 {
        let places = Vec::from_iter((0..4).filter(|&place| place == 3 || self.rng.bool()));
        let types = [self.float, self.module.uint];
        let members = Vec::from_iter(places.iter().map(|place| (self.pick(types), place * 4)));
        let block = self.module.block(&members);
        for (index, &place) in (0..).zip(&places) {
            let name =
                self.pick([["a", "other"], ["b", "c"], ["c", "other"], ["d", "d"]][place as usize]);
            self.module.global(Op::MEMBER_NAME, &[vec![block, index], string(name)].concat());
        }
        let name = ["Frame", "Scene"][self.rng.usize(..2)];
        self.name(block, [name, name]);
        block
    }

    fn variable(&mut self, class: StorageClass, ty: u32, names: [&str; 2]) -> u32 {
        let variable = self.module.variable(class, ty);
        self.name(variable, names);
        if self.rng.bool() {
            self.used.push((variable, ty));
        }
        variable
    }

    fn descriptor(&mut self, index: u32) {
        let (class, mut ty) = match self.pick([index == 1, index != 1]) {
            true => (StorageClass::UNIFORM_CONSTANT, self.module.ty(Op::TYPE_SAMPLER, &[])),
            false => (StorageClass::STORAGE_BUFFER, self.block()),
        };
        if self.pick([false, true]) {
            let len = self.module.number(self.rng.u32(1..4));
            ty = self.module.ty(Op::TYPE_ARRAY, &[ty, len]);
        }
        let name = ["frame", "nearest", "own"][index as usize];
        let variable = self.variable(class, ty, [name, "alias"]);
        self.module.decorate(variable, Decoration::DESCRIPTOR_SET, &[index / 2]);
        self.module.decorate(variable, Decoration::BINDING, &[index]);
        if self.rng.bool() {
            self.module.decorate(variable, Decoration::NON_WRITABLE, &[]);
        }
    }

    fn constant(&mut self, id: u32) {
        let default = self.pick([1, 2]);
        let constant = self.module.constant(Op::SPEC_CONSTANT, self.module.uint, &[default]);
        self.module.decorate(constant, Decoration::SPEC_ID, &[id]);
        self.name(constant, [["N", "MODE", "STEPS"][id as usize], "OTHER"]);
    }
}

/// A member's shaders, each with a number that stays when they are shuffled, and its settings.
type Member<'a> = (usize, Vec<(usize, &'a Shader)>, &'a [Setting<'a>]);

fn link(members: &[Member], settings: &[Setting]) -> Result<Group, LinkErrors> {
    let sources = Vec::from_iter(
        members.iter().map(|it| Vec::from_iter(it.1.iter().map(|it| it.1.source()))),
    );
    let units = sources.iter().zip(members);
    let units = units.map(|(sources, member)| Unit { sources, pipeline: true, settings: member.2 });
    Group::link(&Vec::from_iter(units), settings)
}

fn block(shapes: &Shapes, id: ShapeId) -> String {
    let Shape::Struct(block) = &shapes[id] else { panic!("only structs were declared") };
    let fields = block.fields.iter().map(|it| (&it.name, it.offset, &shapes[it.shape]));
    format!("{} {:?}", block.name, Vec::from_iter(fields))
}

/// All that a program says, with the numbers of its shaders in place of their positions.
fn interface(program: &Program, shaders: &[(usize, &Shader)]) -> Vec<String> {
    let Program { shapes, layout, open_constants, fixed_constants, requirements, .. } = program;
    let mut lines = Vec::from_iter(program.entries.iter().map(|entry| {
        format!("{} {} {:?}", shaders[entry.source].0, entry.stage, program.rewritten[entry.source])
    }));
    lines.sort();
    lines.push(format!("{layout:?} {open_constants:?} {fixed_constants:?} {requirements:?}"));
    lines.extend(program.resources.iter().map(|it| {
        format!("{} {:?} {:?}", it.name, it.descriptor, it.block.map(|id| block(shapes, id)))
    }));
    let pushes = program.push_blocks.iter();
    lines
        .extend(pushes.map(|it| format!("{} {:?} {}", it.name, it.range, block(shapes, it.block))));
    lines
}

/// Each member's interface by its number, or each message with the code of the file that it blames.
fn outcome(members: &[Member], settings: &[Setting]) -> Result<Vec<Vec<String>>, Vec<String>> {
    match link(members, settings) {
        Ok(group) => {
            let mut all = Vec::from_iter(members.iter().zip(&group.members));
            all.sort_by_key(|(member, _)| member.0);
            Ok(all.iter().map(|(member, program)| interface(program, &member.1)).collect())
        }
        Err(LinkErrors(errors)) => Err(Vec::from_iter(errors.iter().map(|error| {
            let blamed = error.unit.zip(error.source).map(|(unit, at)| members[unit].1[at].1);
            format!("{error} {:?}", blamed.map(|shader| shader.module.words()))
        }))),
    }
}

#[test]
fn shuffling_files_and_members_changes_nothing() {
    use ExecutionModel as Model;
    const PIPELINES: [&[Model]; 4] = [
        &[Model::GL_COMPUTE],
        &[Model::VERTEX, Model::FRAGMENT],
        &[Model::VERTEX, Model::GEOMETRY, Model::FRAGMENT],
        &[Model::RAY_GENERATION_KHR, Model::MISS_KHR, Model::MISS_KHR, Model::CLOSEST_HIT_KHR],
    ];
    let settings = [
        Setting::SharedSet(0),
        Setting::SharedPushConstants,
        Setting::Specialize(ConstantKey::Name("N"), Value::Unsigned(3)),
    ];
    let own = ["First", "Second"].map(|name| [Setting::Rename(slot(0, 0), name)]);
    let (mut linked, mut kinds) = (0, HashSet::new());
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let rarity = [6, 30, 1000][rng.usize(..3)];
        let shaders = Vec::from_iter((0..rng.u32(1..4)).map(|_| {
            let models = PIPELINES[rng.usize(..PIPELINES.len())];
            Vec::from_iter(models.iter().map(|&model| Maker::shader(rng, rarity, model)))
        }));
        let mut members = Vec::from_iter(shaders.iter().enumerate().map(|(index, shaders)| {
            let own = own.get(rng.usize(..8)).map_or(&[][..], |it| it);
            (index, Vec::from_iter(shaders.iter().enumerate()), own)
        }));
        let settings = Vec::from_iter(settings.into_iter().filter(|_| rng.u32(..3) > 0));
        match link(&members, &settings) {
            Ok(_) => linked += 1,
            Err(errors) => kinds.extend(errors.0.iter().map(|error| discriminant(&error.kind))),
        }
        let expected = outcome(&members, &settings);
        for _ in 0..3 {
            rng.shuffle(&mut members);
            members.iter_mut().for_each(|member| rng.shuffle(&mut member.1));
            assert_eq!(outcome(&members, &settings), expected, "seed {seed}");
        }
    }
    assert!(linked > 80 && kinds.len() >= 8, "{linked} linked, {} kinds of error", kinds.len());
}

#[test]
fn permutations_that_shift_a_member_are_refused_in_every_order() {
    let shaders =
        ["coat", "masked", "both"].map(|it| fixture(&format!("link/permutation.{it}.spv")));
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let members = order.map(|index| &shaders[index]);
        assert_refused(group(&members, &[Setting::SharedSet(0)]), &["`Material.alpha_cutoff`"]);
    }
}

#[test]
#[ignore = "needs glslang"]
fn shaders_of_one_stage_must_call_the_same_bytes_alike() {
    let shader = |name, member| {
        declares(name, &format!("layout(binding = 0) uniform Sky {{ float {member}; }};"))
    };
    let (generate, day) = (shader("z.rgen", "sun"), shader("day.rmiss", "light"));
    assert_eq!(structs(&pipeline(&[&day, &generate], &[]).unwrap()), ["Sky { sun@0: float }"]);
    assert_refused(
        pipeline(&[&generate, &shader("night.rmiss", "stars"), &day], &[]),
        &["`Sky.light`", "`Sky.stars`"],
    );
}
