//! What compilers do to the source's names, and which structs and members they make up.
//!
//! To teach the library a new habit, add a row to [`HABITS`] and an example to the test below.

use std::borrow::Cow;
use std::sync::LazyLock;

use self::Meaning::*;
use self::Pattern::*;
use self::Subject::*;
use self::Writer::*;
use super::Dialect;
use crate::vocabulary::{Language, MatrixOrder, SIZE_MARK};

/// The block of loose uniforms, and its variable.
pub(super) const GLOBALS: &str = "Globals";

/// Each row that matches acts on what the rows before it have left of the name.
#[rustfmt::skip]
const HABITS: &[Habit] = &[
    // Slang, where it writes GLSL or HLSL for another compiler.
    habit(SlangText, Everything, Numbered("_"), Noise),
    habit(SlangText, Struct, Starts("block_"), Noise),
    habit(SlangText, Struct, Temporary, MadeUp(Role::Wrapper)),
    habit(SlangText, Member, Temporary, MadeUp(Role::Contents)),
    habit(SlangText, Member, Is("_data"), MadeUp(Role::Contents)),
    // Slang.
    habit(Anyone, Struct, Holds("_MatrixStorage_", "_ColMajor"), MadeUp(Role::Matrix(MatrixOrder::Columns))),
    habit(Anyone, Struct, Starts("_MatrixStorage_"), MadeUp(Role::Matrix(MatrixOrder::Rows))),
    habit(Anyone, Struct, Starts("_Array_"), MadeUp(Role::Wrapper)),
    habit(Slang, Struct, Starts("ConstBufferPointer"), MadeUp(Role::Wrapper)),
    habit(Slang, Struct, Between("cbuffer_", "_t"), Nameless),
    habit(Anyone, Struct, Ends("_std140"), Noise),
    habit(Anyone, Struct, Ends("_std430"), Noise),
    habit(Slang, Struct, Ends("_natural"), Noise),
    habit(Slang, Struct, Ends("_scalar"), Noise),
    habit(Slang, Struct, Ends("_default"), Noise),
    habit(Slang, Struct, Ends("_c"), Noise),
    habit(Anyone, Struct, Starts("SLANG_ParameterGroup_"), Marks(Role::Cbuffer)),
    habit(Anyone, Struct, Until("SLANG_anonymous_"), Nameless),
    habit(Anyone, Struct, Is("GlobalParams"), Means(GLOBALS)),
    habit(Anyone, Variable, Is("globalParams"), Means(GLOBALS)),
    habit(Anyone, Struct, Is("EntryPointParams"), Marks(Role::Parameters)),
    habit(Anyone, Variable, Is("entryPointParams"), Marks(Role::Parameters)),
    habit(Anyone, Variable, Starts("entryPointParams."), Noise),
    habit(Anyone, Variable, Ends(".elements"), Noise),
    habit(Anyone, Variable, Ends(".counter"), Counter),
    habit(Anyone, Member, Is("__member0"), MadeUp(Role::Contents)),
    // DXC.
    habit(Anyone, Struct, Is("type.ACSBuffer.counter"), MadeUp(Role::Counter)),
    habit(Anyone, Struct, Holds("type.", "."), Noise),
    habit(Anyone, Struct, Starts("type."), Marks(Role::Cbuffer)),
    habit(Hlsl, Struct, Is("anon"), Nameless),
    habit(Hlsl, Struct, Respelled("unsigned int", "uint"), Noise),
    habit(Anyone, Variable, Starts("counter.var."), Counter),
    habit(Anyone, Variable, Starts("in.var."), Noise),
    habit(Anyone, Variable, Starts("out.var."), Noise),
    // clang.
    habit(Anyone, Struct, Is("spirv.Padding"), MadeUp(Role::Padding)),
    habit(Anyone, Struct, Is("spirv.VulkanBuffer"), Nameless),
    habit(Anyone, Struct, Numbered("."), Noise),
    habit(Anyone, Struct, Starts("__cblayout_"), Noise),
    habit(Anyone, Variable, Ends(".cb"), Noise),
    // DXC and clang.
    habit(Anyone, Everything, Is("$Globals"), Means(GLOBALS)),
    // glslang.
    habit(Anyone, Everything, Is("$Global"), Means(GLOBALS)),
    habit(Anyone, Struct, Is("gl_DefaultUniformBlock"), Means(GLOBALS)),
    habit(Anyone, Struct, Ends("@count"), MadeUp(Role::Counter)),
    habit(Anyone, Variable, Ends("@count"), Counter),
    // naga, and Bevy's naga_oil, which appends the module that a name was imported from.
    habit(Wgsl, Struct, Numbered(SIZE_MARK), Noise),
    habit(Wgsl, Struct, Between("std140_mat", ">"), MadeUp(Role::Columns)),
    habit(Wgsl, Struct, Starts("std140_"), Marks(Role::SplitMatrices)),
    habit(Anyone, Everything, Until("X_naga_oil_"), Noise),
    // Namespaces: rust-gpu's and DXIL's `sky::Sun`, Slang's `sky.Sun`, LLVM's `struct.Sun`. DXC
    // leaves them out of SPIR-V, and one source should give one name.
    habit(Anyone, Struct, Qualified, Noise),
];

