//! What a computer that thinks by the clock carries from one move to the next.

use std::sync::{Arc, Mutex, PoisonError};

use super::Model;
use super::search::Tables;
use crate::game::Game;

/// The tables of the latest search, with the game and the study that they are about.
struct Kept {
    game: Game,
    model: Option<Arc<Model>>,
    tables: Option<Tables>,
}

/// Its clones share it.
#[derive(Clone, Default)]
pub(crate) struct Memory(Arc<Mutex<Option<Kept>>>);

impl Memory {
    /// Lends `search` the tables, if they fit. One that runs at the same time begins with none.
    pub(super) fn lend<T>(
        &self,
        game: &Game,
        model: Option<Arc<Model>>,
        search: impl FnOnce(&mut Option<Tables>) -> T,
    ) -> T {
        let slot = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let study = |model: &Option<Arc<Model>>| model.as_ref().map(Arc::as_ptr);
        let fits = |kept: &Kept| {
            std::ptr::eq(kept.game.machine(), game.machine()) && study(&kept.model) == study(&model)
        };
        let mut tables = slot().take().filter(fits).and_then(|kept| kept.tables);
        let result = search(&mut tables);
        *slot() = Some(Kept { game: game.clone(), model, tables });
        result
    }
}
