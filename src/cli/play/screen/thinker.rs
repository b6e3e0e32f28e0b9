//! The computer thinking on a thread of its own, so that the screen stays alive.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::cli::play::computer::{Answer, Purpose, Question};

/// A move that came sooner would be hard to tell from the one before it.
const SHORTEST_MOVE: Duration = Duration::from_millis(300);

/// Dropping it stops the thinking.
pub(super) struct Thinker {
    pub(super) purpose: Purpose,
    began: Instant,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<Option<Answer>>>,
}

impl Thinker {
    pub(super) fn start(question: Question, purpose: Purpose) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let signal = Arc::clone(&stop);
        let thread = Some(thread::spawn(move || question.answer_unless(&signal)));
        Self { purpose, began: Instant::now(), stop, thread }
    }

    /// Asks for the best move found so far.
    pub(super) fn hurry(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_ready(&self) -> bool {
        let is_due = self.purpose == Purpose::Hint || self.began.elapsed() >= SHORTEST_MOVE;
        is_due && self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub(super) fn answer(mut self) -> Option<Answer> {
        self.thread.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    pub(super) fn spinner(&self) -> char {
        const FRAMES: [char; 8] = ['⠋', '⠙', '⠸', '⢰', '⣠', '⣄', '⡆', '⠇'];
        FRAMES[self.began.elapsed().as_millis() as usize / 100 % FRAMES.len()]
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.hurry();
    }
}
