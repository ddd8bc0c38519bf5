//! Parses the macro's arguments into a request, and keeps the user's tokens for the output.

mod cursor;
mod options;

use proc_macro::{Delimiter, Ident, Span, TokenStream, TokenTree};

use self::cursor::{Cursor, Parsed, fail};
use crate::host::{At, MemberRequest, Options, PathPart, Request, ShaderPath, Site, module_name};

pub struct Arguments {
    /// The `$crate` of the facade.
    pub facade: TokenStream,
    pub request: Request,
    pub root: Header,
    /// One for each member of a group.
    pub members: Vec<Header>,
    pub kept: Kept,
}

/// What stands in front of a module's braces.
pub struct Header {
    pub attributes: TokenStream,
    pub visibility: TokenStream,
    pub name: Ident,
}

/// What a request refers to by index.
#[derive(Default)]
pub struct Kept {
    spans: Vec<Span>,
    pub user_types: Vec<Vec<TokenTree>>,
}

impl Kept {
    fn at<T>(&mut self, span: Span, value: T) -> At<T> {
        self.spans.push(span);
        At { site: Site(self.spans.len() - 1), value }
    }
}

impl Arguments {
    pub fn parse(input: TokenStream) -> Parsed<Self> {
        let mut cursor = Cursor::new(input, Span::call_site());
        let facade = cursor.take().into_iter().collect();
        let mut kept = Kept::default();
        let mut request = Request::default();
        let mut members = Vec::new();

        let named = header(&mut cursor)?;
        let root = match (named, cursor.eat_group(Delimiter::Brace)) {
            (Some(root), Some(body)) => {
                body.each(';', &mut |cursor| {
                    let Some(mut header) = header(cursor)? else {
                        return cursor.expected("a member, such as `mod sky = \"sky.frag.spv\";`");
                    };
                    if header.visibility.is_empty() {
                        header.visibility = public();
                    }
                    cursor.punct('=')?;
                    let mut member = member(cursor, &mut kept, options::Scope::Member)?;
                    member.name = header.name.to_string();
                    request.members.push(member);
                    members.push(header);
                    Ok(())
                })?;
                if members.is_empty() {
                    return fail(
                        root.name.span(),
                        "a group needs a member, such as `mod sky = \"sky.frag.spv\";`",
                    );
                }
                request.group =
                    Some(options::parse(&mut cursor, &mut kept, options::Scope::Group)?);
                root
            }
            (named, _) => {
                if named.is_some() {
                    cursor.punct('=')?;
                }
                let span = cursor.span();
                let member = member(&mut cursor, &mut kept, options::Scope::Alone)?;
                let root = named.map_or_else(|| header_from_files(&member, span), Ok)?;
                request.members.push(member);
                root
            }
        };
        cursor.eat_punct(';');
        if !cursor.is_empty() {
            return cursor.expected("`,` and an option");
        }
        Ok(Self { facade, request, root, members, kept })
    }

    pub fn span(&self, site: Site) -> Span {
        self.kept.spans[site.0]
    }
}

fn public() -> TokenStream {
    TokenTree::from(Ident::new("pub", Span::call_site())).into()
}

/// `#[attribute] pub(crate) mod name`, if that is what comes next.
fn header(cursor: &mut Cursor) -> Parsed<Option<Header>> {
    let (mut attributes, mut visibility) = (TokenStream::new(), TokenStream::new());
    while cursor.at_punct('#') {
        attributes.extend([cursor.take(), cursor.take()].into_iter().flatten());
    }
    if cursor.at_word("pub") {
        visibility.extend(cursor.take());
        if cursor.at_group(Delimiter::Parenthesis) {
            visibility.extend(cursor.take());
        }
    }
    if cursor.eat_word("mod") {
        Ok(Some(Header { attributes, visibility, name: cursor.ident("the module's name")? }))
    } else if attributes.is_empty() && visibility.is_empty() {
        Ok(None)
    } else {
        cursor.expected("`mod name =`")
    }
}

fn header_from_files(member: &MemberRequest, span: Span) -> Parsed<Header> {
    let Some(name) = module_name(member) else {
        return fail(
            span,
            "these files do not suggest a name for the module; write `pub mod name = ...`",
        );
    };
    let name = match name.strip_prefix("r#") {
        Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
        None => Ident::new(&name, Span::call_site()),
    };
    Ok(Header { attributes: TokenStream::new(), visibility: public(), name })
}

/// A path or a list of paths, and options.
fn member(cursor: &mut Cursor, kept: &mut Kept, scope: options::Scope) -> Parsed<MemberRequest> {
    let span = cursor.span();
    let mut paths = Vec::new();
    let mut add_path = |cursor: &mut Cursor| {
        let (span, mut parts) = (cursor.span(), Vec::new());
        path(cursor, &mut parts)?;
        paths.push(kept.at(span, ShaderPath(parts)));
        Ok(())
    };
    let list = cursor.eat_group(Delimiter::Bracket);
    let pipeline = list.is_some();
    match list {
        Some(list) => list.each(',', &mut add_path)?,
        None => add_path(cursor)?,
    }
    if paths.is_empty() {
        return fail(span, "the list names no shader");
    }
    let options: Options = options::parse(cursor, kept, scope)?;
    Ok(MemberRequest { name: String::new(), paths, pipeline, options })
}

/// A string, which may start with `$VARIABLE`, or `concat!` and `env!` of strings.
fn path(cursor: &mut Cursor, parts: &mut Vec<PathPart>) -> Parsed<()> {
    if let Some(text) = cursor.eat_string() {
        let variable = text.strip_prefix('$').filter(|_| parts.is_empty()).and_then(|rest| {
            let (name, rest) = rest.split_at(rest.find(['/', '\\'])?);
            Some((name.trim_matches(['{', '}']), rest))
        });
        match variable {
            Some((name, rest)) => {
                parts.extend([PathPart::Variable(name.to_owned()), PathPart::Text(rest.to_owned())])
            }
            None => parts.push(PathPart::Text(text)),
        }
        return Ok(());
    }
    let span = cursor.span();
    while cursor.eat_punct(':') || cursor.eat_word("std") || cursor.eat_word("core") {}
    let name = cursor.word("").unwrap_or_default();
    let arguments =
        cursor.eat_punct('!').then(|| cursor.eat_group(Delimiter::Parenthesis)).flatten();
    match (name.as_str(), arguments) {
        ("concat", Some(arguments)) => arguments.each(',', &mut |cursor| path(cursor, parts)),
        ("env", Some(mut arguments)) => {
            let Some(name) = arguments.eat_string() else {
                return arguments.expected("a variable's name");
            };
            parts.push(PathPart::Variable(name));
            Ok(())
        }
        _ => fail(
            span,
            "expected the path of a compiled shader: a string, or `concat!` and `env!` of strings",
        ),
    }
}
