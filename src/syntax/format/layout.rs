//! Decides where lines break.
//!
//! A list stays on one line if it fits. Otherwise its keyword and names stay on the first line,
//! and each clause inside gets a line of its own, two columns further in.

use unicode_width::UnicodeWidthStr;

use super::node::{Kind, Node};

const WIDTH: usize = 100;
const INDENT: usize = 2;
/// Indentation stops here, or deep nesting would make a file many times larger.
const DEEPEST: usize = 40;

pub(super) fn file(nodes: &[Node]) -> String {
    let mut page = Page::default();
    for (at, node) in nodes.iter().enumerate() {
        match at {
            0 => {}
            _ if node.trails() => page.write(" "),
            _ => page.start_line(node, 0),
        }
        page.node(node, 0, 0);
    }
    if !nodes.is_empty() {
        page.write("\n");
    }
    page.text
}

#[derive(Default)]
struct Page {
    text: String,
    column: usize,
}

impl Page {
    fn write(&mut self, text: &str) {
        self.text.push_str(text);
        self.column = match text.rsplit_once('\n') {
            Some((_, last_line)) => last_line.width(),
            None => self.column + text.width(),
        };
    }

    fn break_line(&mut self, indent: usize) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n(' ', indent));
        self.column = indent;
    }

    fn start_line(&mut self, node: &Node, indent: usize) {
        if node.starts_paragraph() {
            self.text.push('\n');
        }
        self.break_line(indent);
    }

    /// Whether `node` fits on this line after `gap` columns, with `closers` brackets behind it.
    fn fits(&self, node: &Node, gap: usize, closers: usize) -> bool {
        let closers = if node.is_tall { 0 } else { closers };
        node.width.is_some_and(|width| self.column + gap + width + closers <= WIDTH)
    }

    fn node(&mut self, node: &Node, indent: usize, closers: usize) {
        match &node.kind {
            Kind::List(items) if !self.fits(node, 0, closers) => {
                self.broken(items, indent, closers);
            }
            _ => self.flat(node),
        }
    }

    fn flat(&mut self, node: &Node) {
        match &node.kind {
            Kind::Atom(text) | Kind::Comment(text) => self.write(text),
            Kind::List(items) => {
                self.write("(");
                for (at, item) in items.iter().enumerate() {
                    self.write(if at == 0 { "" } else { " " });
                    self.flat(item);
                }
                self.write(")");
            }
        }
    }

    fn broken(&mut self, items: &[Node], indent: usize, closers: usize) {
        let inner = (indent + INDENT).min(DEEPEST);
        let mut on_first_line = true;
        self.write("(");
        for (at, item) in items.iter().enumerate() {
            let closers = if at + 1 == items.len() { closers + 1 } else { 0 };
            let has_room = self.fits(item, 1, closers) || is_lone_text(items, at);
            if at == 0 {
                self.write(if item.is_comment() { " " } else { "" });
            } else if item.trails() || has_room && shares_line(items, at, on_first_line) {
                self.write(" ");
            } else {
                self.start_line(item, inner);
                on_first_line = false;
            }
            self.node(item, inner, closers);
        }
        if items.last().is_some_and(Node::is_comment) {
            self.break_line(indent);
        }
        self.write(")");
    }
}

/// Text that would be too long on the next line too may as well stay with its keyword.
fn is_lone_text(items: &[Node], at: usize) -> bool {
    at == 1 && items[1].atom().is_some() && items[1].width > Some(WIDTH - 4 * INDENT)
}

/// Whether an item goes on the line of the one before it, given room.
fn shares_line(items: &[Node], at: usize, on_first_line: bool) -> bool {
    let (previous, item) = (&items[at - 1], &items[at]);
    if item.starts_paragraph() || item.is_comment() || previous.is_comment() || previous.is_tall {
        return false;
    }
    if !item.is_list() {
        // A row of texts stands as a column.
        let beside_text = previous.is_text() || items.get(at + 1).is_some_and(Node::is_text);
        return !(previous.is_list() || item.is_text() && beside_text);
    }
    if item.is_tall || previous.is_list() && previous.width.is_none() {
        return false;
    }
    match items[0].atom() {
        Some("game") => at == 1 && item.head() == Some("extends"),
        Some("phase") => on_first_line && item.head() == Some("once"),
        Some("piece") => on_first_line && item.head() != Some("moves"),
        Some("define" | "if" | "while" | "draw") => at == 1,
        Some("win" | "forbid") => at == 2,
        Some("board") => {
            item.head() == previous.head() && matches!(item.head(), Some("point" | "line"))
        }
        _ => false,
    }
}
