//! Random blocks. Nothing here knows where a member will lie: that is the compiler's business.

use std::rc::Rc;

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
pub struct Scalar {
    pub glsl: &'static str,
    /// What comes before `vec` and `mat`.
    pub prefix: &'static str,
    pub rust: &'static str,
    pub size: u32,
}

const fn scalar(glsl: &'static str, prefix: &'static str, rust: &'static str, size: u32) -> Scalar {
    Scalar { glsl, prefix, rust, size }
}

pub const FLOAT: Scalar = scalar("float", "", "f32", 4);
pub const INT: Scalar = scalar("int", "i", "i32", 4);
pub const UINT: Scalar = scalar("uint", "u", "u32", 4);
pub const FLOATS: [Scalar; 3] =
    [scalar("float16_t", "f16", "F16", 2), FLOAT, scalar("double", "d", "f64", 8)];
pub const INTEGERS: [Scalar; 8] = [
    scalar("int8_t", "i8", "i8", 1),
    scalar("uint8_t", "u8", "u8", 1),
    scalar("int16_t", "i16", "i16", 2),
    scalar("uint16_t", "u16", "u16", 2),
    INT,
    UINT,
    scalar("int64_t", "i64", "i64", 8),
    scalar("uint64_t", "u64", "u64", 8),
];

pub const RULES: [&str; 3] = ["std140", "std430", "scalar"];

#[derive(Clone)]
pub enum Type {
    Scalar(Scalar),
    Vector(Scalar, u32),
    Matrix {
        scalar: Scalar,
        rows: u32,
        columns: u32,
    },
    Array(Box<Type>, u32),
    Struct(Rc<Struct>),
    /// The address of a `Node`, which points to itself. It is copied and never followed.
    Link,
    /// The address of a block that nothing else points to.
    Address(Box<Block>),
}

pub struct Struct {
    pub name: String,
    pub members: Vec<Type>,
}

#[derive(Clone)]
pub struct Member {
    /// It is called `m` and this number.
    pub number: usize,
    pub ty: Type,
    pub row_major: bool,
    pub offset: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Uniform,
    Storage,
    Push,
    Pointee,
}

#[derive(Clone)]
pub struct Block {
    pub name: String,
    pub kind: Kind,
    /// GLSL's name for the layout rules.
    pub rules: &'static str,
    pub members: Vec<Member>,
    /// If the last member is the element of a runtime array, how many of them to test.
    pub runtime_len: Option<u32>,
    /// If the shader takes the address of this pointee for that of several.
    pub indexing: Option<Indexing>,
}

#[derive(Clone, Copy)]
pub struct Indexing {
    pub len: u32,
    pub form: IndexForm,
    /// GLSL's `buffer_reference_align`.
    pub alignment: Option<u32>,
}

/// The ways to reach each element, which compile to different code.
#[derive(Clone, Copy)]
pub enum IndexForm {
    /// `p[i]`
    Subscript,
    /// `p + i`
    Sum,
    /// `p = p + 1`
    Cursor,
    /// `p[0]`, `p[1]` and so on.
    Literals,
}

#[derive(Clone)]
pub struct Shader {
    /// Each after those that it holds.
    pub structs: Vec<Rc<Struct>>,
    /// Each at the binding after its index.
    pub blocks: Vec<Block>,
}

/// No vector takes more room than this under any rules, nor needs more alignment.
const CELL: u32 = 32;
/// The room for push constants, in cells. With their offset, they fit lavapipe's 256 bytes.
const PUSH_CELLS: u32 = 7;
const MEMBER_CELLS: u32 = 14;
const STRUCTS: usize = 4;

impl Type {
    /// A generous bound on its size, to keep explicit offsets apart and blocks small.
    fn cells(&self) -> u32 {
        match self {
            Self::Matrix { rows, columns, .. } => *rows.max(columns),
            Self::Array(element, len) => element.cells() * len,
            Self::Struct(shape) => shape.members.iter().map(Self::cells).sum(),
            _ => 1,
        }
    }

    /// The size of its widest scalar.
    pub fn widest(&self) -> u32 {
        match self {
            Self::Scalar(scalar) | Self::Vector(scalar, _) | Self::Matrix { scalar, .. } => {
                scalar.size
            }
            Self::Array(element, _) => element.widest(),
            Self::Struct(shape) => shape.members.iter().map(Self::widest).max().unwrap(),
            Self::Link | Self::Address(_) => 8,
        }
    }

    /// What is left without its arrays.
    pub fn innermost(&self) -> &Self {
        if let Self::Array(element, _) = self { element.innermost() } else { self }
    }
}

impl Member {
    /// Column-major, and where the rules put it. Its block gives it a number.
    pub fn plain(ty: Type) -> Self {
        Self { number: 0, ty, row_major: false, offset: None }
    }
}

impl Block {
    pub fn new(name: &str, kind: Kind, rules: &'static str, mut members: Vec<Member>) -> Self {
        for (number, member) in members.iter_mut().enumerate() {
            member.number = number;
        }
        Self { name: name.into(), kind, rules, members, runtime_len: None, indexing: None }
    }

    /// The members before the runtime array, and its element and length.
    pub fn split(&self) -> (&[Member], Option<(&Member, u32)>) {
        match (self.members.split_last(), self.runtime_len) {
            (Some((element, header)), Some(len)) => (header, Some((element, len))),
            _ => (&self.members, None),
        }
    }
}

/// The number and the type of each.
pub fn numbered(members: &[Member]) -> impl Iterator<Item = (usize, &Type)> {
    members.iter().map(|member| (member.number, &member.ty))
}