struct Habit {
    writer: Writer,
    of: Subject,
    pattern: Pattern,
    meaning: Meaning,
    /// What a name must have for the pattern to match. It rules out most rows at once.
    needs: Letters,
}

const fn habit(writer: Writer, of: Subject, pattern: Pattern, meaning: Meaning) -> Habit {
    let needs = match pattern {
        Is(text) | Starts(text) | Ends(text) | Until(text) | Numbered(text) => Letters::of(text),
        Between(text, _) | Holds(text, _) | Respelled(text, _) => Letters::of(text),
        Temporary => Letters::of("_S"),
        Qualified => Letters::of(""),
    };
    Habit { writer, of, pattern, meaning, needs }
}

/// The bytes of a text, modulo 64, as a set.
#[derive(Clone, Copy)]
struct Letters(u64);

impl Letters {
    const fn of(text: &str) -> Self {
        let (mut set, mut bytes) = (0, text.as_bytes());
        while let [byte, rest @ ..] = bytes {
            (set, bytes) = (set | 1 << (*byte % 64), rest);
        }
        Self(set)
    }

    fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// The modules in which a row counts.
#[derive(Clone, Copy)]
enum Writer {
    /// All: no person writes such a name.
    Anyone,
    Hlsl,
    Slang,
    SlangText,
    Wgsl,
}

/// What bears a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    Struct,
    Member,
    Variable,
    Constant,
    Everything,
}

