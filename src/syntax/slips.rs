//! The wording of every slip that the grammar recovers from, bar unbalanced brackets.

use std::ops::Range;

use super::grammar::Rule;
use crate::diagnostic::{Code, Diagnostic, FileId, Span};

const BAD_RANGE: Code = Code::error("bad_range");
const CONTROL_CHARACTER: Code = Code::error("control_character");
const NESTED_TOO_DEEP: Code = Code::error("nested_too_deep");
const STRAY_COMMA: Code = Code::error("stray_comma");
pub(super) const UNCLOSED_TEXT: Code = Code::error("unclosed_text");
const UNKNOWN_ESCAPE: Code = Code::error("unknown_escape");
const WRONG_BRACKET: Code = Code::error("wrong_bracket");
const WRONG_COMMENT: Code = Code::error("wrong_comment");
const WRONG_QUOTES: Code = Code::error("wrong_quotes");

/// Past this many slips a file is hardly a rule file, and more of them would tell nobody anything.
const MOST_SLIPS: usize = 100;
/// The most bytes that a fix rewrites to mend two places at once.
const LONGEST_FIX: usize = 4096;

pub(super) struct Slips<'a> {
    text: &'a str,
    file: FileId,
    found: Vec<Diagnostic>,
    /// Set by a slip that leaves the rest of the file unreadable.
    hopeless: bool,
    /// The first block that seems to run on into the opening quotes of another.
    runaway_block: Option<usize>,
}

impl<'a> Slips<'a> {
    pub(super) fn new(text: &'a str, file: FileId) -> Self {
        Self { text, file, found: Vec::new(), hopeless: false, runaway_block: None }
    }

    pub(super) fn is_hopeless(&self) -> bool {
        self.hopeless
    }

    pub(super) fn finish(self) -> Vec<Diagnostic> {
        self.found
    }