/// A shader with `count` blocks, the last of them push constants, and their pointees besides.
pub fn shader(seed: u64, count: usize) -> Shader {
    shader_of(seed, count, |_| true)
}

/// The same, with only the types that `allows` lets pass.
pub fn shader_of(seed: u64, count: usize, allows: fn(&Type) -> bool) -> Shader {
    let mut maker = Maker::new(seed, allows);
    let buffer = |maker: &mut Maker| {
        let kind = maker.pick(&[Kind::Uniform, Kind::Storage, Kind::Storage]);
        maker.buffer(kind)
    };
    let mut blocks: Vec<_> = (1..count).map(|_| buffer(&mut maker)).collect();
    blocks.push(maker.push_constants());
    maker.shader(blocks)
}

pub struct Maker {
    pub rng: Rng,
    allows: fn(&Type) -> bool,
    structs: Vec<Rc<Struct>>,
    blocks: u32,
}

impl Maker {
    /// `allows` is asked about each scalar, vector, matrix, struct and link.
    pub fn new(seed: u64, allows: fn(&Type) -> bool) -> Self {
        let mut maker = Self { rng: Rng::with_seed(seed), allows, structs: Vec::new(), blocks: 0 };
        for index in 0..STRUCTS {
            let members = (0..maker.rng.u32(1..=4)).map(|_| maker.ty(5)).collect();
            maker.structs.push(Rc::new(Struct { name: format!("Record{index}"), members }));
        }
        maker
    }

    pub fn shader(self, blocks: Vec<Block>) -> Shader {
        Shader { structs: self.structs, blocks }
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    fn float(&mut self) -> Scalar {
        if self.rng.bool() { FLOAT } else { self.pick(&FLOATS) }
    }

    fn scalar(&mut self) -> Scalar {
        if self.rng.bool() { self.float() } else { self.pick(&INTEGERS) }
    }

    pub fn ty(&mut self, cells: u32) -> Type {
        loop {
            let mut ty = match self.rng.u32(..20) {
                0..5 => Type::Scalar(self.scalar()),
                5..10 => Type::Vector(self.scalar(), self.rng.u32(2..=4)),
                10..14 => {
                    let rows = self.rng.u32(2..=4);
                    let columns = if self.one_in(3) { rows } else { self.rng.u32(2..=4) };
                    Type::Matrix { scalar: self.float(), rows, columns }
                }
                14 => Type::Link,
                _ if self.structs.is_empty() => continue,
                _ => Type::Struct(self.pick(&self.structs.clone())),
            };
            if !(self.allows)(&ty) {
                continue;
            }
            while self.one_in(3) {
                ty = Type::Array(Box::new(ty), self.rng.u32(1..=3));
            }
            if ty.cells() <= cells {
                return ty;
            }
        }
    }

    /// A member of at most `cells`. Only now and then does it lead to a block of its own.
    fn member(&mut self, cells: u32) -> Member {
        let ty = if self.one_in(16) && (self.allows)(&Type::Link) {
            let address = Type::Address(Box::new(self.buffer(Kind::Pointee)));
            if cells > 1 && self.one_in(4) { Type::Array(Box::new(address), 2) } else { address }
        } else {
            self.ty(cells)
        };
        Member { row_major: self.one_in(3), ..Member::plain(ty) }
    }

    pub fn block(&mut self, kind: Kind, members: Vec<Member>) -> Block {
        self.blocks += 1;
        Block::new(&format!("Block{}", self.blocks), kind, self.pick(&RULES), members)
    }

    fn buffer(&mut self, kind: Kind) -> Block {
        let members = (0..self.rng.u32(1..=5)).map(|_| self.member(MEMBER_CELLS)).collect();
        let mut block = self.block(kind, members);
        if kind != Kind::Uniform && self.one_in(3) {
            block.runtime_len = Some(self.rng.u32(1..=3));
        }
        if self.one_in(4) {
            self.scatter(&mut block);
        }
        block
    }

    /// Gives each member an explicit offset, in any order, with a runtime array last.
    pub fn scatter(&mut self, block: &mut Block) {
        let mut order: Vec<usize> = (0..block.members.len()).collect();
        let sized = block.split().0.len();
        self.rng.shuffle(&mut order[..sized]);
        let mut start = 0;
        for index in order {
            let member = &mut block.members[index];
            let step = match (&member.ty, block.rules) {
                (Type::Scalar(scalar), _) if index < sized => scalar.size,
                (Type::Scalar(scalar) | Type::Vector(scalar, _), "scalar") => scalar.size,
                (_, "scalar") => 8,
                _ => CELL,
            };
            member.offset = Some(start + step * self.rng.u32(..=CELL / step));
            start += (member.ty.cells() + 1) * CELL;
        }
    }

    /// Most start at an offset. From one that is 4 more than a multiple of 8, every 64-bit member
    /// is misaligned within the Rust struct.
    fn push_constants(&mut self) -> Block {
        let mut members = Vec::new();
        let mut cells = PUSH_CELLS;
        if !self.one_in(4) {
            let first = self.pick(&[INTEGERS[1], FLOATS[0], FLOAT, FLOAT]);
            let first = if (self.allows)(&Type::Scalar(first)) { first } else { FLOAT };
            let offset = Some(self.pick(&[4, 8, 12, 16, 20, 28]) + first.size % 4);
            members.push(Member { offset, ..Member::plain(Type::Scalar(first)) });
            let wide = Type::Scalar(self.pick(&[FLOATS[2], INTEGERS[7]]));
            members.push(Member::plain(wide));
            cells -= 1;
        }
        while cells > 0 {
            let member = self.member(cells);
            cells -= member.ty.cells();
            members.push(member);
        }
        self.block(Kind::Push, members)
    }
}
