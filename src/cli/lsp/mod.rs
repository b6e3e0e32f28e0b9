//! `hunt lsp`: a language server on standard input and output.
//!
//! A document is checked only when no message is waiting, so quick typing never queues up checks.

mod convert;
mod server;
mod uris;
mod workspace;

use std::io::{self, ErrorKind};
use std::sync::mpsc::{self, Receiver};

use lsp_server::Message;

use super::{Failure, Result};
use server::{Server, Stage};

/// Serve an editor: live diagnostics, completion and more, by the Language Server Protocol
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  vim.lsp.config('hunt', { cmd = { 'hunt', 'lsp' }, filetypes = { 'hunt' } })    In Neovim")]
pub(super) struct Args {
    /// Does nothing; some editors always pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(super) fn run(_: &Args) -> Result {
    let inbox = listen();
    let mut server = Server::default();
    loop {
        let waiting = inbox.try_recv().ok();
        if waiting.is_none() {
            server.check_changed();
        }
        for message in server.outbox.drain(..) {
            message.write(&mut io::stdout().lock())?;
        }
        match waiting.or_else(|| inbox.recv().ok()) {
            Some(Ok(Message::Request(request))) => server.answer(request),
            Some(Ok(Message::Notification(notification))) if notification.method == "exit" => {
                // The protocol asks for status 1 when `shutdown` did not come first.
                return (server.stage == Stage::ShutDown).then_some(()).ok_or(Failure::Reported);
            }
            Some(Ok(Message::Notification(notification))) => {
                server.receive(notification).unwrap_or_else(|(_, error)| server.log_error(error));
            }
            Some(Ok(Message::Response(_))) => {}
            Some(Err(error)) if error.kind() == ErrorKind::InvalidData => server.log_error(error),
            Some(Err(error)) => return Err(error.into()),
            None => return Ok(()),
        }
    }
}

/// Unlike `lsp_server::Connection`, this goes on after a message that is not JSON.
fn listen() -> Receiver<io::Result<Message>> {
    let (sender, receiver) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        std::iter::from_fn(|| Message::read(&mut stdin).transpose())
            .try_for_each(|message| sender.send(message).ok())
    });
    receiver
}
