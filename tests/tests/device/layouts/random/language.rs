//! The shader's side of the check: how each language declares a value and visits its scalars.

use spirv_reflect_tests::tools;

use super::blocks::{Block, IndexForm, Indexing, Kind, Scalar, Struct, Type, numbered};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Glsl,
    Hlsl,
    Slang,
}

pub const LANGUAGES: [Language; 3] = [Language::Glsl, Language::Hlsl, Language::Slang];

#[derive(Clone, Copy)]
pub enum Stage {
    Vertex,
    Compute,
}

/// Whether the prelude of HLSL and Slang can copy it.
pub fn is_in_hlsl(scalar: Scalar) -> bool {
    !["i8", "u8", "i16", "i64"].contains(&scalar.rust)
}

impl Language {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Glsl => "glsl",
            Self::Hlsl => "hlsl",
            Self::Slang => "slang",
        }
    }

    /// Declares the flat array, and the macros `EACH`, `COPY` and `EXCHANGE`.
    pub fn prelude(self) -> &'static str {
        match self {
            Self::Glsl => include_str!("prelude.glsl"),
            Self::Hlsl | Self::Slang => include_str!("../../../../fixtures/layouts/probe.hlsli"),
        }
    }

    /// The entry point is `main`. Slang's source names its own stage.
    pub fn compile(self, stage: Stage, source: &str, args: &[&str]) -> Vec<u8> {
        let (extension, profile) = match stage {
            Stage::Vertex => ("vert", "vs_6_2"),
            Stage::Compute => ("comp", "cs_6_2"),
        };
        match self {
            Self::Glsl => tools::glslang(extension, source, args),
            Self::Hlsl => {
                let fixed = ["-spirv", "-fspv-target-env=vulkan1.2", "-enable-16bit-types"];
                tools::dxc(profile, source, &[&fixed, args].concat())
            }
            Self::Slang => tools::slangc("spirv", source, args),
        }
    }

    /// `name` may end in the brackets of outer arrays.
    pub fn declaration(self, ty: &Type, name: &str) -> String {
        let spelling = match (ty, self) {
            (Type::Array(element, len), _) => {
                return self.declaration(element, &format!("{name}[{len}]"));
            }
            (Type::Scalar(scalar), _) => scalar.glsl.to_owned(),
            (Type::Vector(scalar, len), Self::Glsl) => format!("{}vec{len}", scalar.prefix),
            (Type::Vector(scalar, len), _) => format!("{}{len}", scalar.glsl),
            (Type::Matrix { scalar, rows, columns }, Self::Glsl) => {
                format!("{}mat{columns}x{rows}", scalar.prefix)
            }
            (Type::Matrix { scalar, rows, columns }, _) => {
                format!("{}{rows}x{columns}", scalar.glsl)
            }
            (Type::Struct(shape), _) => shape.name.clone(),
            (Type::Link, _) => "Node".to_owned(),
            (Type::Address(pointee), _) => self.pointer_to(pointee),
        };
        format!("{spelling} {name}")
    }

    pub fn struct_declaration(self, shape: &Struct) -> String {
        let member = |(index, ty)| format!("    {};\n", self.declaration(ty, &format!("m{index}")));
        let members: String = shape.members.iter().enumerate().map(member).collect();
        format!("struct {} {{\n{members}}};\n", shape.name)
    }

    fn pointer_to(self, pointee: &Block) -> String {
        format!("{}{}", pointee.name, if self == Self::Glsl { "" } else { "*" })
    }

    /// Statements that visit each of `blocks`, whose variables have their names in lower case.
    pub fn visit_blocks(self, blocks: &[Block]) -> String {
        let visitor = Visitor { language: self, verb: "", depth: 0 };
        let visit = |block: &Block| visitor.block(block, &block.name.to_lowercase());
        blocks.iter().map(visit).chain(["    leaves[visited] = visited;\n".into()]).collect()
    }

    /// Statements that pass each scalar of `path` to the macro `verb`.
    pub fn visit(self, ty: &Type, path: &str, verb: &str) -> String {
        Visitor { language: self, verb, depth: 0 }.value(ty, path)
    }
}

#[derive(Clone, Copy)]
struct Visitor<'a> {
    language: Language,
    verb: &'a str,
    /// How many loops are open.
    depth: u32,
}

impl Visitor<'_> {
    fn block(self, block: &Block, path: &str) -> String {
        let writable = matches!(block.kind, Kind::Storage | Kind::Pointee);
        let visitor = Self { verb: if writable { "EXCHANGE" } else { "COPY" }, ..self };
        let (header, array) = block.split();
        let mut text = visitor.members(numbered(header), path);
        if let Some((element, len)) = array {
            let path = format!("{path}.m{}", element.number);
            if block.kind == Kind::Storage {
                text.insert_str(0, &format!("    COPY({path}.length())\n"));
            }
            text += &visitor.elements(&element.ty, len, &path);
        }
        text
    }

    fn members<'t>(self, members: impl Iterator<Item = (usize, &'t Type)>, path: &str) -> String {
        members.map(|(number, ty)| self.value(ty, &format!("{path}.m{number}"))).collect()
    }

    /// A loop around what `body` writes for its index.
    fn each(self, len: u32, body: impl FnOnce(Self, &str) -> String) -> String {
        let index = format!("i{}", self.depth);
        let body = body(Self { depth: self.depth + 1, ..self }, &index);
        format!("    EACH({index}, {len}) {{\n{body}    }}\n")
    }

    fn elements(self, element: &Type, len: u32, path: &str) -> String {
        self.each(len, |inner, index| inner.value(element, &format!("{path}[{index}]")))
    }

    fn value(self, ty: &Type, path: &str) -> String {
        match ty {
            Type::Scalar(_) | Type::Link => format!("    {}({path})\n", self.verb),
            &Type::Vector(scalar, len) => self.elements(&Type::Scalar(scalar), len, path),
            // Column by column, whichever index the language writes first.
            &Type::Matrix { scalar, rows, columns } => self.each(columns, |inner, column| {
                inner.each(rows, |inner, row| {
                    let path = match self.language {
                        Language::Glsl => format!("{path}[{column}][{row}]"),
                        Language::Hlsl | Language::Slang => format!("{path}[{row}][{column}]"),
                    };
                    inner.value(&Type::Scalar(scalar), &path)
                })
            }),
            Type::Array(element, len) => self.elements(element, *len, path),
            Type::Struct(shape) => self.members(shape.members.iter().enumerate(), path),
            Type::Address(pointee) => match pointee.indexing {
                Some(indexing) => self.pointees(pointee, indexing, path),
                None => self.block(pointee, path),
            },
        }
    }

    fn pointees(self, pointee: &Block, Indexing { len, form, .. }: Indexing, path: &str) -> String {
        match form {
            IndexForm::Subscript => {
                self.each(len, |inner, index| inner.block(pointee, &format!("{path}[{index}]")))
            }
            IndexForm::Sum => {
                self.each(len, |inner, index| inner.block(pointee, &format!("({path} + {index})")))
            }
            IndexForm::Cursor => {
                let cursor = format!("cursor{}", self.depth);
                let steps = self.each(len, |inner, _| {
                    format!("{}    {cursor} = {cursor} + 1;\n", inner.block(pointee, &cursor))
                });
                let pointer = self.language.pointer_to(pointee);
                format!("    {{ {pointer} {cursor} = {path};\n{steps}    }}\n")
            }
            IndexForm::Literals => {
                (0..len).map(|index| self.block(pointee, &format!("{path}[{index}]"))).collect()
            }
        }
    }
}
