//! What a library's `RDAT` part adds to its metadata: exported functions and subobjects.

use super::budget::Budget;
use super::container::Region;
use super::root_signature;
use crate::model::Error;
use crate::model::dxil::{DxilError, HitGroup, Library, RootSignature};

// The kinds of section.
const STRINGS: usize = 1;
const FUNCTIONS: usize = 4;
const RAW_BYTES: usize = 5;
const SUBOBJECTS: usize = 6;

// The kinds of subobject.
const GLOBAL_ROOT_SIGNATURE: u32 = 1;
const LOCAL_ROOT_SIGNATURE: u32 = 2;
const HIT_GROUP: u32 = 11;

/// The sections of an `RDAT` part, by kind. Those that it lacks are empty.
struct Sections<'a> {
    regions: [Region<'a>; SUBOBJECTS + 1],
    budget: &'a Budget,
}

pub(super) fn read(part: Region<'_>, budget: &Budget) -> Result<Library, Error> {
    const LIBRARY_KIND: u32 = 6;
    let sections = Sections::read(part, budget)?;
    let mut library = Library::default();
    for record in sections.records(FUNCTIONS)? {
        if let [_mangled, name, _, _, LIBRARY_KIND] = record.words(0)? {
            library.functions.push(sections.text(name)?);
        }
    }
    for record in sections.records(SUBOBJECTS)? {
        let [kind, name] = record.words(0)?;
        let name = sections.text(name)?;
        match kind {
            GLOBAL_ROOT_SIGNATURE => {
                library.global_root_signatures.push((name, sections.root_signature(record)?))
            }
            LOCAL_ROOT_SIGNATURE => {
                library.local_root_signatures.push((name, sections.root_signature(record)?))
            }
            HIT_GROUP => library.hit_groups.push(sections.hit_group(name, record)?),
            _ => {}
        }
    }
    Ok(library)
}

impl<'a> Sections<'a> {
    fn read(part: Region<'a>, budget: &'a Budget) -> Result<Self, Error> {
        const WHAT: &str = "a section of the `RDAT` part";
        let [version, count] = part.words(0)?;
        if version != 0x10 {
            let found = version.into();
            return Err(DxilError::Version { of: "the `RDAT` part", found }.at(part.start));
        }
        let mut regions = [part.part(0, 0, WHAT)?; SUBOBJECTS + 1];
        for entry in part.table(8, count, 4)? {
            let [offset] = entry.words(0)?;
            let [kind, len] = part.words(offset as usize)?;
            if let Some(region) = regions.get_mut(kind as usize) {
                *region = part.part(offset as usize + 8, len as usize, WHAT)?;
            }
        }
        Ok(Self { regions, budget })
    }

    fn records(&self, kind: usize) -> Result<impl Iterator<Item = Region<'a>>, Error> {
        let section = self.regions[kind];
        if section.bytes.is_empty() {
            return section.table(0, 0, 1);
        }
        let [count, stride] = section.words(0)?;
        section.table(8, count, stride as usize)
    }

    fn text(&self, offset: u32) -> Result<String, Error> {
        self.regions[STRINGS].text(offset, self.budget).map(String::from)
    }

    fn root_signature(&self, record: Region<'_>) -> Result<RootSignature, Error> {
        let [offset, len] = record.words(8)?;
        let bytes =
            self.regions[RAW_BYTES].part(offset as usize, len as usize, "a root signature")?;
        self.budget.spend(bytes.bytes.len(), bytes.start)?;
        root_signature::read(bytes, self.budget)
    }

    fn hit_group(&self, name: String, record: Region<'_>) -> Result<HitGroup, Error> {
        let [kind, any_hit, closest_hit, intersection] = record.words(8)?;
        let shader =
            |offset| self.text(offset).map(|name| Some(name).filter(|name| !name.is_empty()));
        Ok(HitGroup {
            name,
            procedural: kind == 1,
            any_hit: shader(any_hit)?,
            closest_hit: shader(closest_hit)?,
            intersection: shader(intersection)?,
        })
    }
}
