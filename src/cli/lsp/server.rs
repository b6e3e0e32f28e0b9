//! The answer to each message.

use gen_lsp_types::{self as lsp, Notification as _, Request as _, Uri};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::convert::{self, LEGEND, View};
use super::workspace::Workspace;
use crate::editor::TextPosition;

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
    workspace: Workspace,
    /// Whether the editor takes edits that carry the version of their text.
    versioned_edits: bool,
    /// What is waiting to be sent.
    pub(super) outbox: Vec<Message>,
}

impl Server {
    pub(super) fn answer(&mut self, Request { id, method, params }: Request) {
        let answer = match (self.stage, method.as_str()) {
            (Stage::Starting, "initialize") => {
                self.stage = Stage::Running;
                let edits = &params["capabilities"]["workspace"]["workspaceEdit"];
                self.versioned_edits = edits["documentChanges"] == true;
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
                self.look_up(&method, &params)
            }
        };
        self.outbox.push(Message::from(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }));
    }

    fn look_up(&self, method: &str, params: &Value) -> Answer {
        let cursor = || part::<TextPosition>(params, "position");
        // A document that is not open has no answers.
        let ask = |question: &dyn Fn(View) -> Value| {
            let document: lsp::TextDocumentIdentifier = part(params, "textDocument")?;
            Ok(self.view(document.uri).map_or(Value::Null, question))
        };
        match method.into() {
            lsp::CompletionRequest::METHOD => cursor().and_then(|at| {
                ask(&|view| {
                    view.document.completions(at).into_iter().map(convert::completion).collect()
                })
            }),
            lsp::HoverRequest::METHOD => cursor().and_then(|at| {
                ask(&|view| {
                    view.document.hover(at).map_or(Value::Null, |hover| {
                        let contents = json!({ "kind": "markdown", "value": hover.markdown });
                        json!({ "contents": contents, "range": hover.range })
                    })
                })
            }),
            lsp::DefinitionRequest::METHOD => cursor().and_then(|at| {
                ask(&|view| view.document.definition(at).and_then(|it| view.location(&it)).into())
            }),
            lsp::ReferencesRequest::METHOD => cursor().and_then(|at| {
                let with_definition = params["context"]["includeDeclaration"] == true;
                ask(&|view| {
                    let found = view.document.references(at, with_definition);
                    found.iter().filter_map(|it| view.location(it)).collect()
                })
            }),
            lsp::CodeActionRequest::METHOD => {
                let range = part(params, "range")?;
                ask(&|view| view.quick_fixes(range, self.versioned_edits))
            }
            lsp::DocumentFormattingRequest::METHOD => ask(&|view| view.formatting()),
            lsp::SemanticTokensRequest::METHOD => ask(&|view| view.semantic_tokens()),
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        }
    }

    fn view(&self, uri: Uri) -> Option<View<'_>> {
        Some(View { workspace: &self.workspace, document: self.workspace.document(&uri)?, uri })
    }

    pub(super) fn receive(&mut self, notification: Notification) -> serde_json::Result<()> {
        let Notification { method, params } = notification;
        match method.as_str().into() {
            _ if self.stage != Stage::Running => {}
            lsp::DidOpenTextDocumentNotification::METHOD => {
                let opened: lsp::DidOpenTextDocumentParams = serde_json::from_value(params)?;
                let lsp::TextDocumentItem { uri, version, text, .. } = opened.text_document;
                self.workspace.open(uri, version, text);
            }
            lsp::DidChangeTextDocumentNotification::METHOD => {
                let changed: lsp::DidChangeTextDocumentParams = serde_json::from_value(params)?;
                let uri = &changed.text_document.text_document_identifier.uri;
                self.workspace.change(uri, changed.text_document.version, changed.content_changes);
            }
            lsp::DidSaveTextDocumentNotification::METHOD => self.workspace.saved(),
            lsp::DidCloseTextDocumentNotification::METHOD => {
                let closed: lsp::DidCloseTextDocumentParams = serde_json::from_value(params)?;
                self.workspace.close(&closed.text_document.uri);
                self.outbox.push(publication(
                    json!({ "uri": closed.text_document.uri, "diagnostics": [] }),
                ));
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn check_changed(&mut self) {
        for (uri, version) in self.workspace.check() {
            let Some(view) = self.view(uri) else { continue };
            let found: Value =
                view.document.diagnostics().iter().map(|it| view.diagnostic(it)).collect();
            let params = json!({ "uri": view.uri, "version": version, "diagnostics": found });
            self.outbox.push(publication(params));
        }
    }

    /// Tells the editor's log of a message that made no sense.
    pub(super) fn log_error(&mut self, error: impl std::fmt::Display) {
        let params = lsp::LogMessageParams::new(lsp::MessageType::Error, error.to_string());
        self.outbox.push(
            Notification::new(lsp::LogMessageNotification::METHOD.to_string(), params).into(),
        );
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
                "legend": { "tokenTypes": LEGEND.map(|(_, name)| name), "tokenModifiers": [] },
                "full": true,
            },
        },
    })
}

fn part<T: DeserializeOwned>(params: &Value, key: &str) -> Result<T, (ErrorCode, String)> {
    T::deserialize(&params[key])
        .map_err(|error| (ErrorCode::InvalidParams, format!("{key}: {error}")))
}

fn publication(params: Value) -> Message {
    Notification::new(lsp::PublishDiagnosticsNotification::METHOD.to_string(), params).into()
}