#[derive(Clone, Copy)]
enum Pattern {
    Is(&'static str),
    Starts(&'static str),
    Ends(&'static str),
    /// Starts with the first and ends with the second.
    Between(&'static str, &'static str),
    /// Starts with the first and holds the second. What follows that is left.
    Holds(&'static str, &'static str),
    /// Holds this. What precedes it is left.
    Until(&'static str),
    /// Holds the first, where the source has the second.
    Respelled(&'static str, &'static str),
    /// Ends in this and digits.
    Numbered(&'static str),
    /// As `_S12`.
    Temporary,
    /// Holds `.` or `::`. The last word of each path is left.
    Qualified,
}

#[derive(Clone, Copy)]
enum Meaning {
    /// The source's name is what the match leaves.
    Noise,
    /// The same, and the match tells a role.
    Marks(Role),
    /// This is a better name.
    Means(&'static str),
    /// It counts the elements of the buffer that the match leaves.
    Counter,
    /// The source gave it no name.
    Nameless,
    /// It is in no source.
    MadeUp(Role),
}

/// What a compiler uses a struct, a member or a variable for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// A struct that stands for its only member.
    Wrapper,
    /// The only member of a struct that stands for it.
    Contents,
    /// A struct around the array of a matrix's vectors.
    Matrix(MatrixOrder),
    /// A struct of the columns of a matrix.
    Columns,
    /// A struct that has `m_col0`, `m_col1` and so on for each two-row matrix `m`.
    SplitMatrices,
    /// The struct of a `cbuffer`.
    Cbuffer,
    /// The `uniform` parameters of an entry point.
    Parameters,
    /// The block that counts the elements of an append or consume buffer.
    Counter,
    /// The type of a member that only fills a gap.
    Padding,
}

/// What a compiler's name tells.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Reading<'a> {
    /// The source's name, if it has one.
    pub name: Option<Cow<'a, str>>,
    pub role: Option<Role>,
}

pub(super) fn read(subject: Subject, name: Option<&str>, dialect: Dialect) -> Reading<'_> {
    /// In the order of [`Subject`].
    static BY_SUBJECT: LazyLock<[Vec<&Habit>; 5]> = LazyLock::new(|| {
        [Struct, Member, Variable, Constant, Everything]
            .map(|subject| HABITS.iter().filter(|habit| habit.concerns(subject)).collect())
    });
    let habits = BY_SUBJECT[subject as usize].iter().copied();
    name.map(|name| read_by(habits, name, dialect)).unwrap_or_default()
}

fn read_by<'a, 'h>(
    habits: impl Iterator<Item = &'h Habit>,
    name: &'a str,
    dialect: Dialect,
) -> Reading<'a> {
    let (mut name, mut role) = (Cow::Borrowed(name), None);
    let mut letters = Letters::of(&name);
    for &Habit { writer, pattern, meaning, needs, .. } in habits {
        if letters.contains(needs)
            && writer.wrote(dialect)
            && let Some(rest) = pattern.leaves(&name)
        {
            name = match meaning {
                Noise => rest.into(),
                Marks(marked) => {
                    role = Some(marked);
                    rest.into()
                }
                Means(better) => better.into(),
                Counter => format!("{rest}_counter").into(),
                Nameless => return Reading::default(),
                MadeUp(role) => return Reading { name: None, role: Some(role) },
            };
            letters = Letters::of(&name);
        }
    }
    Reading { name: Some(name).filter(|name| !name.is_empty()), role }
}

impl Habit {
    fn concerns(&self, subject: Subject) -> bool {
        self.of == subject || self.of == Everything
    }
}

impl Writer {
    fn wrote(self, Dialect { language, numbered }: Dialect) -> bool {
        match self {
            Anyone => true,
            Hlsl => language == Some(Language::Hlsl),
            Slang => language == Some(Language::Slang),
            SlangText => language == Some(Language::Slang) && numbered,
            Wgsl => language == Some(Language::Wgsl),
        }
    }
}

impl Pattern {
    /// What is left of `name`, if it matches.
    fn leaves(self, name: &str) -> Option<String> {
        let rest = match self {
            Is(whole) => (name == whole).then_some(name),
            Starts(start) => name.strip_prefix(start),
            Ends(end) => name.strip_suffix(end),
            Between(start, end) => name.strip_circumfix(start, end),
            Holds(start, part) => Some(name.strip_prefix(start)?.split_once(part)?.1),
            Until(part) => Some(name.split_once(part)?.0),
            Respelled(from, to) => return name.contains(from).then(|| name.replace(from, to)),
            Numbered(joint) => without_number(name, joint),
            Temporary => without_number(name, "_S").filter(|rest| rest.is_empty()),
            Qualified => return name.contains(['.', ':']).then(|| without_qualifiers(name)),
        };
        rest.map(str::to_owned)
    }
}

/// `color` for `color_1`, where `joint` is `_`.
pub(super) fn without_number<'a>(name: &'a str, joint: &str) -> Option<&'a str> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.strip_suffix(joint).filter(|_| stem.len() < name.len())
}

