//! Text to a tree, with includes and macros written out.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use pest::Parser;

use self::generated::{Grammar, Rule};
use crate::diagnostic::{FileId, SourceFile, Span};
use crate::import::problem::{Result, cause, malformed};

mod generated {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/zrf.pest"]
    pub(super) struct Grammar;
}

const MAX_FILES: usize = 32;
const MAX_NESTING: usize = 100;
/// Counts each form that a macro copies, and each byte of a word that it builds.
const MAX_FORMS: usize = 4_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) span: Span,
    body: Body,
}

#[derive(Clone, Debug)]
enum Body {
    Word(Rc<str>),
    Text(Rc<str>),
    List(Rc<[Node]>),
}

impl Node {
    pub(crate) fn word(&self) -> Option<&str> {
        if let Body::Word(word) = &self.body { Some(word) } else { None }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Body::Text(text) = &self.body { Some(text) } else { None }
    }

    /// What a list holds. Anything else holds nothing.
    pub(crate) fn items(&self) -> &[Node] {
        if let Body::List(items) = &self.body { items } else { &[] }
    }

    /// A word by itself or at the head of a list, in lower case.
    pub(crate) fn keyword(&self) -> String {
        self.items().first().unwrap_or(self).word().unwrap_or_default().to_lowercase()
    }

    /// What follows the head of a list.
    pub(crate) fn arguments(&self) -> &[Node] {
        self.items().get(1..).unwrap_or_default()
    }

    pub(crate) fn argument(&self, index: usize) -> Result<&Node> {
        let short = || malformed(self.span, format!("`{}` is missing a part", self.keyword()));
        self.arguments().get(index).ok_or_else(short)
    }

    pub(crate) fn name(&self) -> Result<&str> {
        self.word().ok_or_else(|| malformed(self.span, "expected a name"))
    }

    pub(crate) fn number(&self) -> Result<i32> {
        let number = self.word().and_then(|word| word.parse::<i16>().ok());
        number.map(i32::from).ok_or_else(|| malformed(self.span, "expected a whole number"))
    }

    /// Which of `names` this is.
    pub(crate) fn among<S: AsRef<str>>(&self, names: &[S]) -> Option<usize> {
        let word = self.word()?;
        let exact = names.iter().position(|name| name.as_ref() == word);
        exact.or_else(|| names.iter().position(|name| name.as_ref().eq_ignore_ascii_case(word)))
    }

    /// As [`among`](Self::among), where the name has to be that of a `what`.
    pub(crate) fn one_of<S: AsRef<str>>(&self, names: &[S], what: &str) -> Result<usize> {
        let name = self.name()?;
        self.among(names)
            .ok_or_else(|| malformed(self.span, format!("there is no {what} `{name}`")))
    }
}

/// The clauses that open with `keyword`.
pub(crate) fn clauses<'a>(
    nodes: &'a [Node],
    keyword: &'a str,
) -> impl DoubleEndedIterator<Item = &'a Node> {
    nodes.iter().filter(move |node| !node.items().is_empty() && node.keyword() == keyword)
}

/// Fetches an included file.
pub(crate) type Include<'a> = dyn FnMut(&str) -> std::io::Result<SourceFile> + 'a;

pub(crate) struct Document {
    /// The `game` and `variant` blocks, among others.
    pub(crate) nodes: Vec<Node>,
    /// Those before the first bracket, where authors sign their work.
    pub(crate) comments: Vec<String>,
}

/// Reads the first of `files`, and adds to them each file that it includes.
pub(crate) fn read(files: &mut Vec<SourceFile>, include: &mut Include) -> Result<Document> {
    let mut comments = Vec::new();
    let nodes = parse(files, 0, include, &mut comments)?;
    let (defines, rest): (Vec<_>, Vec<_>) =
        nodes.into_iter().partition(|node| node.keyword() == "define" && node.word().is_none());
    let mut macros = Macros::default();
    for define in &defines {
        let (name, body) = (define.argument(0)?.name()?, &define.arguments()[1..]);
        macros.bodies.insert(name, body);
        macros.in_any_case.entry(name.to_lowercase()).or_insert(body);
    }
    macros.note_names(&defines);
    macros.note_names(&rest);
    let mut nodes = Vec::new();
    macros.expand(&rest, &[], 0, &mut nodes)?;
    Ok(Document { nodes, comments })
}

