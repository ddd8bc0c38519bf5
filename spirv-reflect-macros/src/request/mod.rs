//! What the user asked for, as plain data.

mod recipe;

use std::fmt;
use std::ops::Range;

use spirv_reflect_core::compile::Target;
use spirv_reflect_core::link::BindingFact;
use spirv_reflect_core::model::Module;
use spirv_reflect_core::vocabulary::{Language, Slot, Stages, StepMode, Value, VertexFormat};

pub use self::recipe::{Built, OwnedRecipe};

/// A place in the macro's arguments that an error can point at.
#[derive(Clone, Copy, PartialEq)]
pub struct Site(pub usize);

pub struct At<T> {
    pub site: Site,
    pub value: T,
}

impl<T> At<T> {
    pub fn problem(&self, message: String) -> Problem {
        Problem { site: self.site, message }
    }
}

/// A fault in a request or in one of its shaders.
pub struct Problem {
    pub site: Site,
    pub message: String,
}

#[derive(Default)]
pub struct Request {
    /// Exactly one, unless this is a group.
    pub members: Vec<MemberRequest>,
    /// The options of the group, if this is one.
    pub group: Option<Options>,
    /// Whether to emit `sets::`.
    pub has_sets: bool,
}

impl Request {
    /// Where a fault of the shaders as a whole is reported.
    pub fn site(&self) -> Site {
        self.members[0].paths[0].site
    }

    pub fn math(&self) -> Option<Math> {
        self.scopes().find_map(|(_, options)| options.math)
    }

    /// The options of the whole request, then those of each member with its index.
    pub fn scopes(&self) -> impl Iterator<Item = (Option<usize>, &Options)> {
        let members =
            self.members.iter().enumerate().map(|(index, member)| (Some(index), &member.options));
        self.group.iter().map(|options| (None, options)).chain(members)
    }
}

pub struct MemberRequest {
    /// Empty outside a group.
    pub name: String,
    /// Its name, or outside a group its paths.
    pub site: Site,
    /// At least one.
    pub paths: Vec<At<ShaderPath>>,
    /// Whether the paths were written as a list.
    pub pipeline: bool,
    pub options: Options,
}

#[derive(Clone)]
pub struct ShaderPath(pub Vec<PathPart>);

impl ShaderPath {
    /// The folder and the last part, if that has a `*`.
    pub fn split_pattern(&self) -> Option<(Self, String)> {
        let (PathPart::Text(last), before) = self.0.split_last()? else { return None };
        let (folder, pattern) = last.split_at(last.rfind(['/', '\\']).map_or(0, |at| at + 1));
        let folder = [before, &[PathPart::Text(folder.to_owned())]].concat();
        pattern.contains('*').then(|| (Self(folder), pattern.to_owned()))
    }
}

#[derive(Clone)]
pub enum PathPart {
    Text(String),
    /// The value of this environment variable.
    Variable(String),
}

impl fmt::Display for ShaderPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            PathPart::Text(text) => f.write_str(text),
            PathPart::Variable(name) => write!(f, "${name}"),
        })
    }
}

pub struct ShaderFile {
    /// The path as the user wrote it.
    pub name: String,
    pub site: Site,
    /// Where it was found: once, or twice with the same contents.
    pub paths: Vec<String>,
    pub module: Module,
    pub big_endian: bool,
    /// Whether it is DXIL without its reflection data.
    pub stripped: bool,
    /// `None` for a file that was compiled already.
    pub built: Option<Built>,
}

#[derive(Default)]
pub struct Options {
    pub math: Option<Math>,
    pub types: Vec<At<(String, UserType)>>,
    pub member_types: Vec<At<MemberType>>,
    pub derives: Vec<Derive>,
    /// Pointees, and how many bytes apart they lie.
    pub steps: Vec<At<(String, u32)>>,
    pub choices: Vec<At<Choice>>,
    pub facts: Vec<At<(String, BindingFact)>>,
    pub symbolic: Vec<At<(String, Symbolic)>>,
    pub layout: Option<At<UserValue>>,
    pub buffers: Vec<At<BufferRequest>>,
    pub formats: Vec<At<(String, VertexFormat)>>,
    pub compiling: Compiling,
}

/// The options for shader compilers.
#[derive(Default)]
pub struct Compiling {
    /// Where the first one is.
    pub site: Option<Site>,
    pub defines: Vec<(String, Option<String>)>,
    pub include_dirs: Vec<At<ShaderPath>>,
    pub target: Option<Target>,
    pub flags: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Math {
    Glam,
    Nalgebra,
}

/// The index of a type in `types(...)`. Generated code knows it as `__user::__T` and that index.
#[derive(Clone, Copy, PartialEq)]
pub struct UserType(pub usize);

/// The index of a constant expression. Generated code knows it as `__user::__V` and that index.
#[derive(Clone, Copy, PartialEq)]
pub struct UserValue(pub usize);

/// A fact about a binding that concerns the generated constants, and not the linker.
#[derive(Clone, Copy, PartialEq)]
pub enum Symbolic {
    Count(UserValue),
    /// Shaders that run under this layout may declare any block or image type there.
    Untyped,
}

/// An item of `derive(...)`. Generated code knows it as `__user::__D` and its index.
#[derive(Clone, Copy)]
pub struct Derive {
    pub index: usize,
    pub is_serde: bool,
}

/// `types(Light.color = crate::Color)`
pub struct MemberType {
    pub owner: String,
    pub member: String,
    pub ty: UserType,
}

pub struct BufferRequest {
    pub name: String,
    /// `None` leaves it to the name.
    pub step: Option<StepMode>,
    pub locations: Range<Bound>,
}

/// An end of a range of vertex locations.
#[derive(Clone)]
pub enum Bound {
    Location(u64),
    /// The first location of the input with this name.
    StartOf(String),
    /// The location after its last.
    EndOf(String),
}

/// An option that becomes a `Setting` of the linker.
pub enum Choice {
    EntryPoint(String),
    ConstantByName(String, Value),
    ConstantById(u32, Value),
    Language(Language),
    Rename(Slot, String),
    SharedSet(u32),
    /// The set that holds the binding of this name.
    SharedSetOf(String),
    SharedPushConstants,
    Stages(Stages),
}