/// `Pair<Sun>` for `shared::Pair<sky::Sun>`.
fn without_qualifiers(name: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let parts = name.split_inclusive(['.', ':']);
    parts
        .map(|part| part.strip_suffix(['.', ':']).map_or(part, |it| it.trim_end_matches(is_word)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn dialect(language: Language, numbered: bool) -> Dialect {
        Dialect { language: Some(language), numbered }
    }

    const GLSL: Dialect = dialect(Language::Glsl, false);
    const HLSL: Dialect = dialect(Language::Hlsl, false);
    const SLANG: Dialect = dialect(Language::Slang, false);
    const SLANG_TEXT: Dialect = dialect(Language::Slang, true);
    const WGSL: Dialect = dialect(Language::Wgsl, false);

    /// A name as a compiler writes it, the source's (empty for none), and the role.
    #[rustfmt::skip]
    const EXAMPLES: &[(Dialect, Subject, &str, &str, Option<Role>)] = &[
        (SLANG_TEXT, Member, "power_2_0", "power_2", None),
        (SLANG_TEXT, Constant, "BANDS_0", "BANDS", None),
        (SLANG_TEXT, Struct, "block_Haze_natural_0", "Haze", None),
        (SLANG_TEXT, Struct, "_S1", "", Some(Role::Wrapper)),
        (SLANG_TEXT, Member, "_S2", "", Some(Role::Contents)),
        (SLANG_TEXT, Member, "_data", "", Some(Role::Contents)),
        (SLANG, Struct, "_MatrixStorage_float2x3_ColMajornatural", "", Some(Role::Matrix(MatrixOrder::Columns))),
        (SLANG, Struct, "_MatrixStorage_float2x3std140", "", Some(Role::Matrix(MatrixOrder::Rows))),
        (SLANG, Struct, "_Array_std140_matrix<float,4,4>2", "", Some(Role::Wrapper)),
        (SLANG, Struct, "ConstBufferPointer_std430", "", Some(Role::Wrapper)),
        (SLANG, Struct, "cbuffer_vector<float,4>_t", "", None),
        (SLANG, Struct, "sky.Sun_std140", "Sun", None),
        (SLANG, Struct, "Haze_std430", "Haze", None),
        (SLANG, Struct, "Haze_scalar", "Haze", None),
        (SLANG, Struct, "Haze_default", "Haze", None),
        (SLANG, Struct, "Haze_c", "Haze", None),
        (SLANG, Struct, "SLANG_ParameterGroup_Frame_std140", "Frame", Some(Role::Cbuffer)),
        (SLANG, Struct, "SLANG_ParameterGroup_Sky.SLANG_anonymous_1_std140", "", None),
        (SLANG, Struct, "GlobalParams_std140", GLOBALS, None),
        (SLANG, Variable, "globalParams", GLOBALS, None),
        (SLANG, Struct, "EntryPointParams_std430", "EntryPointParams", Some(Role::Parameters)),
        (SLANG, Variable, "entryPointParams", "entryPointParams", Some(Role::Parameters)),
        (SLANG, Variable, "entryPointParams.image", "image", None),
        (SLANG, Variable, "trace.elements", "trace", None),
        (SLANG, Variable, "trace.counter", "trace_counter", None),
        (SLANG, Member, "__member0", "", Some(Role::Contents)),
        (HLSL, Struct, "type.ACSBuffer.counter", "", Some(Role::Counter)),
        (HLSL, Struct, "type.ConstantBuffer.Haze", "Haze", None),
        (HLSL, Struct, "type.Frame", "Frame", Some(Role::Cbuffer)),
        (HLSL, Struct, "type.$Globals", GLOBALS, Some(Role::Cbuffer)),
        (HLSL, Struct, "anon", "", None),
        (HLSL, Struct, "Pair<unsigned int>", "Pair<uint>", None),
        (HLSL, Struct, "Pair<sky::Sun>", "Pair<Sun>", None),
        (HLSL, Variable, "counter.var.trace", "trace_counter", None),
        (HLSL, Variable, "in.var.POSITION", "POSITION", None),
        (HLSL, Variable, "out.var.COLOR", "COLOR", None),
        (HLSL, Struct, "spirv.Padding", "", Some(Role::Padding)),
        (HLSL, Struct, "spirv.VulkanBuffer", "", None),
        (HLSL, Struct, "__cblayout_Frame.3", "Frame", None),
        (HLSL, Variable, "$Globals.cb", GLOBALS, None),
        (HLSL, Struct, "$Global", GLOBALS, None),
        (GLSL, Struct, "gl_DefaultUniformBlock", GLOBALS, None),
        (HLSL, Struct, "trace@count", "", Some(Role::Counter)),
        (HLSL, Variable, "trace@count", "trace_counter", None),
        (WGSL, Struct, "std140_mat3x2<f32>", "", Some(Role::Columns)),
        (WGSL, Struct, "Clock@size16", "Clock", None),
        (WGSL, Struct, "std140_material", "material", Some(Role::SplitMatrices)),
        (WGSL, Variable, "lampsX_naga_oil_mod_XONVXSX", "lamps", None),
        (GLSL, Struct, "shared::Knobs", "Knobs", None),
        // What a person wrote stays.
        (GLSL, Struct, "block_Tail_c", "block_Tail_c", None),
        (GLSL, Struct, "std140_Haze_default", "std140_Haze_default", None),
        (GLSL, Struct, "anon", "anon", None),
        (SLANG, Member, "power_2", "power_2", None),
        (WGSL, Variable, "uv_1", "uv_1", None),
    ];

    fn gives_every_example(
        habits: impl Iterator<Item = &'static Habit> + Clone,
    ) -> Result<(), String> {
        for &(dialect, subject, written, source, role) in EXAMPLES {
            let name = (!source.is_empty()).then_some(source.into());
            let found = read_by(habits.clone().filter(|it| it.concerns(subject)), written, dialect);
            if found != (Reading { name, role }) {
                return Err(format!("{written}: {found:?}"));
            }
        }
        Ok(())
    }

    #[test]
    fn each_example_gives_the_name_in_the_source() {
        assert_eq!(gives_every_example(HABITS.iter()), Ok(()));
    }

    #[test]
    fn each_row_has_an_example_that_fails_without_it() {
        for row in 0..HABITS.len() {
            let others = HABITS[..row].iter().chain(&HABITS[row + 1..]);
            assert!(gives_every_example(others).is_err(), "row {row}");
        }
    }
}
