//! Parses the macro's arguments into a request, and keeps the user's tokens for the expansion.

mod compiling;
mod conditions;
mod derives;
mod options;
mod parser;
mod paths;
mod values;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Attribute, Error, Ident, Path, Result, Token, Type, Visibility, braced, token};

pub use self::conditions::Branches;
use self::options::Scope;
use self::parser::{Parser, Separator, expected, next_span};
use crate::names::module_name;
use crate::request::{At, MemberRequest, Request, Site, UserType};

pub struct Arguments {
    /// Without the parts that did not parse.
    pub request: Request,
    pub syntax: Syntax,
    pub errors: Vec<Error>,
}

/// The user's tokens. A request is plain data, and refers to these by index.
pub struct Syntax {
    /// The `$crate` of the facade.
    pub facade: TokenTree,
    pub root: Header,
    /// One for each member of a group.
    pub members: Vec<Header>,
    pub spans: Vec<Span>,
    pub user_types: Vec<Type>,
    pub derives: Vec<Path>,
    pub user_values: Vec<(ValueType, TokenStream)>,
}

/// The type of a constant expression among the arguments.
#[derive(Clone, Copy)]
pub enum ValueType {
    Count,
    Layout,
}

impl Syntax {
    pub fn span(&self, site: Site) -> Span {
        self.spans[site.0]
    }

    pub fn user_type_span(&self, ty: UserType) -> Span {
        self.user_types[ty.0].span()
    }

    /// Declares the members that a folder has given the request.
    pub fn add_members(&mut self, request: &Request) -> Result<()> {
        for member in
            request.members.iter().skip(self.members.len()).filter(|_| request.group.is_some())
        {
            let name = syn::parse_str(&member.name)?;
            self.members.push(Header { attributes: Vec::new(), visibility: public(), name });
        }
        Ok(())
    }
}

/// What stands in front of a module's braces.
pub struct Header {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
}

/// Fails only where there is no name for a module to hold the errors.
impl Parse for Arguments {
    fn parse(input: ParseStream) -> Result<Self> {
        let facade = input.parse()?;
        let (mut parser, mut request) = (Parser::default(), Request::default());
        let mut members = Vec::new();
        let root = match header(input)? {
            Some(root) if input.peek(token::Brace) => {
                (members, request.members) = parser.members(input, &root)?.into_iter().unzip();
                request.group = Some(parser.options(input, Scope::Group));
                root
            }
            Some(root) => {
                parser.errors.extend(equals(input).err());
                request.members.push(parser.shaders(input, Scope::Alone));
                root
            }
            None => {
                let span = next_span(input);
                request.members.push(parser.shaders(input, Scope::Alone));
                match header_from_files(&request.members[0], span) {
                    Ok(root) => root,
                    Err(error) => return Err(combined(parser.errors).unwrap_or(error)),
                }
            }
        };
        input.parse::<Option<Token![;]>>()?;
        if !input.is_empty() {
            parser.errors.push(expected(input, "`,` and an option"));
            input.parse::<TokenStream>()?;
        }
        let Parser { spans, user_types, derives, user_values, errors } = parser;
        Ok(Self {
            request,
            syntax: Syntax { facade, root, members, spans, user_types, derives, user_values },
            errors,
        })
    }
}

impl Parser {
    /// The braces of a group.
    fn members(
        &mut self,
        input: ParseStream,
        root: &Header,
    ) -> Result<Vec<(Header, MemberRequest)>> {
        const MEMBER: &str = "a member, such as `mod sky = \"sky.frag.spv\";`";
        let body;
        braced!(body in input);
        if body.is_empty() {
            self.errors.push(Error::new(root.name.span(), format!("a group needs {MEMBER}")));
        }
        Ok(self.list(&body, Separator::Semicolon, |parser, input| {
            let mut header = header(input)?.ok_or_else(|| expected(input, MEMBER))?;
            if matches!(header.visibility, Visibility::Inherited) {
                header.visibility = public();
            }
            if input.peek(token::Brace) {
                let message = "groups do not nest; list these members in the outer group, \
                               or give them a call of their own";
                return Err(Error::new(header.name.span(), message));
            }
            equals(input)?;
            let mut member = parser.shaders(input, Scope::Member);
            let At { site, value } = parser.at(header.name.span(), header.name.unraw().to_string());
            (member.name, member.site) = (value, site);
            Ok((header, member))
        }))
    }

    /// A path or a list of paths, and options.
    fn shaders(&mut self, input: ParseStream, scope: Scope) -> MemberRequest {
        let site = self.at(next_span(input), ()).site;
        let pipeline = input.peek(token::Bracket);
        let paths = self.recover(input, Separator::Either, Self::paths).unwrap_or_default();
        let is_folder = paths.iter().any(|path| path.value.split_pattern().is_some());
        let options = self.options(input, if is_folder { Scope::Group } else { scope });
        MemberRequest { name: String::new(), site, paths, pipeline, options }
    }
}

fn equals(input: ParseStream) -> Result<()> {
    let error = expected(input, "`=` and a path, as in `mod sky = \"sky.frag\"`");
    input.parse::<Token![=]>().map(drop).map_err(|_| error)
}

fn public() -> Visibility {
    Visibility::Public(token::Pub::default())
}

/// `#[attribute] pub(crate) mod name`, if that is what comes next.
fn header(input: ParseStream) -> Result<Option<Header>> {
    let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
    if input.parse::<Option<Token![mod]>>()?.is_some() {
        Ok(Some(Header { attributes, visibility, name: input.call(header_name)? }))
    } else if input.peek(Ident) && (input.peek2(Token![=]) || input.peek2(Token![:])) {
        Err(expected(input, "`mod name = \"a.spv\"` or a path first, and any options after it"))
    } else if attributes.is_empty() && matches!(visibility, Visibility::Inherited) {
        Ok(None)
    } else {
        Err(expected(input, "`mod name =`"))
    }
}

fn header_name(input: ParseStream) -> Result<Ident> {
    if input.peek(Ident) {
        return input.parse();
    }
    let keyword = Ident::parse_any(input).map_err(|_| expected(input, "the module's name"))?;
    let remedy = match keyword.to_string().as_str() {
        "self" | "Self" | "super" | "crate" | "_" => String::new(),
        _ => format!(", or write `r#{keyword}`"),
    };
    let message = format!("`{keyword}` is a keyword; give the module another name{remedy}");
    Err(Error::new(keyword.span(), message))
}

fn header_from_files(member: &MemberRequest, span: Span) -> Result<Header> {
    let message = "these files do not suggest a name for the module; write `pub mod name = ...`";
    let name = module_name(member).ok_or_else(|| Error::new(span, message))?;
    Ok(Header { attributes: Vec::new(), visibility: public(), name: syn::parse_str(&name)? })
}

fn combined(errors: Vec<Error>) -> Option<Error> {
    errors.into_iter().reduce(|mut all, error| {
        all.combine(error);
        all
    })
}
