//! Steps through tokens.

use proc_macro::{Delimiter, Ident, Span, TokenStream, TokenTree};

/// Arguments that do not follow the macro's grammar.
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
}

pub type Parsed<T> = Result<T, SyntaxError>;

pub fn fail<T>(span: Span, message: impl Into<String>) -> Parsed<T> {
    Err(SyntaxError { span, message: message.into() })
}

pub struct Cursor {
    /// Reversed, so that the next one is popped.
    tokens: Vec<TokenTree>,
    end: Span,
}

impl Cursor {
    pub fn new(stream: TokenStream, end: Span) -> Self {
        let mut tokens = Vec::new();
        flatten(stream, &mut tokens);
        tokens.reverse();
        Self { tokens, end }
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    pub fn peek(&self) -> Option<&TokenTree> {
        self.tokens.last()
    }

    pub fn take(&mut self) -> Option<TokenTree> {
        self.tokens.pop()
    }

    /// The span of the next token.
    pub fn span(&self) -> Span {
        self.peek().map_or(self.end, TokenTree::span)
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        fail(self.span(), format!("expected {what}"))
    }

    pub fn at_punct(&self, punct: char) -> bool {
        matches!(self.peek(), Some(TokenTree::Punct(next)) if next.as_char() == punct)
    }

    pub fn at_word(&self, word: &str) -> bool {
        matches!(self.peek(), Some(TokenTree::Ident(next)) if next.to_string() == word)
    }

    pub fn at_group(&self, delimiter: Delimiter) -> bool {
        matches!(self.peek(), Some(TokenTree::Group(next)) if next.delimiter() == delimiter)
    }

    pub fn eat_punct(&mut self, punct: char) -> bool {
        self.at_punct(punct) && self.take().is_some()
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.at_word(word) && self.take().is_some()
    }

    pub fn eat_group(&mut self, delimiter: Delimiter) -> Option<Self> {
        match self.at_group(delimiter).then(|| self.take())?? {
            TokenTree::Group(group) => Some(Self::new(group.stream(), group.span_close())),
            _ => None,
        }
    }

    pub fn punct(&mut self, punct: char) -> Parsed<()> {
        if self.eat_punct(punct) { Ok(()) } else { self.expected(&format!("`{punct}`")) }
    }

    pub fn ident(&mut self, what: &str) -> Parsed<Ident> {
        let Some(TokenTree::Ident(ident)) = self.peek().cloned() else {
            return self.expected(what);
        };
        self.take();
        Ok(ident)
    }

    /// An identifier without its `r#`.
    pub fn word(&mut self, what: &str) -> Parsed<String> {
        Ok(self.ident(what)?.to_string().trim_start_matches("r#").to_owned())
    }

    /// Takes the next token if it is a literal that `read` accepts.
    pub fn eat_literal<T>(&mut self, read: fn(litrs::Literal<String>) -> Option<T>) -> Option<T> {
        let Some(TokenTree::Literal(literal)) = self.peek() else { return None };
        let value = read(litrs::Literal::parse(literal.to_string()).ok()?)?;
        self.take();
        Some(value)
    }

    pub fn eat_string(&mut self) -> Option<String> {
        self.eat_literal(|literal| match literal {
            litrs::Literal::String(string) => Some(string.value().to_owned()),
            _ => None,
        })
    }

    pub fn eat_integer(&mut self) -> Option<u64> {
        self.eat_literal(|literal| match literal {
            litrs::Literal::Integer(integer) => integer.value(),
            _ => None,
        })
    }

    pub fn number(&mut self, what: &str) -> Parsed<u32> {
        let span = self.span();
        match self.eat_integer().map(u32::try_from) {
            Some(Ok(number)) => Ok(number),
            _ => fail(span, format!("expected {what}")),
        }
    }

    /// Calls `item` for each item of a list whose items are separated by `separator`.
    pub fn each(
        mut self,
        separator: char,
        item: &mut dyn FnMut(&mut Self) -> Parsed<()>,
    ) -> Parsed<()> {
        while !self.is_empty() {
            item(&mut self)?;
            if !self.is_empty() {
                self.punct(separator)?;
            }
        }
        Ok(())
    }
}

/// Opens the invisible groups that `macro_rules!` puts around the fragments it hands on.
fn flatten(stream: TokenStream, tokens: &mut Vec<TokenTree>) {
    for token in stream {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                flatten(group.stream(), tokens)
            }
            token => tokens.push(token),
        }
    }
}