fn parse(
    files: &mut Vec<SourceFile>,
    outer: usize,
    include: &mut Include,
    comments: &mut Vec<String>,
) -> Result<Vec<Node>> {
    let (file, text) = (FileId(files.len() as u8 - 1), files[files.len() - 1].text.clone());
    let tokens = Grammar::parse(Rule::file, &text)
        .map_err(|_| malformed(Span::new(file, 0..0), "this file cannot be read as ZRF"))?;
    let (mut open, mut nodes) = (Vec::<(Span, Vec<Node>)>::new(), Vec::new());
    for token in tokens.flat_map(|pair| pair.into_inner()) {
        let span = Span::new(file, token.as_span().start()..token.as_span().end());
        let source = token.as_str();
        match token.as_rule() {
            Rule::word => nodes.push(Node { span, body: Body::Word(source.into()) }),
            Rule::text => {
                nodes.push(Node { span, body: Body::Text(source[1..source.len() - 1].into()) });
            }
            Rule::unclosed_text => {
                let quote = Span { end: span.start + 1, ..span };
                return Err(malformed(quote, "this quotation mark is never closed"));
            }
            Rule::open if outer + open.len() == MAX_NESTING => return Err(too_deep(span)),
            Rule::open => open.push((span, std::mem::take(&mut nodes))),
            Rule::close => {
                let stray = || malformed(span, "this bracket closes nothing");
                let (start, before) = open.pop().ok_or_else(stray)?;
                let body = Body::List(std::mem::replace(&mut nodes, before).into());
                let list = Node { span: Span { end: span.end, ..start }, body };
                let path = list.arguments().first().and_then(Node::text);
                let Some(path) = path.filter(|_| list.keyword() == "include") else {
                    nodes.push(list);
                    continue;
                };
                if files.len() == MAX_FILES {
                    let message = format!("a ZRF may include at most {} files", MAX_FILES - 1);
                    return Err(malformed(list.span, message));
                }
                let unread =
                    |why| malformed(list.span, format!("cannot include `{path}`: {}", cause(&why)));
                files.push(include(path).map_err(unread)?);
                nodes.extend(parse(files, outer + open.len(), include, &mut Vec::new())?);
            }
            Rule::comment if open.is_empty() && nodes.len() < 2 => comments.push(source.to_owned()),
            _ => {}
        }
    }
    match open.last() {
        Some(&(span, _)) => Err(malformed(span, "this bracket is never closed")),
        None => Ok(nodes),
    }
}

fn too_deep(span: Span) -> crate::diagnostic::Diagnostic {
    malformed(span, format!("brackets and macros are nested more than {MAX_NESTING} deep"))
}

#[derive(Default)]
struct Macros<'a> {
    bodies: HashMap<&'a str, &'a [Node]>,
    /// By the name in lower case.
    in_any_case: HashMap<String, &'a [Node]>,
    /// The players, pieces and zones, spelt as they are declared.
    names: HashSet<&'a str>,
    forms: usize,
}

impl<'a> Macros<'a> {
    fn note_names(&mut self, nodes: &'a [Node]) {
        for node in nodes.iter().filter(|node| node.word().is_none()) {
            if matches!(node.keyword().as_str(), "name" | "players") {
                self.names.extend(node.arguments().iter().filter_map(Node::word));
            }
            self.note_names(node.items());
        }
    }

    /// `(Tiger a1)` sets a piece up, even where the macro `tiger` has its moves.
    fn body(&self, name: &str) -> Option<&'a [Node]> {
        let otherwise = || self.in_any_case.get(&name.to_lowercase());
        self.bodies
            .get(name)
            .or_else(|| otherwise().filter(|_| !self.names.contains(name)))
            .copied()
    }

    fn spend(&mut self, forms: usize, span: Span) -> Result<()> {
        self.forms += forms;
        match self.forms {
            ..=MAX_FORMS => Ok(()),
            _ => Err(malformed(span, "the macros grow to more than 4,000,000 forms")),
        }
    }

    /// `outer` are the arguments of the macro that `nodes` came from. One that is given none has those.
    fn expand(
        &mut self,
        nodes: &[Node],
        outer: &[Node],
        depth: usize,
        out: &mut Vec<Node>,
    ) -> Result<()> {
        for node in nodes {
            self.spend(1, node.span)?;
            let Body::List(items) = &node.body else {
                out.push(node.clone());
                continue;
            };
            if depth == MAX_NESTING {
                return Err(too_deep(node.span));
            }
            let body = items.first().and_then(Node::word).and_then(|name| self.body(name));
            let mut inner = Vec::new();
            if let Some(body) = body {
                let arguments = if node.arguments().is_empty() { outer } else { node.arguments() };
                let body = self.substitute(body, arguments, node.span)?;
                self.expand(&body, arguments, depth + 1, &mut inner)?;
                // A macro that stands for one form is best shown where it is used.
                if let [only] = &mut inner[..] {
                    only.span = node.span;
                }
                out.append(&mut inner);
            } else {
                self.expand(items, outer, depth + 1, &mut inner)?;
                out.push(Node { span: node.span, body: Body::List(inner.into()) });
            }
        }
        Ok(())
    }

    /// `$1` by itself stands for any form. Within a word or a text, it stands for its letters.
    fn substitute(&mut self, body: &[Node], arguments: &[Node], call: Span) -> Result<Vec<Node>> {
        let argument = |digits: &str| arguments.get(digits.parse::<usize>().ok()?.checked_sub(1)?);
        let mut out = Vec::new();
        for node in body {
            self.spend(1, call)?;
            let body = match &node.body {
                Body::List(items) => Body::List(self.substitute(items, arguments, call)?.into()),
                Body::Word(text) | Body::Text(text) if text.contains('$') => {
                    let whole = node.word().and_then(|word| argument(word.strip_prefix('$')?));
                    if let Some(whole) = whole {
                        out.push(whole.clone());
                        continue;
                    }
                    let mut parts = text.split('$');
                    let mut built = parts.next().unwrap_or_default().to_owned();
                    for part in parts {
                        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
                        let given = argument(&part[..part.len() - rest.len()]);
                        let given =
                            given.and_then(|it| it.word().or(it.text())).unwrap_or_default();
                        self.spend(given.len() + rest.len(), call)?;
                        built.extend([given, rest]);
                    }
                    match node.body {
                        Body::Text(_) => Body::Text(built.into()),
                        _ if built.is_empty() => continue,
                        _ => Body::Word(built.into()),
                    }
                }
                other => other.clone(),
            };
            out.push(Node { span: node.span, body });
        }
        Ok(out)
    }
}
