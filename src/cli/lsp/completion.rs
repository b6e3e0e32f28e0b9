//! Offers what the enclosing clause takes: its keywords, and the file's own names of the right kind.

use std::collections::HashSet;

use gen_lsp_types::{CompletionItem, CompletionItemKind as Kind, TextEdit};

use super::context::{self, Context, Want};
use super::document::Document;
use super::positions;
use crate::diagnostic::{Lines, explanations};
use crate::rules::{NameKind, Rules, library};
use crate::syntax::{TokenKind, tokens};

pub(super) fn complete(document: &Document, offset: usize) -> Vec<CompletionItem> {
    let text = &document.text;
    let tokens = tokens(text);
    let touched = tokens.iter().find(|(_, bytes)| bytes.start < offset && offset <= bytes.end);
    let (typed, in_text) = match touched {
        Some((TokenKind::Comment, _)) => return Vec::new(),
        Some((TokenKind::Word | TokenKind::Number, bytes)) => (bytes.start..offset, false),
        Some((TokenKind::Text, bytes)) => (text.ceil_char_boundary(bytes.start + 1)..offset, true),
        _ => (offset..offset, false),
    };
    let token_start = touched.filter(|_| in_text).map_or(typed.start, |(_, bytes)| bytes.start);
    let context = Context::at(text, &tokens, token_start);
    let offers = offers(document, &context, in_text);

    let range = positions::range(&Lines::new(text), typed);
    let mut seen = HashSet::new();
    let items = offers.into_iter().filter(|item| seen.insert(item.label.clone()));
    let items = items.map(|mut item| {
        let new_text = item.insert_text.take().unwrap_or_else(|| item.label.clone());
        CompletionItem { text_edit: Some(TextEdit { range, new_text }.into()), ..item }
    });
    items.collect()
}

fn offers(document: &Document, context: &Context, in_text: bool) -> Vec<CompletionItem> {
    let (wanted, at_head) = (context.wanted(), context.is_at_head());
    if wanted.contains(&Want::ShippedGames) && !at_head {
        let quote = if in_text { "" } else { "\"" };
        let games = library::names().into_iter().map(|name| CompletionItem {
            insert_text: Some(format!("{quote}{name}{quote}")),
            ..item(name, Kind::File, "shipped game")
        });
        return games.collect();
    }
    if in_text {
        return Vec::new();
    }

    let wants = |want| !at_head && (wanted.contains(&want) || wanted.contains(&Want::Anything));
    let names = document.known.names.iter();
    let names = names.filter(|(_, kind)| *kind == NameKind::Define || wants(Want::Names(*kind)));
    let mut offers: Vec<_> =
        names.map(|(name, kind)| item(name, Kind::Variable, kind.noun())).collect();

    let keyword = |word: &str, shape: &str| CompletionItem {
        insert_text: (shape.starts_with('(') && !at_head).then(|| format!("({word}")),
        ..item(word, Kind::Keyword, shape)
    };
    let words = context.words().filter(|word| word.opens_form() || !at_head);
    offers.extend(words.map(|word| CompletionItem {
        documentation: Some(word.meaning.to_owned().into()),
        ..keyword(word.word, word.shape)
    }));
    for want in &wanted {
        match *want {
            Want::Detail(shape) => offers.push(keyword(context::keyword(shape), shape)),
            Want::Codes => offers
                .extend(explanations().map(|code| item(code.name, Kind::EnumMember, code.area))),
            Want::Points if !at_head => {
                let Some(Rules { board, .. }) = &document.known.rules else { continue };
                offers.extend(board.points().map(|it| item(board.name(it), Kind::Value, "point")));
            }
            _ => {}
        }
    }
    offers
}

fn item(label: &str, kind: Kind, detail: &str) -> CompletionItem {
    CompletionItem {
        label: label.to_owned(),
        kind: Some(kind),
        detail: Some(detail.to_owned()),
        ..CompletionItem::default()
    }
}