    pub(super) fn source(&self, bytes: Range<usize>) -> &'a str {
        &self.text[bytes]
    }

    fn span(&self, bytes: Range<usize>) -> Span {
        Span::new(self.file, bytes)
    }

    fn report(&mut self, slip: impl FnOnce(&Self) -> Diagnostic) {
        self.hopeless |= self.found.len() == MOST_SLIPS;
        if !self.hopeless {
            self.found.push(slip(self));
        }
    }

    /// Reports a slip that explains whatever else seemed wrong.
    fn give_up(&mut self, slip: Diagnostic) {
        if !self.hopeless {
            self.found = vec![slip];
            self.hopeless = true;
        }
    }

    pub(super) fn too_deep(&mut self, open: Range<usize>) {
        self.give_up(
            Diagnostic::new(NESTED_TOO_DEEP, "brackets are nested more than 128 deep")
                .label(self.span(open), "this is one too many")
                .help("look for closing brackets that are missing before this place"),
        );
    }

    pub(super) fn brackets(&mut self, open: Range<usize>, close: Range<usize>) {
        let ends = [(open, "("), (close, ")")];
        let is_wrong = |(at, right): &&(Range<usize>, &str)| {
            !at.is_empty() && self.source(at.clone()) != *right
        };
        let wrong: Vec<_> = ends.iter().filter(is_wrong).collect();
        let Some((first, right)) = wrong.first() else { return };
        self.report(|this| {
            let message = format!("`{}` is not a plain round bracket", this.source(first.clone()));
            let mut slip = Diagnostic::new(WRONG_BRACKET, message)
                .help("every clause stands between `(` and `)`");
            for (at, right) in &wrong {
                slip = slip.label(this.span(at.clone()), format!("write `{right}`"));
            }
            match wrong[..] {
                [(open, _), (close, _)] if close.start - open.end <= LONGEST_FIX => {
                    let inside = this.source(open.end..close.start);
                    slip.fix(this.span(open.start..close.end), format!("({inside})"))
                }
                _ => slip.fix(this.span(first.clone()), *right),
            }
        });
    }

    /// The commas of one line are one slip.
    pub(super) fn comma(&mut self, at: Range<usize>) {
        let span = self.span(at.clone());
        let spaced = self.text[at.end..].starts_with([' ', '\t', '\r', '\n', ')']);
        let replacement = if spaced { "" } else { " " };
        if let Some(Diagnostic { code: STRAY_COMMA, labels, fix: Some(fix), .. }) =
            self.found.last_mut()
            && let Some(between) = self.text.get(fix.span.range().end..at.start)
            && fix.replacement.len() + between.len() <= LONGEST_FIX
            && !between.contains(['\n', '\r'])
        {
            labels.push((span, String::new()));
            fix.replacement.extend([between, replacement]);
            fix.span.end = span.end;
            return;
        }
        self.report(|_| {
            Diagnostic::new(STRAY_COMMA, "a rule file has no commas")
                .label(span, "leave this out")
                .help("spaces separate things, as in `(start a1 e1)`, and a half is `0.5`")
                .fix(span, replacement)
        });
    }

    pub(super) fn other_comment(&mut self, at: Range<usize>) {
        self.report(|this| {
            let comment = this.source(at.clone());
            let marker = ["//", "/*", "；"].into_iter().find(|&marker| comment.starts_with(marker));
            let marker = marker.unwrap_or("#");
            let span = this.span(at.start..at.start + marker.len());
            let slip =
                Diagnostic::new(WRONG_COMMENT, format!("`{marker}` does not start a comment"))
                    .label(span, "write `;`")
                    .help("a comment starts with `;` and runs to the end of its line");
            if marker == "/*" { slip } else { slip.fix(span, ";") }
        });
    }

    pub(super) fn control_characters(&mut self, at: Range<usize>) {
        let (span, first) = (self.span(at.clone()), self.text[at.start..].chars().next());
        let code = first.map_or(0, u32::from);
        let message = format!("this file holds the control character U+{code:04X}");
        let slip = Diagnostic::new(CONTROL_CHARACTER, message).label(span, "not text");
        if code == 0 {
            self.give_up(slip.help(
                "this may be UTF-16 without a byte-order mark: save it again as plain text, in the \
                 encoding UTF-8",
            ));
        } else {
            self.report(|_| slip.help("delete it").fix(span, ""));
        }
    }

    pub(super) fn unknown_escape(&mut self, at: usize) {
        self.report(|this| {
            let span = this.span(at..at + 1);
            Diagnostic::new(UNKNOWN_ESCAPE, "in text, `\\` comes only before `\"` or another `\\`")
                .label(span, "write `\\\\` for a backslash")
                .help("paths can use `/`, and text of several lines stands between `\"\"\"`")
                .fix(span, "\\\\")
        });
    }

    /// Returns what stands between the quotes.
    pub(super) fn curly_text(&mut self, at: Range<usize>) -> &'a str {
        let source = self.source(at.clone());
        let mut characters = source.chars();
        characters.next();
        let inside = characters.as_str();
        let inside = inside.strip_suffix(|last| "\"“”„«»＂「」'’".contains(last)).unwrap_or(inside);
        self.report(|this| {
            let kind = if source.starts_with('\'') { "single" } else { "curly" };
            Diagnostic::new(WRONG_QUOTES, format!("this text has {kind} quotes"))
                .label(this.span(at.clone()), "write `\"` at both ends")
                .help("text stands between straight double quotes; word processors often curl them")
                .fix(this.span(at), format!("\"{inside}\""))
        });
        inside
    }

    /// `start` is before the quote when it is the opening quote that is missing.
    pub(super) fn unclosed_text(&mut self, start: usize, at: Range<usize>) {
        self.report(|this| {
            let (message, missing) = if start < at.start {
                ("this text has no opening quote", start)
            } else {
                ("this text has no closing quote", at.end)
            };
            Diagnostic::new(UNCLOSED_TEXT, message)
                .label(this.span(start..at.end), "only one end has a quote")
                .help("text stands between two `\"` on one line")
                .fix(this.span(missing..missing), "\"")
        });
    }

    pub(super) fn saw_block(&mut self, at: Range<usize>) {
        let inside = self.source(at.start + 3..at.end - 3);
        let last_line = inside.rsplit(['\n', '\r']).next().unwrap_or_default();
        if last_line.trim_start().starts_with('(') && last_line.ends_with(' ') {
            self.runaway_block.get_or_insert(at.start);
        }
    }

    /// Reports a form that has no reading.
    pub(super) fn unreadable(&mut self, rule: Rule, at: Range<usize>) {
        let (span, source) = (self.span(at.clone()), self.source(at.clone()));
        match rule {
            Rule::unclosed_block => {
                let start = self.runaway_block.unwrap_or(at.start);
                self.give_up(
                    Diagnostic::new(UNCLOSED_TEXT, "this text of several lines never ends")
                        .label(self.span(start..start + 3), "it starts here")
                        .help("end it with `\"\"\"`"),
                );
            }
            Rule::wrapped_text => self.report(|this| {
                Diagnostic::new(UNCLOSED_TEXT, "this text does not end on its line")
                    .label(span, "it starts here")
                    .label(this.span(at.end - 1..at.end), "and seems to end here")
                    .help("text of several lines has `\"\"\"` at both ends")
                    .fix(span, format!("\"\"{source}\"\""))
            }),
            _ => self.report(|_| {
                Diagnostic::new(BAD_RANGE, format!("`{source}` is not a whole range"))
                    .label(span, "a range has two ends")
                    .help("join them with two dots and no spaces, as in `b2..d4` or `1..3`")
            }),
        }
    }
}
