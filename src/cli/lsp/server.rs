//! The open documents, and the answer to each message about them.

use std::collections::HashMap;

use gen_lsp_types::{self as lsp, Notification as _, Request as _, Uri};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use super::document::Document;
use super::{completion, diagnostics, highlight, navigation, positions};
use crate::diagnostic::Lines;
use crate::syntax;

type Answer = Result<Value, (ErrorCode, String)>;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    Starting,
    Running,
    ShutDown,
}

#[derive(Default)]
pub(super) struct Server {
    pub(super) stage: Stage,
    documents: HashMap<Uri, Document>,
    /// What is waiting to be sent.
    pub(super) outbox: Vec<Message>,
}

impl Server {
    pub(super) fn answer(&mut self, Request { id, method, params }: Request) {
        let answer = match (self.stage, method.as_str()) {
            (Stage::Starting, "initialize") => {
                self.stage = Stage::Running;
                Ok(introduction())
            }
            (Stage::Starting, _) => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into()))
            }
            (Stage::ShutDown, _) | (_, "initialize") => {
                Err((ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
            }
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Running, _) => {
                self.check_changed();
                self.look_up(&method, params)
            }
        };
        self.outbox.push(Message::from(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }));
    }

    fn look_up(&self, method: &str, params: Value) -> Answer {
        match method.into() {
            lsp::CompletionRequest::METHOD => reply::<lsp::CompletionRequest>(params, |params| {
                let (document, offset) = self.cursor(&params.text_document_position_params)?;
                Some(completion::complete(document, offset).into())
            }),
            lsp::HoverRequest::METHOD => reply::<lsp::HoverRequest>(params, |params| {
                let (document, offset) = self.cursor(&params.text_document_position_params)?;
                navigation::hover(document, offset)
            }),
            lsp::DefinitionRequest::METHOD => reply::<lsp::DefinitionRequest>(params, |params| {
                let (document, offset) = self.cursor(&params.text_document_position_params)?;
                Some(lsp::Definition::from(navigation::definition(document, offset)?).into())
            }),
            lsp::ReferencesRequest::METHOD => reply::<lsp::ReferencesRequest>(params, |params| {
                let (document, offset) = self.cursor(&params.text_document_position_params)?;
                Some(navigation::references(document, offset, params.context.include_declaration))
            }),
            lsp::CodeActionRequest::METHOD => reply::<lsp::CodeActionRequest>(params, |params| {
                let document = self.documents.get(&params.text_document.uri)?;
                let fixes = diagnostics::quick_fixes(document, params.range);
                Some(fixes.into_iter().map(Into::into).collect())
            }),
            lsp::DocumentFormattingRequest::METHOD => {
                reply::<lsp::DocumentFormattingRequest>(params, |params| {
                    formatting(&self.documents.get(&params.text_document.uri)?.text)
                })
            }
            lsp::SemanticTokensRequest::METHOD => {
                reply::<lsp::SemanticTokensRequest>(params, |params| {
                    let data = highlight::highlight(self.documents.get(&params.text_document.uri)?);
                    Some(lsp::SemanticTokens { result_id: None, data })
                })
            }
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        }
    }

    fn cursor(&self, at: &lsp::TextDocumentPositionParams) -> Option<(&Document, usize)> {
        let document = self.documents.get(&at.text_document.uri)?;
        Some((document, positions::offset(&Lines::new(&document.text), at.position)))
    }

    pub(super) fn take_note(&mut self, notification: Notification) -> serde_json::Result<()> {
        let Notification { method, params } = notification;
        match method.as_str().into() {
            _ if self.stage != Stage::Running => {}
            lsp::DidOpenTextDocumentNotification::METHOD => {
                let opened: lsp::DidOpenTextDocumentParams = serde_json::from_value(params)?;
                let lsp::TextDocumentItem { uri, version, text, .. } = opened.text_document;
                self.documents.insert(uri.clone(), Document::new(uri, version, text));
            }
            lsp::DidChangeTextDocumentNotification::METHOD => {
                let changed: lsp::DidChangeTextDocumentParams = serde_json::from_value(params)?;
                let uri = &changed.text_document.text_document_identifier.uri;
                if let Some(document) = self.documents.get_mut(uri) {
                    document.change(changed.text_document.version, changed.content_changes);
                }
            }
            // Any document may extend the file that was saved.
            lsp::DidSaveTextDocumentNotification::METHOD => {
                self.documents.values_mut().for_each(|document| document.needs_check = true);
            }
            lsp::DidCloseTextDocumentNotification::METHOD => {
                let closed: lsp::DidCloseTextDocumentParams = serde_json::from_value(params)?;
                self.documents.remove(&closed.text_document.uri);
                self.outbox.push(publication(closed.text_document.uri, None, Vec::new()));
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn check_changed(&mut self) {
        for (uri, document) in &mut self.documents {
            if document.needs_check {
                document.check();
                let diagnostics = diagnostics::diagnostics(document);
                self.outbox.push(publication(uri.clone(), Some(document.version), diagnostics));
            }
        }
    }

    /// Tells the editor's log of a message that made no sense.
    pub(super) fn complain(&mut self, error: impl std::fmt::Display) {
        let params = lsp::LogMessageParams::new(lsp::MessageType::Error, error.to_string());
        self.outbox.push(notification::<lsp::LogMessageNotification>(params));
    }
}

fn introduction() -> Value {
    json!({
        "serverInfo": { "name": "hunt", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {
                "openClose": true,
                "change": lsp::TextDocumentSyncKind::Incremental,
                "save": true,
            },
            "completionProvider": { "triggerCharacters": ["("] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "documentFormattingProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": highlight::LEGEND, "tokenModifiers": [] },
                "full": true,
            },
        },
    })
}

fn reply<R: lsp::Request>(params: Value, answer: impl FnOnce(R::Params) -> R::Result) -> Answer {
    match serde_json::from_value(params) {
        Ok(params) => Ok(json!(answer(params))),
        Err(error) => Err((ErrorCode::InvalidParams, error.to_string())),
    }
}

fn notification<N: lsp::Notification>(params: N::Params) -> Message {
    Notification::new(N::METHOD.to_string(), params).into()
}

fn publication(uri: Uri, version: Option<i32>, diagnostics: Vec<lsp::Diagnostic>) -> Message {
    let params = lsp::PublishDiagnosticsParams { uri, version, diagnostics };
    notification::<lsp::PublishDiagnosticsNotification>(params)
}

/// Nothing for text with syntax errors. The editor keeps its own line endings.
fn formatting(text: &str) -> Option<Vec<lsp::TextEdit>> {
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let new_text = syntax::format(text).ok()?.replace('\n', ending);
    let range = positions::range(&Lines::new(text), 0..text.len());
    Some(if new_text == text { Vec::new() } else { vec![lsp::TextEdit { range, new_text }] })
}
